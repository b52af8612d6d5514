"""What a question is read as: commands to run, and how their results answer it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from bot.answers.ask.computing.skeleton import Piece, Skeleton
from bot.answers.reply import Argument, Call

Result = Mapping[str, object]
Decide = Callable[[Result], bool | None]


@dataclass(frozen=True, slots=True)
class Calculation:
    call: Call
    decide: Decide | None = None  # for a question of yes or no
    title: str = ""  # in place of the calculator's, with keys of its result in braces


# Several where the question leaves a side or a size open, and then all must agree. None if it was not read.
Calculations = tuple[Calculation, ...]


def calculation(question: Skeleton, command: str, decide: Decide | None, **options: Argument) -> Calculations:
    state = {"state": "; ".join(question.state)} if question.state else {}
    return (Calculation(Call(command, options | state), decide),)


def by(key: str, yes: Collection[object] = (True,), no: Collection[object] = (False,)) -> Decide:
    return lambda result: True if result.get(key) in yes else False if result.get(key) in no else None


def listing(pieces: Iterable[Piece], mine: bool = True, unowned: bool | None = None) -> str:
    """A board, as the side of `mine` would type it. What has no owner is on the side of `unowned`."""
    unowned = mine if unowned is None else unowned
    return "; ".join(
        piece.typed("" if (unowned if piece.mine is None else piece.mine) == mine else "theirs")
        for piece in pieces
    )


def listings(pieces: Collection[Piece], mine: bool) -> list[str]:
    """With what has no owner on each side in turn."""
    return list(dict.fromkeys(listing(pieces, mine, side) for side in (mine, not mine)))
