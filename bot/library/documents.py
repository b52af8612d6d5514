"""What explains the game besides its rules: release notes, tournament documents and ability words."""

import sqlite3
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import orjson

from bot.cards import Card
from bot.library import labels
from bot.library.cards import Cards
from bot.library.labels import Label
from bot.library.notes import tables as release_notes
from bot.library.notes.tables import Note, NoteFile
from bot.policy import ParagraphKind, Policy, Section


def write(db: sqlite3.Connection, policies: Sequence[Policy], notes: Sequence[Path]) -> list[str]:
    """Fill the tables, after cards and rules. Returns warnings."""
    db.execute("CREATE TABLE policy (name TEXT PRIMARY KEY, data BLOB NOT NULL)")
    db.executemany(
        "INSERT INTO policy VALUES (?, ?)",
        [(policy.name, orjson.dumps(policy)) for policy in policies],
    )
    labels.write(db, Cards(db))
    return release_notes.write(db, notes)


class Documents:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def card_notes(self, card: Card) -> list[Note]:
        """The newest set's first."""
        return release_notes.notes_on(self._db, card)

    def all_notes(self) -> list[Note]:
        return release_notes.all_notes(self._db)

    def general_notes(self) -> list[Note]:
        """One for each paragraph, the newest set's first."""
        return [note for notes in self.general_topics.values() for note in notes]

    @cached_property
    def general_topics(self) -> dict[str, list[Note]]:
        """The general notes under each heading."""
        topics: dict[str, list[Note]] = {}
        for note in release_notes.notes_on(self._db, None):
            topics.setdefault(note.heading, []).append(note)
        return topics

    @cached_property
    def policies(self) -> dict[str, Policy]:
        """The tournament documents that the library has, by name."""
        return {name: _policy(data) for name, data in self._db.execute("SELECT name, data FROM policy")}

    @cached_property
    def labels(self) -> dict[str, Label]:
        """The labels on cards' abilities, by folded name."""
        return labels.labels(self._db)

    def note_files(self) -> dict[str, NoteFile]:
        """The imported release notes, by digest."""
        return release_notes.note_files(self._db)


def _policy(data: bytes) -> Policy:
    fields = orjson.loads(data)
    sections = (
        Section(**each | {"paragraphs": [(ParagraphKind(shape), text) for shape, text in each["paragraphs"]]})
        for each in fields["sections"]
    )
    return Policy(fields["name"], fields["effective"], tuple(sections))
