"""The search index: for each fact, its distinct values, and which one each card or printing has.

A term is tested once on each distinct value, and numpy spreads the verdicts over all the printings.
"""

import sqlite3
from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from bot.library import Library
from bot.search.query.facts import card_facts, printing_facts

Mask = NDArray[np.bool_]  # one for each printing
Codes = NDArray[np.uint32]

_ROWS_IN_A_CHUNK = 10_000
_SCHEMA = """
CREATE TABLE search_values (fact TEXT PRIMARY KEY, of_printing INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE search_codes (fact TEXT NOT NULL, data BLOB NOT NULL);
CREATE INDEX search_codes_by_fact ON search_codes (fact);
"""


def write_index(library: Library) -> None:
    library.db.executescript(_SCHEMA)
    cards, printings = _Writer(library.db), _Writer(library.db)
    places: dict[Hashable, int] = {}
    for place, card in enumerate(library.cards):
        places[card.oracle_id] = place
        cards.add(card_facts(card, library.translations.languages_of(card.oracle_id)))
    # The fact "card" ties each printing to its card's row.
    printings.values["card"] = places
    for printing in library.cards.all_printings():
        printings.add(printing_facts(printing))
    cards.finish(of_printing=False)
    printings.finish(of_printing=True)


class _Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.values: dict[str, dict[Hashable, int]] = {}
        self._rows: list[Mapping[str, Hashable]] = []

    def add(self, facts: Mapping[str, Hashable]) -> None:
        self._rows.append(facts)
        if len(self._rows) == _ROWS_IN_A_CHUNK:
            self._write_codes()

    def finish(self, of_printing: bool) -> None:
        self._write_codes()
        for fact, values in self.values.items():
            self._db.execute(
                "INSERT INTO search_values VALUES (?, ?, ?)", (fact, of_printing, orjson.dumps(list(values)))
            )

    def _write_codes(self) -> None:
        for fact in self._rows[0] if self._rows else ():
            values = self.values.setdefault(fact, {})
            codes = array("I", [values.setdefault(row[fact], len(values)) for row in self._rows])
            self._db.execute("INSERT INTO search_codes VALUES (?, ?)", (fact, codes.tobytes()))
        self._rows.clear()


class Column:
    def __init__(self, values: list[Any], codes: Codes) -> None:
        self.values = values
        self.codes = codes  # for each printing, an index into `values`

    def __getitem__(self, printing: int) -> Any:
        return self.values[self.codes[printing]]

    def where(self, test: Callable[[Any], object]) -> Mask:
        return self.spread(map(test, self.values))

    def figures(self, read: Callable[[Any], float | None]) -> NDArray[np.float64]:
        """For each printing; infinite where `read` gives none."""
        return np.array([read(value) or np.inf for value in self.values], np.float64)[self.codes]

    def spread(self, verdicts: Iterable[object]) -> Mask:
        return np.fromiter(verdicts, np.bool_, len(self.values))[self.codes]


class Columns(dict[str, Column]):
    """Each fact's column, read when a search first needs it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __missing__(self, fact: str) -> Column:
        stored = self._db.execute("SELECT of_printing, data FROM search_values WHERE fact = ?", (fact,))
        of_printing, values = stored.fetchone() or (True, b"[]")
        chunks = self._db.execute("SELECT data FROM search_codes WHERE fact = ? ORDER BY rowid", (fact,))
        codes = np.frombuffer(b"".join(chunk for (chunk,) in chunks), np.uint32)
        self[fact] = Column(orjson.loads(values), codes if of_printing else codes[self["card"].codes])
        return self[fact]
