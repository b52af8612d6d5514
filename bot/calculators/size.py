"""Power and toughness, layer by layer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import modifiers
from bot.calculators.board.query import reach
from bot.calculators.board.resolving.triggering import as_step, steps_of, touches, triggered
from bot.calculators.board.setup import set_up
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.oracle import script_of
from bot.calculators.oracle.abilities import (
    Ability,
    Activated,
    Beside,
    Event,
    Pump,
    Replacement,
    Topic,
    Trigger,
)
from bot.calculators.oracle.scripts import topics_of
from bot.calculators.oracle.terms import SELF, Quality, Zone
from bot.calculators.working import Cite, Problem, Working, check_number
from bot.text import listed, sentence

_IN_COMBAT = ("attacking", "blocking", "blocked", "alone")


def size(
    creature: Entry, effects: Sequence[Entry], x: int | None = None, state: Situation = UNSTATED
) -> Working:
    check_number("x", x)
    x = next((each.x for each in (*creature.attached, *effects) if each.x is not None), x)
    others = [replace(effect, theirs=bool(effect.theirs)) for effect in effects if not _is_counters(effect)]
    counters, assumptions = Counter(creature.counters), []
    if len(others) < len(effects):
        alone = set_up([creature], False, x, state)
        counters, assumptions = Counter(alone.of(creature).counters), alone.assumptions
        for effect in filter(_is_counters, effects):
            counters.update({kind: n * effect.count for kind, n in effect.counters.items()})
    vehicle = {"crewed"} if "Vehicle" in creature.face.type_line else set()
    creature = replace(
        creature,
        counters=counters,
        attached=(*creature.attached, *others),
        qualities=creature.qualities | vehicle,
    )
    whole = any(each.named or each.size or "Token" in each.face.type_line for each in creature.attached)
    board = evaluate([creature], whole=whole, x=x, state=state, spare=creature)
    thing = board.of(creature)
    if thing in board.gone:
        raise Problem(
            f"{thing.name} doesn't stay on the battlefield here. For what becomes of it, use /calc removal."
        )
    if not board.has(thing, "creature"):
        raise Problem(f"{thing.name} is not a creature here. If it has become one, type {thing.name} (3/3).")
    power, toughness = board.known(thing, "power"), board.known(thing, "toughness")
    idle = _check_effects(board, thing, [board.of(each) for each in others])
    if any(map(_is_counters, effects)):
        _check_counters(board, thing)

    printed = thing.copiable.power, thing.copiable.toughness
    start = "/".join(str(half.value) if half else "*" for half in printed)
    steps = [f"It starts as {start}.", *map(sentence, thing.history)]
    if len(thing.history) > 1:
        steps.append("Base sizes apply first, then bonuses and counters, then switches, whenever each began.")
    if idle:
        steps.append(f"No change from {listed(idle)}.")
    verdict, cites = f"{thing.name if creature.named else 'It'} is {power}/{toughness}", [Cite.SIZE_LAYERS]
    if toughness <= 0:
        verdict += ", so it dies"
        cites.append(Cite.NO_TOUGHNESS)
    result = {"power": power, "toughness": toughness}
    return Working(verdict, result, steps, cites, board.doubts, (), [*assumptions, *board.assumptions])


def _is_counters(effect: Entry) -> bool:
    return effect.name in effect.counters


def _check_effects(board: Board, thing: Thing, sources: Sequence[Thing]) -> list[str]:
    """The effects that do nothing. One that could, if it were used or in combat, is a doubt instead."""
    acting = {step.each.source for step in board.applied if step.changes}
    idle = [source for source in sources if source not in acting and not _has_acted(source, thing)]
    for source in idle:
        scopes = (
            board.scope(source, held) for held in source.now.abilities if source.zone is Zone.BATTLEFIELD
        )
        for each in scopes:
            if isinstance(each.effect, Activated | Trigger):
                steps = (
                    as_step(each, step)
                    for step in script_of(each.ability).steps
                    if topics_of(step) & Topic.SIZE
                )
                if any(not isinstance(step.effect, Beside) and touches(step, [thing]) for step in steps):
                    board.doubts.append(each.doubt)
            elif _is_for_combat(each.ability) and not each.source.theirs:
                board.assumptions.append(
                    f"{thing.name} is not in combat unless noted (attacking) or (blocking)."
                )
        for each in (board.scope(source, held) for held in source.now.abilities if source.zone is Zone.STACK):
            # Whoever lists such a spell takes the creature to be in combat.
            if any(map(_is_for_combat, script_of(each.ability).steps)):
                board.doubts.append(each.doubt)
    for spell in (each for each in board.spent if each.entry.named):
        for each in triggered(board, Event.CAST, spell):
            if any(touches(step, [thing]) for step in steps_of(each, Topic.SIZE)):
                board.doubts.append(each.doubt)
    board.doubts += (
        each.doubt
        for each in board.every(Pump)
        if each.effect.counters and _is_replaced(board, each.source) and any(reach(each, [thing]))
    )
    if thing.history and any(source.zone is Zone.BATTLEFIELD and not source.host for source in idle):
        return []
    return [source.name for source in idle if all(source.name not in doubt.card for doubt in board.doubts)]


def _is_for_combat(ability: Ability) -> bool:
    tests = (test for wanted in ability.whom for test in wanted.tests)
    sizes = isinstance(ability.effect, Pump) and ability.whom is not SELF
    return sizes and any(isinstance(test, Quality) and test.has and test.word in _IN_COMBAT for test in tests)


def _has_acted(source: Thing, thing: Thing) -> bool:
    return source.zone is Zone.STACK and bool(thing.counters or thing.damage)


def _is_replaced(board: Board, thing: Thing) -> bool:
    return bool(modifiers(board, Event.COUNTERS, thing, board.you, "+1/+1"))


def _check_counters(board: Board, thing: Thing) -> None:
    """Listed counters may be those that it has, or those that it is about to get."""
    names = {each.name for each in modifiers(board, Event.COUNTERS, thing, board.you, "+1/+1")}
    board.doubts += (each.doubt for each in board.every(Replacement) if each.source.name in names)
