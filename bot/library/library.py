"""One open library, and the number of its format."""

import sqlite3
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self

from bot.library.cards import Cards
from bot.library.documents import Documents
from bot.library.rules import Rules
from bot.library.translations import Translations

# Raise this with any change to what a build stores, but for `data/`: older libraries are then rebuilt.
FORMAT = 4
_CACHE_KB = 4_000


class Library:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.facts: dict[str, str] = dict(db.execute("SELECT key, value FROM facts"))
        self.cards = Cards(db)
        self.rules = Rules(db)
        self.documents = Documents(db)
        self.translations = Translations(db)

    @classmethod
    def open(cls, path: Path) -> Self:
        # Immutable is safe, and spares the locks: a sync replaces the file, never writes to it.
        address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
        db = sqlite3.connect(address, uri=True, check_same_thread=False)
        db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
        return cls(db)

    @property
    def is_sample(self) -> bool:
        return "sample" in self.facts

    @property
    def age_in_days(self) -> int:
        """How old the card data is."""
        return days_since(self.facts["cards_date"])

    def close(self) -> None:
        self.db.close()


def days_since(day: str) -> int:
    return max(0, (datetime.now(UTC).date() - date.fromisoformat(day)).days)
