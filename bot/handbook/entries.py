"""The files of `data/handbook/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bot.resources import DATA

FOLDER = DATA / "handbook"
_LISTS = ("rules", "asks", "cues", "cards", "defines", "overturns")


@dataclass(frozen=True, slots=True)
class Principle:
    rules: tuple[str, ...]  # the one that it rests on first: "702.19b", "IPG 2.3"
    asks: tuple[str, ...] = ()
    says: str = ""  # without one, the entry only helps to find its rule
    cues: tuple[str, ...] = ()  # phrases of Oracle text that suggest it
    cards: tuple[str, ...] = ()  # that it is often asked about
    defines: tuple[str, ...] = ()
    overturns: tuple[str, ...] = ()  # phrases of rulings that today's rule has made wrong
    basis: str = ""  # what it rests on, where that is no rule

    @property
    def about(self) -> tuple[str, ...]:
        """The cards that the statement itself names. It answers only a question about them."""
        return tuple(name for name in self.cards if name.split(" // ")[0].split(",")[0] in self.says)


def files(folder: Path = FOLDER) -> list[Path]:
    return sorted(folder.glob("*.toml"))


@cache
def principles() -> list[Principle]:
    rows = (row for path in files() for row in tomllib.loads(path.read_text("utf-8"))["entry"])
    return [
        Principle(
            says=row.get("says", ""),
            basis=row.get("basis", ""),
            **{key: _several(row.get(key, [])) for key in _LISTS},
        )
        for row in rows
    ]


def _several(value: str | list[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)
