"""Reading a term's value as colours, a mana cost or a number, and comparing it with a card's."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from math import inf
from typing import Any

from rapidfuzz import fuzz, process

from bot.library.cards import Cards
from bot.mana import symbols, tally, typed_symbols
from bot.search.query.columns import Columns, Mask
from bot.search.query.syntax import BadQuery, SearchTerm
from bot.text import listed

Compare = Callable[[Any, Any], Any]
_COMPARE: dict[str, Compare] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_COLOR_NAMES = {
    "": "c colorless colourless",
    "W": "white",
    "U": "blue",
    "B": "black",
    "R": "red",
    "G": "green",
    "WU": "azorius",
    "UB": "dimir",
    "BR": "rakdos",
    "RG": "gruul",
    "GW": "selesnya",
    "WB": "orzhov silverquill",
    "UR": "izzet prismari",
    "BG": "golgari witherbloom",
    "RW": "boros lorehold",
    "GU": "simic quandrix",
    "GWU": "bant brokers",
    "WUB": "esper obscura",
    "UBR": "grixis maestros",
    "BRG": "jund riveteers",
    "RGW": "naya cabaretti",
    "WBG": "abzan indatha",
    "URW": "jeskai raugrin",
    "BGU": "sultai zagoth",
    "RWB": "mardu savai",
    "GUR": "temur ketria",
    "WUBR": "artifice",
    "UBRG": "chaos",
    "BRGW": "aggression",
    "RGWU": "altruism",
    "GWUB": "growth",
    "WUBRG": "rainbow fivecolor",
}
_COLORS_BY_NAME = {name: colors for colors, names in _COLOR_NAMES.items() for name in names.split()}
_MULTICOLOR = ("m", "multi", "multicolor", "multicolour", "multicolored", "multicoloured", "gold")
_MOST_LISTED = 25
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})")


@dataclass(slots=True)
class Search:
    """What a term may consult, and where it leaves a warning."""

    cards: Cards
    columns: Columns
    warnings: list[str] = field(default_factory=list)
    pattern_seconds: float = 0

    def containing(self, fact: str, part: str) -> Mask:
        column = self.columns[fact]
        return column.spread([part in value for value in column.values])


def word(value: str) -> str:
    """ "duel_deck" and "dueldeck" are one word."""
    return re.sub(r"[_ {}-]", "", value.lower())


def one_of(term: SearchTerm, value: str, choices: Iterable[str]) -> str:
    choices = list(dict.fromkeys(choices))
    if value in choices:
        return value
    if len(choices) <= _MOST_LISTED:
        hint = f"{term.key}: takes {listed(choices, 'or')}." if choices else "No card here has one."
    else:
        near = [each for each, _, _ in process.extract(value, choices, scorer=fuzz.ratio)]
        hint = f"The nearest that {term.key}: takes are {listed(near)}."
    raise BadQuery(f"I don't know {term}.", hint)


def comparison(term: SearchTerm, colon: str = "=") -> Compare:
    """The term's operator, where a colon means `colon`. On sets and counters, less means part of."""
    return _COMPARE[colon if term.operator == ":" else term.operator]


def color_test(term: SearchTerm, colon: str) -> Callable[[str], bool]:
    value = term.value.lower()
    if value in _MULTICOLOR and term.operator in (":", "=", ">=", "!="):
        return lambda colors: (len(set(colors)) > 1) != (term.operator == "!=")
    if re.fullmatch("[0-5]", value):
        return lambda colors: bool(comparison(term)(len(set(colors)), int(value)))
    wanted = set(_COLORS_BY_NAME.get(value, value.upper()))
    if not wanted <= set("WUBRG"):
        raise BadQuery(f"{term} names no colour.", "Use letters of WUBRG, a name like blue or esper, c or m.")
    # Every card has at least no colours, so c:c means exactly none.
    compare = comparison(term, colon if wanted else "=")
    return lambda colors: bool(compare(set(colors), wanted))


def cost_test(term: SearchTerm) -> Callable[[str], bool]:
    if (typed := typed_symbols(term.value)) is None:
        raise BadQuery(f"{term} is not a mana cost.", "Write it like 2WW, {2}{W}{W} or {G/U}.")
    wanted = tally(typed)
    compare = comparison(term, ">=" if wanted else "=")
    return lambda cost: bool(compare(_printed_mana(cost), wanted))


def number(term: SearchTerm) -> float:
    text = term.value.strip("$€")
    if not _NUMBER.fullmatch(text):
        raise BadQuery(f"{term} needs a number.")
    return float(text)


@cache
def printed_number(printed: str | None) -> float | None:
    """A star counts as 0, as on Scryfall: "1+*" is 1."""
    if printed is None:
        return None
    digits = _NUMBER.match(printed)
    return float(digits[0]) if digits else inf if printed == "∞" else 0


@cache
def _printed_mana(cost: str) -> Counter[str]:
    return tally(symbols(cost))
