"""Does this kill that?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.resolving.steps import RETURNS_LATER
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.abilities import Beside
from bot.calculators.oracle.terms import Zone
from bot.calculators.verdicts.aiming import misses
from bot.calculators.verdicts.telling import cites_of, steps_of, unasked
from bot.calculators.verdicts.trial import Fate, Outcome, Play, Trial, best, plays
from bot.calculators.verdicts.uses import uses_of
from bot.calculators.working import Cite, Doubt, Problem, Reason, Working, check_number
from bot.text import sentence

_WORDS = {Fate.UNTOUCHED: "survives", Fate.RETURNS: "dies"}
_SAID = {
    **dict.fromkeys((Fate.UNTOUCHED, Fate.SURVIVES), "survives"),
    Fate.ILLEGAL: "can't be targeted",
    Fate.RETURNS: "dies and comes back",
    Fate.HAND: "goes to its owner's hand",
    Fate.LIBRARY: "goes to its owner's library",
    Fate.DIES: "dies",
    Fate.EXILED: "is exiled",
}


def removal(
    source: Entry,
    targets: Sequence[Entry],
    entries: Sequence[Entry],
    x: int | None = None,
    response: Entry | None = None,
    state: Situation = UNSTATED,
) -> Working:
    check_number("x", x)
    if not targets:
        raise Problem("Name what it is used on, under target.")
    subjects = [replace(each, theirs=each.theirs is not False) for each in targets]
    responses = uses_of(replace(response, theirs=subjects[0].theirs)) if response else ()
    trial = Trial([*subjects, *entries], state, responses)
    candidates = [
        play for use in uses_of(replace(source, x=source.x if x is None else x)) for play in plays(use)
    ]
    outcomes = _outcomes(trial, candidates, subjects)
    doubts = unasked([doubt for outcome in outcomes.values() for doubt in outcome.doubts])
    if len(subjects) == 1:
        return _one(trial, subjects[0], outcomes[subjects[0]], doubts)
    return _several(source, outcomes, doubts)


def _outcomes(trial: Trial, candidates: Sequence[Play], subjects: Sequence[Entry]) -> dict[Entry, Outcome]:
    """What sweeps meets them together. What targets is asked of each alone."""
    sweeping = [play for play in candidates if not play.slot]
    if len(subjects) == 1 or len(sweeping) == len(candidates):
        return dict.fromkeys(subjects, best(trial, candidates, subjects))
    together = best(trial, sweeping, subjects) if sweeping else None
    if together and min(together.fates.values()) >= Fate.DIES:
        return dict.fromkeys(subjects, together)
    aimed = [play for play in candidates if play.slot]
    apart = {subject: best(trial, aimed, [subject]) for subject in subjects}
    if together and together.worth > Fate.SURVIVES * len(subjects):
        # Only one thing can be targeted at a time, so a sweep that removes any is the question meant.
        return dict.fromkeys(subjects, together)
    return apart


def _fate_word(fate: Fate) -> str:
    return _WORDS.get(fate, fate.name.lower())


def _said(fate: Fate, thing: Thing) -> str:
    if fate is Fate.DIES and not thing.has("creature") and not thing.has("planeswalker"):
        return "goes to the graveyard"
    return (
        "is exiled, and comes back later"
        if fate is Fate.EXILED and RETURNS_LATER in thing.status
        else _SAID[fate]
    )


def _why(outcome: Outcome, subject: Entry) -> Reason:
    thing, pending = outcome.things[subject], outcome.pending
    if outcome.obstacle:
        return outcome.obstacle
    told = [reason for reason in thing.story if reason.words]
    if outcome.fates[subject] is Fate.EXILED and RETURNS_LATER in thing.status:
        return next(reason for reason in told if reason.cite is Cite.EXILE or reason is told[-1])
    if outcome.fates[subject] > Fate.SURVIVES and told:
        return told[-1]
    if pending.stopped:
        return pending.stopped
    if told and told[-1].cite and told[-1].cite is not Cite.FIGHT:
        return told[-1]
    if thing.damage and thing.has("creature"):
        return Reason(
            f"{thing.damage:,} damage is less than its toughness, {thing.toughness}", "", Cite.LETHAL_DAMAGE
        )
    if thing.damaged_by and "loyalty counter" in thing.counters:
        return Reason(f"it has {thing.counters['loyalty counter']:,} loyalty left", "", Cite.NO_LOYALTY)
    if "harmed" in thing.status and thing.has("creature") and thing.toughness is not None:
        return Reason(f"it is left as a {thing.size}", "", Cite.NO_TOUGHNESS)
    return misses(pending.scope, pending.use, thing) or Reason(
        f"{pending.source.name} doesn't remove it", "", Cite.INSTRUCTIONS
    )


def _context(outcome: Outcome) -> Iterator[str]:
    use = outcome.play.use
    if use.choice and not outcome.obstacle:
        yield f"You use {use.entry.named.card.name if use.entry.named else 'it'} {use.choice}."
    yield from steps_of(outcome.preface)


def _one(trial: Trial, subject: Entry, outcome: Outcome, doubts: Sequence[Doubt]) -> Working:
    thing, fate, why = outcome.things[subject], outcome.fates[subject], _why(outcome, subject)
    pending = outcome.pending
    if fate is Fate.ILLEGAL:
        verdict = f"No, {pending.source.name} can't target {thing.name}: {why.words}"
    else:
        lead = "Yes, " if fate > Fate.RETURNS else "No, " if fate < Fate.RETURNS else ""
        way = outcome.play.use.way
        lead = f"Yes, {way}: " if way and fate > Fate.RETURNS else lead
        verdict = (
            f"{lead}{thing.name} {_said(fate, thing)}{', as' if lead.endswith(': ') else ':'} {why.words}"
        )
    steps = [*steps_of([], why), *_context(outcome), *steps_of(thing.story, why), thing.sizing]
    if not any(pending.source.name in step and "“" in step for step in steps):
        steps += (
            replace(pending.scope, ability=step).step
            for step in pending.use.steps
            if not isinstance(step.effect, Beside)
        )
    result: dict[str, object] = {"fate": _fate_word(fate), "returns": fate is Fate.RETURNS}
    if outcome.play.use.way:
        result["way"] = outcome.play.use.way
    if pending.wards:
        paid = trial.answered(replace(outcome.play, pays_ward=True), [subject])
        if not paid.doubts:
            still = "still " if paid.fates[subject] <= Fate.SURVIVES else ""
            verdict += f". If you do, it {still}{_SAID[paid.fates[subject]]}"
            result["fate_if_paid"] = _fate_word(paid.fates[subject])
        result["ward"] = pending.wards
    result["fates"] = {_key(subject): result["fate"]}
    cites = cites_of([why, *thing.story, *outcome.preface])
    notes = [*outcome.board.assumptions, *_afterwards(thing)]
    return Working(
        verdict, result, list(dict.fromkeys(filter(None, steps))), cites, doubts, outcome.warnings, notes
    )


def _afterwards(thing: Thing) -> Iterator[str]:
    if thing.zone is not Zone.BATTLEFIELD and "token" in thing.status:
        yield "A token ceases to exist once it has left the battlefield."
    elif thing.zone is not Zone.BATTLEFIELD and "commander" in thing.status:
        yield "Its owner may put a commander into the command zone."


def _key(subject: Entry) -> str:
    return subject.named.card.name if subject.named else subject.name


def _several(source: Entry, outcomes: dict[Entry, Outcome], doubts: Sequence[Doubt]) -> Working:
    distinct = list({id(outcome): outcome for outcome in outcomes.values()}.values())
    groups: dict[str, list[str]] = {}
    fates: dict[str, str] = {}
    steps, reasons = [], []
    quotes: list[str] = []
    for subject, outcome in outcomes.items():
        thing, fate, why = outcome.things[subject], outcome.fates[subject], _why(outcome, subject)
        groups.setdefault(_said(fate, thing), []).append(thing.label)
        # Copies of one card that fare differently can't share a key.
        name = _key(subject)
        fates[
            name if fates.get(name, _fate_word(fate)) == _fate_word(fate) else f"{name} #{len(fates) + 1}"
        ] = _fate_word(fate)
        steps.append(f"{thing.label} {_said(fate, thing)}: {why.words}.")
        reasons.append(why)
        quotes += (reason.quote for reason in (*thing.story, why))
    verdict = " ".join(
        f"{sentence(said)[:-1]}: {'; '.join(names)}." for said, names in sorted(groups.items())
    )[:-1]
    steps += dict.fromkeys(filter(None, (*(step for each in distinct for step in _context(each)), *quotes)))
    notes = [note for each in distinct for note in each.board.assumptions]
    if len(distinct) > 1:
        notes.append(f"{source.name} is tried on each alone.")
        removed = [each for each in distinct if each.worth > Fate.SURVIVES]
        divided = (
            each.pending.scope.doubt
            for each in removed
            if any("divided" in step.text for step in each.play.use.steps)
        )
        doubts = [*doubts, *(divided if len(removed) > 1 else ())]
    returning = [
        _key(subject) for subject, outcome in outcomes.items() if outcome.fates[subject] is Fate.RETURNS
    ]
    warnings = list(dict.fromkeys(warning for each in distinct for warning in each.warnings))
    return Working(
        verdict, {"fates": fates, "returning": returning}, steps, cites_of(reasons), doubts, warnings, notes
    )
