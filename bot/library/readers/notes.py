"""A set's release notes or FAQ, cut into its general headings and its cards."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from bot.failure import Failure
from bot.library.readers.plain import read_text
from bot.library.readers.webpage import article_text, is_web_page
from bot.text import fold

LARGEST_FILE = 10_000_000

_TYPE = (
    "Artifact|Battle|Conspiracy|Creature|Dungeon|Enchantment|Instant|Kindred|Land|Phenomenon|Plane"
    "|Planeswalker|Scheme|Sorcery|Tribal|Vanguard"
)
_TYPE_LINE = re.compile(
    rf"(?:(?:Basic|Legendary|Ongoing|Snow|World|{_TYPE}) ){{0,4}}(?:{_TYPE})"
    r"(?: ?(?:—|–|--|-) ?[^.:]{1,70})?"
)
_COST = re.compile(r"(?:\{[^{}]{1,6}\} ?|[0-9WUBRGCXSo()/]){1,40}")
_PART = re.compile(r"(?:[^.]{0,100} )?(?:(general)|card[- ]specific) notes:?", re.IGNORECASE)
_TITLE = re.compile(
    r"(?:Magic: The Gathering\W{0,5})?([^.|]{2,70}?) (?:Release Notes|FAQ|Frequently Asked Questions)"
    r"(?: [|–—-] .*)?",
    re.IGNORECASE,
)
_SET_NAMED = re.compile(r"\bThe ([A-Z][^.]{1,60}?) set (?:contains|becomes legal)")
_YEAR = re.compile(r"last (?:modified|updated)[^.]{0,30}?\b(\d{4})\b|© ?(?:\d{4}[-–])?(\d{4})", re.IGNORECASE)
_TRADEMARKS = re.compile(r"(?:trademarks?|property) of Wizards of the Coast|© ?[\d–-]{4,9} Wizards")
_DATE = re.compile(r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d")
_RULED_LINE = re.compile(r"[-–—=_*/ ]+")
_BULLET = re.compile(r"[*•◦-] ")
_OWN_LINE = re.compile(rf"{_BULLET.pattern}|\d{{3}}\.\d+[a-z.] [A-Z]")
_ASIDE = re.compile(r" \([^()]*\)$")
# Old FAQs in plain text write _Italics_(TM) and ***Headings***.
_EMPHASIS = re.compile(r"\((?:TM|R)\)|[™®]|\*{2,}|^#+ |\b_(?=[^\W_])|(?<=[^\W_])_\b")
_LOWER_CASE_WORD = re.compile(
    r"(?:^| )(?!(?:an?|and|a[st]|by|for|from|in|into|o[fnr]|the|to|vs|with|without)\b)[a-z]"
)
_LONGEST_HEADING = 120


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    apart: bool  # a blank line or a bullet comes before it


@dataclass(slots=True)
class NoteGroup:
    """What follows a general heading, or a card's name."""

    heading: str  # the general heading that it is under; empty in the card-specific notes
    card: str | None = None  # empty where the card's text is there, and its name is not
    type_line: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ReleaseNotes:
    set_name: str  # empty, like the year, if the file doesn't say
    year: str
    entries: tuple[NoteGroup, ...]

    @property
    def digest(self) -> str:
        """The same for two copies of one document, however they were saved."""
        texts = (text for e in self.entries for text in (e.card or "", *(p.text for p in e.paragraphs)))
        return sha256(fold(" ".join(texts)).encode()).hexdigest()[:10]


class _Part(Enum):
    OUTSIDE = auto()
    GENERAL = auto()
    CARDS = auto()


def read_notes(path: Path) -> ReleaseNotes:
    next_step = "Save the set's release notes from Wizards' site, as text or as a web page, and import that."
    if path.stat().st_size > LARGEST_FILE:
        raise Failure(
            f"{path.name} is over {LARGEST_FILE // 10**6} MB: too large for release notes.", next_step
        )
    text = read_text(path)
    lines = list(_paragraphs(article_text(text) if is_web_page(text) else text))
    entries = tuple(entry for entry in _entries(lines) if entry.paragraphs or entry.type_line)
    if not any(entry.paragraphs and (entry.heading or entry.type_line) for entry in entries):
        raise Failure(f"{path.name} holds no release notes: it has no general notes and no cards.", next_step)
    years = (found[1] or found[2] for line in lines if (found := _YEAR.search(line.text)))
    return ReleaseNotes(_set_name([line.text for line in lines]), next(years, ""), entries)


