"""Energy: what you have, what it costs, and how often you can pay."""

from collections.abc import Sequence

from bot.calculators.board.entry import Entry
from bot.calculators.board.layers import evaluate
from bot.calculators.board.modifiers import best_order, modifiers
from bot.calculators.board.query import fits
from bot.calculators.board.resolving.triggering import retriggers, times_triggered
from bot.calculators.board.scope import Applied
from bot.calculators.board.setup import thing_of
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing, stand_in
from bot.calculators.board.truth import NO
from bot.calculators.oracle.abilities import Ability, Energy, Event, Lose, Topic, Trait, Unread, Varies
from bot.calculators.oracle.terms import Quality, Zone
from bot.calculators.working import Cite, Problem, Working, check_number, credit
from bot.text import counted


def energy(
    have: int,
    pay: int | Entry | None,
    gain: int | Entry | Sequence[Entry] | None,
    entries: Sequence[Entry],
    state: Situation = UNSTATED,
    times: int | None = None,
) -> Working:
    """`times` is how often to pay. Without it, as often as can be."""
    check_number("have", have)
    check_number("times", times, 1)
    board = evaluate(entries, state=state)
    steps = [f"You have {have:,} {{E}}."]
    costs = _costs(board, pay) if pay is not None else []
    paying = costs[0] if costs else None
    givers: Sequence[int | Entry | None] = gain if isinstance(gain, Sequence) else [gain]
    gains = [each for giver in givers for each in _gains(board, giver, steps)]
    # One may be on the battlefield when the next comes.
    watching = (
        each for giver in givers[:-1] if isinstance(giver, Entry) for each in _abilities(board, giver)
    )
    board.doubts += (
        each.doubt
        for each in watching
        if each.effect.gain and not fits(each.effect.cause, each.source, each) and each.effect.trigger
    )
    if paying and paying.effect.gain:
        gains.append((paying.source.name, _gained(paying), 1))
    available = have + _total(board, gains, steps)
    if gains and paying:
        steps.append(f"That makes {available:,}.")
    cites = [Cite.ENERGY]
    if any("→" in step for step in steps):
        cites.append(Cite.REPLACEMENT_ORDER)
    result: dict[str, object] = {"available": available, "gained": available - have}
    if not paying:
        return Working(
            f"You have {available:,} {{E}}", result, steps, cites, board.doubts, (), board.assumptions
        )

    verdict, payment = _pay(board, paying, available, times, steps)
    if isinstance(pay, Entry):
        result["costs"] = [each.effect.cost if isinstance(each.effect.cost, int) else None for each in costs]
        steps += (f"It also has: “{each.ability.text}”" for each in costs[1:])
    if payment["short"]:
        cites.append(Cite.PAYING_IN_FULL)
    return Working(verdict, result | payment, steps, cites, board.doubts, (), board.assumptions)


def _abilities(board: Board, entry: Entry) -> list[Applied[Energy]]:
    """The card is not put on the board: it gives nothing from its other abilities."""
    thing = thing_of(board, entry)
    printed = (held.ability for held in thing.now.abilities)
    found = [Applied(board, thing, each, each.effect) for each in printed if isinstance(each.effect, Energy)]
    unread = (held for held in thing.now.abilities if isinstance(held.ability.effect, Unread))
    board.doubts += (board.scope(thing, held).doubt for held in unread if "{E}" in held.ability.text)
    silencing = (each for each in board.every(Lose) if not each.effect.keyword)
    board.doubts += (each.doubt for each in board.among(silencing, thing))
    return found


def _costs(board: Board, pay: int | Entry) -> list[Applied[Energy]]:
    """Cheapest first; of equals, one that can be paid again."""
    if isinstance(pay, int):
        check_number("pay", pay, 1)
        cost = Energy(cost=pay)
        return [Applied(board, board.you, Ability(cost), cost)]
    costs = [each for each in _abilities(board, pay) if each.effect.cost is not None]
    if not costs:
        raise Problem(
            thing_of(board, pay).lacks("energy cost")
            + " To count the energy that it gives, name it under gain."
        )
    return sorted(costs, key=lambda each: (_price(each.effect.cost), bool(each.effect.once)))


def _price(cost: int | Varies | None) -> float:
    return cost if isinstance(cost, int) else 0 if cost is Varies.ANY else float("inf")


