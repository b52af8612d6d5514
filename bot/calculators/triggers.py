"""How many times an ability triggers, with doublers and stoppers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.resolving.leaving import diverted
from bot.calculators.board.resolving.triggering import retriggers, steps_of, times_triggered, triggered
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.abilities import Event, Topic, Unread
from bot.calculators.oracle.terms import Zone
from bot.calculators.working import Cite, Problem, Working
from bot.text import counted, sentence

_VERBS = {Event.ENTERS: "enters", Event.DIES: "dies", Event.ATTACKS: "attacks"}


def check_trigger_text(board: Board, event: Event, cause: Thing) -> None:
    """Doubt what could copy or counter the abilities that this sets off."""
    board.check(Topic.TRIGGERS)
    for each in triggered(board, event, cause):
        steps = steps_of(each, Topic.TRIGGERS)
        if each.source is not cause and any(
            isinstance(step.effect, Unread) and "abilit" in step.ability.text for step in steps
        ):
            board.doubts.append(each.doubt)


def triggers(event: Event, subject: Entry, entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    if event is Event.ATTACKS:
        subject = replace(subject, qualities=subject.qualities | {"attacking", "crewed"})
    board = evaluate([*entries, subject], state=state, spare=subject)
    thing, verb = board.of(subject), _VERBS[event]
    if thing in board.spent:
        raise Problem(f"{thing.name} is not a permanent, so it never {verb}.")
    if event is Event.DIES and (instead := diverted(board, thing)) and instead[0] is not Zone.GRAVEYARD:
        steps = [sentence(instead[1].words), *filter(None, [instead[1].quote])]
        verdict = f"{thing.name} never dies, so its “dies” abilities don't trigger"
        return Working(
            verdict, {"times": 0}, steps, [Cite.DIES, Cite.REPLACEMENT], board.doubts, (), board.assumptions
        )
    effects = retriggers(board, thing, event, thing)
    watchers = [each for each in triggered(board, event, thing) if each.truth]
    own = [each for each in watchers if each.source is thing]
    silenced = thing.silenced_by if not own else None
    times = 0 if silenced or "face-down" in thing.status else times_triggered(effects)
    check_trigger_text(board, event, thing)
    steps = [each.step for each in effects] or ["Nothing on this board doubles or stops them."]
    if silenced:
        steps = [f"It has lost its abilities to {silenced.name}."]
    elif times > 2:
        steps.append("Each doubler adds one trigger. They don't multiply.")
    board.doubts += (each.doubt for each in own if each.effect.once and times > 1)
    for each in (each for each in watchers if each.source is not thing):
        # Other permanents' triggers are an extra, so doubts about them don't touch the verdict.
        with board.about(each.source):
            also = times_triggered(retriggers(board, each.source, event, thing))
        also = min(also, 1) if each.effect.once else also
        steps.append(f"{each.source.name} sees it too, and triggers {counted(also, 'time')}.")
    if times and subject.named and not own:
        board.assumptions.append(
            f"I see no “when this {verb}” ability on {thing.name}. This is for any that it has."
        )
    verdict = f"Each “{verb}” ability of {thing.name} triggers {counted(times, 'time')}"
    verdict = verdict if times else f"The “{verb}” abilities of {thing.name} don't trigger"
    return Working(
        verdict, {"times": times}, steps, [Cite.EXTRA_TRIGGERS], board.doubts, (), board.assumptions
    )
