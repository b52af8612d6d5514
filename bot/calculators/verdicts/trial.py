"""Play one use of a card against a board, perhaps with a response, and see what becomes of its subjects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import product

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.query import met
from bot.calculators.board.resolving.leaving import settle
from bot.calculators.board.resolving.steps import RETURNS, RETURNS_LATER
from bot.calculators.board.resolving.triggering import as_step
from bot.calculators.board.situation import Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import YES
from bot.calculators.casting import bans, is_slow
from bot.calculators.oracle.abilities import Activated, Damage, Fight, Topic, Trait
from bot.calculators.oracle.terms import Compare, Condition, Target, Zone
from bot.calculators.oracle.walking import parts
from bot.calculators.verdicts.stack import Pending, aim, announce, finish, tell_arrival, trigger
from bot.calculators.verdicts.uses import Use
from bot.calculators.working import Cite, Doubt, Meter, Problem, Reason, TooMuch

_MOST_HELPERS = 4


class Fate(IntEnum):
    """From the least that can be done to something, to the most."""

    UNTOUCHED = 0
    ILLEGAL = 1
    SURVIVES = 2
    RETURNS = 3  # it dies, and comes back
    HAND = 4
    LIBRARY = 5
    DIES = 6
    EXILED = 7


_BY_ZONE = {
    Zone.HAND: Fate.HAND,
    Zone.LIBRARY: Fate.LIBRARY,
    Zone.GRAVEYARD: Fate.DIES,
    Zone.EXILE: Fate.EXILED,
}


@dataclass(frozen=True, slots=True)
class Play:
    use: Use
    slot: Target | None = None  # where the first subject is targeted
    pick: int = 0
    answer: "Play | None" = None  # the response
    at_source: bool = False  # of a response: it is aimed at the spell, or at what deals the damage
    pays_ward: bool = False
    supposed: Mapping[Condition, bool] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Outcome:
    play: Play
    pending: Pending
    things: Mapping[Entry, Thing]
    fates: Mapping[Entry, Fate]
    doubts: Sequence[Doubt]
    warnings: Sequence[str] = ()
    obstacle: Reason | None = None  # to targeting, at the start
    preface: Sequence[Reason] = ()

    @property
    def board(self) -> Board:
        return self.pending.board

    @property
    def worth(self) -> int:
        return sum(self.fates.values())


class Trial:
    """One question's board, on which plays are tried afresh."""

    def __init__(self, entries: Sequence[Entry], state: Situation, responses: Sequence[Use] = ()) -> None:
        self._entries, self._state, self._responses = entries, state, responses
        self._meter = Meter()

    def board(self, use: Use) -> Board:
        attackers = {not entry.theirs for entry in self._entries if "attacking" in entry.qualities}
        spells = [entry for entry in self._entries if "spell" in entry.qualities] or (
            [use.entry] if use.is_spell else []
        )
        turns = attackers or {not entry.theirs for entry in spells if is_slow(entry)}
        your_turn = next(iter(turns)) if len(turns) == 1 else None
        return evaluate(self._entries, your_turn=your_turn, state=self._state, meter=self._meter)

    def outcomes(self, play: Play, subjects: Sequence[Entry]) -> Iterator[Outcome]:
        """With each of your creatures that could deal its damage, until one is enough."""
        first = self.answered(play, subjects)
        yield first
        for pick in range(1, min(first.pending.helpers, _MOST_HELPERS)):
            if min(first.fates.values()) < Fate.DIES:
                yield self.answered(replace(play, pick=pick), subjects)

    def answered(self, play: Play, subjects: Sequence[Entry]) -> Outcome:
        """The opponent makes the most of the response."""
        best = None
        for answer in self._answers(play.use) or (None,):
            outcome = self._settled(replace(play, answer=answer), subjects)
            if outcome.obstacle or (
                not (answer and outcome.worth > Fate.SURVIVES * len(subjects)) and not outcome.doubts
            ):
                return outcome
            doubts = [*best.doubts, *outcome.doubts] if best else outcome.doubts
            best = replace(outcome if not best or outcome.worth < best.worth else best, doubts=doubts)
        assert best
        return best

    def _answers(self, against: Use) -> list[Play]:
        found = []
        for use in self._responses:
            for slot in use.slots:
                on_stack = all(each.zone is Zone.STACK for each in slot.group)
                found += [] if on_stack else [Play(use, slot)]
                if (
                    len(against.slots) > 1
                    or any(each.zone is Zone.STACK for each in slot.group)
                    or not against.is_spell
                ):
                    found.append(Play(use, slot, at_source=True))
            if use.sweeps or not use.slots:
                found.append(Play(use))
        return found

    def _settled(self, play: Play, subjects: Sequence[Entry]) -> Outcome:
        """A condition that the board can't settle is no doubt if the fates are the same either way."""
        outcome = self._played(play, subjects)
        scope = outcome.pending.scope
        open_: dict[Condition, bool] = {}
        for step in play.use.steps if outcome.doubts else ():
            for part in parts(step.conditions):
                if isinstance(part, Compare) and met(part, as_step(scope, step), scope.source).doubts:
                    open_[part] = True
        if not 0 < len(open_) <= 2:
            return outcome
        ways = (dict(zip(open_, values, strict=True)) for values in product((False, True), repeat=len(open_)))
        tried = [self._played(replace(play, supposed=way), subjects) for way in ways]
        return (
            tried[0] if all(each.fates == tried[0].fates and not each.doubts for each in tried) else outcome
        )

    def _played(self, play: Play, subjects: Sequence[Entry]) -> Outcome:
        board = self.board(play.use)
        board.supposed = play.supposed
        things = [board.of(entry) for entry in subjects]
        for thing in things:
            if thing not in board.things:
                raise Problem(f"{thing.name} is gone before anything is cast: {_last_words(thing)}.")
            thing.status.add("asked")
        helping = [
            step.each.source for step in board.applied if any(thing in step.changes for thing in things)
        ]
        pending = announce(board, play.use, things[0])
        if not play.use.is_spell:
            # A permanent's static abilities work before any other of its abilities can.
            tell_arrival(board, pending.source)
            settle(board, pending.source)
        warnings, preface = _forbidding(pending), []
        present = things[0] in board.things
        if present and (obstacle := aim(pending, play.slot, things[0], play.pick)):
            fates = dict.fromkeys(subjects, Fate.ILLEGAL)
            return Outcome(
                play, pending, dict(zip(subjects, things, strict=True)), fates, board.doubts, (), obstacle
            )
        if present or not play.slot:
            trigger(pending, play.pays_ward)
            if play.answer:
                preface = _respond(pending, play.answer, things)
            finish(pending, things)

        now = {entry: board.of(entry) for entry in subjects}
        dealing = play.use.is_spell or any(isinstance(step.effect, Damage | Fight) for step in play.use.steps)
        doubts = [*board.doubts, *(pending.source.risks if dealing else ())]
        for thing in (*now.values(), *pending.chosen, *helping):
            doubts += thing.risks
        fates = {entry: _fate(thing, pending) for entry, thing in now.items()}
        return Outcome(play, pending, now, fates, doubts, warnings, None, preface)


