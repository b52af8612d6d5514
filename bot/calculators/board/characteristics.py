"""An object's characteristics (109.3), as a frozen value. Each layer makes a new one."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from bot.calculators.board.truth import NO, NO_DOUBTS, YES, Doubts, Quantity, Truth, exactly, truth
from bot.calculators.oracle import read
from bot.calculators.oracle.abilities import Ability
from bot.calculators.oracle.subtypes import family
from bot.calculators.oracle.terms import EVERY, Aspect
from bot.calculators.oracle.words import CARD_TYPES, SUPERTYPES
from bot.cards import Face
from bot.mana import COLOR_NAMES, colors_of

Vague = Mapping[tuple[Aspect, str], Doubts]  # by the word in doubt; "" for all words of that aspect


class Held(NamedTuple):
    """An ability that an object has, `times` over."""

    ability: Ability
    times: int = 1
    truth: Truth = YES
    stamp: int = 0  # when it was gained
    giver: str = ""  # the card that grants it


class Characteristics(NamedTuple):
    name: str = ""
    mana_cost: str = ""
    colors: frozenset[str] = frozenset()
    supertypes: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    subtypes: frozenset[str] = frozenset()
    keywords: tuple[Held, ...] = ()
    abilities: tuple[Held, ...] = ()  # the others
    power: Quantity | None = None  # None: it has none, or it is not given
    toughness: Quantity | None = None
    vague: Vague = MappingProxyType({})

    def has(self, aspect: Aspect, word: str) -> Truth:
        if aspect is Aspect.KEYWORD:
            found = NO
            for held in self.keywords:
                if held.ability.effect.name == word:  # type: ignore[union-attr]
                    found |= held.truth
            return truth(found.holds, found.doubts | self.doubts(aspect)) if self.vague else found
        if aspect is Aspect.TYPE:
            holds = word in self.types
        elif aspect is Aspect.SUBTYPE:
            holds = word in self.subtypes or (EVERY in self.subtypes and family(word) == "creature")
        elif aspect is Aspect.COLOR:
            holds = word in self.colors or word == _COLOR_COUNTS[min(len(self.colors), 2)]
        else:
            holds = word in self.supertypes if aspect is Aspect.SUPERTYPE else word == self.name
        if not self.vague:
            return YES if holds else NO
        doubts = self.doubts(aspect, None if word in _COLOR_COUNTS else word)
        if aspect is Aspect.SUBTYPE and not holds and family(word) == "creature":
            doubts |= self.doubts(aspect, EVERY)
        return truth(holds, doubts)

    def doubts(self, aspect: Aspect, word: str | None = "") -> Doubts:
        """On that word; with None, on any word of the aspect."""
        if word is None:
            return NO_DOUBTS.union(*(doubts for (each, _), doubts in self.vague.items() if each is aspect))
        return self.vague.get((aspect, ""), NO_DOUBTS) | self.vague.get((aspect, word), NO_DOUBTS)

    def doubting(self, keys: Iterable[tuple[Aspect, str]], doubts: Doubts) -> "Characteristics":
        more = {key: self.vague.get(key, NO_DOUBTS) | doubts for key in keys}
        return self._replace(vague={**self.vague, **more}) if more and doubts else self

    def gaining(self, held: Iterable[Held]) -> "Characteristics":
        keywords, abilities = list(self.keywords), list(self.abilities)
        for each in held:
            (keywords if each.ability.keyword else abilities).append(each)
        return self._replace(keywords=tuple(keywords), abilities=tuple(abilities))


_COLOR_COUNTS = ("colorless", "monocolored", "multicolored")
FACE_DOWN = Characteristics(types=frozenset({"creature"}), power=exactly(2), toughness=exactly(2))


@lru_cache(maxsize=4096)
def printed(face: Face) -> Characteristics:
    """A star is no size yet: a defining ability gives it one."""
    types, _, subtypes = face.type_line.replace("Tribal", "Kindred").replace("’", "'").partition("—")
    words = frozenset(types.lower().split())
    power, toughness = (
        exactly(int(half)) if half and re.fullmatch(r"[+-]?[0-9]+", half) else None
        for half in (face.power, face.toughness)
    )
    letters = face.color_indicator or colors_of(face.mana_cost) or face.colors
    return Characteristics(
        face.name,
        face.mana_cost,
        frozenset(COLOR_NAMES[letter] for letter in letters),
        words & SUPERTYPES,
        words & CARD_TYPES,
        frozenset(re.findall(r"Time Lord|\S+", subtypes)),
        power=power,
        toughness=toughness,
    ).gaining(map(Held, read(face)))
