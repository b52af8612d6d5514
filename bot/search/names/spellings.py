"""Everything that each card may be called."""

import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache

from bot.cards import Card, Kind
from bot.library import Library
from bot.resources import DATA
from bot.search.names.keys import SMALL_WORDS, name_key
from bot.search.names.labels import LONGEST_LABEL, labels
from bot.search.names.popularity import popularity
from bot.text import shorten

# The kinds whose exact name is always that card.
DECK_KINDS = (Kind.PLAYABLE, Kind.JOKE, Kind.REBALANCED)
# Of cards with one name, such as the many Soldier tokens, each stands this far behind the one before.
_BEHIND_NAMESAKE = 1.0


class Form(IntEnum):
    """What a spelling is to its card. Of two cards with one spelling, the earlier form has it."""

    NAME = 0
    FACE = 1
    LABEL = 2  # "Treasure token"
    FLAVOUR = 3
    NICKNAME = 4
    SHORT = 5  # "Thalia"


@dataclass(slots=True)
class Spelt:
    oracle_id: str
    name: str
    kind: Kind
    popularity: float
    labels: tuple[str, str]
    legend: bool
    label: str = ""
    forms: dict[str, Form] = field(default_factory=dict)

    def add(self, spelling: str, form: Form) -> None:
        if key := name_key(spelling):
            self.forms.setdefault(key, form)


@cache
def nicknames() -> dict[str, list[str]]:
    """By the name of the card's front face."""
    return tomllib.loads((DATA / "nicknames.toml").read_text("utf-8"))


def spelt_cards(library: Library) -> list[Spelt]:
    """Every card with its spellings: the playable first, and within a kind the most played."""
    printings = library.cards.printing_counts()
    flavour_names: defaultdict[str, list[str]] = defaultdict(list)
    for printing in library.cards.all_printings(only_renamed=True):
        flavour_names[printing.oracle_id] += printing.other_names
    cards = [
        _spelt(card, printings[card.oracle_id], flavour_names.get(card.oracle_id, []))
        for card in library.cards
    ]
    order = list(Kind)
    cards.sort(key=lambda card: (order.index(card.kind), -card.popularity, card.name))
    _add_given_names(cards)
    _add_labels(cards)
    return cards


def _spelt(card: Card, printings: int, flavour_names: list[str]) -> Spelt:
    nicknamed = nicknames().get(card.front.name, []) if card.kind in DECK_KINDS else []
    legends = [face for face in card.faces if "Legendary" in face.type_line]
    named = Spelt(
        card.oracle_id,
        card.name,
        card.kind,
        popularity(card, printings, bool(nicknamed)),
        labels(card),
        legend=any("Creature" in face.type_line or "Planeswalker" in face.type_line for face in legends),
    )
    short_names = [face.name.partition(",")[0] for face in legends if "," in face.name]
    for form, spellings in (
        (Form.NAME, [card.name]),
        (Form.FACE, [face.name for face in card.faces if face.name != card.name]),
        (Form.LABEL, [named.labels[0]] if named.labels[0] != card.name else []),
        (Form.FLAVOUR, flavour_names),
        (Form.NICKNAME, nicknamed),
        (Form.SHORT, short_names if card.kind is Kind.PLAYABLE else []),
    ):
        for spelling in spellings:
            named.add(spelling, form)
    return named


def _add_labels(cards: list[Spelt]) -> None:
    """Give each card the plainest label that no other card answers to."""
    tokens = Counter(card.name for card in cards if card.kind is Kind.TOKEN)
    kind_of_key = {key: card.kind for card in reversed(cards) for key in card.forms}
    taken: Counter[str] = Counter()
    for card in cards:
        plain, fuller = card.labels
        if card.kind is Kind.TOKEN:
            label = fuller if tokens[card.name] > 1 else plain
        else:
            label = fuller if plain != fuller and kind_of_key[name_key(plain)] is not card.kind else plain
        # A deck card's own name is told from another's by its punctuation too.
        compared = str.casefold if card.kind in DECK_KINDS else name_key
        number = f" ({earlier + 1})" if (earlier := taken[compared(label)]) else ""
        card.label = shorten(label, LONGEST_LABEL - len(number)) + number
        if card.label != card.name:
            card.add(card.label, Form.LABEL)
        card.popularity -= _BEHIND_NAMESAKE * min(taken[compared(plain)], 3)
        taken.update({compared(plain), compared(label)})


def _add_given_names(cards: list[Spelt]) -> None:
    """Give "Gandalf" to Gandalf the Grey, but not "Lord" to Lord of Tresserhorn.

    A word counts as a character's own if only legends have it in their names.
    """
    playable = [card for card in cards if card.kind is Kind.PLAYABLE]
    ordinary = {word for card in playable if not card.legend for word in next(iter(card.forms), "").split()}
    for card in playable:
        if card.legend and " " in card.name:
            first = name_key(card.name.split()[0])
            if len(first) > 2 and first not in ordinary and first not in SMALL_WORDS:
                card.add(first, Form.SHORT)
