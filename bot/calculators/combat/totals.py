"""Combat damage."""

import re
from collections.abc import Iterator, Sequence

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import best_order, modifiers
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.combat import doubts
from bot.calculators.combat.assignment import MOST_WAYS
from bot.calculators.combat.clash import Clash, clash_of, story
from bot.calculators.combat.declaration import declare
from bot.calculators.combat.legality import attack_faults, block_fault
from bot.calculators.oracle.abilities import Event, Pump
from bot.calculators.working import Cite, Problem, Working
from bot.text import counted

_KEYWORD_RULES = {
    "first strike": Cite.FIRST_STRIKE,
    "double strike": Cite.DOUBLE_STRIKE,
    "trample": Cite.TRAMPLE,
    "deathtouch": Cite.DEATHTOUCH,
    "lifelink": Cite.LIFELINK,
    "indestructible": Cite.INDESTRUCTIBLE,
    "protection": Cite.PROTECTION,
    "infect": Cite.INFECT,
    "wither": Cite.WITHER,
}


def combat(
    attacking: Sequence[Entry],
    blocking: Sequence[Entry],
    entries: Sequence[Entry],
    state: Situation = UNSTATED,
) -> Working:
    declared = declare(attacking, blocking)
    board = evaluate(
        [*entries, *declared.others, *declared.attackers, *declared.blockers],
        whole=bool(entries)
        or any(each.named for entry in (*attacking, *blocking) for each in entry.attached),
        your_turn=True,
        state=state,
    )
    attackers, blockers = (
        [board.of(entry) for entry in side] for side in (declared.attackers, declared.blockers)
    )
    steps = list(_standing(board, attackers + blockers))
    clashes, ways = [], MOST_WAYS
    for attacker in (thing for thing in attackers if thing not in board.gone):
        standing = [thing for thing in blockers if thing.blocks is attacker and thing not in board.gone]
        clashes.append(clash_of(board, attacker, standing, ways))
        ways = max(ways - clashes[-1].fight.ways + 1, 1)
        steps += story(clashes[-1])
    fault = block_fault(board, attackers, [thing for thing in blockers if thing not in board.gone])
    warnings = []
    if fault:
        warnings = [
            f"Illegal block: {fault.words}. {fault.quote}".strip(),
            "The figures are for the block as you gave it.",
        ]
    if blockers and not fault:
        doubts.check_blocks(board, attackers, blockers)

    hitting = [clash.attacker for clash in clashes if clash.fight.to_player]
    doubts.check(board, attackers, blockers, [thing for clash in clashes for thing in clash.dead], hitting)
    result = _totals(board, clashes, attackers, blockers) | {"illegal_block": bool(warnings)}
    cites = [Cite.COMBAT_DAMAGE, Cite.LEGAL_BLOCKS] if fault else [Cite.COMBAT_DAMAGE]
    cites += (
        cite for keyword, cite in _KEYWORD_RULES.items() if any(t.has(keyword) for t in attackers + blockers)
    )
    warnings += (fault for attacker in attackers for fault in attack_faults(board, attacker))
    return Working(
        _verdict(result, attackers, blockers), result, steps, cites, board.doubts, warnings, board.assumptions
    )


def _standing(board: Board, fighters: Sequence[Thing]) -> Iterator[str]:
    for thing in fighters:
        if not board.has(thing, "creature"):
            raise Problem(
                f"{thing.name} is not a creature here. If it has become one, type {thing.name} (3/3)."
            )
        if thing.sizing:
            yield thing.sizing
        if thing in board.gone:
            yield f"{thing.label} is gone before damage."
        elif thing.has("afflict") and thing.has("blocked"):
            yield f"Afflict makes the player lose {board.total(thing, 'afflict')} life, which is not damage."


def _totals(
    board: Board, clashes: Sequence[Clash], attackers: Sequence[Thing], blockers: Sequence[Thing]
) -> dict[str, int]:
    life = poison = 0
    for clash in clashes:
        attacker = clash.attacker
        gains = (
            modifiers(board, Event.GAIN_LIFE, board.you, attacker)
            if board.has(attacker, "lifelink")
            else None
        )
        for strike in clash.fight.strikes:
            if gains is not None:
                life += (
                    best_order(strike.to_player + sum(strike.dealt), gains, most=True).total * attacker.count
                )
            if strike.to_player:
                infected = strike.to_player if board.has(attacker, "infect") else 0
                changes = (
                    modifiers(board, Event.COUNTERS, board.opponent, board.you, "poison")
                    if infected or attacker.has("toxic")
                    else []
                )
                poison += (
                    best_order(infected + board.total(attacker, "toxic"), changes, most=False).total
                    * attacker.count
                )
    lost = sum(clash.fight.attacker_dies for clash in clashes) + sum(
        a.count for a in attackers if a in board.gone
    )
    # A blocker that a trigger shrank to nothing died in this combat, unlike one that was gone already.
    flanked = sum(b.count for b in blockers if b in board.gone and b.blocks and _shrinks_blockers(b.blocks))
    return {
        "to_player": sum(clash.fight.to_player * clash.attacker.count for clash in clashes),
        "life_gained": life,
        "attacker_dies": lost > 0,
        "kills": sum(clash.fight.kills for clash in clashes) + flanked,
        "attackers_lost": lost,
        "poison": poison,
    }


def _shrinks_blockers(attacker: Thing) -> bool:
    bonuses = (held.ability.effect for held in attacker.now.abilities if held.ability.triggered)
    return any(isinstance(each, Pump) and each.toughness.factor < 0 for each in bonuses)


def _fate(name: str, dies: int) -> str:
    return f"{name} {'dies' if dies else 'survives'}"


def _fates(result: dict[str, int], attacker: Thing, blocker: Thing) -> list[str]:
    """Of a duel, by name. A size, or a name that both have, needs its role too."""
    names = (
        f"the {role} {each.name}" if each.name[0].isdigit() or attacker.name == blocker.name else each.name
        for role, each in (("attacking", attacker), ("blocking", blocker))
    )
    return list(map(_fate, names, (result["attacker_dies"], result["kills"])))


def _verdict(result: dict[str, int], attackers: Sequence[Thing], blockers: Sequence[Thing]) -> str:
    parts = [f"{result['to_player']:,} damage to the player"]
    if result["poison"]:
        parts.append(f"{result['poison']:,} poison")
    if len(attackers) == len(blockers) == 1 and attackers[0].count == blockers[0].count == 1:
        parts = [*(parts if result["to_player"] else ()), *_fates(result, attackers[0], blockers[0])]
    elif blockers:
        parts.append(f"{counted(result['kills'], 'blocker')} {'dies' if result['kills'] == 1 else 'die'}")
        lost = counted(result["attackers_lost"], "attacker")
        parts.append(
            f"you lose {lost}" if len(attackers) > 1 else _fate("the attacker", result["attacker_dies"])
        )
    elif result["attacker_dies"]:
        parts.append("the attacker dies")
    if result["life_gained"]:
        parts.append(f"you gain {result['life_gained']:,} life")
    return re.sub("^the", "The", "; ".join(parts))
