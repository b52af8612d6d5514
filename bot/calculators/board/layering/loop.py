"""The layers (613), in one loop: timestamps, dependency (613.8), and effects that have begun (613.6)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from bot.calculators.board.characteristics import Characteristics, Held
from bot.calculators.board.layering.changes import ASPECTS, changed, strips_land
from bot.calculators.board.layering.reading import Layer, layer_of, looks_at, qualities_asked
from bot.calculators.board.layering.sizes import Sizes
from bot.calculators.board.measures import Member
from bot.calculators.board.query import reach
from bot.calculators.board.scope import Applied
from bot.calculators.board.state import Board, Step, works
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO_DOUBTS, YES, Truth
from bot.calculators.oracle import implied
from bot.calculators.oracle.abilities import Ability, Control, Lose, SetTypes, Topic, Unread
from bot.calculators.oracle.keywords import read_keyword
from bot.calculators.oracle.terms import SELF, Aspect, Quality

Effect = Applied[object]
Look = tuple[Characteristics, bool]  # and whether the opponent controls it
_MOST_PASSES = 3
_CHECKS_FOR_EACH_THING = 8  # a pass costs as much, even with no effect to apply


def refresh(board: Board) -> None:
    """An effect that looks at a size sees the last pass's, so the layers are applied until sizes settle."""
    if not board.stale:
        return
    for _ in range(_MOST_PASSES):
        before = [(thing.now.power, thing.now.toughness) for thing in board.things]
        sizing = _Pass(board).run()
        moved = [
            thing
            for thing, size in zip(board.things, before, strict=True)
            if size != (thing.now.power, thing.now.toughness)
        ]
        if not (sizing and moved):
            break
    else:
        doubts = frozenset(each.doubt for each in sizing)
        for thing in moved:
            halves = (half and half.doubted(doubts) for half in (thing.now.power, thing.now.toughness))
            thing.now = thing.now._replace(power=next(halves), toughness=next(halves))
    board.stale = False


