"""One item of a typed board, before any effect applies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from bot.cards import Card, Face

Wanted = Callable[[Card], bool]


@dataclass(frozen=True, slots=True)
class Named:
    """The card that a typed name became."""

    typed: str
    card: Card
    guessed: bool = False
    face: int | None = None  # where the name was in another language


class UnclearName(Exception):
    def __init__(self, typed: str, candidates: tuple[Card, ...], ambiguous: bool) -> None:
        self.typed = typed
        self.candidates = candidates
        self.ambiguous = ambiguous


@dataclass(frozen=True, slots=True)
class Lookup:
    exact: Callable[[str], Card | None]
    search: Callable[[str, Wanted | None], Named]  # slower, and may raise UnclearName
    translated: Callable[[str], Named | None] = lambda typed: None


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    face: Face
    count: int = 1
    named: Named | None = None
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
