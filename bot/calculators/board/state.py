"""The board that calculators ask. It keeps the doubts on each answer that they take."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.calculators.board.characteristics import Characteristics, Held
from bot.calculators.board.entry import Entry
from bot.calculators.board.measures import measure
from bot.calculators.board.query import holds, reach, status_of, value
from bot.calculators.board.scope import Applied, Game
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import NO, YES, Quantity, Truth, truth
from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    CostChange,
    Event,
    ExtraCost,
    OtherCost,
    Topic,
    Trait,
    Trigger,
    Unpreventable,
    Unread,
)
from bot.calculators.oracle.keywords import KEYWORDS
from bot.calculators.oracle.terms import SELF, UNCLEAR, Amount, Aspect, Zone
from bot.calculators.oracle.words import CARD_TYPES
from bot.calculators.working import Doubt, Problem

E = TypeVar("E")
_ABOUT_CASTING = re.compile(r"\b(?:cast|costs?|countered|spell|library lacks)\b|[^.\"]$")


@dataclass(frozen=True, slots=True)
class Step:
    """One effect as a layer applied it, or as it waited for another."""

    layer: str
    each: Applied[object]
    # What it did to each thing: characteristics before and after, or words for a size.
    changes: Mapping[Thing, tuple[Characteristics, Characteristics] | str] = field(default_factory=dict)
    waited_for: Applied[object] | None = None


@dataclass(slots=True, eq=False)
class Board(Game):
    lasting: list[Applied[object]] = field(default_factory=list)  # what resolved spells and abilities left
    waiting: list[Applied[Trigger]] = field(default_factory=list)
    applied: list[Step] = field(default_factory=list)
    stale: bool = True  # the layers must be applied again
    clock: int = 0  # the latest timestamp
    doubts: list[Doubt] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    _effects: dict[type, list[Applied[object]]] | None = None

    def of(self, entry: Entry) -> Thing:
        """What an entry became, even if it is gone."""
        return next(
            thing for thing in (*self.things, *reversed(self.gone), *self.spent) if thing.entry is entry
        )

    def creatures(self) -> list[Thing]:
        return [thing for thing in self.things if thing.has("creature") and thing.zone is Zone.BATTLEFIELD]

    def scope(self, thing: Thing, held: Held | None = None) -> Applied[object]:
        """One of a thing's abilities; or just its point of view."""
        if held is None:
            return Applied(self, thing, Ability(Beside(), text=thing.entry.face.oracle_text or ""), Beside())
        sure = held.truth
        if thing.now.vague and not isinstance(held.ability.effect, Unread):
            sure = truth(sure.holds, sure.doubts | thing.now.doubts(Aspect.KEYWORD))
        stamp = max(thing.stamp, held.stamp)
        return Applied(
            self, thing, held.ability, held.ability.effect, held.times, sure, stamp, giver=held.giver
        )

    def index(self) -> None:
        """Call whenever things gain or lose abilities."""
        self._effects = None

    def every(self, kind: type[E]) -> Sequence[Applied[E]]:
        """Each working ability with that kind of effect, whether or not it applies."""
        if self._effects is None:
            self._effects = {}
            held = ((thing, each) for thing in self.everything for each in thing.now.abilities)
            found = (self.scope(thing, each) for thing, each in held if works(thing, each.ability))
            for each in (*found, *self.lasting):
                self._effects.setdefault(type(each.effect), []).append(each)
        return self._effects.get(kind, [])  # type: ignore[return-value]

    def take(self, answer: Truth) -> bool:
        self.doubts += sorted(answer.doubts)
        return answer.holds

    def has(self, thing: Thing, word: str) -> bool:
        """A card type, a keyword or a status."""
        if word in CARD_TYPES or word in KEYWORDS:
            return self.take(thing.now.has(Aspect.TYPE if word in CARD_TYPES else Aspect.KEYWORD, word))
        return self.take(status_of(thing, word, self.scope(thing)))

    def total(self, thing: Thing, keyword: str) -> int:
        """3, for toxic 1 and toxic 2."""
        found = [(each, held) for each, held in thing.keywords(keyword) if self.take(held.truth)]
        self.doubts += (self.scope(thing, held).doubt for each, held in found if each.number < 0)
        return sum(max(each.number, 0) * held.times for each, held in found)

    def instances(self, thing: Thing, keyword: str) -> int:
        self.has(thing, keyword)
        return sum(held.times for _, held in thing.keywords(keyword) if self.take(held.truth))

    def known(self, thing: Thing, name: str) -> int:
        """Its power or toughness, which the question cannot be answered without."""
        self.has(thing, "creature")
        found = self.figure(measure(thing, name))
        if found is None:
            raise Problem(f"How big is {thing.name}? Give its size in brackets: {thing.name} (3/4).")
        return found

    def figure(self, found: Quantity) -> int | None:
        """Where the player could settle it, they are asked."""
        if asking := sorted(doubt for doubt in found.doubts if doubt.ask):
            raise asked(asking[0])
        if found.least != found.most:
            self.doubts += sorted(found.doubts)
        return found.value

    def value(self, amount: Amount, each: Applied[object], it: Thing) -> int | None:
        """None, with a doubt, where it can't be told."""
        found = value(amount, each, it)
        self.doubts += sorted(found.doubts)
        return found.value

    def affecting(self, kind: type[E], target: Thing) -> list[Applied[E]]:
        return self.among(self.every(kind), target)

    def among(self, candidates: Iterable[Applied[E]], target: Thing) -> list[Applied[E]]:
        """Those that affect the target. Any that only might is a doubt."""
        return [
            replace(each, times=times)
            for each in candidates
            for _, applies, times in reach(each, (target,))
            if self.take(applies)
        ]

    def trait(self, trait: Trait, target: Thing) -> Applied[Trait] | None:
        return next(iter(self.among((e for e in self.every(Trait) if e.effect is trait), target)), None)

    def surely(self, kind: type[E], target: Thing) -> list[Applied[E]]:
        """As `affecting`, for what changes no figure and so deserves no doubt."""
        return [each for each in self.every(kind) if any(fit is YES for _, fit, _ in reach(each, (target,)))]

    def check(self, topics: Topic, about: Sequence[Thing] | None = None) -> None:
        """Doubt the unread text that touches these topics: for those things, or for anything."""
        for each in self.every(Unread):
            if each.effect.topics & topics and (
                holds(each) is not NO if about is None else any(reach(each, about))
            ):
                self.doubts.append(each.doubt)
        for thing in about or () if Topic.SIZE in topics else ():
            if self.has(thing, "creature"):
                halves = (half for half in (thing.now.power, thing.now.toughness) if half)
                self.doubts += sorted(doubt for half in halves for doubt in half.doubts)

    def check_exceptions(self, about: Sequence[Thing]) -> None:
        """Unread text that lifts a restriction casts doubt even on one that is sure."""
        lifting = (each for each in self.every(Unread) if "as though" in each.ability.text)
        self.doubts += (each.doubt for each in lifting if any(reach(each, about)))

    @contextmanager
    def about(self, thing: Thing) -> Iterator[None]:
        """Meanwhile, doubts are on what becomes of this thing alone."""
        doubts, self.doubts = self.doubts, thing.risks
        try:
            yield
        finally:
            self.doubts = doubts


