"""The table of cards' printed names and text in other languages."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

import orjson

from bot.cards import Card, PrintedFace, Translation
from bot.languages import LANGUAGES
from bot.library.readers import scryfall

_SCHEMA = """
CREATE TABLE translations (
    oracle_id TEXT NOT NULL, language TEXT NOT NULL, name TEXT NOT NULL, rank TEXT NOT NULL,
    data BLOB NOT NULL
);
CREATE UNIQUE INDEX translations_by_card ON translations (oracle_id, language, name);
"""


def write(db: sqlite3.Connection, path: Path | None, languages: Collection[str] = LANGUAGES) -> Counter[str]:
    """For each name that a card has in a language, its newest printing with text. Counts unreadable rows."""
    unreadable: Counter[str] = Counter()
    db.executescript(_SCHEMA)
    printings = (
        filter(None, scryfall.rows(path, scryfall.translation, unreadable)) if path and languages else ()
    )
    db.executemany(
        "INSERT INTO translations VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET rank = excluded.rank, data = excluded.data WHERE excluded.rank > rank",
        (
            (each.oracle_id, each.language, each.name, _rank(each), _packed(each))
            for each in printings
            if each.language in languages
        ),
    )
    return unreadable


class Translations:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __iter__(self) -> Iterator[Translation]:
        """A card's come together."""
        rows = self._db.execute("SELECT oracle_id, language, data FROM translations ORDER BY 1, 2, name")
        return (_translation(*row) for row in rows)

    @cached_property
    def any(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM translations LIMIT 1").fetchone())

    def languages_of(self, oracle_id: str) -> list[str]:
        rows = self._db.execute("SELECT language FROM translations WHERE oracle_id = ?", (oracle_id,))
        found = {language for (language,) in rows}
        return [code for code in LANGUAGES if code in found]

    def of(self, card: Card, language: str) -> list[Translation]:
        """One for each name that it has had, the best first."""
        rows = self._db.execute(
            "SELECT oracle_id, language, data FROM translations WHERE oracle_id = ? AND language = ?"
            " ORDER BY rank DESC",
            (card.oracle_id, language),
        )
        return [_translation(*row) for row in rows]


def _rank(printed: Translation) -> str:
    return f"{any(face.text for face in printed.faces):d}{printed.released}"


def _packed(printed: Translation) -> bytes:
    faces = [(face.name, face.type_line, face.text) for face in printed.faces]
    return orjson.dumps((faces, printed.set_code, printed.released, printed.images))


def _translation(oracle_id: str, language: str, data: bytes) -> Translation:
    faces, set_code, released, images = orjson.loads(data)
    printed = tuple(PrintedFace(*face) for face in faces)
    return Translation(oracle_id, language, printed, set_code, released, tuple(images))
