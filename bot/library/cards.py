"""The tables of cards, printings and rulings: how they are written and read."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path

import orjson

from bot.cards import Card, Face, Kind, Printing, Ruling
from bot.library.formats import FORMAT_NAMES
from bot.library.readers import scryfall
from bot.library.sets import Set, Sets
from bot.words import LOWER_CASE

_SCHEMA = """
CREATE TABLE cards (
    id INTEGER PRIMARY KEY, oracle_id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, data BLOB NOT NULL
);
CREATE INDEX cards_by_name ON cards (name);
CREATE TABLE printings (
    oracle_id TEXT NOT NULL, default_rank INTEGER NOT NULL, released TEXT NOT NULL, number TEXT NOT NULL,
    renamed INTEGER NOT NULL, set_code TEXT NOT NULL, data BLOB NOT NULL
);
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY, oracle_id TEXT NOT NULL, source TEXT NOT NULL, date TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE sets (code TEXT PRIMARY KEY, name TEXT NOT NULL, released TEXT NOT NULL, type TEXT NOT NULL);
CREATE TABLE formats (key TEXT PRIMARY KEY);
CREATE TABLE flavour_words (word TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
"""
_INDEXES = """
CREATE INDEX card_names ON cards (oracle_id, name);
CREATE INDEX printings_by_card ON printings (oracle_id, default_rank, released, number, renamed);
CREATE INDEX printings_by_set ON printings (set_code, oracle_id, number);
CREATE INDEX rulings_by_card ON rulings (oracle_id);
"""
_DEFAULT_FIRST = "released > :today, default_rank, released DESC, CAST(number AS INTEGER), number, rowid"


def write(db: sqlite3.Connection, cards: Path, printings: Path | None, rulings: Path | None) -> Counter[str]:
    """Fill the tables. Returns how many rows of each file could not be read."""
    unreadable: Counter[str] = Counter()
    db.executescript(_SCHEMA)
    writer = _Writer(db)
    for card in scryfall.rows(cards, writer.new_card, unreadable):
        writer.add_card(card)
    for card, printing in scryfall.rows(printings, writer.card_and_printing, unreadable) if printings else ():
        writer.add_card(card)
        writer.add_printing(printing)
    writer.print_the_rest(cards)
    writer.finish()
    if rulings:
        db.executemany(
            "INSERT INTO rulings (oracle_id, source, date, text) VALUES (?, ?, ?, ?)",
            (
                (ruling.oracle_id, ruling.source, ruling.date, ruling.text)
                for ruling in scryfall.rows(rulings, scryfall.ruling, unreadable)
                if ruling.text
            ),
        )
    db.executescript(_INDEXES)
    return unreadable


class _Writer:
    """Cards and their printings. What it remembers grows with the cards, never with the printings."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._written: set[str] = set()
        self._printed: set[str] = set()
        self._reversible: dict[str, Card] = {}
        self._melds: set[tuple[tuple[str, ...], str]] = set()
        self._sets: dict[str, tuple[str, str]] = {}
        self._set_types: dict[str, str] = {}
        self._formats: set[str] = set()
        self._old_school: dict[str, str] = {}
        # Flavour text is the only plain English in the data: it tells a word from a name.
        self._flavour_words: Counter[str] = Counter()

    def new_card(self, row: scryfall.Row) -> Card | None:
        """The row's card, unless it is written already or is reversible: a plainer row may yet come."""
        code, set_type = scryfall.set_type(row)
        self._set_types[code] = set_type or self._set_types.get(code, "")
        if scryfall.oracle_id(row) in self._written:
            return None
        card = scryfall.card(row)
        self._flavour_words.update(LOWER_CASE.findall(str(row.get("flavor_text") or "")))
        if scryfall.is_reversible(row):
            self._reversible[card.oracle_id] = card
            return None
        return card

    def card_and_printing(self, row: scryfall.Row) -> tuple[Card | None, Printing]:
        # Old School allows only some printings, so a card's own row may well say that it is not legal.
        if (status := (row.get("legalities") or {}).get("oldschool", "not_legal")) != "not_legal":
            self._old_school[scryfall.oracle_id(row)] = status
        return self.new_card(row), scryfall.printing(row)

    def add_card(self, card: Card | None) -> None:
        if card is None:
            return
        self._db.execute(
            "INSERT INTO cards (oracle_id, name, data) VALUES (?, ?, ?)",
            (card.oracle_id, card.name, orjson.dumps(card)),
        )
        self._written.add(card.oracle_id)
        self._formats.update(card.legalities)
        if card.meld_result:
            self._melds.add((card.meld_parts, card.meld_result))

    def add_printing(self, printing: Printing) -> None:
        sorted_by = (printing.default_rank, printing.released, printing.number)
        found_by = (bool(printing.other_names), printing.set_code)
        self._db.execute(
            "INSERT INTO printings VALUES (?, ?, ?, ?, ?, ?, ?)",
            (printing.oracle_id, *sorted_by, *found_by, orjson.dumps(printing)),
        )
        self._printed.add(printing.oracle_id)
        if printing.set_code:
            # Cards are added to some sets for years.
            days = (printing.released, self._sets.get(printing.set_code, ("", ""))[1])
            self._sets[printing.set_code] = (printing.set_name, min(filter(None, days), default=""))

    def print_the_rest(self, cards: Path) -> None:
        """Give every card a printing. Where the printings file has none, its oracle row is one."""
        unprinted = (self._written | self._reversible.keys()) - self._printed

        def stand_in(row: scryfall.Row) -> Printing | None:
            return scryfall.printing(row) if scryfall.oracle_id(row) in unprinted else None

        for printing in filter(None, scryfall.rows(cards, stand_in, Counter()) if unprinted else ()):
            self.add_printing(printing)
        for oracle_id in unprinted - self._printed:
            self.add_printing(scryfall.printing({"oracle_id": oracle_id}))

    def finish(self) -> None:
        for card in self._reversible.values():
            if card.oracle_id not in self._written:
                self._add_reversible(card)
        self._db.executemany(
            "UPDATE cards SET data = CAST(json_set(CAST(data AS TEXT), '$.legalities.oldschool', ?) AS BLOB)"
            " WHERE oracle_id = ?",
            ((status, oracle_id) for oracle_id, status in self._old_school.items()),
        )
        self._formats.update(["oldschool"] if self._old_school else [])
        for parts, result in self._melds:
            self._link_meld(parts, result)
        self._db.executemany(
            "INSERT INTO sets VALUES (?, ?, ?, ?)",
            ((code, *facts, self._set_types.get(code, "")) for code, facts in self._sets.items()),
        )
        self._db.executemany("INSERT INTO formats VALUES (?)", ((key,) for key in self._formats))
        self._db.executemany("INSERT INTO flavour_words VALUES (?, ?)", self._flavour_words.items())

    def _add_reversible(self, card: Card) -> None:
        """A card known only from reversible printings, unless it is another's double under a second id."""
        original = Cards(self._db).named(card.name)
        if original is None or original.kind != card.kind:
            self.add_card(card)
            return
        moved = self._db.execute(
            "DELETE FROM printings WHERE oracle_id = ? RETURNING data", (card.oracle_id,)
        )
        for (data,) in moved.fetchall():
            self.add_printing(replace(_printing(data), oracle_id=original.oracle_id))

    def _link_meld(self, parts: tuple[str, ...], result: str) -> None:
        """Only one of the three cards need name the other two."""
        for name in (*parts, result):
            if card := Cards(self._db).named(name):
                data = orjson.dumps(replace(card, meld_parts=parts, meld_result=result))
                self._db.execute("UPDATE cards SET data = ? WHERE oracle_id = ?", (data, card.oracle_id))


class Cards:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # One lookup reads its card several times.
        self._read = lru_cache(maxsize=256)(self._get)

    def __iter__(self) -> Iterator[Card]:
        return (_card(data) for (data,) in self._db.execute("SELECT data FROM cards ORDER BY id"))

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM cards").fetchone()[0])

    def __getitem__(self, oracle_id: str) -> Card:
        if card := self.get(oracle_id):
            return card
        raise KeyError(oracle_id)

    @cached_property
    def sets(self) -> Sets:
        rows = self._db.execute("SELECT code, name, released, type FROM sets ORDER BY released DESC, code")
        return Sets(Set(*row) for row in rows.fetchall())

    @cached_property
    def formats(self) -> dict[str, str]:
        """Scryfall's key to the name of each format, the best known first, with any that are new to us."""
        keys = (key for (key,) in self._db.execute("SELECT key FROM formats ORDER BY key"))
        return FORMAT_NAMES | {key: key.capitalize() for key in keys if key not in FORMAT_NAMES}

    @cached_property
    def any_rulings(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM rulings LIMIT 1").fetchone())

    def get(self, oracle_id: str) -> Card | None:
        return self._read(oracle_id)

    def _get(self, oracle_id: str) -> Card | None:
        row = self._db.execute("SELECT data FROM cards WHERE oracle_id = ?", (oracle_id,)).fetchone()
        return _card(row[0]) if row else None

    def name_of(self, oracle_id: str) -> str:
        return str(
            self._db.execute(
                "SELECT name FROM cards INDEXED BY card_names WHERE oracle_id = ?", (oracle_id,)
            ).fetchone()[0]
        )

    def has_namesakes(self, card: Card) -> bool:
        return bool(
            self._db.execute("SELECT count(*) > 1 FROM cards WHERE name = ?", (card.name,)).fetchone()[0]
        )

    def all_named(self, name: str) -> list[Card]:
        """The cards with exactly this full name, the most playable first."""
        rows = self._db.execute("SELECT data FROM cards WHERE name = ?", (name,))
        return sorted((_card(data) for (data,) in rows), key=lambda card: list(Kind).index(card.kind))

    def named(self, name: str) -> Card | None:
        """The most playable card with exactly this full name."""
        return next(iter(self.all_named(name)), None)

    def in_sets(self, codes: Sequence[str]) -> list[tuple[str, str]]:
        """The oracle id and the collector number of each printing in these sets."""
        sql = "SELECT oracle_id, number FROM printings WHERE set_code IN (SELECT value FROM json_each(?))"
        return self._db.execute(sql, (orjson.dumps(codes).decode(),)).fetchall()

    def printings(self, card: Card) -> list[Printing]:
        """The default printing first: of those released, the plainest, then the newest. Never empty."""
        return list(self._printings(card))

    def cheapest(self, card: Card) -> float | None:
        """In dollars, of the printings that a tournament allows."""
        prices = (
            float(price)
            for each in self._printings(card)
            for key, price in each.prices.items()
            if key.startswith("usd") and not each.memorabilia
        )
        return min(prices, default=None)

    def default_printing(self, card: Card) -> Printing:
        return next(self._printings(card))

    def printings_where(self, card: Card, wanted: Callable[[Printing], bool]) -> Iterator[Printing]:
        """In the order of `printings`, and read only as far as they are taken."""
        return filter(wanted, self._printings(card))

    def renamed_printings(self, card: Card) -> list[Printing]:
        return list(self._printings(card, "renamed"))

    def all_printings(self, *, only_renamed: bool = False) -> Iterator[Printing]:
        rows = self._db.execute("SELECT data FROM printings WHERE renamed >= ?", (only_renamed,))
        return (_printing(data) for (data,) in rows)

    def printing_counts(self) -> dict[str, int]:
        """By oracle id."""
        return dict(self._db.execute("SELECT oracle_id, count(*) FROM printings GROUP BY oracle_id"))

    def rulings(self, card: Card) -> list[Ruling]:
        """Newest first, each text once."""
        rows = self._db.execute(
            "SELECT oracle_id, source, max(date) AS newest, text FROM rulings WHERE oracle_id = ?"
            " GROUP BY text ORDER BY newest DESC, id",
            (card.oracle_id,),
        )
        return [Ruling(*row) for row in rows]

    def _printings(self, card: Card, condition: str = "true") -> Iterator[Printing]:
        # The index alone sorts them, and a basic land's hundreds are then read only as they are needed.
        rows = self._db.execute(
            f"SELECT rowid FROM printings WHERE oracle_id = :card AND {condition} ORDER BY {_DEFAULT_FIRST}",
            {"card": card.oracle_id, "today": date.today().isoformat()},
        )
        for row in rows.fetchall():
            yield _printing(self._db.execute("SELECT data FROM printings WHERE rowid = ?", row).fetchone()[0])


def _card(data: bytes) -> Card:
    fields = orjson.loads(data)
    fields["faces"] = tuple(Face(**face) for face in fields["faces"])
    fields["kind"] = Kind(fields["kind"])
    for key in ("keywords", "meld_parts", "tokens"):
        fields[key] = tuple(fields[key])
    return Card(**fields)


def _printing(data: bytes) -> Printing:
    fields = orjson.loads(data)
    for key in ("images", "other_names", "games", "flavor_texts", "marks"):
        fields[key] = tuple(fields[key])
    return Printing(**fields)
