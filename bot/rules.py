"""The Comprehensive Rules: a rule, an edition, and how rules are numbered."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

# A rule's number as the rules write it. Every pattern that needs one is built from this.
NUMBER = r"\d{3}\.\d+[a-z]{0,2}"
# What a menu or autocomplete puts between a number and its words. Discord sends back all of it.
THEN = " · "

_AMONG_WORDS = re.compile(rf"\b{NUMBER}\b", re.ASCII)
_PREFIX = r"(?:(?:c\.?r\.?|comp(?:rehensive)? ?rules?|rules?|section|chapter|§|#)[ :.]*){0,2}"
_TYPED = re.compile(
    rf"\(?{_PREFIX}(\d{{3}}|\d)(?:[.,] ?(?!000)(\d{{1,4}})(?:[. ]?\(?([a-z]{{1,2}})\)?)?)?[ .,;:?)]*",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule ("702.122a"), or the title of a section ("702") or chapter ("7")."""

    number: str
    text: str  # paragraphs, one to a line
    examples: tuple[str, ...] = ()

    @property
    def is_title(self) -> bool:
        is_sentence = self.text.rstrip('”")').endswith((".", ":"))
        return "." not in self.number or (len(self.text) < 60 and not is_sentence)


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    term: str
    text: str  # senses, one to a line


@dataclass(frozen=True, slots=True)
class Edition:
    effective: str  # ISO date
    rules: tuple[Rule, ...]
    glossary: tuple[GlossaryEntry, ...]


def parent_of(number: str) -> str | None:
    """702.122a is under 702.122, which is under 702, which is under 7."""
    if number[-1].isalpha():
        return number.rstrip(ascii_lowercase)
    if "." in number:
        return number.partition(".")[0]
    return number[0] if len(number) > 1 else None


def range_end(first: str, last: str) -> str:
    """The whole number that a range ends at: 601.2a–h at 601.2h, and 119.9–10 at 119.10."""
    if last.isalpha():
        return first.rstrip(ascii_lowercase) + last
    return f"{first[:3]}.{last}" if "." in first and "." not in last else last


def rule_number(typed: str) -> str | None:
    """The number as the rules write it: "702.122a" for "CR 702.122A.". It may not be in this edition."""
    parts = _TYPED.fullmatch(" ".join(typed.partition(THEN)[0].lower().split()))
    if not parts:
        return None
    section, within, letters = parts.groups()
    if within and len(section) == 1:
        return None
    return f"{section}.{int(within)}{letters or ''}" if within else section


def numbers_among(words: str) -> list[str]:
    """Each rule number in a text, once."""
    return list(dict.fromkeys(_AMONG_WORDS.findall(words.lower())))
