"""The tables of the Comprehensive Rules: how they are written and read."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import cached_property, lru_cache
from pathlib import Path

from bot.library.changes import Difference, RuleChange, compare
from bot.library.citations import Citations
from bot.library.readers.comprules import read_edition
from bot.rules import GlossaryEntry, Rule, parent_of
from bot.text import fold, straighten

_SCHEMA = """
CREATE TABLE rules (
    position INTEGER PRIMARY KEY, number TEXT NOT NULL UNIQUE, parent TEXT, text TEXT NOT NULL,
    examples TEXT NOT NULL, plain TEXT NOT NULL
);
CREATE INDEX rules_by_parent ON rules (parent);
CREATE TABLE citations (citing TEXT NOT NULL, cited TEXT NOT NULL);
CREATE INDEX citations_by_cited ON citations (cited);
CREATE TABLE glossary (term TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE changes (
    kind TEXT NOT NULL, old_number TEXT NOT NULL, new_number TEXT NOT NULL, old_text TEXT NOT NULL,
    new_text TEXT NOT NULL
);
"""
_KEYWORD_SECTIONS = ("keyword actions", "keyword abilities")


def write(db: sqlite3.Connection, current: Path | None, previous: Path | None) -> None:
    db.executescript(_SCHEMA)
    if not current:
        return
    edition = read_edition(current)
    db.execute("INSERT INTO facts VALUES ('rules_date', ?)", (edition.effective,))
    db.executemany(
        "INSERT INTO rules (number, parent, text, examples, plain) VALUES (?, ?, ?, ?, ?)",
        (
            (rule.number, parent_of(rule.number), rule.text, "\n".join(rule.examples), _plain(rule.text))
            for rule in edition.rules
        ),
    )
    citations = Citations([rule.number for rule in edition.rules])
    db.executemany(
        "INSERT INTO citations VALUES (?, ?)",
        (
            (rule.number, cited)
            for rule in edition.rules
            for cited in citations.of("\n".join((rule.text, *rule.examples)))
            if cited != rule.number
        ),
    )
    db.executemany("INSERT INTO glossary VALUES (?, ?)", ((e.term, e.text) for e in edition.glossary))
    if previous:
        earlier = read_edition(previous)
        db.execute("INSERT INTO facts VALUES ('previous_rules_date', ?)", (earlier.effective,))
        changes = compare(earlier.rules, edition.rules)
        db.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", map(astuple, changes))


class Rules:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # The calculators ask for the same few phrases with every answer, and each costs a scan.
        self._containing = lru_cache(256)(lambda plain: self._first("instr(plain, ?)", plain))

    def __iter__(self) -> Iterator[Rule]:
        return self._where("1")

    def get(self, number: str) -> Rule | None:
        return self._first("number = ?", number)

    def children(self, number: str | None) -> list[Rule]:
        """The rules one level under this one; under None, the chapters."""
        return list(self._where("parent IS ?", number))

    def under(self, number: str) -> list[Rule]:
        """The rules one and two levels under this one: all of a section's."""
        return list(
            self._where("parent = ?1 OR parent IN (SELECT number FROM rules WHERE parent = ?1)", number)
        )

    def between(self, first: str, last: str) -> list[Rule]:
        """From one rule to another, with the subrules of both."""
        start = "SELECT position FROM rules WHERE number = ?"
        end = "SELECT max(position) FROM rules WHERE number = ?2 OR parent = ?2"
        return list(self._where(f"position BETWEEN ({start}) AND ({end})", first, last))

    def heading(self, number: str) -> str:
        """The nearest title at or above a rule: "Crew" for 702.122a, "Creatures" for 302.6."""
        above: str | None = number
        while above and above not in self._titles:
            above = parent_of(above)
        return self._titles[above].text if above else ""

    def titles(self) -> list[Rule]:
        """Chapters, sections, and the rules that only name their subrules."""
        return list(self._titles.values())

    def keyword(self, name: str) -> Rule | None:
        """The titled rule of a keyword ability or action: 702.122 for "crew"."""
        return self._keywords.get(fold(name))

    def keywords(self) -> list[Rule]:
        return [
            title
            for number, title in self._titles.items()
            if "." in number and self.heading(number[:3]).lower() in _KEYWORD_SECTIONS
        ]

    def containing(self, words: str) -> Rule | None:
        """The first rule that holds this phrase, whatever its quotes and case."""
        return self._containing(_plain(" ".join(words.split())))

    def cited_in(self, text: str) -> list[str]:
        """The numbers of this edition's rules that a text cites."""
        return self._citations.of(text)

    def citing(self, numbers: Sequence[str]) -> list[str]:
        """The numbers of the rules that cite any of these."""
        marks = ", ".join("?" * len(numbers))
        rows = self._db.execute(
            f"SELECT citing FROM citations WHERE cited IN ({marks}) ORDER BY rowid", numbers
        )
        return list(dict.fromkeys(citing for (citing,) in rows))

    def glossary(self) -> list[GlossaryEntry]:
        return [GlossaryEntry(*row) for row in self._db.execute("SELECT term, text FROM glossary")]

    @cached_property
    def changes(self) -> list[RuleChange]:
        """How this edition differs from the previous one, if the library has that."""
        rows = self._db.execute("SELECT * FROM changes ORDER BY rowid")
        return [RuleChange(Difference(kind), *rest) for kind, *rest in rows]

    @cached_property
    def numbers(self) -> list[str]:
        return [number for (number,) in self._db.execute("SELECT number FROM rules ORDER BY position")]

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self.numbers)

    @cached_property
    def _titles(self) -> dict[str, Rule]:
        return {rule.number: rule for rule in self._where("length(text) < 80") if rule.is_title}

    @cached_property
    def _keywords(self) -> dict[str, Rule]:
        # One rule may name two: "Daybound and Nightbound".
        return {
            fold(name): rule for rule in self.keywords() for name in (rule.text, *rule.text.split(" and "))
        }

    def _first(self, condition: str, value: str) -> Rule | None:
        return next(self._where(condition, value), None)

    def _where(self, condition: str, *values: str | None) -> Iterator[Rule]:
        rows = self._db.execute(
            f"SELECT number, text, examples FROM rules WHERE {condition} ORDER BY position", values
        )
        return (Rule(number, text, tuple(examples.splitlines())) for number, text, examples in rows)


def _plain(text: str) -> str:
    return straighten(text).lower()
