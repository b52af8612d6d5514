"""The spells and notes that a board lists. Each is applied or flagged."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.calculators.board.layering.loop import refresh
from bot.calculators.board.layering.reading import Layer, layer_of, looks_at
from bot.calculators.board.query import fits
from bot.calculators.board.resolving.steps import resolve
from bot.calculators.board.scope import Applied, Choices
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES, Truth
from bot.calculators.oracle import script_of
from bot.calculators.oracle.abilities import (
    Ability,
    Activated,
    Beside,
    Instruction,
    SetSize,
    SetTypes,
    Spell,
    Unread,
)
from bot.calculators.oracle.paragraphs import is_player
from bot.calculators.oracle.scripts import Mode
from bot.calculators.oracle.terms import SELF, Amount, Target, Zone
from bot.calculators.working import Problem

MOST_REPEATS = 10
_CREATURE = Ability(SetTypes(types=frozenset({"creature"})), text="As noted.")
_ARTIFACT_CREATURE = Ability(SetTypes(types=frozenset({"artifact", "creature"})), text="It is crewed.")


def way_of(spell: Thing) -> str:
    return next((way for way in ("overload", "cleave") if way in spell.status), "")


def apply_listed(board: Board, things: Sequence[Thing]) -> None:
    for thing in things:
        if thing.zone is Zone.BATTLEFIELD and "creature" not in thing.copiable.types:
            _animate(board, thing)
    for spell in (thing for thing in things if thing in board.spent):
        for held in spell.copiable.abilities:
            each = board.scope(spell, held)
            if isinstance(each.effect, Unread) and each.effect.topics == Unread().topics:
                board.doubts.append(each.doubt)
            elif isinstance(each.effect, Spell):
                script = script_of(held.ability, way_of(spell))
                modes = [
                    mode for mode in script.modes if not all(isinstance(s.effect, Beside) for s in mode.steps)
                ]
                if len(modes) == 1 < len(script.modes):
                    board.assumptions.append(f"For {spell.name}, I take the one mode that changes the board.")
                for mode in modes:
                    sure = YES if len(modes) == 1 else Truth(False, each.asking())
                    with _as_it_then_was(board, spell, mode):
                        _cast(board, replace(each, truth=sure), mode)


def _measures(mode: Mode) -> bool:
    return any(Layer.BONUSES in looks_at(step) and layer_of(step) for step in mode.steps)


@contextmanager
def _as_it_then_was(board: Board, spell: Thing, mode: Mode) -> Iterator[None]:
    """A spell that measures a size doesn't see the bonuses that are listed after it."""
    after = spell.host.entry.attached if spell.host and _measures(mode) else ()
    later = [t for t in board.things if t.entry in after and t.stamp > spell.stamp and not t.has("creature")]
    board.things = [thing for thing in board.things if thing not in later]
    board.stale |= bool(later)
    yield
    board.things = sorted((*board.things, *later), key=lambda thing: thing.stamp)
    board.stale |= bool(later)


def _cast(board: Board, each: Applied[object], mode: Mode) -> None:
    """What it is noted on is its first target. Any other is open, and so in doubt."""
    host = each.source.host or _only_target(board, each, mode)
    instructs = any(isinstance(step.effect, Instruction) for step in mode.steps)
    targets: dict[Target, tuple[Thing, ...]] = {}
    if host:
        objects = [
            slot
            for slot in mode.targets
            if any(each.zone in (host.zone, Zone.BATTLEFIELD) for each in slot.group)
        ]
        targets = dict.fromkeys(objects[:1], (host,))
        if len(objects) > 1 and not instructs:
            board.doubts.append(each.doubt)  # which of its targets this is
        targets |= {slot: (board.player(host.theirs),) for slot in mode.targets if is_player(slot.group)}
        if instructs and objects:
            refresh(board)
            whoever = tuple(replace(wanted, yours=None, other=False) for wanted in objects[0].group)
            if fits(whoever, host, each) is NO:
                board.doubts.append(each.doubt)
                return
    each = replace(each, choices=Choices(targets, player=host and board.player(host.theirs), subject=host))
    spell, copies = each.source, each.source.entry.count
    if copies == 1 or not (instructs or _measures(mode)):
        resolve(board, each, mode.steps)
        return
    # Each copy sees what the one before it did.
    if copies > MOST_REPEATS:
        raise Problem(f"I can follow {MOST_REPEATS} copies of {spell.name}.")
    single = replace(spell, entry=replace(spell.entry, count=1), count=1)
    for _ in range(copies):
        resolve(board, replace(each, source=single), mode.steps)


def _only_target(board: Board, each: Applied[object], mode: Mode) -> Thing | None:
    slots = [slot for slot in mode.targets if not is_player(slot.group)]
    if len(slots) != 1 or any(wanted.zone is not Zone.BATTLEFIELD for wanted in slots[0].group):
        return None
    refresh(board)
    fitting = [thing for thing in board.things if fits(slots[0].group, thing, each) is not NO]
    if len(fitting) != 1 or fitting[0].count != 1 or "supposed" in fitting[0].status:
        return None
    board.assumptions.append(
        f"{each.source.name} was cast on {fitting[0].name}, the only listed thing that it fits."
    )
    return fitting[0]


def _animate(board: Board, thing: Thing) -> None:
    """A size on a land or the like says that it is animated: by its own ability, if it has one."""
    size, crewed = thing.entry.size, "crewed" in thing.status
    if "Vehicle" in thing.copiable.subtypes:
        steps = [_ARTIFACT_CREATURE] if crewed else []
    elif size or crewed:
        steps = _own_animation(thing) or [_CREATURE]
        if size and size[1] is not None:
            noted = SetSize(Amount(size[0]), Amount(size[1]))
            steps = [
                replace(step, effect=noted) if isinstance(step.effect, SetSize) else step for step in steps
            ]
    else:
        return
    resolve(board, Applied(board, thing, _CREATURE, _CREATURE.effect, stamp=thing.stamp), steps)


def _own_animation(thing: Thing) -> list[Ability]:
    for ability in (held.ability for held in thing.copiable.abilities):
        if not (isinstance(ability.effect, Activated) and re.search(r"becomes|\d/\d", ability.effect.words)):
            continue
        steps = list(script_of(ability).steps)
        own = [
            step for step in steps if step.whom is SELF and not isinstance(step.effect, Instruction | Unread)
        ]
        if any(isinstance(step.effect, Unread) or step.whom[0].unsure for step in steps):
            return [_CREATURE, *own, Ability(Unread(), text=ability.text)]
        if any(isinstance(step.effect, SetTypes) and "creature" in step.effect.types for step in own):
            return [replace(step, conditions=()) for step in own]
    return []
