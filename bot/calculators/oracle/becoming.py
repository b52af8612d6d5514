"""Changes of type and colour: "is a blue Frog with base power and toughness 1/1", "isn't a creature"."""

import re
from dataclasses import replace

from bot.calculators.oracle.abilities import (
    Effect,
    Lose,
    LoseTypes,
    SetColors,
    SetSize,
    SetTypes,
    Topic,
    Unread,
)
from bot.calculators.oracle.grammar import Part
from bot.calculators.oracle.predicates import PREDICATE, SIZE, Said, figure_of
from bot.calculators.oracle.subtypes import BASIC_LAND_TYPES
from bot.calculators.oracle.terms import CHOSEN, EVERY, Amount
from bot.calculators.oracle.words import AND, CARD_TYPES, COLOR, COLOR_WORDS, SUPERTYPES, stem, subtype

FORM = Part[list[Effect]]("form")  # "4/4 white Angel creature"
FEATURE = Part[list[Effect]]("feature")  # what follows its "with"
FEATURES = Part[list[Effect]]("features")

_IS = r"(?:is|are|becomes?)"
_A_WORD = rf"(?:{COLOR}|colorless|(?:{'|'.join(CARD_TYPES | SUPERTYPES)})s?|(?-i:[A-Z][\w-]+))\b"
_KEEPS = (
    r"(?P<keeps> in addition to (?:its|their|his|her) other "
    r"(?:colors and )?(?:creature |land )?(?:types|colors)"
    r"(?: and colors)?| that(?:'s| are) still (?:an? )?(?:land|planeswalker|artifact|enchantment)s?)"
)
_NEW_TYPE = Unread(Topic.BEING)
_ALL_COLORS = SetColors(COLOR_WORDS)
_EVERY_TYPE = SetTypes(subtypes=frozenset({EVERY}))


@FORM.rule(
    rf"(?:an? )?(?P<legend>legendary )?(?:{SIZE} )?(?P<words>{_A_WORD}(?:(?:, and|,| and)? {_A_WORD})*)"
)
def _form(words: str, legend: str = "", power: str = "", toughness: str = "") -> list[Effect]:
    found = [word for word in re.findall(r"[\w-]+", legend + words) if word != "and"]
    types = frozenset(map(stem, found)) & CARD_TYPES
    supertypes = frozenset(found) & SUPERTYPES
    subtypes = frozenset(subtype(word) or word for word in found if word[0].isupper())
    effects: list[Effect] = []
    if types or supertypes or subtypes:
        # What becomes an artifact creature keeps its other card types (205.1b).
        effects.append(
            SetTypes(supertypes, types, subtypes, types in (set(), {"artifact", "creature"}), False)
        )
    if "colorless" in found or COLOR_WORDS.intersection(found):
        effects.append(SetColors(COLOR_WORDS.intersection(found)))
    if power:
        effects.append(SetSize(figure_of(power), figure_of(toughness)))
    if not all(map(subtype, subtypes)):
        effects.append(_NEW_TYPE)
    return effects


FEATURE.rule(rf"base power and toughness {SIZE}")(
    lambda power, toughness: [SetSize(figure_of(power), figure_of(toughness))]
)
FEATURE.means("all creature types", [_EVERY_TYPE])
FEATURE.rule("<grant>")(lambda grant: grant)


@FEATURE.rule(r"(?:base )?power and (?:base )?toughness each equal to <amount>")
def _size_equal_to(amount: Amount) -> list[Effect]:
    return [SetSize(amount, amount)]


@FEATURES.rule(rf'<feature>[[(?:{AND}|(?<=,") )<rest:features>]]')
def _features(feature: list[Effect], rest: list[Effect] | None = None) -> list[Effect]:
    return feature + (rest or [])


@PREDICATE.rule(
    rf"{_IS} (?P<also>also )?<form>[[ named (?-i:[A-Z])\w+"
    r"(?: (?-i:[A-Z])\w+)*]][[(?: with|,| and) <features>]]"
    rf"[[ named (?-i:[A-Z])\w+(?: (?-i:[A-Z])\w+)*]][[{_KEEPS}]]"
)
def _becomes(
    form: list[Effect], features: list[Effect] | None = None, keeps: str = "", also: str = ""
) -> Said:
    effects = form + (features or [])
    if any(isinstance(each, SetSize) for each in effects):
        effects = [each for each in effects if each is not _NEW_TYPE]  # with a size, it is a creature type
    return [keeping(each, keeps or also) for each in effects] if keeps or also else list(effects)


def keeping(effect: Effect, words: str) -> Effect:
    """With "in addition to its other types", or "it's still a land"."""
    if isinstance(effect, SetTypes) and not words.endswith("other colors"):
        return replace(effect, keeps_types=True, keeps_subtypes=True)
    return replace(effect, adds=True) if isinstance(effect, SetColors) and "colors" in words else effect


@PREDICATE.rule(rf"{_IS} the chosen (?:creature |basic land )?(?P<what>type|color)[[{_KEEPS}]]")
@PREDICATE.rule(rf"{_IS} the (?:creature |basic land )?(?P<what>type|color) of your choice[[{_KEEPS}]]")
def _becomes_chosen(what: str, keeps: str = "") -> Said:
    chosen = frozenset({CHOSEN})
    return [
        SetColors(chosen, bool(keeps))
        if what == "color"
        else SetTypes(subtypes=chosen, keeps_subtypes=bool(keeps))
    ]


PREDICATE.means(rf"(?:{_IS} every creature type|gains? all creature types)[[{_KEEPS}]]", [_EVERY_TYPE])
PREDICATE.means(rf"{_IS} every basic land type{_KEEPS}", [SetTypes(subtypes=BASIC_LAND_TYPES)])
PREDICATE.means(rf"{_IS} all colors", [_ALL_COLORS])
PREDICATE.rule(r"loses? all (?P<family>creature|land) types")(lambda family: [LoseTypes(family=family)])
PREDICATE.means("loses? all land types and abilities", [LoseTypes(family="land"), Lose(None)])


@PREDICATE.rule(r"(?:isn't|aren't|is not|is no longer|are no longer) (?:an? )?(?P<word>[a-z]+)")
def _is_not(word: str) -> Said | None:
    return [LoseTypes(frozenset({stem(word)}))] if stem(word) in CARD_TYPES | SUPERTYPES else None


# Marks the clause whose change of type keeps nothing.
OTHER_TYPES = LoseTypes(frozenset({"other"}))
PREDICATE.means(
    "loses? all other (?:card types and abilities|abilities, card types, and creature types)",
    [OTHER_TYPES, Lose(None)],
)
PREDICATE.means("loses? all other card types(?: and creature types)?", [OTHER_TYPES])
