"""What each rule said when the handbook was checked against it, and where it stands in the loaded edition."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

from bot.handbook.entries import FOLDER
from bot.library import Library
from bot.rules import NUMBER
from bot.words import stem, stems, words

SEALS = FOLDER / "seals.txt"
_HEADER = "# number | heading | marks | digest. `judgecall handbook` writes this file: see docs/handbook.md."
# In place of a digest, for a rule that was first cited where the real rules were not at hand.
PENDING = "pending"
_MARKS = 7
# The share of its marks that a reworded rule must keep to be taken for the same one.
_LEAST_MARKS = 0.8
# A rule that cites a renumbered one says nothing new.
_CITED_NUMBER = re.compile(rf"\b(?:{NUMBER}(?:[–-][a-z]\b)?|\d{{3}}\b)")


@dataclass(frozen=True, slots=True)
class Seal:
    number: str
    heading: str
    marks: str  # a few words that set the rule apart from the others under its heading
    digest: str


@dataclass(frozen=True, slots=True)
class Standing:
    number: str  # in the loaded edition
    reworded: bool


@cache
def read_seals(path: Path = SEALS) -> dict[str, Seal]:
    rows = (line.split(" | ") for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {row[0]: Seal(*row) for row in rows}


def write_seals(path: Path, seals: Iterable[Seal]) -> None:
    lines = sorted(" | ".join(astuple(seal)) for seal in seals)
    path.write_text("\n".join((_HEADER, *lines, "")), "utf-8")
    read_seals.cache_clear()


class LoadedTexts:
    """The rules and tournament documents of one library."""

    def __init__(self, library: Library) -> None:
        self.is_sample = library.is_sample
        rules = library.rules
        found = [(rule.number, rules.heading(rule.number), rule.text) for rule in rules]
        for name, policy in library.documents.policies.items():
            found += (
                (
                    f"{name} {section.number or section.title}",
                    f"{name} {section.title}",
                    " ".join((section.penalty, *(text for _, text in section.paragraphs))),
                )
                for section in policy.sections
            )
        self._headings = {number: heading for number, heading, _ in found}
        self._under: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for number, heading, text in found:
            self._under[heading.lower()][number] = words(_CITED_NUMBER.sub("", text))
        self._digests = {
            number: sha256(" ".join(own).encode()).hexdigest()[:10]
            for texts in self._under.values()
            for number, own in texts.items()
        }

    def seal(self, number: str) -> Seal | None:
        if not (heading := self._headings.get(number)):
            return None
        texts = self._under[heading.lower()]
        shared = Counter(word for text in texts.values() for word in set(text))
        own = sorted(
            filter(str.isalpha, set(texts[number])), key=lambda word: (shared[word], -len(word), word)
        )
        return Seal(number, heading, " ".join(sorted(own[:_MARKS])), self._digests[number])

    def standings(self, seals: Mapping[str, Seal]) -> dict[str, Standing]:
        """By the sealed number. A rule that is gone, or can't be told from its neighbours, is left out."""
        if self.is_sample:
            # The sample's rules are not Wizards' words, so only their numbers and headings can agree.
            here = (each for each, seal in seals.items() if self._headings.get(each) == seal.heading)
            return {number: Standing(number, reworded=False) for number in here}
        claims = sorted((*self._claim(seal), seal.number) for seal in seals.values())
        # Where an edition lacks a rule, its seal may claim a neighbour that has a seal of its own.
        strongest = {now: then for share, now, then in claims if share >= _LEAST_MARKS}
        return {
            then: Standing(now, self._digests[now] != seals[then].digest) for now, then in strongest.items()
        }

    def _claim(self, seal: Seal) -> tuple[float, str]:
        """The rule with the same text; or else with most of the marks, and of several the shortest."""
        candidates = self._under.get(seal.heading.lower(), {})
        for number in (seal.number, *candidates):
            if number in candidates and self._digests[number] == seal.digest:
                return 2, number
        if not seal.number[0].isdigit():
            # A section of a tournament document has its title to itself.
            return float(bool(candidates)), next(iter(candidates), "")
        marks = set(stems(seal.marks))
        kept = {number: len(marks.intersection(map(stem, own))) for number, own in candidates.items()}
        number = max(kept, key=lambda each: (kept[each], -len(candidates[each])), default="")
        return kept.get(number, 0) / max(len(marks), 1), number