def _last_words(thing: Thing) -> str:
    return next((reason.words for reason in reversed(thing.story) if reason.words), "it is no permanent")


def _forbidding(pending: Pending) -> list[str]:
    """The fates suppose that it can be used. What forbids that is a doubt; what might, a warning."""
    board, ability = pending.board, pending.use.ability
    if (
        ability
        and isinstance(ability.effect, Activated)
        and (ban := board.trait(Trait.CANT_ACTIVATE, pending.source))
    ):
        board.doubts.append(ban.doubt)
    found = list(bans(board, pending.source)) if pending.use.is_spell else []
    answering = any(thing.zone is Zone.STACK and thing is not pending.source for thing in board.things)
    firm = [
        ban for ban, _ in found if ban.truth is YES or (answering and "more than" not in ban.ability.text)
    ]
    board.doubts += (ban.doubt for ban in firm)
    return [words for ban, words in found if ban not in firm]


def _respond(against: Pending, play: Play, things: Sequence[Thing]) -> list[Reason]:
    board, name = against.board, play.use.entry.name
    if against.use.is_spell and against.source.has("split second"):
        return [
            Reason(f"{name} can't be cast, as {against.source.name} has split second", "", Cite.SPLIT_SECOND)
        ]
    dealers = [thing for thing in against.chosen if thing not in things and thing.zone is Zone.BATTLEFIELD]
    on_stack = play.slot and any(each.zone is Zone.STACK for each in play.slot.group)
    subject = things[0] if not play.at_source else against.source if on_stack or not dealers else dealers[0]
    dealer = dealers[0] if dealers else against.source
    waiting, board.waiting = board.waiting, []
    pending = announce(
        board, play.use, subject, min(against.source.now.colors or dealer.now.colors, default="colorless")
    )
    _forbidding(pending)
    if reason := aim(pending, play.slot, subject):
        board.waiting = waiting
        return [replace(reason, words=f"{name} can't target {subject.name}: {reason.words}")]
    trigger(pending)
    finish(pending, [*things, against.source])
    board.waiting += waiting
    board.doubts += pending.source.risks
    if on_stack:
        board.check(Topic.COUNTERING, [against.source])
    said = f"they respond with {name} {play.use.choice}".strip()
    return [Reason(said), *([pending.stopped] if pending.stopped else ())]


