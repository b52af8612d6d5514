"""Mana costs. A symbol is written without its braces: "2", "U", "W/U", "2/W", "B/P", "X"."""

import re
from collections import Counter
from collections.abc import Iterable

_BRACED = re.compile(r"\{([^{}]+)\}")
_TYPED = re.compile(r"\{([^{}]+)\}|([0-9]{1,9}|[^{}])")
_MANA = re.compile(r"[0-9]{1,9}|[WUBRGCSXYZ]|[WUBRGC2P](?:/[WUBRGCP]){1,2}")
COLOR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
VARIABLES = ("X", "Y", "Z")


def symbols(cost: str) -> list[str]:
    return _BRACED.findall(cost.upper())


def typed_symbols(cost: str) -> list[str] | None:
    """Of a cost whose braces may be left out, as in "2WW". None if it is no cost."""
    cost = cost.upper().replace(" ", "")
    found = [braced or bare for braced, bare in _TYPED.findall(cost)]
    return found if not _TYPED.sub("", cost) and all(map(_MANA.fullmatch, found)) else None


def written(generic: int, others: Iterable[str]) -> str:
    rest = "".join(f"{{{symbol}}}" for symbol in others)
    return f"{{{generic}}}{rest}" if generic or not rest else rest


def is_generic(symbol: str) -> bool:
    return symbol.isascii() and symbol.isdigit()


def is_hybrid(symbol: str) -> bool:
    return bool(colors_of(symbol.partition("/")[2]))


def mana_value(cost: Iterable[str], x: int = 0) -> int:
    """A hybrid symbol counts as its larger half (202.3f)."""
    halves = (symbol.partition("/")[0] for symbol in cost)
    return sum(int(half) if is_generic(half) else x if half in VARIABLES else 1 for half in halves)


def tally(cost: Iterable[str]) -> Counter[str]:
    """Generic mana counts as so many of one symbol, so {1}{W} is part of {2}{W}{W}."""
    counts: Counter[str] = Counter()
    for symbol in cost:
        if is_generic(symbol):
            counts["generic"] += int(symbol)
        else:
            counts["/".join(sorted(symbol.split("/")))] += 1
    return +counts


def colors_of(letters: Iterable[str]) -> str:
    """The colours in a cost, or in a list of letters, in WUBRG order."""
    return "".join(letter for letter in "WUBRG" if letter in letters)