def asked(doubt: Doubt) -> Problem:
    if doubt.ask.startswith(("That ", "Which cards")):
        return Problem(f"{doubt.card} says “{doubt.text}” {doubt.ask}")
    return Problem(doubt.ask)


def works(thing: Thing, ability: Ability) -> bool:
    """Whether it works where the thing is (113.6)."""
    effect = ability.effect
    if (
        thing.zone in (Zone.BATTLEFIELD, Zone.PLAYERS)
        or ability.defining
        or "isn't on the battlefield" in ability.text
    ):
        return True
    if thing.zone is not Zone.STACK:
        unclear = isinstance(effect, Unread) or UNCLEAR in ability.conditions
        itself = rf"(?:{re.escape(thing.name)}|this card) (?:\w+ \w+ \w+ graveyard|is in your)"
        return thing.zone is Zone.GRAVEYARD and bool(
            re.search(itself if unclear else "is in your graveyard", ability.text)
        )
    if isinstance(effect, Unread) and ability.whom is not SELF:
        return bool(_ABOUT_CASTING.search(ability.text)) and effect.topics & Topic.COUNTERING != Topic(0)
    return (ability.whom is SELF or (ability.whom[0].unsure and not ability.whom[0].tests)) and (
        isinstance(effect, CostChange | ExtraCost | OtherCost | Unpreventable | Unread)
        or effect is Trait.CANT_BE_COUNTERED
        or (isinstance(effect, Trigger) and effect.event is Event.CAST)
    )
