"""Fabricate: the most counters, or the most Servos."""

from collections import Counter
from collections.abc import Sequence

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import best_order, modifiers
from bot.calculators.board.resolving.triggering import check_triggers, retriggers, times_triggered
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.thing import stand_in
from bot.calculators.oracle.abilities import Event, Topic
from bot.calculators.triggers import check_trigger_text
from bot.calculators.working import Cite, Problem, Working
from bot.text import counted


def fabricate(card: Entry, entries: Sequence[Entry], state: Situation = UNSTATED) -> Working:
    token = stand_in("Servo", "Token Artifact Creature — Servo", theirs=bool(card.theirs))
    board = evaluate([*entries, card, token], state=state)
    thing, servo = board.of(card), board.of(token)
    numbers: Counter[int] = Counter()
    for keyword, held in thing.keywords("fabricate"):
        if board.take(held.truth):
            numbers[keyword.number] += held.times
    if not numbers:
        raise Problem(thing.lacks("fabricate"))
    owner = board.opponent if thing.theirs else board.you
    extra = retriggers(board, thing, Event.ENTERS, thing)
    times = times_triggered(extra)
    on_counters = modifiers(board, Event.COUNTERS, thing, owner, "+1/+1")
    on_servos = modifiers(board, Event.TOKENS, servo, owner)
    board.check(Topic.COUNTERS | Topic.TOKENS)
    check_trigger_text(board, Event.ENTERS, thing)
    check_triggers(board, Event.COUNTERS, Topic.COUNTERS)
    check_triggers(board, Event.TOKENS, Topic.TOKENS)

    counters = servos = 0
    steps = [each.step for each in extra]
    for number, instances in numbers.items():
        counter_order, servo_order = (
            best_order(number, effects, most=True) for effects in (on_counters, on_servos)
        )
        counters += counter_order.total * times * instances
        servos += servo_order.total * times * instances
        steps.append(f"Fabricate {number} triggers {counted(times * instances, 'time')}.")
        if times:
            steps += [f"Counters, each time: {counter_order}", f"Tokens, each time: {servo_order}"]
    if thing in board.gone:
        counters = 0
        steps.append(f"{thing.name} dies before its trigger resolves, so it can only make Servos.")
    elif times * sum(numbers.values()) > 1:
        steps.append("You choose for each trigger, so you can mix counters and Servos.")
    if on_servos:
        board.assumptions.append("If a replacement makes other creature tokens, they are counted as Servos.")
    return Working(
        f"{counted(counters, '+1/+1 counter')} or {counted(servos, 'Servo')}",
        {"counters": counters, "servos": servos},
        steps,
        [
            Cite.FABRICATE,
            *([Cite.EXTRA_TRIGGERS] if extra else []),
            *([Cite.REPLACEMENT_ORDER] if on_counters or on_servos else []),
        ],
        board.doubts,
        assumptions=board.assumptions,
    )
