"""The handbook as a library holds it: under that edition's numbers, less the outdated statements."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import orjson

from bot.handbook.entries import Principle, principles
from bot.handbook.seals import Standing
from bot.library import Library
from bot.text import straighten
from bot.words import stemmed


@dataclass(frozen=True, slots=True)
class Tally:
    shown: int
    withheld: int


def place(principle: Principle, standings: Mapping[str, Standing]) -> Principle | None:
    """None without its first rule. Without its statement, unless all its rules say what they said."""
    found = [standings.get(number) for number in principle.rules]
    if found and not found[0]:
        return None
    stands = all(each and not each.reworded for each in found)
    return replace(
        principle, rules=tuple(each.number for each in found if each), says=principle.says if stands else ""
    )


def write_handbook(library: Library, standings: Mapping[str, Standing]) -> list[Principle]:
    """Store the entries, and return them in the order stored."""
    placed = [each for principle in principles() if (each := place(principle, standings))]
    loaded = {"", *library.documents.policies}
    due = sum(
        bool(each.says) and all(_document(number) in loaded for number in each.rules) for each in principles()
    )
    withheld = 0 if library.is_sample else due - sum(bool(each.says) for each in placed)
    library.db.execute(
        "CREATE TABLE handbook (says INT, defines TEXT, about TEXT, overturns TEXT, principle BLOB)"
    )
    library.db.executemany(
        "INSERT INTO handbook VALUES (?, ?, ?, ?, ?)",
        (
            (
                bool(each.says),
                "|".join(each.defines),
                "|".join(sorted(each.about)),
                "|".join(each.overturns),
                orjson.dumps(replace(each, asks=each.asks[:1])),
            )
            for each in placed
        ),
    )
    library.db.execute("INSERT INTO facts VALUES ('handbook_withheld', ?)", (max(withheld, 0),))
    return placed


def _document(number: str) -> str:
    return number.rpartition(" ")[0].partition(" ")[0]


class Handbook:
    def __init__(self, library: Library) -> None:
        self._db = library.db

    def __getitem__(self, position: int) -> Principle:
        row = self._db.execute("SELECT principle FROM handbook WHERE rowid = ?", (position + 1,)).fetchone()
        return _loaded(row[0])

    def all(self) -> Iterable[Principle]:
        return (
            _loaded(data) for (data,) in self._db.execute("SELECT principle FROM handbook ORDER BY rowid")
        )

    def defining(self, term: str) -> Principle | None:
        position = self._definitions.get(stemmed(term))
        return None if position is None else self[position]

    def on_cards(self, names: Iterable[str]) -> Principle | None:
        """A statement on just these cards, if they are two or more."""
        key = "|".join(sorted(names))
        return self[self._pairs[key]] if key in self._pairs else None

    def overturns(self, ruling: str) -> bool:
        """Whether today's rules have made it wrong."""
        return any(phrase in straighten(ruling).lower() for phrase in self._overturned)

    def tally(self) -> Tally:
        (shown,) = self._db.execute("SELECT count(*) FROM handbook WHERE says").fetchone()
        (withheld,) = self._db.execute("SELECT value FROM facts WHERE key = 'handbook_withheld'").fetchone()
        return Tally(shown, int(withheld))

    @cached_property
    def _pairs(self) -> dict[str, int]:
        sql = "SELECT about, min(rowid) - 1 FROM handbook WHERE about LIKE '%|%' GROUP BY about"
        return dict(self._db.execute(sql))

    @cached_property
    def _overturned(self) -> list[str]:
        rows = self._db.execute("SELECT overturns FROM handbook WHERE says AND overturns != ''")
        return [phrase for (phrases,) in rows for phrase in phrases.lower().split("|")]

    @cached_property
    def _definitions(self) -> dict[str, int]:
        rows = self._db.execute("SELECT rowid - 1, defines FROM handbook WHERE says AND defines != ''")
        return {stemmed(term): position for position, terms in rows for term in terms.split("|")}


def _loaded(data: bytes) -> Principle:
    row = orjson.loads(data)
    lists = {key: tuple(value) for key, value in row.items() if isinstance(value, list)}
    return Principle(**(row | lists))
