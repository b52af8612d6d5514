"""Can this target that?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.calculators.board.entry import Entry
from bot.calculators.board.resolving.shields import having, quote
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.terms import Zone
from bot.calculators.verdicts.aiming import obstacle
from bot.calculators.verdicts.stack import announce
from bot.calculators.verdicts.telling import cites_of, steps_of, unasked
from bot.calculators.verdicts.trial import Trial
from bot.calculators.verdicts.uses import Use, uses_of
from bot.calculators.working import Cite, Doubt, Problem, Reason, Working, check_number, credit


def target(
    source: Entry, subject: Entry, entries: Sequence[Entry], x: int | None = None, state: Situation = UNSTATED
) -> Working:
    check_number("x", x)
    uses = uses_of(replace(source, x=source.x if x is None else x), equips=True)
    subject, entries, state, notes = _placed(
        uses, replace(subject, theirs=subject.theirs is not False), entries, state
    )
    trial = Trial(entries, state)
    refusals: list[Reason] = []
    doubts: list[Doubt] = []
    for use in uses:
        board = trial.board(use)
        thing = (
            next((card for card in board.cards if card.entry.face is subject.face), None)
            if subject not in entries
            else board.of(subject)
        )
        if not thing or thing in board.gone:
            raise Problem(
                f"{subject.name} doesn't stay on the battlefield here, so there is nothing to target."
            )
        pending = announce(board, use, thing)
        for slot in use.slots:
            known = len(board.doubts)
            if reason := obstacle(board, pending.scope, use, slot, thing):
                refusals.append(reason)
                continue
            steps = [replace(pending.scope, ability=use.step_of(slot)).step]
            if use.choice and len(uses) > 1:
                steps.append(f"You use {source.name} {use.choice}.")
            verdict, wards = f"Yes, {use.entry.name} can target {thing.name}", list(_wards(board, thing))
            if wards:
                verdict += f", but {wards[0].words}"
            notes += board.assumptions
            cites = [Cite.TARGETS, *cites_of(wards)]
            return Working(
                verdict,
                {"legal": True},
                steps + steps_of([], next(iter(wards), None)),
                cites,
                unasked(board.doubts[known:]),
                (),
                notes,
            )
        doubts += (*board.doubts, *(replace(pending.scope, ability=step).doubt for step in use.hiding))
        notes += board.assumptions
    # A shield is the reason only where the description fits, so it says more than a misfit.
    why = min(refusals, key=lambda reason: reason.cite is Cite.TARGETS, default=None) or _targets_nothing(
        source, uses
    )
    verdict = f"No, {source.name} can't target {subject.name}: {why.words}"
    return Working(verdict, {"legal": False}, steps_of([], why), cites_of([why]), unasked(doubts), (), notes)


def _placed(
    uses: Sequence[Use], subject: Entry, entries: Sequence[Entry], state: Situation
) -> tuple[Entry, list[Entry], Situation, list[str]]:
    """Asked of a card that targets only spells, or only cards in graveyards, the subject is one."""
    zones = {each.zone for use in uses for slot in use.slots for each in slot.group}
    resolves = re.search("Instant|Sorcery", subject.face.type_line)
    if zones == {Zone.GRAVEYARD} or (resolves and Zone.GRAVEYARD in zones and Zone.STACK not in zones):
        key = Zone.GRAVEYARD, bool(subject.theirs)
        state = replace(state, cards={**state.cards, key: (subject, *state.cards.get(key, ()))})
        return (
            subject,
            list(entries),
            state,
            [f"{subject.name} is in {'their' if subject.theirs else 'your'} graveyard."],
        )
    if (zones == {Zone.STACK} and "Land" not in subject.face.type_line) or resolves:
        subject = replace(subject, qualities=subject.qualities | {"spell"})
        return subject, [*entries, subject], state, [f"{subject.name} is a spell on the stack."]
    return subject, [subject, *entries], state, []


def _wards(board: Board, thing: Thing) -> Iterator[Reason]:
    for applies, keyword, held in (
        having(board, thing, "ward") if thing.theirs and thing.zone is Zone.BATTLEFIELD else ()
    ):
        if applies:
            yield Reason(
                f"it has ward: {keyword.detail.rstrip('.') or keyword.number}", quote(thing, held), Cite.WARD
            )


def _targets_nothing(source: Entry, uses: Sequence[Use]) -> Reason:
    text = credit(
        source.name, next((use.ability.text for use in uses if use.ability), source.face.oracle_text or "")
    )
    if any(use.targets for use in uses):
        return Reason(
            "it targets only a player, so hexproof on a permanent doesn't stop it", text, Cite.TARGETS
        )
    return Reason("it targets nothing, so it needs no legal target to work", text, Cite.TARGETS)
