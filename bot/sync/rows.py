"""Is one of Scryfall's bulk files whole, and is enough of it readable?"""

from pathlib import Path

from bot.failure import Failure
from bot.library.readers.scryfall import raw_rows

# Unreadable rows are skipped up to the larger of these. More means that the format has changed.
UNREADABLE_ROWS = 10
UNREADABLE_SHARE = 0.02


def count_rows(path: Path) -> int:
    """Raises `Failure` if a packed file or an array is damaged or cut off."""
    return sum(1 for _ in raw_rows(path))


def refuse_if_too_many(path: Path, unreadable: int) -> None:
    rows = count_rows(path)
    if unreadable > max(UNREADABLE_ROWS, rows * UNREADABLE_SHARE):
        raise Failure(
            f"{path.name} has too many unreadable rows: {unreadable:,} of {rows:,}.",
            "Download it again. If Scryfall has changed its format, upgrade judgecall.",
        )
