"""Evolve: how often it triggers for creatures that enter together, and how many of those count."""

from collections.abc import Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry, effect
from bot.calculators.board.layering.loop import refresh
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import best_order, modifiers
from bot.calculators.board.resolving.triggering import (
    retriggers,
    steps_of,
    times_triggered,
    touches,
    triggered,
)
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.abilities import EntersWith, Event, Topic
from bot.calculators.oracle.terms import SELF
from bot.calculators.triggers import check_trigger_text
from bot.calculators.working import Cite, Problem, Working
from bot.text import counted


def counters_gained(leads: Sequence[tuple[int, int]], each: int) -> int:
    """`leads` pairs how far a creature is ahead with its number of triggers, each worth `each` counters.

    A trigger does nothing once the lead is gone (603.4), so the smallest leads go first.
    """
    gained = 0
    for lead, triggers in sorted(leads):
        if each and lead > gained:
            gained += each * min(triggers, -((gained - lead) // each))
    return gained


def evolve(
    creature: Entry, entering: Sequence[Entry], entries: Sequence[Entry], state: Situation = UNSTATED
) -> Working:
    if not entering:
        raise Problem("Name the creatures that enter.")
    if not creature.named and all(note.name != "evolve" for note in creature.attached):
        creature = replace(
            creature, attached=(*creature.attached, effect("evolve", "Target creature gains evolve."))
        )
    board = evaluate([*entries, creature, *entering], whole=bool(entries), state=state)
    evolver = board.of(creature)
    if not board.has(evolver, "evolve"):
        raise Problem(f"{evolver.lacks('evolve')} If it has gained it, type {evolver.name} (evolve).")
    if evolver in board.gone:
        raise Problem(f"{evolver.name} is {evolver.size} here, so it is gone.")
    newcomers = [board.of(entry) for entry in entering]
    steps = _add_counters(board, newcomers)
    steps.append(f"{evolver.name} is {board.known(evolver, 'power')}/{board.known(evolver, 'toughness')}.")
    cites = [Cite.EVOLVE, Cite.INTERVENING_IF]
    leads = []
    for thing in newcomers:
        if not board.has(thing, "creature") or thing.theirs != evolver.theirs:
            steps.append(f"{thing.label} is not a creature on its side: no trigger.")
            continue
        lead = max(board.known(thing, half) - board.known(evolver, half) for half in ("power", "toughness"))
        extra = retriggers(board, evolver, Event.ENTERS, thing) if lead > 0 else []
        triggers = (
            thing.count * board.instances(evolver, "evolve") * times_triggered(extra) if lead > 0 else 0
        )
        leads.append((lead, triggers))
        size = f" ({thing.size})" if thing.size != thing.name else ""
        steps.append(
            f"{thing.label}{size}: {counted(triggers, 'trigger') if lead > 0 else 'not bigger, no trigger'}."
        )
        steps += (each.step for each in extra if each.step not in steps)

    effects = modifiers(
        board, Event.COUNTERS, evolver, board.opponent if evolver.theirs else board.you, "+1/+1"
    )
    each = best_order(1, effects, most=True)
    total, counters = sum(triggers for _, triggers in leads), counters_gained(leads, each.total)
    if effects:
        steps.append(f"Counters from each trigger: {each}")
        cites.append(Cite.REPLACEMENT_ORDER)
    if total > 1:
        steps.append(
            "Each trigger compares sizes again as it resolves, so resolve the smallest creature's first."
        )
    _check(board, evolver, newcomers)
    verdict = f"{counted(total, 'trigger')}, {counted(counters, '+1/+1 counter')}"
    if counters:
        power, toughness = (board.known(evolver, half) + counters for half in ("power", "toughness"))
        verdict += f": {evolver.name} becomes {power}/{toughness}"
    return Working(
        verdict, {"triggers": total, "counters": counters}, steps, cites, board.doubts, (), board.assumptions
    )


def _add_counters(board: Board, newcomers: list[Thing]) -> list[str]:
    """Those that other permanents give them as they enter."""
    steps = []
    for thing in (thing for thing in newcomers if not (thing.entry.counters or thing.entry.size)):
        givers = (
            each
            for each in board.every(EntersWith)
            if each.ability.whom is not SELF and each.source not in newcomers
        )
        extra = 0
        for each in board.among((each for each in givers if each.effect.kind == "+1/+1 counter"), thing):
            extra += max(board.value(each.effect.count, each, thing) or 0, 0) * each.times
            steps.append(each.step)
        if count := extra + thing.counters.get("+1/+1 counter", 0):
            effects = modifiers(board, Event.COUNTERS, thing, board.player(thing.theirs), "+1/+1")
            thing.counters["+1/+1 counter"] = best_order(count, effects, most=True).total
            board.stale = True
        board.doubts += (doubt for kind, doubt in thing.uncounted.items() if kind[0] in "+-")
    refresh(board)
    return steps


def _check(board: Board, evolver: Thing, newcomers: list[Thing]) -> None:
    board.check(Topic.SIZE | Topic.BEING, [evolver, *newcomers])
    board.check(
        Topic.ENTERING, [thing for thing in newcomers if not (thing.entry.counters or thing.entry.size)]
    )
    board.check(Topic.COUNTERS)
    for thing in newcomers:
        check_trigger_text(board, Event.ENTERS, thing)
        for each in triggered(board, Event.ENTERS, thing):
            if any(touches(step, [evolver, *newcomers]) for step in steps_of(each, Topic.SIZE)):
                board.doubts.append(each.doubt)
