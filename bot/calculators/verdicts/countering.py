"""Does this counter that?"""

from collections.abc import Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.oracle.abilities import Activated, Verb
from bot.calculators.oracle.terms import Assumed, Zone
from bot.calculators.oracle.walking import parts
from bot.calculators.verdicts.aiming import misses
from bot.calculators.verdicts.telling import cites_of, steps_of, unasked
from bot.calculators.verdicts.trial import Fate, Outcome, Play, Trial, best, plays
from bot.calculators.verdicts.uses import uses_of
from bot.calculators.working import Cite, Doubt, Problem, Reason, Working, check_number


def counter(
    source: Entry, spell: Entry, entries: Sequence[Entry], x: int | None = None, state: Situation = UNSTATED
) -> Working:
    """`x` is the X of the spell that is to be countered, if it has one, and else the source's."""
    check_number("x", x)
    if not spell.named or ("Land" in spell.face.type_line and "face-down" not in spell.qualities):
        raise Problem(f"{spell.name} is not a spell, so it can't be countered. Name a card that is cast.")
    if x is not None:
        source, spell = (
            (source, replace(spell, x=x)) if "{X}" in spell.face.mana_cost else (replace(source, x=x), spell)
        )
    spell = replace(spell, theirs=spell.theirs is not False, qualities=spell.qualities | {"spell"})
    every = [play for use in uses_of(source) for play in plays(use)]
    countering = [
        play
        for play in every
        if _aims_at_spells(play)
        or play.use.hiding
        or any(s.effect is Verb.COUNTER for s in play.use.steps if not play.slot)
    ]
    outcome = best(Trial([*entries, spell], state), countering or every, [spell])
    thing, pending = outcome.things[spell], outcome.pending
    countered = "countered" in thing.status
    legal = outcome.fates[spell] > Fate.ILLEGAL
    told = [reason for reason in thing.story if reason.words]
    why = (
        outcome.obstacle
        or pending.stopped
        or next(iter(told), None)
        or misses(pending.scope, pending.use, thing)
    )
    why = why or Reason(f"{source.name} doesn't counter spells", pending.scope.step, Cite.COUNTER)
    if outcome.obstacle:
        verdict = f"No, {source.name} can't target {spell.name}: {why.words}"
    elif countered:
        verdict = f"Yes, {source.name} counters {spell.name} {pending.use.way}".strip() + _unless(outcome)
    elif thing.zone is not Zone.STACK:
        verdict = f"Not countered, but it doesn't resolve: {why.words}"
    else:
        verdict = f"No, {spell.name} is not countered: {why.words}"
    steps = steps_of(thing.story, why)
    if pending.use.choice and legal:
        steps.append(f"You use {source.name} {pending.use.choice}.")
    if legal and not countered and pending.chosen and thing.zone is Zone.STACK:
        steps.append("It is a legal target all the same, and the rest of the effect happens.")
    doubts = unasked([*outcome.doubts, *(_mana_that_shields(outcome) if countered else ())])
    notes = [note for note in outcome.board.assumptions if not note.startswith("Nobody pays")]
    return Working(
        verdict,
        {"legal": legal, "countered": countered} | ({"way": pending.use.way} if pending.use.way else {}),
        steps,
        cites_of([why, *thing.story]),
        doubts,
        outcome.warnings,
        notes,
    )


def _aims_at_spells(play: Play) -> bool:
    return bool(play.slot and any(each.zone is Zone.STACK for each in play.slot.group))


def _unless(outcome: Outcome) -> str:
    steps = (step for step in outcome.play.use.steps if step.effect is Verb.COUNTER)
    costs = [
        part.cost
        for step in steps
        for part in parts(step.conditions)
        if isinstance(part, Assumed) and part.cost
    ]
    paid = [cost for cost in costs if any(cost in note for note in outcome.board.assumptions)]
    return f", unless its controller pays {paid[-1]}" if paid else ""


def _mana_that_shields(outcome: Outcome) -> list[Doubt]:
    """The board doesn't say which lands paid for the spell."""
    theirs = next(iter(outcome.things.values())).theirs
    abilities = outcome.board.every(Activated)
    return [
        each.doubt
        for each in abilities
        if each.source.theirs == theirs
        and "Add " in each.effect.words
        and "be countered" in each.effect.words
    ]
