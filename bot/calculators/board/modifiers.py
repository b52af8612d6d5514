"""The replacement effects on one number, and the order that makes it largest or smallest (616.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from bot.calculators.board.query import fits, reach
from bot.calculators.board.state import Board
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO
from bot.calculators.oracle.abilities import Change, Event, Replacement, Unpreventable
from bot.calculators.working import Problem

MOST_EFFECTS = 50
# How many different sets of the effects there may be: any 10 effects, and more if some do the same.
MOST_SETS = 1024
MOST_WITH_THRESHOLD = 5


@dataclass(frozen=True, slots=True)
class Modifier:
    change: Change
    amount: int
    name: str
    times: int = 1
    quote: str = ""
    withers: bool = False
    waits: bool = False  # it applies only to a number that it would change, and until then is not used up

    def apply(self, value: int) -> int:
        if value <= 0:
            return 0  # no event is left to replace
        match self.change:
            case Change.PLUS:
                return value + self.amount
            case Change.MINUS:
                return max(value - self.amount, 0)
            case Change.TIMES:
                return value * self.amount
            case Change.MATCH:
                return value * 2
            case Change.ASIDE:
                return value
            case Change.HALF:
                return value // 2
            case Change.AT_MOST:
                return min(value, self.amount)
            case Change.AT_LEAST:
                return max(value, self.amount)


@dataclass(frozen=True, slots=True)
class Order:
    start: int
    path: tuple[tuple[str, int], ...]  # each effect's card, and the number after it

    @property
    def total(self) -> int:
        return self.path[-1][1] if self.path else self.start

    def __str__(self) -> str:
        return " → ".join((f"{self.start:,}", *(f"{value:,} ({name})" for name, value in self.path)))


def modifiers(board: Board, event: Event, target: Thing, source: Thing, kind: str = "") -> list[Modifier]:
    """What changes the `event` that `source` causes for `target`."""
    fitting = [
        (each, applies & fit, times)
        for each in board.every(Replacement)
        if each.effect.event is event and each.effect.kind in ("", kind)
        if (fit := fits(each.effect.source, source, each, target)) is not NO
        for _, applies, times in reach(each, (target,))
    ]
    matching = any(each.effect.change is Change.MATCH for each, _, _ in fitting)
    found = []
    for each, applies, times in fitting:
        effect = each.effect
        if (effect.prevents and unpreventable(board, source, kind)) or not board.take(applies):
            continue
        amount = board.value(effect.amount, each, target)
        # In combat there are several sources, and perhaps two steps, for a shield to be shared among.
        shared = effect.wears_out and kind == "combat" and effect.change is not Change.AT_MOST
        if amount is None or effect.change is None or shared or (effect.change is Change.ASIDE and matching):
            board.doubts.append(each.doubt)
        if amount is not None and effect.change is not None:
            waits = (
                effect.change in (Change.AT_MOST, Change.AT_LEAST) and bool(amount) and not effect.prevents
            )
            # Of several creatures that each change their own damage, only the one that deals it does.
            times = each.times if effect.source[0].anchor else times
            found.append(
                Modifier(effect.change, amount, each.source.name, times, each.step, effect.withers, waits)
            )
    return found


def unpreventable(board: Board, source: Thing, kind: str) -> bool:
    return bool(
        board.among((each for each in board.every(Unpreventable) if each.effect.kind in ("", kind)), source)
    )


def best_order(start: int, effects: Sequence[Modifier], most: bool) -> Order:
    """No effect turns a larger number into a smaller one than a smaller would give. So the best order of a
    set of effects ends some best order of the rest, and sets can be searched instead of orders."""
    alike: dict[tuple[Change, int], list[Modifier]] = {}
    for effect in effects:
        alike.setdefault((effect.change, effect.amount), []).extend(
            [effect] * min(effect.times, MOST_EFFECTS + 1)
        )
    kinds = list(alike.values())
    if sum(map(len, kinds)) > MOST_EFFECTS or prod(len(kind) + 1 for kind in kinds) > MOST_SETS:
        raise Problem(
            f"I can order any 10 replacement effects, and up to {MOST_EFFECTS} if most do the same."
        )
    sign = 1 if most else -1
    if any(effect.waits for effect in effects):
        every = [effect for kind in kinds for effect in kind]
        if len(every) > MOST_WITH_THRESHOLD:
            raise Problem(
                f"With one that has a threshold, I can order {MOST_WITH_THRESHOLD} replacement effects."
            )
        return max(_orders(Order(start, ()), every), key=lambda order: sign * order.total)
    best: dict[tuple[int, ...], tuple[int, tuple[tuple[str, int], ...]]] = {(0,) * len(kinds): (start, ())}
    for _ in range(sum(map(len, kinds))):
        previous, best = best, {}
        for used, (value, path) in previous.items():
            for position, kind in enumerate(kinds):
                if used[position] < len(kind):
                    effect = kind[used[position]]
                    after = effect.apply(value)
                    key = (*used[:position], used[position] + 1, *used[position + 1 :])
                    if key not in best or sign * after > sign * best[key][0]:
                        best[key] = after, (*path, (effect.name, after)) if value else path
    ((_, path),) = best.values()
    return Order(start, path)


def _orders(so_far: Order, effects: Sequence[Modifier]) -> Iterator[Order]:
    value = so_far.total
    ready = [
        at for at, each in enumerate(effects) if value and not (each.waits and each.apply(value) == value)
    ]
    if not ready:
        yield so_far
    for at in ready:
        step = effects[at].name, effects[at].apply(value)
        yield from _orders(Order(so_far.start, (*so_far.path, step)), [*effects[:at], *effects[at + 1 :]])