def _fate(thing: Thing, pending: Pending) -> Fate:
    if thing in pending.board.things or "phased out" in thing.status:
        return Fate.SURVIVES if thing.story or pending.stopped or thing in pending.chosen else Fate.UNTOUCHED
    if thing.zone is Zone.GRAVEYARD and thing.status & {RETURNS, RETURNS_LATER}:
        return Fate.RETURNS
    # What its own controller has exiled until the end step has been saved, and not removed.
    saved = RETURNS_LATER in thing.status and not any(
        pending.source.name in reason.words for reason in thing.story if reason.cite is Cite.EXILE
    )
    return Fate.SURVIVES if saved else _BY_ZONE[thing.zone]


def plays(use: Use) -> Iterator[Play]:
    yield from (Play(use, slot) for slot in use.slots)
    if use.sweeps or not use.slots:
        yield Play(use)


def best(trial: Trial, candidates: Sequence[Play], subjects: Sequence[Entry]) -> Outcome:
    """The play that does most. One that was not understood might do more, unless this is enough."""
    found: list[Outcome] = []
    problems = []
    for play in candidates:
        sure = (each for each in found if not each.doubts)
        enough = Fate.EXILED if any("xile" in step.text for step in play.use.steps) else Fate.DIES
        if any(min(each.fates.values()) >= enough for each in sure):
            continue
        try:
            found += trial.outcomes(play, subjects)
        except TooMuch:
            raise
        except Problem as problem:
            problems.append(problem)
    top = max(found, key=lambda each: (each.worth, not each.doubts), default=None)
    if problems and (not top or min(top.fates.values()) < Fate.DIES):
        raise problems[0]
    assert top
    least = min(top.fates.values())
    others = (doubt for each in found for doubt in each.doubts)
    more = [doubt for doubt in others if least < Fate.DIES or (least < Fate.EXILED and "xile" in doubt.text)]
    if least <= Fate.ILLEGAL:
        more += (
            replace(each.pending.scope, ability=step).doubt for each in found for step in each.play.use.hiding
        )
    return replace(top, doubts=[*top.doubts, *more])
