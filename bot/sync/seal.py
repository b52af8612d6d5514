"""A checksum inside `library.db`, so that damage anywhere in the file shows before it is served.

SQLite's own check takes seconds, and misses a changed letter in a card's text. This takes a read of the file.
"""

import zlib
from enum import StrEnum
from functools import cache
from pathlib import Path

from bot.library import FORMAT
from bot.resources import DATA

# Places in SQLite's header. The checksum is kept where the application's id would be.
_USER_VERSION = slice(60, 64)
_CHECKSUM = slice(68, 72)


class Fault(StrEnum):
    MISSING = "is missing"
    DAMAGED = "is damaged"
    OTHER_FORMAT = "was built by another release of judgecall, or before a change to data/"


@cache
def stamp() -> int:
    """Stands for all that a release puts into a library: its format, and the files of `data/`."""
    so_far = FORMAT
    for path in sorted(DATA.rglob("[!.]*")):
        if path.is_file() and DATA / "sample" not in path.parents:
            so_far = checksum(path, so_far=so_far)
    return so_far >> 1  # SQLite's `user_version` is signed


def seal(path: Path) -> None:
    with path.open("r+b") as file:
        header = file.read(_CHECKSUM.stop)
        file.seek(_CHECKSUM.start)
        file.write(_expected(path, header))


def fault_in(path: Path) -> Fault | None:
    try:
        with path.open("rb") as file:
            header = file.read(_CHECKSUM.stop)
        if header[_CHECKSUM] != _expected(path, header):
            return Fault.DAMAGED
    except FileNotFoundError:
        return Fault.MISSING
    return None if int.from_bytes(header[_USER_VERSION]) == stamp() else Fault.OTHER_FORMAT


def checksum(path: Path, start: int = 0, so_far: int = 0) -> int:
    with path.open("rb") as file:
        file.seek(start)
        while block := file.read(1 << 20):
            so_far = zlib.crc32(block, so_far)
    return so_far


def _expected(path: Path, header: bytes) -> bytes:
    return checksum(path, _CHECKSUM.stop, zlib.crc32(header[: _CHECKSUM.start])).to_bytes(4)
