"""Sets, by code or by name."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from bot.resources import DATA
from bot.text import fold

_CODE_AFTER_NAME = re.compile(r"\((\w+)\)$")


@dataclass(frozen=True, slots=True)
class Set:
    code: str
    name: str
    released: str  # ISO date, or empty
    type: str  # Scryfall's: "core", "duel_deck"; or empty


@cache
def _table(name: str) -> dict[str, Any]:
    return dict(tomllib.loads((DATA / "sets.toml").read_text("utf-8"))[name])


class Sets:
    def __init__(self, newest_first: Iterable[Set]) -> None:
        self.by_code = {each.code: each for each in newest_first}
        self._names = {code: each.name for code, each in self.by_code.items()}
        self._folded = {code: f" {fold(name)} " for code, name in self._names.items()}

    def coded(self, typed: str) -> list[str]:
        """The sets that a code stands for, on Scryfall or else on Arena or Magic Online."""
        if (code := typed.strip().upper()) in self._names:
            return [code]
        # Arena has one code for a year's Alchemy sets: Y24.
        if re.fullmatch(r"Y\d\d", code):
            return [each for each, name in self._names.items() if self._alchemy_year(each, name) == code[1:]]
        code = _table("codes").get(code, code)
        return [code] if code in self._names else []

    def _alchemy_year(self, code: str, name: str) -> str:
        """Its year starts with the autumn set before it."""
        released = self.by_code[code].released
        if not (name.startswith("Alchemy:") and released):
            return ""
        return str(int(released[:4]) + (released[5:7] >= "08"))[2:]

    def tokens_of(self, codes: Iterable[str]) -> list[str]:
        """The sets that hold these sets' tokens."""
        return [f"T{code}" for code in codes if f"T{code}" in self._names]

    def block(self, typed: str) -> list[str]:
        """The sets of the block that has this name or this set."""
        codes = {typed.strip().upper(), *self.find(typed)[:1]}
        blocks = {fold(name): listed.split() for name, listed in _table("blocks").items()}
        found = (each for each in blocks.values() if codes.intersection(each))
        return list(blocks.get(fold(typed).removesuffix(" block")) or next(found, []))

    def label(self, code: str) -> str:
        """ "Magic 2010 (M10)", which `find` also reads."""
        return f"{self._names.get(code, '')} ({code})".strip()

    def find(self, typed: str) -> list[str]:
        """The set with this code or name, else every set whose name has these words: "alpha"."""
        labelled = _CODE_AFTER_NAME.search(typed.strip())
        if codes := self.coded(labelled[1] if labelled else typed):
            return codes
        words = f" {fold(typed)} "
        near = [code for code, name in self._folded.items() if words in name] if words.strip() else []
        return [code for code in near if self._folded[code] == words] or near

    def suggest(self, typed: str) -> list[str]:
        """Codes for a half-typed code or name, best first."""
        code, words = typed.strip().upper(), f" {fold(typed)}"
        near = [each for each, name in self._folded.items() if each.startswith(code) or words in name]

        def distance(each: str) -> tuple[bool, bool, int]:
            return each != code, not self._folded[each].startswith(words), len(self._names[each])

        return sorted(near, key=distance) if code else near
