"""Who attacks, and who blocks whom, from two typed boards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from bot.calculators.board.entry import Entry
from bot.calculators.working import Problem
from bot.text import fold, quoted

MOST_BLOCKERS = 20


@dataclass(frozen=True, slots=True)
class Declaration:
    attackers: list[Entry]
    blockers: list[Entry]  # each knows its attacker
    others: list[Entry]


def declare(attacking: Sequence[Entry], blocking: Sequence[Entry], done: bool = True) -> Declaration:
    """Until it is `done`, nothing is blocked or blocking, and no blocker is taken to be animated."""
    was_blocked = ("blocked",) if done else ()
    theirs = [replace(entry, theirs=entry.theirs is not False) for entry in blocking]
    attackers = [entry for entry in attacking if _fights(entry) and not entry.theirs]
    blockers = [
        entry for entry in theirs if (_fights(entry) or (len(theirs) == 1 and not done)) and entry.theirs
    ]
    others = [entry for entry in (*attacking, *theirs) if entry not in attackers + blockers]
    if not attackers:
        raise Problem("Name a creature that attacks, or give its size.")
    if sum(blocker.count for blocker in blockers) > MOST_BLOCKERS:
        raise Problem(f"I can work out {MOST_BLOCKERS} blockers at once. Ask about each attacker apart.")

    numbers = [_blocked_number(blocker, attackers) for blocker in blockers]
    alone = {"alone"} if sum(attacker.count for attacker in attackers) == 1 else set()
    blocked: dict[int, Entry] = {}
    declared, first = [], 1
    for attacker in attackers:
        attacker = _in_combat(attacker, "attacking", *alone)
        mine = sorted({number for number in numbers if first <= number < first + attacker.count})
        blocked |= {number: _in_combat(replace(attacker, count=1), *was_blocked) for number in mine}
        declared += [blocked[number] for number in mine]
        if attacker.count > len(mine):
            declared.append(replace(attacker, count=attacker.count - len(mine)))
        first += attacker.count
    blockers = [
        replace(_in_combat(blocker, "blocking") if done else blocker, attacker=blocked[number])
        for blocker, number in zip(blockers, numbers, strict=True)
    ]
    return Declaration(declared, blockers, others)


def _fights(entry: Entry) -> bool:
    hidden = entry.copying or entry.qualities & {"face-down", "crewed"}
    return bool(_has_a_body(entry) or "Creature" in entry.face.type_line or entry.attached or hidden)


def _has_a_body(entry: Entry) -> bool:
    animates = (
        re.search(r": [^.]*\bbecomes an? [^.]*\bcreature", entry.face.oracle_text or "")
        and "Land" in entry.face.type_line
    )
    return bool(entry.size or entry.face.power or animates)


def _in_combat(entry: Entry, *states: str) -> Entry:
    # A Vehicle in combat has been crewed, and so has anything else with a size been animated.
    animated = {"crewed"} if _has_a_body(entry) else set()
    return replace(entry, qualities=entry.qualities | {*states} | animated)


def _blocked_number(blocker: Entry, attackers: Sequence[Entry]) -> int:
    """Which attacker, counting copies from 1."""
    total = sum(attacker.count for attacker in attackers)
    if total == 1:
        return 1
    typed = blocker.blocks.removeprefix("#")
    if typed.isascii() and typed.isdigit() and 1 <= int(typed) <= total:
        return int(typed)
    scores = [_likeness(typed, attacker) for attacker in attackers]
    if max(scores) >= 85 and scores.count(max(scores)) == 1:
        return 1 + sum(attacker.count for attacker in attackers[: scores.index(max(scores))])
    unclear = f"I can't tell which attacker {quoted(typed)} is. " if typed else ""
    raise Problem(
        f"{unclear}Whom does {blocker.name} block? Give the attacker's name or its place in the list:"
        f" {blocker.name} (blocks 1)."
    )


def _likeness(typed: str, attacker: Entry) -> float:
    if not typed or typed.isdigit():
        return 0
    return 101 if fold(typed) == fold(attacker.name) else fuzz.partial_ratio(fold(typed), fold(attacker.name))
