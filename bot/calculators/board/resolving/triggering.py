"""Which abilities trigger, how many times, and what they could change."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.calculators.board.query import fits, holds, reach
from bot.calculators.board.scope import Applied, Choices
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES
from bot.calculators.oracle import script_of
from bot.calculators.oracle.abilities import Ability, Beside, Edict, Event, Retrigger, Topic, Trigger
from bot.calculators.oracle.scripts import topics_of


def triggered(
    board: Board, event: Event, cause: Thing, by: Thing | None = None
) -> Iterator[Applied[Trigger]]:
    """Those that this sets off, or may. An event that was not understood may be any."""
    for each in board.every(Trigger):
        if each.effect.event in (event, Event.UNREAD):
            for _, applies, times in reach(each, (cause,)):
                applies &= fits(each.effect.by, by, each) if by else YES
                if applies is not NO:
                    choices = Choices(cause=cause, player=board.player((by or cause).theirs))
                    yield replace(each, truth=applies, times=times, choices=choices)


def fire(board: Board, event: Event, cause: Thing, by: Thing | None = None) -> None:
    board.waiting += triggered(board, event, cause, by)


def steps_of(trigger: Applied[Trigger], topics: Topic) -> Iterator[Applied[object]]:
    """Its steps that could change those topics, and whose conditions could hold."""
    for step in script_of(trigger.ability).steps:
        if topics_of(step) & topics:
            each: Applied[object] = as_step(trigger, step)
            if holds(each) is not NO or any(True for _ in reach(each, trigger.game.things)):
                yield each


def as_step(whole: Applied[object], step: Ability) -> Applied[object]:
    return replace(whole, ability=step, effect=step.effect, locked=None)


def touches(step: Applied[object], things: Iterable[Thing]) -> bool:
    if isinstance(step.effect, Beside):
        return True
    if isinstance(step.effect, Edict):
        sides = {player.theirs for player, _, _ in reach(step, (step.game.you, step.game.opponent))}
        return any(each.theirs in sides and fits(step.effect.what, each, step) is not NO for each in things)
    return any(True for _ in reach(step, things))


def retriggers(board: Board, owner: Thing, event: Event, cause: Thing) -> list[Applied[Retrigger]]:
    """What doubles or stops the abilities of `owner` that trigger when `cause` meets `event`."""
    found = [
        replace(each, times=times)
        for each in board.every(Retrigger)
        if not each.effect.events or event in each.effect.events
        for _, applies, times in reach(each, (owner,))
        if board.take(applies & fits(each.effect.cause, cause, each))
    ]
    return [each for each in found if each.effect.stops][:1] or found


def times_triggered(effects: Sequence[Applied[Retrigger]]) -> int:
    """Doublers add; they don't multiply (603.2d)."""
    return 0 if any(each.effect.stops for each in effects) else 1 + sum(each.times for each in effects)


def check_triggers(board: Board, event: Event, topics: Topic) -> None:
    """Doubt your triggers that answer an event with more of the same."""
    for each in board.every(Trigger):
        if (
            each.effect.event in (event, Event.UNREAD)
            and not each.source.theirs
            and any(steps_of(each, topics))
        ):
            board.doubts.append(each.doubt)
