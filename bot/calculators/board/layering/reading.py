"""Which layer an effect is in, and what it looks at. Only what it looks at can make it wait for another."""

from enum import StrEnum
from functools import lru_cache

from bot.calculators.oracle.abilities import (
    Ability,
    Control,
    Grant,
    Keyword,
    Lose,
    LoseTypes,
    Pump,
    SetColors,
    SetSize,
    SetTypes,
    Switch,
)
from bot.calculators.oracle.terms import (
    CHOSEN,
    SIZE_MEASURES,
    Amount,
    Anchor,
    Aspect,
    Bound,
    Link,
    Quality,
    Relation,
)
from bot.calculators.oracle.walking import parts


class Layer(StrEnum):
    """Layer 1 is settled as a thing is set up, and no card that is read changes text in layer 3."""

    CONTROL = "2"
    TYPES = "4"
    COLORS = "5"
    ABILITIES = "6"
    DEFINING_SIZES = "7a"
    BASE_SIZES = "7b"
    BONUSES = "7c"
    SWITCHES = "7d"


_LAYERS: dict[type, Layer] = {
    Control: Layer.CONTROL,
    **dict.fromkeys((SetTypes, LoseTypes), Layer.TYPES),
    SetColors: Layer.COLORS,
    **dict.fromkeys((Keyword, Grant, Lose), Layer.ABILITIES),
    SetSize: Layer.BASE_SIZES,
    Pump: Layer.BONUSES,
    Switch: Layer.SWITCHES,
}
_LOOKS_AT: dict[object, Layer] = {
    **dict.fromkeys((Aspect.TYPE, Aspect.SUPERTYPE, Aspect.SUBTYPE), Layer.TYPES),
    **dict.fromkeys((Relation.SHARES_CARD_TYPE, Relation.SHARES_CREATURE_TYPE), Layer.TYPES),
    **dict.fromkeys(("card types", "basic land types", "creature types", "party"), Layer.TYPES),
    **dict.fromkeys(("enchanted", "equipped", "modified"), Layer.TYPES),
    **dict.fromkeys((Aspect.COLOR, Relation.SHARES_COLOR, "colors"), Layer.COLORS),
    **dict.fromkeys((Aspect.KEYWORD, "tapped", "vanilla"), Layer.ABILITIES),
    **dict.fromkeys(SIZE_MEASURES, Layer.BONUSES),
}


def layer_of(ability: Ability) -> Layer | None:
    layer = _LAYERS.get(type(ability.effect))
    return Layer.DEFINING_SIZES if layer is Layer.BASE_SIZES and ability.defining else layer


@lru_cache(maxsize=4096)
def looks_at(ability: Ability) -> frozenset[Layer]:
    marks: list[object] = []
    for part in parts((ability.effect, ability.whom, ability.conditions, ability.x)):
        if isinstance(part, Quality):
            marks.append(part.word if part.aspect is Aspect.STATUS else part.aspect)
        elif isinstance(part, Bound | Amount):
            marks.append(part.measure)
        elif isinstance(part, Link):
            marks.append(part.relation)
    return frozenset((Layer.CONTROL, *(_LOOKS_AT[mark] for mark in marks if mark in _LOOKS_AT)))


@lru_cache(maxsize=4096)
def qualities_asked(ability: Ability) -> frozenset[Quality] | None:
    """The types, colours and keywords that decide whom it affects. None if more than a thing's own do."""
    tests = [test for wanted in ability.whom for test in wanted.tests]
    plain = [
        each
        for each in tests
        if isinstance(each, Quality) and each.aspect is not Aspect.STATUS and each.word != CHOSEN
    ]
    loose = any(wanted.anchor is Anchor.HOST for wanted in ability.whom) and bool(tests)
    return frozenset(plain) if len(plain) == len(tests) and not (ability.conditions or loose) else None
