"""Can this block that?"""

from collections.abc import Iterator, Sequence

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.resolving.shields import quote
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.combat import doubts
from bot.calculators.combat.declaration import declare
from bot.calculators.combat.legality import attack_faults, block_fault
from bot.calculators.oracle.abilities import CantBlock, Evasion, Topic
from bot.calculators.verdicts.telling import cites_of, steps_of, unasked
from bot.calculators.working import Cite, Problem, Reason, Working
from bot.text import listed


def block(
    attacking: Sequence[Entry],
    blocking: Sequence[Entry],
    entries: Sequence[Entry],
    state: Situation = UNSTATED,
) -> Working:
    declared = declare(attacking, blocking, done=False)
    if not declared.blockers:
        raise Problem("Name a creature that blocks, or give its size.")
    listing = [*declared.attackers, *declared.blockers, *declared.others, *entries]
    board = evaluate(listing, your_turn=True, state=state)
    attackers, blockers = (
        [board.of(entry) for entry in side] for side in (declared.attackers, declared.blockers)
    )
    for thing in (*attackers, *blockers):
        if thing not in board.things:
            raise Problem(f"{thing.name} doesn't stay on the battlefield here, so it is in no combat.")
        if thing in attackers and not board.has(thing, "creature"):
            raise Problem(
                f"{thing.name} is not a creature here. If it has become one, type {thing.name} (3/3)."
            )
    fault = block_fault(board, attackers, blockers)
    warnings = [words for attacker in attackers for words in attack_faults(board, attacker)]
    # A size decides only where some restriction measures it.
    sized = "power" in " ".join(
        step.ability.text for step in (*board.every(Evasion), *board.every(CantBlock))
    ) or attackers[0].has("skulk")
    if not fault or sized:
        doubts.check_before_blocks(
            board, attackers, blockers, Topic.BLOCKING | Topic.SIZE if sized else Topic.BLOCKING
        )
    if fault:
        verdict, steps, cites = f"No, {fault.words}", steps_of([], fault), cites_of([fault])
    else:
        doubts.check_blocks(board, attackers, blockers)
        reasons = list(_overcome(board, attackers, blockers))
        blocked = listed(list(dict.fromkeys(thing.blocks.name for thing in blockers if thing.blocks)))
        why = reasons[0].words if reasons else "nothing forbids it"
        verdict = f"Yes, {listed([thing.label for thing in blockers])} can block {blocked}: {why}"
        steps, cites = steps_of(reasons, next(iter(reasons), None)), [*cites_of(reasons), Cite.LEGAL_BLOCKS]
    steps += filter(None, (thing.sizing for thing in (*attackers, *blockers) if sized))
    return Working(
        verdict, {"legal": not fault}, steps, cites, unasked(board.doubts), warnings, board.assumptions
    )


def _overcome(board: Board, attackers: Sequence[Thing], blockers: Sequence[Thing]) -> Iterator[Reason]:
    """The restrictions that the block meets."""
    for blocker in blockers:
        for keyword in ("flying", "reach") if blocker.blocks and blocker.blocks.has("flying") else ():
            for _, held in blocker.keywords(keyword)[:1]:
                yield Reason(f"{blocker.name} has {keyword}", quote(blocker, held), Cite.FLYING)
        if blocker.has("summoning sick"):
            yield Reason("summoning sickness doesn't stop a block", "", Cite.SUMMONING_SICKNESS)
    for attacker in attackers:
        for _, held in attacker.keywords("menace")[:1]:
            yield Reason(
                "two or more creatures may block one with menace", quote(attacker, held), Cite.MENACE
            )
        for held in attacker.now.keywords:
            if held.ability.keyword and (name := held.ability.keyword.name).endswith("walk"):
                yield Reason(
                    f"you list no land of theirs for its {name}", quote(attacker, held), Cite.LANDWALK
                )
        for each in board.surely(Evasion, attacker):
            yield Reason("the block meets the attacker's restriction", each.step)
