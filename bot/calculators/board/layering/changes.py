"""What one effect does to one object's characteristics, in layers 4 to 6."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.calculators.board.characteristics import Characteristics, Held
from bot.calculators.board.scope import Applied
from bot.calculators.board.truth import NO, Doubts, Truth
from bot.calculators.oracle import read_line
from bot.calculators.oracle.abilities import Ability, Grant, Keyword, Lose, LoseTypes, SetColors, SetTypes
from bot.calculators.oracle.subtypes import BASIC_LAND_TYPES, belongs, family
from bot.calculators.oracle.terms import CHOSEN, EVERY, Aspect
from bot.text import listed

ASPECTS = (Aspect.TYPE, Aspect.SUPERTYPE, Aspect.SUBTYPE, Aspect.COLOR)


def changed(old: Characteristics, each: Applied[object], applies: Truth, times: int) -> Characteristics:
    effect = each.effect
    if isinstance(effect, Keyword | Grant):
        return old.gaining(_granted(each, applies, times))
    if isinstance(effect, Lose):
        return _losing(old, effect.keyword, applies)
    aspect, words = (
        (Aspect.COLOR, effect.colors)
        if isinstance(effect, SetColors)
        else (Aspect.SUBTYPE, effect.subtypes if isinstance(effect, SetTypes) else frozenset())
    )
    if CHOSEN in words:
        if aspect not in each.source.chosen:
            return old.doubting([(aspect, "")], each.asking())
        words = frozenset({each.source.chosen[aspect]})
    if isinstance(effect, SetColors):
        new = old._replace(colors=words | old.colors if effect.adds else words)
    elif isinstance(effect, SetTypes):
        new = _with_types(old, replace(effect, subtypes=words))
        if strips_land(effect, words) and "land" in new.types:
            old, new = (_losing(each_, None, applies) for each_ in (old, new))
    else:
        assert isinstance(effect, LoseTypes)
        new = _without_types(old, effect)
    return _in_doubt(old, new, applies.holds, applies.doubts) if applies.doubts else new


def strips_land(effect: SetTypes, subtypes: frozenset[str]) -> bool:
    """A land that is given a basic land type in place of its own loses its printed abilities (305.7)."""
    return not effect.keeps_subtypes and not subtypes.isdisjoint(BASIC_LAND_TYPES)


def _with_types(old: Characteristics, effect: SetTypes) -> Characteristics:
    types = effect.types | (old.types if effect.keeps_types else old.types & {"instant", "sorcery"})
    replaced = set() if effect.keeps_subtypes else set(map(family, effect.subtypes))
    kept = (
        each
        for each in old.subtypes
        if family(each) not in replaced and (effect.keeps_types or belongs(each, types))
    )
    subtypes = frozenset((*kept, *(each for each in effect.subtypes if belongs(each, types))))
    return old._replace(supertypes=old.supertypes | effect.supertypes, types=types, subtypes=subtypes)


def _without_types(old: Characteristics, effect: LoseTypes) -> Characteristics:
    types = old.types - effect.words
    subtypes = frozenset(
        each for each in old.subtypes if family(each) != effect.family and belongs(each, types)
    )
    return old._replace(supertypes=old.supertypes - effect.words, types=types, subtypes=subtypes)


def _words(now: Characteristics) -> tuple[frozenset[str], ...]:
    return now.types, now.supertypes, now.subtypes, now.colors


def _in_doubt(old: Characteristics, new: Characteristics, likely: bool, doubts: Doubts) -> Characteristics:
    """Only the words that the effect would add or take away are in doubt."""
    differences = zip(ASPECTS, _words(old), _words(new), strict=True)
    keys = [
        (aspect, "" if word == EVERY else word)
        for aspect, before, after in differences
        for word in before ^ after
    ]
    return (new if likely else old).doubting(keys, doubts)


def _granted(each: Applied[object], applies: Truth, times: int) -> Iterator[Held]:
    effect, text = each.effect, each.ability.text
    giver = "" if each.source.status & {"note"} else each.giver or each.source.card_name
    if isinstance(effect, Keyword):
        if found := re.fullmatch(
            r"the (?:chosen (?:creature )?(color|type)|(color) of your choice)", effect.detail
        ):
            aspect = Aspect.SUBTYPE if found[1] == "type" else Aspect.COLOR
            chosen = each.source.chosen.get(aspect) or (each.choices.color if aspect is Aspect.COLOR else "")
            effect = replace(effect, detail=chosen or "something that was chosen")
        yield Held(Ability(effect, text=text), times, applies, each.stamp, giver)
    elif isinstance(effect, Grant):
        yield from (
            Held(ability, times, applies, each.stamp, giver) for ability in read_line(effect.words, text)
        )


def _losing(old: Characteristics, keyword: str | None, applies: Truth) -> Characteristics:
    def left(held: tuple[Held, ...]) -> tuple[Held, ...]:
        kept = (
            each._replace(truth=each.truth & ~applies) if keyword is None or _is(each, keyword) else each
            for each in held
        )
        return tuple(each for each in kept if each.truth is not NO)

    return old._replace(keywords=left(old.keywords), abilities=left(old.abilities))


def _is(held: Held, keyword: str) -> bool:
    own = held.ability.keyword
    return bool(own and (own.name == keyword or (keyword == "landwalk" and own.name.endswith("walk"))))


def type_line(now: Characteristics) -> str:
    order = (
        "kindred",
        "enchantment",
        "artifact",
        "land",
        "creature",
        "planeswalker",
        "battle",
        "instant",
        "sorcery",
    )
    types = " ".join(
        word.capitalize() for word in (*sorted(now.supertypes), *sorted(now.types, key=order.index))
    )
    subtypes = sorted(each for each in now.subtypes if each != EVERY)
    if EVERY in now.subtypes:
        subtypes.append("(every creature type)")
    return f"{types} — {' '.join(subtypes)}" if subtypes else types


def color_words(now: Characteristics) -> str:
    return (
        listed([color for color in ("white", "blue", "black", "red", "green") if color in now.colors])
        or "colourless"
    )


def keyword_words(keyword: Keyword) -> str:
    if keyword.name in ("protection", "hexproof") and keyword.detail:
        return f"{keyword.name} from {keyword.detail}"
    joint = " for " if keyword.name == "affinity" else " "
    return joint.join(
        filter(None, (keyword.name, str(keyword.number) if keyword.number > 0 else keyword.detail))
    )


def difference(old: Characteristics, new: Characteristics) -> str:
    """In words; nothing if only doubts differ."""
    said = []
    if _words(old)[:3] != _words(new)[:3]:
        said.append(f"it is now {type_line(new)}")
    if old.colors != new.colors:
        said.append(f"it is now {color_words(new)}")
    before, after = (
        [held.ability for held in (*each.keywords, *each.abilities) if held.truth] for each in (old, new)
    )
    if gained := [each for each in after if each not in before]:
        names = (keyword_words(each.keyword) if each.keyword else "an ability" for each in gained)
        said.append(f"it gains {listed(list(dict.fromkeys(names)))}")
    if lost := [each for each in before if each not in after]:
        names = (keyword_words(each.keyword) for each in lost if each.keyword)
        said.append(
            f"it loses {listed(list(names)) if after and all(e.keyword for e in lost) else 'its abilities'}"
        )
    return "; ".join(said)
