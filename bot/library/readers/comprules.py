"""The Comprehensive Rules, as Wizards publishes them in text."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from pathlib import Path

from bot.failure import Failure
from bot.library.readers.plain import read_lines
from bot.rules import NUMBER, Edition, GlossaryEntry, Rule

# Importing the types from here is deprecated: they are in `bot.rules`.
__all__ = ["GlossaryEntry", "Rule", "read_edition"]

# Published editions slip: "119.1d. In", "606.5 If", "901.4.All".
_NUMBERED = re.compile(rf"({NUMBER}|\d{{3}}(?=\. )|\d(?=\. ))(?:\. ?| )(\D.*|\d+ .*)", re.ASCII)
_EFFECTIVE = re.compile(r"effective as of (\w+) (\d+),? (\d{4})", re.IGNORECASE)
# The published file of this edition stops in its glossary, so no copy of it reaches the credits.
_PUBLISHED_CUT_SHORT = "2013-02-01"
_NEXT_STEP = "Download it again from Wizards' rules page, as text."


def read_edition(path: Path) -> Edition:
    """Raises `Failure` unless the file holds every section that it lists, its glossary and its credits."""
    lines = read_lines(path)
    effective = _effective_date(path, lines)
    marks = [index for index, line in enumerate(lines) if line.lower() == "glossary"]
    # The table of contents names the glossary too.
    contents_end = marks[0] if len(marks) > 1 else 0
    rules = _rules(lines[contents_end : marks[-1]]) if marks else {}
    if not any("." in number for number in rules):
        raise Failure(f"{path.name} is cut off: it ends before the glossary.", _NEXT_STEP)
    if missing := [number for number in _rules(lines[:contents_end]) if number not in rules]:
        raise Failure(f"{path.name} is damaged: it lists section {missing[0]}, but lacks it.", _NEXT_STEP)
    back = lines[marks[-1] + 1 :]
    credits = next((index for index, line in enumerate(back) if line.lower() == "credits"), None)
    if credits is None and effective != _PUBLISHED_CUT_SHORT:
        raise Failure(f"{path.name} is cut off: it ends inside the glossary.", _NEXT_STEP)
    return Edition(effective, tuple(rules.values()), _glossary(back[:credits]))


def _effective_date(path: Path, lines: list[str]) -> str:
    stated = next(filter(None, map(_EFFECTIVE.search, lines)), None)
    try:
        return datetime.strptime(" ".join(stated.groups() if stated else ()), "%B %d %Y").date().isoformat()
    except ValueError:
        raise Failure(
            f"{path.name} is not a copy of the Comprehensive Rules: it gives no effective date.", _NEXT_STEP
        ) from None


def _rules(lines: Iterable[str]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    last: Rule | None = None
    for line in filter(None, lines):
        numbered = _NUMBERED.fullmatch(line)
        # A number that is used twice stays in the text, so that neither rule is lost.
        if numbered and numbered[1] not in rules:
            last = Rule(numbered[1], numbered[2])
        elif last is None:
            continue
        elif line.lower().startswith("example:"):
            last = replace(last, examples=(*last.examples, line.partition(":")[2].strip()))
        else:
            last = replace(last, text=f"{last.text}\n{line}")
        rules[last.number] = last
    return rules


def _glossary(lines: Iterable[str]) -> tuple[GlossaryEntry, ...]:
    """Blank lines part the entries, unless the file has lost them or has one after every line."""
    entries: list[list[str]] = []
    for filled, block in groupby(lines, bool):
        for index, line in enumerate(block if filled else ()):
            awaited = bool(entries) and len(entries[-1]) == 1
            sentence = line.rstrip('”")').endswith(".") or (index > 0 and len(line) > 70)
            if entries and (awaited or sentence):
                entries[-1].append(line)
            else:
                entries.append([line])
    return tuple(GlossaryEntry(term, "\n".join(senses)) for term, *senses in entries if senses)
