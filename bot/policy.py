"""A tournament document: the Tournament Rules, the Infraction Procedure Guide or Judging at Regular REL."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

TITLES = {
    "MTR": "Magic Tournament Rules",
    "IPG": "Infraction Procedure Guide",
    "JAR": "Judging at Regular REL",
}


class ParagraphKind(StrEnum):
    TEXT = auto()
    HEADING = auto()
    ITEM = auto()


@dataclass(slots=True)
class Section:
    number: str  # "2", "2.1" or "Appendix A"; empty for an introduction, and in the JAR
    title: str
    penalty: str = ""
    paragraphs: list[tuple[ParagraphKind, str]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Policy:
    name: str
    effective: str  # as the document writes it; empty if it doesn't
    sections: tuple[Section, ...]
