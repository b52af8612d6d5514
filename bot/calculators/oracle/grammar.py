"""Parts of speech that compose. A rule is a template, and a function that builds its meaning.

A template is a regular expression, in which `<whom:group>` or `<group>` stands for another part and
`[[ ... ]]` is optional. The function gets the parts and the named groups by name, and may return None to
decline. Every way to read a stretch of text is tried. Of two that end at the same place, the earlier rule
wins, and within a rule the one whose earlier parts are longer.

Text is read strictly first. Only if that fails do the `loose` rules join in, which skip words and so must
build a meaning that says it is unsure.

Lark was measured on the noun phrases alone: Earley takes 0.9 ms for one, which is more than a whole card
may, and LALR can neither back out of an ambiguous "and" nor skip words.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Build = TypeVar("Build", bound=Callable[..., Any])
Reading = tuple[int, Any]  # where it ends, and what it means
_State = tuple[int, dict[str, Any]]

_MARK = re.compile(r"(\[\[|\]\]|(?<!\?P)<(?:\w+:)?\w+>)")
_WORD = re.compile(r'"[^"]*"|[^\s,"]+')
_PARTS: dict[str, "Part[Any]"] = {}
_ALL_WORDS: list["_Words"] = []


class _Words:
    """A stretch of a template that is plain regular expression. It never ends inside a word."""

    def __init__(self, source: str) -> None:
        self._source = source
        _ALL_WORDS.append(self)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?:{self._source})(?:(?<!\w)|(?!\w))", re.I)


def compile_templates() -> None:
    for words in _ALL_WORDS:
        _ = words.pattern


@dataclass(frozen=True, slots=True)
class _Slot:
    name: str
    part: str


_Element = _Words | _Slot | list["_Element"]


def _elements(pieces: Iterator[str]) -> list[_Element]:
    elements: list[_Element] = []
    for piece in pieces:
        if piece == "]]":
            break
        if piece == "[[":
            elements.append(_elements(pieces))
        elif _MARK.fullmatch(piece):
            name, _, part = piece[1:-1].partition(":")
            elements.append(_Slot(name, part or name))
        elif piece:
            elements.append(_Words(piece))
    return elements


class Part(Generic[T]):
    def __init__(self, name: str) -> None:
        _PARTS[name] = self
        self._strict: list[tuple[list[_Element], Callable[..., T | None]]] = []
        self._loose: list[tuple[list[_Element], Callable[..., T | None]]] = []

    def rule(self, *templates: str, loose: bool = False) -> Callable[[Build], Build]:
        def add(build: Build) -> Build:
            rules = self._loose if loose else self._strict
            rules += ((_elements(iter(_MARK.split(template))), build) for template in templates)
            return build

        return add

    def means(self, template: str, meaning: T, loose: bool = False) -> None:
        self.rule(template, loose=loose)(lambda **_: meaning)

    def read(self, text: str, strictly: bool = False) -> T | None:
        """The meaning of the whole text."""
        for loose in (False,) if strictly else (False, True):
            for end, meaning in Run(text, loose).readings(self, 0):
                if end == len(text):
                    return meaning  # type: ignore[no-any-return]
        return None

    def find(self, run: "Run", at: int) -> list[Reading]:
        """Longest first."""
        found: dict[int, T] = {}
        text = run.text
        for elements, build in self._strict + self._loose if run.loose else self._strict:
            first = elements[0]
            if type(first) is _Words and not first.pattern.match(text, at):
                continue
            for end, parts in run.follow(elements, [(at, {})]):
                if end not in found and (meaning := build(**parts)) is not None:
                    found[end] = meaning
        return sorted(found.items(), reverse=True) if found else []


class Skipped(Part[str]):
    """One or more words that are passed over, up to the first place where `stop` matches. Fewest first."""

    def __init__(self, name: str, stop: str) -> None:
        super().__init__(name)
        self._stop = re.compile(rf'"[^"]*"|(?P<stop>{stop})', re.I)

    def find(self, run: "Run", at: int) -> list[Reading]:
        stops = (found.start() for found in self._stop.finditer(run.text, at) if found["stop"] is not None)
        limit = next(stops, len(run.text))
        ends = (word.end() for word in _WORD.finditer(run.text, at))
        return [(end, run.text[at:end]) for end in ends if end <= limit]


class Run:
    """One attempt at one text. It reads no part twice at the same place."""

    def __init__(self, text: str, loose: bool = False) -> None:
        self.text = text
        self.loose = loose
        self._seen: dict[tuple[Part[Any], int], list[Reading]] = {}

    def readings(self, part: Part[Any], at: int) -> list[Reading]:
        found = self._seen.get((part, at))
        if found is None:
            found = self._seen[part, at] = part.find(self, at)
        return found

    def follow(self, elements: list[_Element], states: list[_State]) -> list[_State]:
        for element in elements:
            if isinstance(element, _Words):
                match, text = element.pattern.match, self.text
                states = [
                    (found.end(), _with_groups(parts, found) if found.lastindex else parts)
                    for at, parts in states
                    if (found := match(text, at))
                ]
            elif isinstance(element, _Slot):
                part, name = _PARTS[element.part], element.name
                states = [
                    (end, {**parts, name: meaning})
                    for at, parts in states
                    for end, meaning in self.readings(part, at)
                ]
            else:
                states = [after for state in states for after in (*self.follow(element, [state]), state)]
            if not states:
                break
        return states


def _with_groups(parts: dict[str, Any], found: re.Match[str]) -> dict[str, Any]:
    return parts | {name: text for name, text in found.groupdict().items() if text is not None}
