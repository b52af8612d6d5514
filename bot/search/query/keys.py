"""What each key of a query means: the printings that one term matches."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from rapidfuzz import fuzz, process

from bot.cards import Kind
from bot.library.formats import find_format
from bot.mana import colors_of, symbols, typed_symbols
from bot.search.query import lands
from bot.search.query import printing_keys as printings
from bot.search.query.columns import Mask
from bot.search.query.facts import name_key, plain
from bot.search.query.syntax import BadQuery, SearchTerm
from bot.search.query.traits import TRAITS
from bot.search.query.values import (
    Search,
    color_test,
    comparison,
    cost_test,
    number,
    one_of,
    printed_number,
    word,
)
from bot.text import fold, quoted

# A face's figures, by their places in the fact "figures".
FIGURES = {"pow": (0,), "tou": (1,), "loy": (2,), "def": (3,), "pt": (0, 1)}
_LAYOUTS = ("split", "flip", "transform", "modal_dfc", "meld", "adventure", "leveler", "saga")
_LAYOUT_NAMES = {"mdfc": "modal_dfc", "tdfc": "transform"}
_EXTRA_TYPES = {"token", "emblem", "plane", "phenomenon", "scheme", "vanguard", "dungeon", "card", "hero"}


def is_search_key(key: str) -> bool:
    return short_key(key.lower()) in (*_NAMED, *_COMPARED)


def matches(search: Search, term: SearchTerm) -> Mask:
    if term.operator == "!":
        return _exact_name(search, term)
    key = short_key(term.key)
    if key in _COMPARED:
        return _COMPARED[key](search, term)
    if key in _NOT_IN_THE_DATA:
        raise BadQuery(f"{term.key}: needs {_NOT_IN_THE_DATA[key]}, which Scryfall's bulk files lack.")
    if key not in _NAMED:
        near = process.extractOne(key, [*_COMPARED, *_NAMED, *_ALIASES], scorer=fuzz.ratio, score_cutoff=75)
        raise BadQuery(
            f"There is no search key {quoted(term.key)}.",
            f"Did you mean {near[0]}?" if near else f"The keys are {' '.join((*_NAMED, *_COMPARED))} order.",
        )
    if term.operator not in (":", "=", "!="):
        raise BadQuery(f"{term} can't be compared with {term.operator}.", f"Write {term.key}: instead.")
    found = _NAMED[key](search, term)
    return ~found if term.operator == "!=" else found


def asks_for_extras(term: SearchTerm) -> bool:
    """Whether what this term matches is shown even if it is a token, a plane or the like."""
    key = short_key(term.key)
    if key in ("t", "is"):
        return term.value.lower() in (*_EXTRA_TYPES, "rebalanced")
    return key in ("s", "st", "layout", "f") and term.operator != "!="


def short_key(key: str) -> str:
    return _ALIASES.get(key, key)


def figure(figures: list[Any], face: list[str | None], key: str) -> float | None:
    if key == "mv":
        return float(figures[0])
    parts = [printed_number(face[place]) for place in FIGURES[key]]
    return None if None in parts else sum(filter(None, parts))


def _name(search: Search, term: SearchTerm, edge: str = "") -> Mask:
    part = f"{edge}{name_key(term.value)}{edge}"
    renamed = search.columns["other_names"].where(lambda names: any(part in f"\n{fold(n)}\n" for n in names))
    return search.containing("name", part) | renamed


_exact_name = partial(_name, edge="\n")


def _type(search: Search, term: SearchTerm) -> Mask:
    """A whole word, so that t:elf finds no Elfhame. If only jokes have that, the start of one: t:legend."""
    serious = search.columns["kind"].where(lambda kind: kind not in (Kind.JOKE, Kind.EXTRA, Kind.ART))
    types, words = search.columns["type"], plain(term.value).strip()
    for end in (r"\b", ""):
        pattern = re.compile(rf"(?<!\w){re.escape(words)}{end}")
        found = types.spread([words in line and pattern.search(line) is not None for line in types.values])
        if (found & serious).any() or (found.any() and not end):
            return found
    search.warnings.append(f"No card has the type {quoted(term.value)}.")
    return found


def _text(search: Search, term: SearchTerm) -> Mask:
    return search.containing("text_with_tildes" if "~" in term.value else "text", plain(term.value))


def _full_text(search: Search, term: SearchTerm) -> Mask:
    return search.containing("full_text_with_tildes" if "~" in term.value else "full_text", plain(term.value))


def _keyword(search: Search, term: SearchTerm) -> Mask:
    found = search.containing("keywords", plain(term.value).strip())
    if not found.any():
        search.warnings.append(f"No card has the keyword {quoted(term.value)}.")
    return found


def _legality(statuses: tuple[str, ...], search: Search, term: SearchTerm) -> Mask:
    key = find_format(search.cards.formats, term.value)
    if key is None:
        raise BadQuery(
            f"There is no format {quoted(term.value)}.", f"The formats are {', '.join(search.cards.formats)}."
        )
    return search.columns["legalities"].where(lambda pairs: dict(pairs).get(key) in statuses)


def _is(search: Search, term: SearchTerm) -> Mask:
    value = word(term.value)
    value = _LAYOUT_NAMES.get(value) or lands.OTHER_NAMES.get(value, value)
    if value in _LAYOUTS:
        return search.columns["layout"].where(value.__eq__)
    if value in (*TRAITS, *lands.CYCLES):
        return search.containing("traits", value)
    known = (*TRAITS, *_LAYOUTS, *lands.CYCLES, *printings.trait_words(search))
    return printings.trait(search, one_of(term, value, known))


def _devotion(search: Search, term: SearchTerm) -> Mask:
    """Each symbol counts once towards devotion to two colours, even one that has both (700.5)."""
    wanted = [set(colors_of(symbol)) for symbol in typed_symbols(term.value) or ()]
    if not wanted or not wanted[0] or any(each != wanted[0] for each in wanted):
        raise BadQuery(
            f"{term} needs one symbol, repeated.", "Write it like devotion:GGG or devotion:{U/B}{U/B}."
        )
    compare = comparison(term, ">=")

    def holds(cost: str | None) -> bool:
        devotion = sum(not wanted[0].isdisjoint(symbol) for symbol in symbols(cost or ""))
        return cost is not None and bool(compare(devotion, len(wanted)))

    return search.columns["devotion"].where(holds)


def _produces(search: Search, term: SearchTerm) -> Mask:
    value, made = word(term.value), search.columns["produces"]
    if value == "any":
        return made.where(bool)
    if value in ("colorless", "colourless") or ("c" in value and set(value) <= set("wubrgc")):
        wanted, compare = set("C" if len(value) > 6 else value.upper()), comparison(term, ">=")
        return made.where(lambda letters: letters != "" and compare(set(letters), wanted))
    test = color_test(replace(term, value=value), ">=")
    return made.where(lambda letters: letters != "" and test(letters))


def _layout(search: Search, term: SearchTerm) -> Mask:
    layouts, value = search.columns["layout"], term.value.lower()
    known = sorted({*layouts.values, *_LAYOUTS})
    return layouts.where(one_of(term, _LAYOUT_NAMES.get(value, value), known).__eq__)


def _colors(fact: str, colon: str, search: Search, term: SearchTerm) -> Mask:
    test = color_test(term, colon)
    return search.columns[fact].where(lambda sides: any(map(test, sides)))


def _cost(search: Search, term: SearchTerm) -> Mask:
    test = cost_test(term)
    return search.columns["costs"].where(lambda costs: any(map(test, costs)))


def _figure(search: Search, term: SearchTerm) -> Mask:
    key, value, compare = short_key(term.key), short_key(term.value.lower()), comparison(term)
    figures, equality = search.columns["figures"], term.operator in (":", "=", "!=")
    if key == "mv" and value in ("even", "odd") and equality:
        return figures.where(lambda each: compare(each[0] % 2, value == "odd"))
    if key not in ("mv", "pt") and ("*" in value or value == "x") and equality:
        (place,) = FIGURES[key]
        return figures.where(
            lambda each: any(face[place] and compare(face[place].lower(), value) for face in each[1:])
        )
    fixed = None if value in ("mv", *FIGURES) else number(term)

    def holds(each: list[Any], face: list[str | None]) -> bool:
        left, right = figure(each, face, key), figure(each, face, value) if fixed is None else fixed
        return left is not None and right is not None and bool(compare(left, right))

    return figures.where(lambda each: any(holds(each, face) for face in each[1:]))


_Key = Callable[[Search, SearchTerm], Mask]
_NAMED: dict[str, _Key] = {
    "name": _name,
    "t": _type,
    "o": _text,
    "fo": _full_text,
    "kw": _keyword,
    "s": printings.sets,
    "b": printings.block,
    "st": printings.set_type,
    "in": printings.ever_in,
    "a": printings.artist,
    "ft": printings.flavor,
    **{key: partial(printings.mark, key) for key in ("watermark", "border", "frame", "stamp")},
    "has": printings.has,
    "new": printings.new,
    "lang": printings.language,
    "cheapest": printings.cheapest,
    "f": partial(_legality, ("legal", "restricted")),
    "banned": partial(_legality, ("banned",)),
    "restricted": partial(_legality, ("restricted",)),
    "is": _is,
    "not": lambda search, term: ~_is(search, term),
    "layout": _layout,
    "game": printings.game,
}
_COMPARED: dict[str, _Key] = {
    "c": partial(_colors, "colors", ">="),
    "id": partial(_colors, "identity", "<="),
    "m": _cost,
    **dict.fromkeys(("mv", *FIGURES), _figure),
    "devotion": _devotion,
    "produces": _produces,
    "r": printings.rarity,
    "cn": printings.collector_number,
    **dict.fromkeys(printings.CURRENCIES, printings.price),
    **dict.fromkeys(printings.COUNTS, printings.count),
    "artists": printings.artists,
    "year": printings.released,
}
_NOT_IN_THE_DATA = {
    **dict.fromkeys(
        ("art", "atag", "arttag", "function", "otag", "oracletag"), "the tags of Scryfall's Tagger"
    ),
    "cube": "the lists of cubes",
}
_LONG_KEYS = {
    "t": "type",
    "o": "oracle text",
    "fo": "fulloracle",
    "kw": "keyword",
    "s": "set e edition",
    "a": "artist",
    "b": "block",
    "st": "settype set_type",
    "ft": "flavor",
    "watermark": "wm",
    "lang": "language",
    "f": "format legal",
    "c": "color colors colour colours",
    "id": "identity ci commander",
    "m": "mana",
    "mv": "cmc manavalue",
    "pow": "power",
    "tou": "toughness",
    "loy": "loyalty",
    "def": "defense",
    "pt": "powtou",
    "r": "rarity",
    "cn": "number",
    "year": "date",
    "order": "sort",
    "direction": "dir",
}
_ALIASES = {alias: key for key, aliases in _LONG_KEYS.items() for alias in aliases.split()}
