"""Replacement effects on a number of counters, tokens or damage, in the best and worst order."""

from collections.abc import Sequence

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import Modifier, best_order, modifiers
from bot.calculators.board.resolving.damage import damage_modifiers
from bot.calculators.board.resolving.triggering import check_triggers
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import stand_in
from bot.calculators.oracle.abilities import Event, Topic
from bot.calculators.working import Cite, Working, check_number
from bot.text import counted

__all__ = ["Modifier", "best_order", "counters", "damage", "tokens"]


def counters(amount: int, entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    creature = stand_in("your creature", "Creature", "", "generic")
    board = evaluate([*entries, creature], state=state)
    effects = modifiers(board, Event.COUNTERS, board.of(creature), board.you, "+1/+1")
    board.check(Topic.COUNTERS)
    check_triggers(board, Event.COUNTERS, Topic.COUNTERS)
    return _working(
        board, amount, effects, "+1/+1 counter", "You control the creature, so you choose the order."
    )


def tokens(amount: int, entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    token = stand_in("your token", "Token Creature", "", "generic")
    board = evaluate([*entries, token], state=state)
    effects = modifiers(board, Event.TOKENS, board.of(token), board.you)
    board.check(Topic.TOKENS)
    check_triggers(board, Event.TOKENS, Topic.TOKENS)
    return _working(
        board, amount, effects, "creature token", "The tokens are yours, so you choose the order."
    )


def damage(amount: int, entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    entry = stand_in("your red spell", "Instant Sorcery", "R", "spell")
    board = evaluate([*entries, entry], state=state)
    spell = board.of(entry)
    effects = damage_modifiers(board, spell, board.opponent, "noncombat")
    board.check(Topic.DAMAGE, [board.opponent, spell])
    board.assumptions.append("The damage is from your red instant or sorcery, to an opponent.")
    return _working(board, amount, effects, "damage", "The player who is dealt the damage chooses the order.")


def _working(board: Board, amount: int, effects: list[Modifier], noun: str, chooser: str) -> Working:
    check_number("amount", amount)
    most, least = best_order(amount, effects, most=True), best_order(amount, effects, most=False)
    chosen, other = (least, most) if noun == "damage" else (most, least)
    verdict = counted(chosen.total, noun, "damage" if noun == "damage" else "")
    cites = [Cite.REPLACEMENT_ORDER]
    if not amount:
        steps, cites = ["With none to begin with, there is nothing to replace."], [Cite.NOTHING_TO_REPLACE]
        board.doubts.clear()
    elif not effects:
        steps = ["Nothing on this board changes it."]
    elif most.total == least.total:
        steps = [str(chosen)]
        if len(chosen.path) > 1:
            steps.append(f"{chooser} Every order gives the same.")
    else:
        verdict += f", or {other.total:,} in another order"
        steps = [
            chooser,
            f"{'Most' if chosen is most else 'Least'}: {chosen}",
            f"{'Least' if chosen is most else 'Most'}: {other}",
        ]
    result = {"most": most.total, "least": least.total}
    return Working(verdict, result, steps, cites, board.doubts, assumptions=board.assumptions)
