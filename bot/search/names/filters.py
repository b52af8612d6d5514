"""Which spellings may be offered: all, or those of the cards that a caller admits."""

from collections.abc import Callable

import numpy as np

from bot.search.names.index import Index
from bot.search.names.postings import Numbers

# Takes spellings, and gives the first so many of those that may be offered.
Filter = Callable[[Numbers, int], list[int]]


def any_card(spellings: Numbers, count: int) -> list[int]:
    return list(spellings[:count].tolist())


def only_cards(index: Index, admits: Callable[[int], bool]) -> Filter:
    """Asks `admits` about a card once, when it is next in line: asking about them all takes a second."""
    refused = np.zeros(len(index.oracle_ids), bool)
    admitted: set[int] = set()

    def keep(spellings: Numbers, count: int) -> list[int]:
        kept: list[int] = []
        for spelling in spellings[~refused[index.cards[spellings]]].tolist():
            if len(kept) == count:
                break
            card = int(index.cards[spelling])
            if card in admitted or (not refused[card] and admits(card)):
                admitted.add(card)
                kept.append(spelling)
            else:
                refused[card] = True
        return kept

    return keep
