"""Work out a board: set it up, apply what it lists, then the layers (613), then see who is left (704)."""

from collections.abc import Sequence
from dataclasses import replace

from bot.calculators.board.assumptions import assumptions
from bot.calculators.board.entry import Entry
from bot.calculators.board.layering.loop import refresh
from bot.calculators.board.resolving.leaving import settle
from bot.calculators.board.resolving.listed import apply_listed
from bot.calculators.board.resolving.triggering import steps_of
from bot.calculators.board.setup import place, set_up
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.abilities import Event, Topic
from bot.calculators.working import Meter


def evaluate(
    entries: Sequence[Entry],
    *,
    whole: bool = True,
    your_turn: bool | None = None,
    x: int | None = None,
    bury: bool = True,
    state: Situation = UNSTATED,
    spare: Entry | None = None,
    meter: Meter | None = None,
) -> Board:
    """Without `bury`, creatures stay whatever their toughness; with it, `spare` still does.

    `your_turn` is what the question implies, where `state` doesn't say.
    """
    if state.your_turn is None and your_turn is not None:
        state = replace(state, your_turn=your_turn)
    board = set_up(entries, whole, x, state, meter)
    apply_listed(board, [*board.things, *board.spent])
    refresh(board)
    if bury:
        settle(board, board.of(spare) if spare else None)
    for thing in (*board.things, *board.gone):
        board.doubts += thing.risks
        thing.risks, thing.status = [], thing.status - {"harmed"}
        if thing in board.things:
            thing.story = []
    # The triggers from all this have resolved, and the player notes their results. But one may undo a death.
    for each in board.waiting:
        if (
            each.effect.event is Event.DIES
            and each.choices.cause is each.source
            and any(steps_of(each, Topic.FATE))
        ):
            board.doubts.append(each.doubt)
    board.waiting = []
    board.assumptions += assumptions(board)
    return board


def introduce(board: Board, entry: Entry, host: Thing | None = None) -> Thing:
    """Add one more thing to a board that has been worked out."""
    things = place(board, entry, host)
    apply_listed(board, things)
    refresh(board)
    return things[0]