class _Pass:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._things = board.everything
        self._begun: dict[object, dict[Thing, tuple[Truth, int]]] = {}
        self._carried: list[Effect] = []  # the later parts of abilities that have begun to apply
        self._done: set[object] = set()
        self._sizing: list[Effect] = []

    def run(self) -> list[Effect]:
        """Returns the effects that looked at a size."""
        board = self._board
        board.applied = []
        board.meter.spend(_CHECKS_FOR_EACH_THING * len(self._things))
        for thing in self._things:
            thing.now = thing.copiable._replace(power=thing.now.power, toughness=thing.now.toughness)
            thing.theirs, thing.silenced_by = thing.owned_by_them, None
        self._cloud()
        for layer in (Layer.CONTROL, Layer.TYPES, Layer.COLORS, Layer.ABILITIES):
            self._apply_layer(layer)
        self._finish_abilities()
        self._cloud()
        sizes = Sizes(board)
        for layer in (Layer.DEFINING_SIZES, Layer.BASE_SIZES, Layer.BONUSES, Layer.SWITCHES):
            # Nothing in these layers changes what another applies to, so they go by timestamp.
            for each in self._pending(layer):
                sizes.apply(layer, each, self._begin(each))
            if layer is Layer.BONUSES:
                sizes.add_counters()
        board.index()
        sizes.finish()
        return self._sizing

    def _cloud(self) -> None:
        """Unread text puts in doubt whatever it could change."""
        self._board.index()
        clouds: dict[Thing, list[Applied[Unread]]] = {}
        for each in self._board.every(Unread):
            if each.effect.topics & Topic.BEING:
                for thing, _, _ in reach(each, self._things):
                    clouds.setdefault(thing, []).append(each)
        for thing, unread in clouds.items():
            for topic, aspects in ((Topic.BEING, ASPECTS), (Topic.ABILITIES, (Aspect.KEYWORD, Aspect.NAME))):
                doubts = frozenset(each.doubt for each in unread if topic in each.effect.topics)
                thing.now = thing.now.doubting([(aspect, "") for aspect in aspects], doubts)

    def _pending(self, layer: Layer) -> list[Effect]:
        """Defining abilities first, and then by timestamp."""
        board = self._board
        found = [
            board.scope(thing, held)
            for thing in self._things
            for held in thing.now.abilities
            if layer_of(held.ability) is layer and works(thing, held.ability)
        ]
        present = {_identity(each) for each in found}
        found += (e for e in self._carried if layer_of(e.ability) is layer and _identity(e) not in present)
        found += (each for each in board.lasting if layer_of(each.ability) is layer)
        if layer is Layer.ABILITIES:
            found += self._keyword_counters()
        found = [each for each in found if _identity(each) not in self._done]
        return sorted(found, key=lambda each: (not each.ability.defining, each.stamp))

    def _keyword_counters(self) -> Iterator[Effect]:
        for thing in self._board.things:
            for kind, count in thing.counters.items():
                for ability in _of_counter(kind) if count else ():
                    yield Applied(self._board, thing, ability, ability.effect, count, stamp=thing.stamp)

    def _affected(self, each: Effect) -> list[Member]:
        if each.locked is None and (begun := self._begun.get(_whole_ability(each))) is not None:
            return [(thing, *applies) for thing, applies in begun.items()]
        return list(
            reach(each, (each.source,) if each.ability.whom is SELF and not each.locked else self._things)
        )

    def _begin(self, each: Effect) -> list[Member]:
        affected = self._affected(each)
        self._done.add(_identity(each))
        if each.locked is None:
            if Layer.BONUSES in looks_at(each.ability):
                self._sizing.append(each)
            whole = _whole_ability(each)
            if affected and whole not in self._begun:
                self._begun[whole] = {thing: (applies, times) for thing, applies, times in affected}
                others = (
                    held for held in each.source.now.abilities if held.ability.text == each.ability.text
                )
                scopes = (
                    self._board.scope(each.source, held)
                    for held in others
                    if held.ability is not each.ability
                )
                self._carried += (scope for scope in scopes if _whole_ability(scope) == whole)
        return affected

    def _apply_layer(self, layer: Layer) -> None:
        pending = self._pending(layer)
        while pending:
            each = self._next(layer, pending)
            before = {thing: (thing.now, thing.theirs) for thing in self._things}
            after = _outcome(each, self._begin(each))
            _set(after)
            self._board.applied.append(
                Step(layer, each, {thing: (before[thing][0], look[0]) for thing, look in after.items()})
            )
            if _silences(each):
                for thing, (now, _) in after.items():
                    if not now.abilities and not now.keywords:
                        thing.silenced_by = each.source
            same = all(look[0].abilities == before[thing][0].abilities for thing, look in after.items())
            pending = [other for other in pending if other is not each] if same else self._pending(layer)

    def _next(self, layer: Layer, pending: list[Effect]) -> Effect:
        """The earliest that depends on no other, or only on those that depend on it in turn (613.8b)."""
        if len(pending) == 1 or pending[0].ability.defining:
            return pending[0]
        silencing = [each for each in pending if _silences(each)]
        outcomes: dict[Effect, dict[Thing, Look]] = {}
        found: dict[Effect, list[Effect]] = {}

        def needs(each: Effect) -> list[Effect]:
            if each not in found:
                found[each] = []
                fixed = each.locked is not None or _whole_ability(each) in self._begun
                others = (
                    pending
                    if layer is Layer.CONTROL
                    else []
                    if fixed
                    else pending
                    if layer in looks_at(each.ability)
                    else silencing
                )
                for other in others:
                    if other is not each and _whole_ability(other) != _whole_ability(each):
                        if other not in outcomes:
                            outcomes[other] = _outcome(other, self._affected(other))
                        if self._depends(each, outcomes[other]):
                            found[each].append(other)
            return found[each]

        def leads_back(start: Effect, to: Effect, seen: set[Effect]) -> bool:
            seen.add(start)
            return any(
                each is to or (each not in seen and leads_back(each, to, seen)) for each in needs(start)
            )

        for each in pending:
            waits = [other for other in needs(each) if not leads_back(other, each, set())]
            if not waits:
                return each
            self._board.applied.append(Step(layer, each, waited_for=waits[0]))
        return pending[0]

    def _depends(self, each: Effect, outcome: dict[Thing, Look]) -> bool:
        """Whether that outcome would change that it exists, or what it applies to (613.8a)."""
        self._board.meter.spend(2 * len(outcome))
        changes_hands = each.source in outcome and outcome[each.source][1] != each.source.theirs
        words = None if changes_hands else qualities_asked(each.ability)
        # Only a thing that gains or loses a word that it asks for can come to fit, or cease to.
        things = (
            self._things if words is None else [t for t, look in outcome.items() if _differs(t, look, words)]
        )
        if not (things or each.source in outcome) or not outcome:
            return False
        before, current = _outlook(each, things), {thing: (thing.now, thing.theirs) for thing in outcome}
        _set(outcome)
        after = _outlook(each, things)
        _set(current)
        return before != after

    def _finish_abilities(self) -> None:
        """What a thing can't have is gone, whenever gained (113.11). Then keywords bring their meanings."""
        for step in list(self._board.applied):
            if isinstance(step.each.effect, Lose) and step.each.effect.for_good and not step.waited_for:
                _set(_outcome(step.each, self._affected(step.each)))
        for thing in self._things:
            meanings = [
                Held(ability, *held[1:])
                for held in thing.now.keywords
                if held.ability.keyword
                for ability in implied(held.ability.keyword)
            ]
            if meanings:
                thing.now = thing.now.gaining(meanings)