def _gains(board: Board, gain: int | Entry | None, steps: list[str]) -> list[tuple[str, int, int]]:
    """Each gain's source, its amount, and how many times it happens."""
    if not isinstance(gain, Entry):
        check_number("gain", gain)
        return [("", gain, 1)] if gain else []
    abilities = [each for each in _abilities(board, gain) if each.effect.gain]
    if not abilities:
        raise Problem(thing_of(board, gain).lacks("ability that gives energy") + " Give gain as a number.")
    first = min(abilities, key=lambda each: each.effect.trigger is not Event.ENTERS)
    board.doubts += (each.doubt for each in abilities if each.effect.gain != first.effect.gain)
    times = 1
    if first.effect.trigger:
        extra = retriggers(board, first.source, first.effect.trigger, _cause(board, first))
        steps += (each.step for each in extra)
        times = times_triggered(extra)
        board.check(Topic.TRIGGERS)
    _check_watchers(board, first)
    return [(gain.name, _gained(first), times * gain.count)]


def _gained(each: Applied[Energy]) -> int:
    amount = each.effect.gain if isinstance(each.effect.gain, int) else each.source.entry.x
    if amount is None:
        raise Problem(f"How much energy does {each.source.name} give here? Type {each.source.name} (X=3).")
    return amount


def _cause(board: Board, each: Applied[Energy]) -> Thing:
    """What sets off a trigger: its own card if that would, or else something of the kind that it names."""
    if fits(each.effect.cause, each.source, each):
        return each.source
    wanted = each.effect.cause[0]
    words = (test.word for test in wanted.tests if isinstance(test, Quality) and test.has)
    return thing_of(board, stand_in("its cause", "", "", *words, "generic"), zone=wanted.zone)


def _check_watchers(board: Board, gain: Applied[Energy]) -> None:
    """Casting the card, or its entering, may give more through a card on the board."""
    card = gain.source
    spell = thing_of(board, card.entry, zone=Zone.STACK)
    arriving = gain.effect.trigger is Event.ENTERS or card.zone is Zone.STACK
    for each in board.every(Energy):
        cause = {Event.ENTERS: card, Event.CAST: spell}.get(each.effect.trigger or Event.OTHER)
        gives = arriving and each.effect.gain and not each.source.theirs
        if gives and cause and fits(each.effect.cause, cause, each) is not NO:
            board.doubts.append(each.doubt)


def _total(board: Board, gains: Sequence[tuple[str, int, int]], steps: list[str]) -> int:
    if not gains:
        return 0
    effects = modifiers(board, Event.COUNTERS, board.you, board.you, "energy")
    board.check(Topic.ENERGY)
    total = 0
    for name, amount, times in gains:
        order = best_order(amount, effects, most=True)
        total += order.total * times
        repeat = f", {counted(times, 'time')}" if times != 1 else ""
        steps.append(f"{f'From {name} you' if name else 'You'} get {order}{repeat}.")
    return total


def _pay(
    board: Board, paying: Applied[Energy], available: int, wanted: int | None, steps: list[str]
) -> tuple[str, dict[str, object]]:
    cost, once = paying.effect.cost, paying.effect.once
    if cost is Varies.DEPENDS and paying.source.entry.x is not None:
        cost = paying.source.entry.x
    if paying.ability.text:
        steps.append(credit(paying.source.name, paying.ability.text))
    if paying.effect.trigger:
        doublers = retriggers(board, paying.source, paying.effect.trigger, _cause(board, paying))
        board.doubts += (each.doubt for each in doublers)
    forbidden = board.trait(Trait.CANT_ACTIVATE, paying.source) if paying.effect.activated else None
    short = max(cost * (wanted or 1) - available, 0) if isinstance(cost, int) else 0
    if forbidden:
        steps.append(forbidden.step)
        verdict, times = f"No: {forbidden.source.name} forbids it", 0
    elif paying.effect.taps and (state := next(filter(paying.source.has, ("tapped", "summoning sick")), "")):
        verdict, times = f"No: the cost has {{T}}, and {paying.source.name} is {state}", 0
    elif not isinstance(cost, int):
        verdict, times = f"You can pay any amount up to {available:,} {{E}}", 1
        if cost is Varies.DEPENDS:
            verdict = f"You have {available:,} {{E}}. Give the cost as {paying.source.name} (X=3)"
            board.doubts.append(paying.doubt)
    elif short:
        verdict, times = f"No: {short:,} {{E}} short, with {available:,} of {cost * (wanted or 1):,}", 0
    elif once and wanted and wanted > 1:
        verdict, times = f"No: only once, because {once}", 0
    else:
        times = wanted or (1 if once or not cost else available // cost)
        verdict = f"Yes: you can pay {cost:,} {{E}} {counted(times, 'time') if times > 1 else 'once'}"
        verdict += f", with {available - cost * times:,} left"
        if once and available >= 2 * cost:
            steps.append(f"Only once, because {once}.")
    fixed = cost if isinstance(cost, int) else None
    left = available - (fixed or 0) * times
    return verdict, {"cost": fixed, "can_pay": times > 0, "short": short, "times": times, "left": left}
