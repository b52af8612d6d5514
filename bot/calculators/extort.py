"""Extort: the triggers from one spell, and the life that they move."""

from collections.abc import Sequence

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import best_order, modifiers
from bot.calculators.board.resolving.triggering import check_triggers, retriggers, times_triggered
from bot.calculators.board.setup import thing_of
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.thing import stand_in
from bot.calculators.oracle.abilities import Event, Replacement, Topic
from bot.calculators.working import Cite, Working, check_number
from bot.text import counted

MOST_OPPONENTS = 100


def extort(
    entries: Sequence[Entry], opponents: int, mana: int | None, state: Situation = UNSTATED
) -> Working:
    check_number("opponents", opponents, 1, MOST_OPPONENTS)
    check_number("mana", mana)
    board = evaluate(entries, state=state)
    spell = thing_of(board, stand_in("your spell", "", "", "spell", "generic"))
    steps, triggers = [], 0
    for thing in board.things:
        if not thing.theirs and board.has(thing, "extort"):
            extra = retriggers(board, thing, Event.CAST, spell)
            count = thing.count * board.instances(thing, "extort") * times_triggered(extra)
            steps += [f"{thing.label}: {counted(count, 'trigger')}.", *(each.step for each in extra)]
            triggers += count
    paid = triggers if mana is None else min(mana, triggers)
    loss = best_order(1, modifiers(board, Event.LOSE_LIFE, board.opponent, board.you), most=False)
    gain = best_order(
        loss.total * opponents, modifiers(board, Event.GAIN_LIFE, board.you, board.you), most=True
    )
    if triggers:
        steps.append(f"You pay {{W/B}} for {paid:,} of them; each can be paid only once.")
        steps.append(f"Each time, each opponent loses {loss}, and you gain what they lost in all: {gain}.")
    else:
        steps.append("Nothing that you control here has extort.")
    board.check(Topic.LIFE)
    check_triggers(board, Event.GAIN_LIFE, Topic.LIFE)
    check_triggers(board, Event.LOSE_LIFE, Topic.LIFE)
    if opponents > 1:
        # The card protects one opponent, but the figures treat them all alike.
        theirs = (each for each in board.every(Replacement) if each.source.theirs)
        board.doubts += (each.doubt for each in theirs if each.effect.event is Event.LOSE_LIFE)
    each_loses, you_gain = loss.total * paid, gain.total * paid
    return Working(
        f"{counted(triggers, 'trigger')}: each opponent loses {each_loses:,}, and you gain {you_gain:,}",
        {"triggers": triggers, "each_loses": each_loses, "you_gain": you_gain},
        steps,
        [Cite.EXTORT],
        board.doubts,
        assumptions=board.assumptions,
    )
