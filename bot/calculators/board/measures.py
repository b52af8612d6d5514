"""What can be measured of one thing, and of several together."""

from collections.abc import Sequence
from math import inf

from bot.calculators.board.thing import UNTOLD, Thing
from bot.calculators.board.truth import NO_DOUBTS, YES, ZERO, Quantity, Truth, exactly, unknown
from bot.calculators.oracle.subtypes import BASIC_LAND_TYPES, family
from bot.calculators.oracle.terms import EVERY, Aspect, Zone
from bot.calculators.working import Doubt
from bot.mana import COLOR_NAMES, VARIABLES, mana_value, symbols

Member = tuple[Thing, Truth, int]  # and how many copies
_UNTOLD = frozenset({UNTOLD})
_PARTY = ("Cleric", "Rogue", "Warrior", "Wizard")
# Those that count how many different ones there are.
VARIETIES = {
    "card types": Aspect.TYPE,
    "permanent types": Aspect.TYPE,
    "colors": Aspect.COLOR,
    "basic land types": Aspect.SUBTYPE,
    "creature types": Aspect.SUBTYPE,
    "party": Aspect.SUBTYPE,
    "mana values": Aspect.NAME,
}


def measure(thing: Thing, name: str, colors: str = "") -> Quantity:
    match name:
        case "number":
            return exactly(1)
        case "power" | "toughness":
            found = thing.now.power if name == "power" else thing.now.toughness
            return found or unknown(frozenset({how_big(thing)}))
        case "total power and toughness":
            return measure(thing, "power").plus(measure(thing, "toughness"))
        case "toughness less its power":
            return measure(thing, "toughness").plus(measure(thing, "power").times(-1))
        case "mana value":
            return _mana_value(thing)
        case "devotion":
            letters = {letter for letter, word in COLOR_NAMES.items() if word in colors}
            count = sum(not letters.isdisjoint(each.split("/")) for each in symbols(thing.now.mana_cost))
            return exactly(count).doubted(thing.now.doubts(Aspect.NAME))
        case "loyalty":
            return measure(thing, "loyalty counter")
        case "level":
            level = thing.counters.get("level")
            return exactly(level) if level else unknown(_UNTOLD, 1)
        case "counter":
            total = exactly(sum(count for kind, count in thing.counters.items() if kind.endswith("counter")))
            return total.doubted(frozenset(thing.uncounted.values())).floored()
    if name in thing.uncounted or "generic" in thing.status:
        return unknown(frozenset({thing.uncounted.get(name, UNTOLD)}), 0)
    return exactly(thing.counters.get(name, 0))


def how_big(thing: Thing) -> Doubt:
    if thing.entry.named or "token" in thing.status:
        ask = f"How big is {thing.name}? Give its size in brackets: {thing.name} (3/4)."
    elif "supposed" in thing.status:
        return UNTOLD
    else:
        ask = f"The toughness of “{thing.name}” matters here. Give its whole size: {thing.name}/3."
    return Doubt(thing.card_name, "Its size is not given.", ask)


def _mana_value(thing: Thing) -> Quantity:
    if "unpriced" in thing.status:
        return unknown(_UNTOLD, 0)
    cost, card = symbols(thing.now.mana_cost), thing.entry.named.card if thing.entry.named else None
    if card and card.layout == "split" and thing.zone is not Zone.STACK:
        cost = [symbol for face in card.faces for symbol in symbols(face.mana_cost)]
    elif card and card.layout in ("transform", "flip") and thing.now.name and not thing.entry.copying:
        cost = symbols(card.front.mana_cost)  # 202.3b
    if thing.zone is not Zone.STACK or not set(VARIABLES).intersection(cost):
        return exactly(mana_value(cost)).doubted(thing.now.doubts(Aspect.NAME))
    if thing.x is None:
        ask = f"What is X for {thing.name}? Type {thing.name} (X=3)."
        return unknown(frozenset({Doubt(thing.card_name, "X is not given.", ask)}), mana_value(cost))
    return exactly(mana_value(cost, thing.x))


def total(members: Sequence[Member], name: str, colors: str, greatest: bool) -> Quantity:
    if name in VARIETIES:
        return _variety(members, name)
    found = ZERO
    for thing, fit, copies in members:
        each = measure(thing, name, colors)
        each = each if fit is YES else each.given(fit)
        found = greater(found, each) if greatest else found.plus(each.times(copies))
    return found


def greater(one: Quantity, other: Quantity) -> Quantity:
    value = None if one.value is None or other.value is None else max(one.value, other.value)
    return Quantity(value, one.doubts | other.doubts, max(one.least, other.least), max(one.most, other.most))


def _variety(members: Sequence[Member], name: str) -> Quantity:
    sure: set[object] = set()
    likely: set[object] = set()
    doubts = NO_DOUBTS
    for thing, fit, copies in members:
        vague = fit.doubts | thing.now.doubts(VARIETIES[name], None)
        kinds = _kinds(thing, name)
        if EVERY in kinds or (name == "party" and len(kinds) > copies):
            vague |= _UNTOLD  # every type is no number, and one creature takes one place in a party
        doubts |= vague
        if fit:
            likely |= kinds
        sure |= set() if vague else kinds
    return Quantity(len(likely), doubts, len(sure), inf if doubts else len(sure))


def _kinds(thing: Thing, name: str) -> set[object]:
    now = thing.now
    match name:
        case "card types":
            return set(now.types)
        case "permanent types":
            return set(now.types - {"instant", "sorcery", "kindred"})
        case "colors":
            return set(now.colors)
        case "basic land types":
            return set(now.subtypes & BASIC_LAND_TYPES)
        case "party":
            return {each for each in _PARTY if "creature" in now.types and now.has(Aspect.SUBTYPE, each)}
        case "mana values":
            return {_mana_value(thing).value}
    return {each for each in now.subtypes if family(each) == "creature"}
