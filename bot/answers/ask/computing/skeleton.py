"""A short question as stems, numbers and things. Shapes take their parts out, and nothing may be left over.

A shape is a regular expression in plain words, which are stemmed as the question is. In it `{a}` is a card
or a size, `{a+}` a list of them, `#n` a number, and `_` any of the words that mean nothing. `{a:b}` must be
a body (a creature), `{a:s}` an instant or sorcery, `{a:w}` something worn, `{a:o}` any other card.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from bot.cards import Card, Face
from bot.words import stem, stems

_FILLER = """
    a an the so ok okay hey hi hello yo judge please pls thanks quick question wait um just still actually
    really even ever then and is are was does do did will would can could should be it its that this right
    true yeah yea yes correct ya i im we you u my me he she they friend buddy brother sister opponent opp
    someone guy says said thinks think claims told insists sure here now again lol tho though anyway anyone
    confirm know tell wondering curious honestly basically idk rn btw dumb noob stupid q sorry guys folks all
    bro man settle bet argument sanity check ty thx lmao pretty swears reckons mate roommate guess assume
    assuming possible somebody remind simple rules interaction actual yep yup eh hmm dude cousin wife husband
    kid son girlfriend boyfriend uncle dad mom according gonna if when whether am
"""
FILLER = frozenset(stems(_FILLER))
MARK = r"<[bswo](\d+)>"
_LITERAL = re.compile(r"\{(\w+)(\+?)(?::(\w+))?\}|#(\w+)|\(\?P<\w+>|\\\w|\[[^]]*\]|([a-z]+)|(_ )")
VOCABULARY: set[str] = set(FILLER)  # every word of any shape
_SHAPES: list["Shape"] = []


class Shape:
    def __init__(self, *sources: str) -> None:
        self._source = _LITERAL.sub(self._written, "|".join(sources))
        _SHAPES.append(self)

    @staticmethod
    def _written(found: re.Match[str]) -> str:
        name, several, kinds, number, word, filler = found.groups()
        if name:
            one = rf"<[{kinds or 'bswo'}]\d+>"
            return f"(?P<{name}>{one}{f'(?:(?: and| plus| then)? {one})*' if several else ''})"
        if number:
            return rf"(?P<{number}>\d+)"
        if word:
            VOCABULARY.add(stem(word))
            return stem(word)
        return f"(?:(?:{'|'.join(sorted(FILLER))}|[|]) )*" if filler else found[0]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(rf"(?<!\S)(?:{self._source})(?!\S)")


@dataclass(slots=True, eq=False)
class Piece:
    """A card or a size that the question names."""

    name: str
    card: Card | None = None
    mine: bool | None = None
    count: int = 1
    notes: list[str] = field(default_factory=list)
    placed: bool = False  # said to be somebody's, or on the battlefield
    arrives: bool = False  # is cast, or enters, in the question
    by_ability: bool = False  # "the Kavu's trigger"

    @property
    def face(self) -> Face:
        faces = self.card.faces if self.card else (Face(self.name, "Creature", oracle_text=""),)
        return next((face for face in faces if face.name == self.name), faces[0])

    @property
    def kind(self) -> str:
        """As a shape has it."""
        kinds = {"b": ("Creature",), "s": ("Instant", "Sorcery"), "w": ("Aura", "Equipment")}
        return next((letter for letter, types in kinds.items() if self.is_a(*types)), "o")

    def is_a(self, *kinds: str) -> bool:
        return any(kind in self.face.type_line for kind in kinds)

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.face.oracle_text or "", re.I | re.M)

    def typed(self, *more: str) -> str:
        """As a board lists it."""
        notes = ", ".join(filter(None, (*self.notes, *more)))
        return f"{f'{self.count}x ' if self.count > 1 else ''}{self.name}{f' ({notes})' if notes else ''}"


@dataclass(frozen=True, slots=True)
class Taken:
    found: re.Match[str]
    pieces: list[Piece]

    def all(self, name: str) -> list[Piece]:
        return [self.pieces[int(at)] for at in re.findall(MARK, self.word(name))]

    def one(self, name: str) -> Piece | None:
        return next(iter(self.all(name)), None)

    def word(self, name: str) -> str:
        return self.found.groupdict().get(name) or ""

    def number(self, name: str) -> int | None:
        return int(self.word(name)) if self.word(name) else None


@dataclass(slots=True)
class Skeleton:
    text: str  # "does <s0> kill <b1>", with a "|" where something was taken out
    pieces: list[Piece]
    clauses: tuple[str, ...] = ()  # the text as it was read, parted by its punctuation
    state: list[str] = field(default_factory=list)  # what has been read of the game beyond the battlefield
    x: int | None = None

    def copy(self) -> Self:
        pieces = [replace(piece, notes=list(piece.notes)) for piece in self.pieces]
        return replace(self, pieces=pieces, state=list(self.state))

    @property
    def named(self) -> list[Piece]:
        """Those that no shape has taken, in the order named."""
        return [self.pieces[int(at)] for at in dict.fromkeys(re.findall(MARK, self.text))]

    def add(self, piece: Piece) -> str:
        """Returns its mark."""
        if piece not in self.pieces:
            self.pieces.append(piece)
        return f"<{piece.kind}{self.pieces.index(piece)}>"

    def has(self, *shapes: Shape) -> bool:
        return bool(self.find(*shapes))

    def find(self, *shapes: Shape) -> Taken | None:
        """The first that fits."""
        found = next(filter(None, (shape.pattern.search(self.text) for shape in shapes)), None)
        return Taken(found, self.pieces) if found else None

    def put(self, taken: Taken, text: str) -> None:
        """In place of what was just found."""
        self.text = " ".join(
            f"{self.text[: taken.found.start()]} {text} {self.text[taken.found.end() :]}".split()
        )

    def take(self, *shapes: Shape, keep: str = "") -> Taken | None:
        """What its group `keep` holds stays in the question."""
        if taken := self.find(*shapes):
            self.put(taken, taken.word(keep) if keep else "|")
        return taken

    def each(self, *shapes: Shape, keep: str = "") -> Iterator[Taken]:
        while taken := self.take(*shapes, keep=keep):
            yield taken

    def drop(self, *shapes: Shape) -> None:
        for shape in shapes:
            self.text = " ".join(shape.pattern.sub("", self.text).split())

    def take_number(self, *shapes: Shape) -> int | None:
        """A shape's `#n`, or 1 where it had "a"."""
        taken = self.take(*shapes)
        return None if not taken else 1 if taken.number("n") is None else taken.number("n")

    def take_pieces(self) -> list[Piece]:
        named, self.text = self.named, re.sub(MARK, "|", self.text)
        return named

    def is_read(self, *also: frozenset[str]) -> bool:
        return FILLER.union({"|"}, *also).issuperset(self.text.split())


def compile_shapes() -> None:
    for shape in _SHAPES:
        _ = shape.pattern


def harmless(words: str) -> frozenset[str]:
    """Words that one kind of question may hold, and that change nothing in it."""
    found = frozenset(stems(words))
    VOCABULARY.update(found)
    return found


def shapes(*sources: str) -> tuple[Shape, ...]:
    return tuple(map(Shape, sources))
