"""The tables of release notes: how they are written and read."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.cards import Card
from bot.failure import Failure
from bot.library.cards import Cards
from bot.library.notes.placing import CardIndex, place
from bot.library.notes.renumbering import Renumbering
from bot.library.notes.symbols import restore_symbols
from bot.library.readers.notes import read_notes
from bot.library.rules import Rules
from bot.text import fold

_SCHEMA = """
CREATE TABLE notes (
    id INTEGER PRIMARY KEY, oracle_id TEXT NOT NULL, heading TEXT NOT NULL, text TEXT NOT NULL,
    set_name TEXT NOT NULL, year TEXT NOT NULL, rules TEXT NOT NULL
);
CREATE INDEX notes_by_card ON notes (oracle_id);
CREATE TABLE note_files (
    digest TEXT PRIMARY KEY, set_name TEXT NOT NULL, year TEXT NOT NULL, cards INTEGER NOT NULL,
    card_notes INTEGER NOT NULL, headings INTEGER NOT NULL, general_notes INTEGER NOT NULL,
    remarks TEXT NOT NULL
);
"""


@dataclass(frozen=True, slots=True)
class Note:
    heading: str  # a general heading, or the card's name
    text: str  # with today's number beside each rule number
    set_name: str
    year: str
    rules: tuple[str, ...] = ()  # today's numbers of the rules that it cites

    @property
    def origin(self) -> str:
        return f"{self.set_name} release notes, {self.year or 'undated'}".strip()


@dataclass(frozen=True, slots=True)
class NoteFile:
    """What came of importing one document."""

    set_name: str
    year: str
    cards: int
    card_notes: int
    headings: int
    general_notes: int
    remarks: tuple[str, ...]  # what was mended, and what could not be placed


def write(db: sqlite3.Connection, paths: Sequence[Path]) -> list[str]:
    """Returns a warning for each file that can't be read: it must not hold up cards and rules."""
    db.executescript(_SCHEMA)
    warnings = []
    index = CardIndex(db, Cards(db))
    rules = Rules(db)
    # A revised document, or the same one as text and as a web page, repeats notes.
    seen = set()
    for path in paths:
        try:
            document = read_notes(path)
        except Failure as failure:
            warnings.append(f"Skipped some release notes: {failure.cause}")
            continue
        placed = place(document, index)
        renumbering = Renumbering(rules, [note.text for note in placed.notes])
        for note in placed.notes:
            text = restore_symbols(note.text)
            key = (placed.set_name, note.heading, fold(text))
            if key not in seen:
                seen.add(key)
                text, cited = renumbering.annotate(text)
                db.execute(
                    "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    (note.oracle_id, note.heading, text, placed.set_name, document.year, " ".join(cited)),
                )
        on_cards = [note.heading for note in placed.notes if note.oracle_id]
        general = [note.heading for note in placed.notes if not note.oracle_id]
        counts = (len(set(on_cards)), len(on_cards), len(set(general)), len(general))
        db.execute(
            "INSERT OR IGNORE INTO note_files VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (document.digest, placed.set_name, document.year, *counts, "\n".join(placed.remarks)),
        )
    return warnings


def notes_on(db: sqlite3.Connection, card: Card | None) -> list[Note]:
    """A card's notes or, for None, the general notes: the newest set first."""
    return _notes(db, "oracle_id = ?", card.oracle_id if card else "")


def all_notes(db: sqlite3.Connection) -> list[Note]:
    return _notes(db, "true")


def _notes(db: sqlite3.Connection, condition: str, *values: str) -> list[Note]:
    rows = db.execute(
        f"SELECT heading, text, set_name, year, rules FROM notes WHERE {condition} ORDER BY year DESC, id",
        values,
    )
    return [
        Note(heading, text, name, year, tuple(rules.split())) for heading, text, name, year, rules in rows
    ]


def note_files(db: sqlite3.Connection) -> dict[str, NoteFile]:
    """The imported documents, by digest."""
    files = {}
    for digest, name, year, cards, on_cards, headings, general, remarks in db.execute(
        "SELECT * FROM note_files"
    ):
        files[digest] = NoteFile(name, year, cards, on_cards, headings, general, tuple(remarks.splitlines()))
    return files
