"""`order:`: what the results are sorted by."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.search.query.columns import Columns
from bot.search.query.keys import figure
from bot.search.query.printing_keys import CURRENCIES, RARITIES, number_of


def _figure(key: str) -> Callable[[list[Any]], float | None]:
    return lambda figures: figure(figures, figures[1], key)


def _color_order(sides: list[str]) -> tuple[int, ...]:
    """White to green, then gold, then colourless."""
    colors = sorted(map("WUBRG".index, set(sides[0])))
    return len(colors) or 6, *colors


# Each order's fact, and what to compare of it: None sorts last, whichever the direction.
ORDERS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "name": ("name", str),
    "cmc": ("figures", _figure("mv")),
    "power": ("figures", _figure("pow")),
    "toughness": ("figures", _figure("tou")),
    "color": ("colors", _color_order),
    "rarity": ("rarity", lambda rarity: RARITIES.index(rarity) if rarity in RARITIES else None),
    "released": ("released", lambda day: day or None),
    "set": ("set", lambda code: code or None),
    "cn": ("number", lambda number: (number_of(number) or 0, number) if number else None),
    "artist": ("artist", lambda artist: artist.lower() or None),
    "edhrec": ("edhrec", lambda rank: rank),
    "penny": ("penny", lambda rank: rank),
    **{currency: (currency, lambda price: price and float(price)) for currency in CURRENCIES},
}


def ranks(columns: Columns, order: str) -> NDArray[np.float32]:
    """Each printing's place in this order; equal where they tie, and infinite where it has none."""
    fact, key = ORDERS[order]
    keys = [key(value) for value in columns[fact].values]
    places = {each: place for place, each in enumerate(sorted({each for each in keys if each is not None}))}
    found = np.array([places.get(each, np.inf) for each in keys], np.float32)[columns[fact].codes]
    if order != "set":
        return found
    # Within a set, by collector number.
    numbers = len(columns["number"].values)
    both = found.astype(np.float64) * (numbers + 1) + np.minimum(ranks(columns, "cn"), numbers)
    return np.where(np.isinf(found), np.inf, np.unique(both, return_inverse=True)[1]).astype(np.float32)
