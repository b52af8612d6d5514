"""Layer 7: defining abilities, base sizes, bonuses and counters, switches."""

import re

from bot.calculators.board.characteristics import Held
from bot.calculators.board.layering.reading import Layer
from bot.calculators.board.measures import Member, how_big
from bot.calculators.board.query import is_alike_for_all, reach, value
from bot.calculators.board.scope import Applied
from bot.calculators.board.state import Board, Step, asked
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import ZERO, Quantity, Truth, exactly, unknown
from bot.calculators.oracle.abilities import Ability, Beside, Pump, SetSize, Topic, Unread
from bot.calculators.oracle.terms import Aspect
from bot.calculators.working import Doubt, check_result
from bot.text import counted

Size = tuple[Quantity | None, Quantity | None]
Halves = tuple[Quantity | None, ...]
_SIZE_COUNTER = re.compile(r"([+-]\d)/([+-]\d) counter")
_COUNTERS = Ability(Beside(), text="counters")


def amounts(each: Applied[object], thing: Thing) -> Halves:
    if each.values is not None:
        return each.values[thing]
    halves = (each.effect.power, each.effect.toughness) if isinstance(each.effect, Pump | SetSize) else ()
    return tuple(value(half, each, thing) if half else None for half in halves)


class Sizes:
    """They reach the things only at the end, so that every effect sees the same ones."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._sizes: dict[Thing, Size] = {}
        for thing in (*board.things, *board.cards):
            thing.history = []
            if thing.now.has(Aspect.TYPE, "creature").holds or thing.now.vague:
                self._sizes[thing] = _printed(thing)

    def apply(self, layer: Layer, each: Applied[object], affected: list[Member]) -> None:
        changes, halves = {}, None
        alike = each.values is None and is_alike_for_all(each.ability)
        self._board.meter.spend(2 * len(affected))
        for thing, applies, times in affected:
            if thing in self._sizes:
                halves = halves if alike and halves is not None else amounts(each, thing)
                if layer is Layer.BONUSES:
                    words = self._add(thing, each, halves, applies, times)
                elif layer is Layer.SWITCHES:
                    words = self._switch(thing, applies, times)
                else:
                    words = self._set(thing, each, halves, applies)
                if words:
                    changes[thing] = words
                    thing.history.append(words + _cause(each, thing))
        self._board.applied.append(Step(layer, each, changes))

    def _set(self, thing: Thing, each: Applied[object], given: Halves, applies: Truth) -> str:
        if each.source is thing and thing.entry.size and each.locked is None and not each.ability.defining:
            return ""  # the player has said what its own text makes it
        halves = []
        for old, new in zip(self._sizes[thing], given, strict=True):
            if new is None:
                halves.append(old)
            elif applies and (new.value is not None or old is None):
                halves.append(new.doubted(applies.doubts))
            else:
                halves.append((old or unknown(new.doubts)).doubted(new.doubts | applies.doubts))
        power, toughness = self._sizes[thing] = halves[0], halves[1]
        known = applies and power and toughness and power.value is not None and toughness.value is not None
        return f"base {power.value}/{toughness.value}" if known and power and toughness else ""

    def _add(self, thing: Thing, each: Applied[object], given: Halves, applies: Truth, times: int) -> str:
        bonus = [(half or ZERO).times(times).given(applies) for half in given]
        if (
            each.source is thing
            and thing.entry.size
            and each.locked is None
            and any(half.doubts for half in bonus)
        ):
            self._board.assumptions.append(
                f"The size that you gave for {thing.name} takes in its own ability."
            )
            return ""
        return self._plus(thing, bonus[0], bonus[1])

    def _plus(self, thing: Thing, power: Quantity, toughness: Quantity) -> str:
        old = self._sizes[thing]
        check_result(max(abs(power.value or 0), abs(toughness.value or 0)))
        if (toughness.value or 0) < 0 and old[1] is None and "bare" in thing.status:
            raise asked(how_big(thing))  # it may not survive
        self._sizes[thing] = old[0] and old[0].plus(power), old[1] and old[1].plus(toughness)
        if not (power.value or toughness.value):
            return ""
        sign = "-" if min(power.value or 0, toughness.value or 0) < 0 else "+"
        return "/".join(f"{half.value:+}" if half.value else f"{sign}0" for half in (power, toughness))

    def _switch(self, thing: Thing, applies: Truth, times: int) -> str:
        size = self._sizes[thing][::-1] if applies and times % 2 else self._sizes[thing]
        self._sizes[thing] = (
            size[0] and size[0].doubted(applies.doubts),
            size[1] and size[1].doubted(applies.doubts),
        )
        return counted(times, "switch", "switches") if applies else ""

    def add_counters(self) -> None:
        for thing in self._sizes:
            for kind, count in thing.counters.items():
                if count and (found := _SIZE_COUNTER.fullmatch(kind)):
                    words = self._plus(thing, exactly(int(found[1]) * count), exactly(int(found[2]) * count))
                    thing.history.append(f"{words} from counters")
                    each = Applied(self._board, thing, _COUNTERS, _COUNTERS.effect, giver="counters")
                    self._board.applied.append(Step(Layer.BONUSES, each, {thing: words}))

    def finish(self) -> None:
        clouds: dict[Thing, set[Doubt]] = {}
        for each in self._board.every(Unread):
            if each.effect.topics & Topic.SIZE:
                doubt = each.doubt
                for thing, _, _ in reach(each, self._sizes):
                    clouds.setdefault(thing, set()).add(doubt)
        for thing in (*self._board.things, *self._board.cards):
            power, toughness = self._sizes.get(thing, (None, None))
            if thing in clouds:
                doubts = frozenset(clouds[thing])
                power, toughness = (half and half.doubted(doubts) for half in (power, toughness))
            if (
                toughness
                and toughness.value is not None
                and toughness.value <= 0
                and _lives_by_something_else(thing, toughness)
            ):
                power = toughness = None
            thing.now = thing.now._replace(power=power, toughness=toughness)


def _printed(thing: Thing) -> Size:
    """A star that has lost its defining ability is 0 (208.2a)."""
    size, face = (thing.copiable.power, thing.copiable.toughness), (thing.entry.copying or thing.entry).face
    if None not in size or not _defined(thing.copiable.abilities) or _defined(thing.now.abilities):
        return size
    power, toughness = (
        half or exactly(int("".join(re.findall(r"\d+", printed or "")) or 0))
        for half, printed in zip(size, (face.power, face.toughness), strict=True)
    )
    return power, toughness


def _defined(abilities: tuple[Held, ...]) -> bool:
    return any(held.ability.defining and isinstance(held.ability.effect, SetSize) for held in abilities)


def _lives_by_something_else(thing: Thing, toughness: Quantity) -> bool:
    """A printed 0/0 with counters or text that were not told has an unknown size, rather than none."""
    untold = any(map(_SIZE_COUNTER.fullmatch, thing.uncounted)) or (toughness.doubts and toughness.most > 0)
    noted = thing.entry.size or thing.entry.counters
    return bool(
        untold and not noted and thing.copiable.toughness == ZERO and not any(d.ask for d in toughness.doubts)
    )


def _cause(each: Applied[object], thing: Thing) -> str:
    if "note" in each.source.status:
        return ""
    if each.source is thing and thing.count == 1 and not each.giver:
        return " from its own ability"
    return f" from {each.giver or each.source.name}"
