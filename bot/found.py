"""What a typed text turned out to mean: one thing, several that are as likely, or none.

The thing is a card unless another type is given: `Found[Term]`, `Found[Passage]`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from typing_extensions import TypeVar

from bot.cards import Card

T = TypeVar("T", default=Card)
Wanted = Callable[[Card], bool]


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    card: T  # released under this name; of anything else, read `best`
    guessed: bool = False
    runners_up: tuple[T, ...] = ()
    # Where a card's name was not English: its language, and the face that has it.
    language: str = ""
    face: int = 0
    typed: str = ""  # where it must be repeated later, as for the things on a board

    @property
    def best(self) -> T:
        return self.card


@dataclass(frozen=True, slots=True)
class Ambiguous(Generic[T]):
    candidates: tuple[T, ...]


@dataclass(frozen=True, slots=True)
class Unknown(Generic[T]):
    nearest: tuple[T, ...] = ()


Resolution = Found[T] | Ambiguous[T] | Unknown[T]


def candidates_of(resolution: Resolution[T]) -> tuple[T, ...]:
    """The one that was meant, the several that are as likely, or none."""
    match resolution:
        case Found(best):
            return (best,)
        case Ambiguous(candidates):
            return candidates
        case Unknown():
            return ()
