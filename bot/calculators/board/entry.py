"""One item of a typed board, before any effect applies."""

import warnings
from abc import ABC
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.cards import Card, Face
from bot.found import Found, Wanted


class UnclearName(Exception):
    def __init__(self, typed: str, candidates: tuple[Card, ...], ambiguous: bool) -> None:
        self.typed = typed
        self.candidates = candidates
        self.ambiguous = ambiguous


@dataclass(frozen=True, slots=True)
class Lookup:
    exact: Callable[[str], Card | None]
    search: Callable[[str, Wanted | None], Found]  # slower, and may raise UnclearName
    translated: Callable[[str], Found | None] = lambda typed: None


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    face: Face
    count: int = 1
    named: Found | None = None  # its card, with the name as it was typed
    theirs: bool | None = None  # None: yours, or an attachment's host's
    size: tuple[int, int | None] | None = None  # in place of the printed one
    qualities: frozenset[str] = frozenset()
    counters: Mapping[str, int] = field(default_factory=dict)  # by kind: "+1/+1 counter"
    damage: int = 0
    x: int | None = None  # X, or an amount of energy that its text leaves open
    attached: tuple["Entry", ...] = ()  # with the spells and notes that affect it, oldest first
    blocks: str = ""  # which attacker, as typed
    attacker: "Entry | None" = None  # the one that it blocks, once that is settled
    copying: "Entry | None" = None
    naming: str = ""  # the card name that was chosen for it

    @property
    def name(self) -> str:
        return self.face.name


def effect(name: str, text: str) -> Entry:
    """A note such as "+2/+0", as the spell that would do it, so that one reader serves for both."""
    return Entry(Face(name, "Instant", oracle_text=text), qualities=frozenset({"note"}))


class Named(ABC):  # noqa: B024
    """Deprecated: use `bot.found.Found`, which this makes and matches."""

    __match_args__ = ("typed", "card", "guessed")

    def __new__(cls, typed: str, card: Card, guessed: bool = False) -> Found:  # type: ignore[misc]
        warnings.warn("Use bot.found.Found(card, guessed, typed=typed)", DeprecationWarning, stacklevel=2)
        return Found(card, guessed, typed=typed)


Named.register(Found)