@lru_cache(maxsize=256)
def _of_counter(kind: str) -> list[Ability]:
    return [
        Ability(keyword, text=kind.capitalize()) for keyword in read_keyword(kind.removesuffix(" counter"))
    ]


def _identity(each: Effect) -> object:
    return each if each.locked is not None else (each.source, each.ability, each.stamp, each.giver)


def _whole_ability(each: Effect) -> object:
    ability = each.ability
    return each.source, ability.text, id(ability.whom), ability.conditions, each.stamp


def _silences(each: Effect) -> bool:
    effect = each.effect
    if isinstance(effect, SetTypes):
        return strips_land(effect, effect.subtypes | {each.source.chosen.get(Aspect.SUBTYPE, "")})
    return isinstance(effect, Lose) and effect.keyword is None


def _outcome(each: Effect, affected: list[Member]) -> dict[Thing, Look]:
    """The things that it would change."""
    outcome = {}
    each.game.meter.spend(2 * len(affected))
    for thing, applies, times in affected:
        if not isinstance(each.effect, Control):
            look = changed(thing.now, each, applies, times), thing.theirs
        elif applies is YES:
            look = thing.now, each.source.theirs
        else:
            doubts = applies.doubts if thing.theirs != each.source.theirs else NO_DOUBTS
            look = thing.now.doubting([(aspect, "") for aspect in Aspect], doubts), thing.theirs
        if look != (thing.now, thing.theirs):
            outcome[thing] = look
    return outcome


def _set(looks: dict[Thing, Look]) -> None:
    for thing, (now, theirs) in looks.items():
        thing.now, thing.theirs = now, theirs


def _outlook(each: Effect, things: list[Thing]) -> object:
    held = next((held.truth for held in each.source.now.abilities if held.ability is each.ability), None)
    return held, each.source.theirs, list(reach(replace(each, truth=YES), things))


def _differs(thing: Thing, look: Look, asked: frozenset[Quality]) -> bool:
    old, new = thing.now, look[0]
    return look[1] != thing.theirs or any(
        old.has(each.aspect, each.word) != new.has(each.aspect, each.word) for each in asked
    )
