"""`library.db`: cards, printings, rulings, rules and notes, read-only while serving."""

from bot.library.library import FORMAT, Library, days_since

__all__ = ["FORMAT", "Library", "days_since"]
