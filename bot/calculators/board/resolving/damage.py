"""Damage and counters, after whatever replaces or prevents them."""

from bot.calculators.board.modifiers import Modifier, best_order, modifiers, unpreventable
from bot.calculators.board.resolving.shields import because_of, first
from bot.calculators.board.resolving.triggering import fire
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.oracle.abilities import Change, Event, Topic
from bot.calculators.working import Cite, Reason

PROTECTION = "protection"


def damage_modifiers(board: Board, source: Thing, victim: Thing, kind: str) -> list[Modifier]:
    protection = first(board, because_of(board, victim, "protection", Cite.PROTECTION_DAMAGE, source))
    if protection and not unpreventable(board, source, kind):
        return [Modifier(Change.AT_MOST, 0, protection.words.removeprefix("it has "), quote=protection.quote)]
    return modifiers(board, Event.DAMAGE, victim, source, kind)


def deal(board: Board, source: Thing, victim: Thing, amount: int, quote: str) -> None:
    """Its controller orders the effects, and takes the least."""
    with board.about(victim):
        board.check(Topic.DAMAGE, [victim, source])
        effects = damage_modifiers(board, source, victim, "noncombat")
        order = best_order(amount, effects, most=False)
        dealt, shield = order.total, victim.counters.get("shield counter", 0)
        if dealt and shield:
            victim.counters["shield counter"] -= 1
            if not unpreventable(board, source, "noncombat"):
                victim.story.append(Reason("a shield counter prevents the damage", "", Cite.SHIELD_COUNTER))
                return
        if amount and not dealt:
            last = next(each for each in effects if each.name == order.path[-1][0])
            cite = Cite.PROTECTION_DAMAGE if last.name.startswith(PROTECTION) else Cite.PREVENTION
            whose = "its own ability" if last.name == victim.name else last.name
            victim.story.append(Reason(f"{whose} prevents the damage", last.quote, cite))
            return
        if withering := next((each for each in effects if each.withers), None):
            # Its controller applies this before anything that would add to the damage.
            dealt = best_order(
                amount, [each for each in effects if each.apply(amount) < amount], most=False
            ).total
            words = f"{withering.name} turns {dealt:,} damage into -1/-1 counters"
            victim.story += [Reason("", quote), Reason(words, withering.quote, Cite.REPLACEMENT)]
            put_counters(board, source, victim, "-1/-1 counter", dealt)
            return
        victim.story.append(Reason(f"{source.name} deals {order} damage to it", quote))
        victim.story += (Reason("", each.quote, Cite.REPLACEMENT) for each in effects)
        if not dealt:
            return
        victim.damaged_by.append(source)
        for kind, counter in (("planeswalker", "loyalty counter"), ("battle", "defense counter")):
            if board.has(victim, kind) and counter in victim.counters:
                victim.counters[counter] = max(victim.counters[counter] - dealt, 0)
        if board.has(victim, "creature"):
            victim.status |= {"harmed", "deathtouched"} if board.has(source, "deathtouch") else {"harmed"}
            if board.has(source, "wither") or board.has(source, "infect"):
                put_counters(board, source, victim, "-1/-1 counter", dealt)
            else:
                victim.damage += dealt
    fire(board, Event.IS_DAMAGED, victim)
    fire(board, Event.DAMAGE, source)


def put_counters(board: Board, source: Thing, thing: Thing, kind: str, count: int) -> None:
    harmful = kind.startswith("-")
    with board.about(thing):
        board.check(Topic.COUNTERS, [thing])
        effects = modifiers(
            board, Event.COUNTERS, thing, board.player(source.theirs), kind.removesuffix(" counter")
        )
    thing.counters[kind] = thing.counters.get(kind, 0) + best_order(count, effects, most=not harmful).total
    thing.story += (Reason("", each.quote, Cite.REPLACEMENT) for each in effects)
    if harmful:
        thing.status.add("harmed")
    board.stale = True


def remove_counters(board: Board, thing: Thing, kind: str, count: int | None) -> None:
    """Where any kind may go, those that it lives by go first. With no `count`, all of them go."""
    thing.risks += thing.uncounted.values()
    lived_by = ("loyalty counter", "defense counter", "+1/+1 counter", "shield counter")
    for each in (kind,) if kind != "counter" else lived_by if count else tuple(thing.counters):
        taken = min(thing.counters.get(each, 0), count) if count is not None else thing.counters.get(each, 0)
        if taken:
            thing.counters[each] -= taken
            count = count and count - taken
    thing.status.add("harmed")
    board.stale = True
