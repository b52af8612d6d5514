"""Run a search. As on Scryfall, all of a query must hold for one printing of a card."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bot.cards import Card, Kind, Printing
from bot.languages import find_language
from bot.library import Library
from bot.search.query.columns import Columns, Mask
from bot.search.query.keys import asks_for_extras, matches, short_key
from bot.search.query.order import ORDERS, ranks
from bot.search.query.patterns import pattern_steps
from bot.search.query.printing_keys import CURRENCIES
from bot.search.query.syntax import BadQuery, Group, Not, Query, SearchTerm, parse, terms
from bot.search.query.values import Search, one_of

Rows = NDArray[np.intp]  # printings, by their places in the index

# Scryfall sorts by name, but a chat shows few results, and the most played are the likeliest meant.
_DEFAULT_ORDER = "edhrec"
# Terms that say how to show the results, not which.
_SETTINGS = {
    "order": tuple(ORDERS),
    "direction": ("auto", "asc", "desc"),
    "include": ("extras",),
    "unique": ("cards", "prints", "art"),
    # These choose how Scryfall's pages look, and are ignored whatever their value.
    "prefer": (),
    "display": (),
}
_SETTING_ALIASES = {
    "mv": "cmc",
    "manavalue": "cmc",
    "pow": "power",
    "tou": "toughness",
    "colour": "color",
    "date": "released",
    "price": "usd",
    "number": "cn",
    "printings": "prints",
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
    unique: str = "cards"  # what each result is: or "prints", or "art"
    language: str = ""  # that the query asks for, if any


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
            settings = _settings(query, search.warnings)
            for term in terms(query):
                if short_key(term.key) not in _SETTINGS and term not in found:
                    if term.is_pattern:
                        found[term] = yield from pattern_steps(search, short_key(term.key), term)
                    else:
                        found[term] = matches(search, term)
                    yield None
            rows = self._matching(found, query, with_extras="include" in settings)
        except BadQuery as problem:
            yield problem
            return
        order = settings.get("order", _DEFAULT_ORDER)
        direction = settings.get("direction", "auto")
        descending = direction == "desc" or (direction == "auto" and order == "released")
        unique = settings.get("unique", "cards")
        rows, ranking = self._ranking(rows, unique, order, descending)
        shown = (
            ranking[random.sample(range(len(ranking)), min(limit, len(ranking)))]
            if shuffled
            else ranking[:limit]
        )
        parts = query.parts if isinstance(query, Group) and query.needs_all else (query,)
        languages = (
            each.value for each in parts if isinstance(each, SearchTerm) and short_key(each.key) == "lang"
        )
        asked = (order, *(term.key for term in terms(query)))
        yield Results(
            total=len(ranking),
            hits=tuple(self._hit(row, rows if unique == "cards" else np.array([row])) for row in shown),
            order=order,
            currency=next((key for key in asked if key in CURRENCIES), ""),
            warnings=tuple(dict.fromkeys(search.warnings)),
            unique=unique,
            language=find_language(next(languages, "")) or "",
        )

    def _matching(self, of_term: dict[SearchTerm, Mask], query: Query, with_extras: bool) -> Rows:
        visible = self._columns["kind"].where(lambda kind: with_extras or kind in (Kind.PLAYABLE, Kind.JOKE))

        def evaluate(node: Query, negated: bool) -> Mask | None:
            """None for a setting, which neither narrows nor widens the search."""
            match node:
                case SearchTerm() if short_key(node.key) in _SETTINGS:
                    if negated:
                        raise BadQuery(f"{node} can't be negated.")
                    return None
                case SearchTerm():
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

    def _ranking(self, rows: Rows, unique: str, order: str, descending: bool) -> tuple[Rows, Rows]:
        """The rows that stand for each result, such as a card's cheapest; and one for each, in order.

        Names break ties, and results with nothing to sort by come last.
        """
        results, places = self._results(rows, unique), self._ranks(order)[rows]
        lowest = np.full(results.max(initial=0) + 1, np.inf, np.float32)
        np.minimum.at(lowest, results, places)
        kept = places == lowest[results]
        rows, first = rows[kept], np.unique(results[kept], return_index=True)[1]
        places = places[kept][first]
        keys = (self._ranks("name")[rows[first]], -places if descending else places, np.isinf(places))
        return rows, rows[first][np.lexsort(keys)]

    def _results(self, rows: Rows, unique: str) -> Rows:
        """A number for each row, which those that count as one result share."""
        cards = self._columns["card"].codes[rows].astype(np.intp)
        if unique == "art":
            art = self._columns["illustration"]
            return np.unique(cards * len(art.values) + art.codes[rows], return_inverse=True)[1]
        return rows if unique == "prints" else cards

    def _hit(self, row: int, rows: Rows) -> tuple[Card, Printing]:
        """The row's card, in the plainest of its printings among `rows`."""
        ids, sets, numbers = (self._columns[fact] for fact in ("card", "set", "number"))
        matched = {(sets[each], numbers[each]) for each in rows[ids.codes[rows] == ids.codes[row]]}
        card = self._cards[ids[row]]
        return card, next(
            self._cards.printings_where(card, lambda each: (each.set_code, each.number) in matched)
        )


def _settings(query: Query, warnings: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for term in terms(query):
        if (key := short_key(term.key)) in _SETTINGS:
            if term.operator not in (":", "="):
                raise BadQuery(f"{term} can't be compared with {term.operator}.")
            if not _SETTINGS[key] or (key == "order" and term.value.lower() in ("spoiled", "review")):
                warnings.append(f"I ignored {term}, which only Scryfall's own pages can do.")
                continue
            value = one_of(term, _SETTING_ALIASES.get(term.value.lower(), term.value.lower()), _SETTINGS[key])
            if settings.setdefault(key, value) != value:
                raise BadQuery(f"A search can have only one {key}.")
    return settings
