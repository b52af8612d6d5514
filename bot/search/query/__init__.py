"""Searches in Scryfall's syntax. As there, all of a query must hold for one printing of a card."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bot.cards import Card, Kind, Printing
from bot.library import Library
from bot.search.query.columns import Columns, Mask, write_index
from bot.search.query.keys import CURRENCIES, Search, asks_for_extras, matches, one_of, short_key
from bot.search.query.order import ORDERS, ranks
from bot.search.query.syntax import BadQuery, Group, Not, Query, Term, parse, terms

__all__ = ["BadQuery", "CardSearch", "Results", "write_index"]

Rows = NDArray[np.intp]  # printings, by their places in the index

# Scryfall sorts by name, but a chat shows few results, and the most played are the likeliest meant.
_DEFAULT_ORDER = "edhrec"
# Terms that say how to show the results, not which.
_SETTINGS = {
    "order": tuple(ORDERS),
    "direction": ("auto", "asc", "desc"),
    "include": ("extras",),
    "unique": ("cards",),
}
_SETTING_ALIASES = {
    "mv": "cmc",
    "manavalue": "cmc",
    "pow": "power",
    "tou": "toughness",
    "colour": "color",
    "date": "released",
    "price": "usd",
    "ascending": "asc",
    "descending": "desc",
}


@dataclass(frozen=True, slots=True)
class Results:
    total: int
    hits: tuple[tuple[Card, Printing], ...]
    order: str
    currency: str  # that the query asks about, if any
    warnings: tuple[str, ...]


class CardSearch:
    def __init__(self, library: Library) -> None:
        self._cards = library.cards
        self._columns = Columns(library.db)
        self._ranks = cache(partial(ranks, self._columns))

    def search(self, typed: str, limit: int, *, shuffled: bool = False) -> Results | BadQuery:
        """The first `limit` cards that match, or so many at random."""
        return next(filter(None, self.steps(typed, limit, shuffled=shuffled)))

    def steps(self, typed: str, limit: int, *, shuffled: bool = False) -> Iterator[Results | BadQuery | None]:
        """None after each term, where other work may come between, and at last the outcome."""
        search, found = Search(self._cards, self._columns), {}
        try:
            query = parse(typed)
            settings = _settings(query)
            for term in terms(query):
                if short_key(term.key) not in _SETTINGS and term not in found:
                    found[term] = matches(search, term)
                    yield None
            rows = self._matching(found, query, with_extras="include" in settings)
        except BadQuery as problem:
            yield problem
            return
        order = settings.get("order", _DEFAULT_ORDER)
        direction = settings.get("direction", "auto")
        descending = direction == "desc" or (direction == "auto" and order == "released")
        rows = self._lowest(rows, order)
        ranking = self._ranking(rows, order, descending)
        shown = random.sample(ranking, min(limit, len(ranking))) if shuffled else ranking[:limit]
        asked = (order, *(term.key for term in terms(query)))
        yield Results(
            total=len(ranking),
            hits=tuple(self._hit(rows, code) for code in shown),
            order=order,
            currency=next((key for key in asked if key in CURRENCIES), ""),
            warnings=tuple(dict.fromkeys(search.warnings)),
        )

    def _matching(self, of_term: dict[Term, Mask], query: Query, with_extras: bool) -> Rows:
        visible = self._columns["kind"].where(lambda kind: with_extras or kind in (Kind.PLAYABLE, Kind.JOKE))

        def evaluate(node: Query, negated: bool) -> Mask | None:
            """None for a setting, which neither narrows nor widens the search."""
            match node:
                case Term() if short_key(node.key) in _SETTINGS:
                    if negated:
                        raise BadQuery(f"{node} can't be negated.")
                    return None
                case Term():
                    found = of_term[node]
                    if asks_for_extras(node) and not negated:
                        visible[found] = True
                    return found
                case Not(part):
                    inner = evaluate(part, not negated)
                    return None if inner is None else ~inner
                case Group(parts, needs_all):
                    masks = [mask for part in parts if (mask := evaluate(part, negated)) is not None]
                    combine = np.logical_and if needs_all else np.logical_or
                    return combine.reduce(masks) if masks else None

        found = evaluate(query, negated=False)
        if found is None:
            return np.flatnonzero(visible)
        # Tokens and the like come up unasked only when no card does.
        return np.flatnonzero(found & visible if (found & visible).any() else found)

    def _lowest(self, rows: Rows, order: str) -> Rows:
        """Of each card's printings, those that are lowest in this order, such as its cheapest."""
        places, card = self._ranks(order)[rows], self._columns["card"]
        lowest = np.full(len(card.values), np.inf, np.float32)
        np.minimum.at(lowest, card.codes[rows], places)
        return rows[np.flatnonzero(places == lowest[card.codes[rows]])]

    def _ranking(self, rows: Rows, order: str, descending: bool) -> list[int]:
        """Each card's code once, in order. Names break ties, and cards with nothing to sort by come last."""
        cards, first = np.unique(self._columns["card"].codes[rows], return_index=True)
        places = self._ranks(order)[rows[first]]
        keys = (self._ranks("name")[rows[first]], -places if descending else places, np.isinf(places))
        return list(cards[np.lexsort(keys)].tolist())

    def _hit(self, rows: Rows, code: int) -> tuple[Card, Printing]:
        """The card with this code, in the plainest of its printings among `rows`."""
        ids, sets, numbers = (self._columns[fact] for fact in ("card", "set", "number"))
        matched = {(sets[row], numbers[row]) for row in rows[ids.codes[rows] == code]}
        card = self._cards[ids.values[code]]
        return card, next(
            self._cards.printings_where(card, lambda each: (each.set_code, each.number) in matched)
        )


def _settings(query: Query) -> dict[str, str]:
    settings: dict[str, str] = {}
    for term in terms(query):
        if (key := short_key(term.key)) in _SETTINGS:
            if term.operator not in (":", "="):
                raise BadQuery(f"{term} can't be compared with {term.operator}.")
            value = one_of(term, _SETTING_ALIASES.get(term.value.lower(), term.value.lower()), _SETTINGS[key])
            if settings.setdefault(key, value) != value:
                raise BadQuery(f"A search can have only one {key}.")
    return settings