def _paragraphs(text: str) -> Iterator[Paragraph]:
    lines = [" ".join(_EMPHASIS.sub("", line).split()) for line in text.splitlines()]
    # Without blank lines, nothing says which lines belong together.
    spaced = "" in "\n".join(lines).strip().split("\n")
    apart = True
    for line in _unwrapped(lines):
        if not line:
            apart = True
        elif not _RULED_LINE.fullmatch(line):
            yield Paragraph(line, apart or not spaced or line.startswith("* "))
            apart = False


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of a file that was wrapped at a margin."""
    margin = max(map(len, lines), default=0)
    full = sum(len(line) > margin - 12 for line in lines)
    if not (60 <= margin <= 130 and full * 10 > len(lines) > 30):
        return lines
    joined = lines[:1]
    for before, line in pairwise(lines):
        if line and len(before) + 1 + len(line.split()[0]) > margin and not _OWN_LINE.match(line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _set_name(lines: list[str]) -> str:
    titles = (_TITLE.fullmatch(line) for line in lines[:5])
    named = next(filter(None, titles), None) or next(filter(None, map(_SET_NAMED.search, lines)), None)
    return named[1].strip(" |—–-") if named else ""


def _entries(lines: list[Paragraph]) -> list[NoteGroup]:
    entries: list[NoteGroup] = []
    current: NoteGroup | None = None
    part = _Part.OUTSIDE if any(_PART.fullmatch(line.text) for line in lines) else _Part.CARDS
    heading = ""
    skip_to = 0
    for index, line in enumerate(lines):
        if index < skip_to:
            continue
        if mark := _PART.fullmatch(line.text):
            part, heading = (_Part.GENERAL, "General Notes") if mark[1] else (_Part.CARDS, "")
            current, started = None, NoteGroup(heading) if heading else None
        elif _TRADEMARKS.search(line.text):
            current = started = None
        elif part is _Part.OUTSIDE:
            continue
        elif card := _card_at(lines[index : index + 4], heading):
            started, length = card
            skip_to = index + length
        # Among the cards, one word alone is sooner a keyword than a name whose card text was lost.
        elif _is_heading(line, current) and (part is _Part.GENERAL or re.search(r" [A-Z]", line.text)):
            if part is _Part.CARDS:
                started = NoteGroup("", _ASIDE.sub("", line.text))
            else:
                twin = current and current.card is None and not current.paragraphs and ":" in heading
                heading = f"{heading} / {line.text}" if twin else line.text
                started = NoteGroup(heading)
        else:
            if current:
                current.paragraphs.append(line)
            continue
        if started:
            entries.append(current := started)
    return entries


def _card_at(lines: list[Paragraph], heading: str) -> tuple[NoteGroup, int] | None:
    """The card that these lines start with, and how many lines its name, cost and type line take."""
    texts = [line.text for line in lines]
    named = not (_TYPE_LINE.fullmatch(texts[0]) or _COST.fullmatch(texts[0]))
    if named and (len(texts[0]) > _LONGEST_HEADING or _ends_sentence(texts[0].rstrip("!?"))):
        return None
    length = int(named)
    length += bool(texts[length:] and _COST.fullmatch(texts[length]))
    if not (texts[length:] and _TYPE_LINE.fullmatch(texts[length])):
        return None
    return NoteGroup(heading, _ASIDE.sub("", texts[0]) if named else "", texts[length]), length + 1


def _is_heading(line: Paragraph, current: NoteGroup | None) -> bool:
    text = line.text
    if len(text) > _LONGEST_HEADING or _ends_sentence(text.rstrip("!?")) or text.endswith(":"):
        return False
    if not text[0].isalpha() and text[0] not in "\"“'‘":
        return False
    if _DATE.search(text) or "{" in text or _TITLE.fullmatch(text):
        return False
    if _LOWER_CASE_WORD.search(text):
        return False
    # A card's keywords are in title case too, and so are the lines that give its size: "Loyalty: 4".
    in_card = current and current.type_line and not any(_ends_sentence(p.text) for p in current.paragraphs)
    if re.search(r": ?[^\d ]", text):
        return line.apart or not in_card
    return line.apart and not in_card


def _ends_sentence(text: str) -> bool:
    return text.rstrip("\"”'’)").endswith((".", "!", "?"))


def without_bullet(text: str) -> str:
    return text[2:] if _BULLET.match(text) else text
