"""The keys that ask about a printing, or about all of a card's printings."""

import re
from collections.abc import Collection
from datetime import date

import numpy as np
from numpy.typing import NDArray

from bot.languages import ENGLISH, LANGUAGES, find_language
from bot.search.query.columns import Mask
from bot.search.query.facts import plain
from bot.search.query.syntax import BadQuery, SearchTerm
from bot.search.query.values import Search, comparison, number, one_of, printed_number, word
from bot.text import quoted

RARITIES = ("common", "uncommon", "rare", "special", "mythic", "bonus")
CURRENCIES = ("usd", "eur", "tix")
_GAMES = ("paper", "arena", "mtgo")
# A word is known if it is here or in the data, so that one that no card has finds none, and is no error.
_SET_TYPES = (
    "core expansion masters eternal alchemy masterpiece arsenal fromthevault spellbook premiumdeck dueldeck "
    "draftinnovation treasurechest commander planechase archenemy vanguard funny starter box promo token "
    "memorabilia minigame"
)
_MARKS = {
    "is": "booster digital foil nonfoil etched glossy full hires oversized promo reprint spotlight textless "
    "variation scryfallpreview planeswalkerdeck league buyabox giftbox intropack gameday prerelease release "
    "fnm judgegift arenaleague playerrewards mediainsert instore convention setpromo datestamped",
    "border": "black white silver gold yellow borderless",
    "frame": "1993 1997 2003 2015 future legendary colorshifted tombstone enchantment showcase extendedart",
    "stamp": "oval acorn triangle arena circle heart",
    "watermark": "",
}
_SHORT_FOR = {
    "new": ("frame:2015",),
    "modern": ("frame:2003",),
    "old": ("frame:1993", "frame:1997"),
    "future": ("frame:future",),
    "colorshifted": ("frame:colorshifted",),
    "showcase": ("frame:showcase",),
    "extended": ("frame:extendedart",),
    "extendedart": ("frame:extendedart",),
    "borderless": ("border:borderless",),
    "fullart": ("is:full",),
    "universesbeyond": ("is:universesbeyond", "stamp:triangle"),
    "ub": ("is:universesbeyond", "stamp:triangle"),
}
# What `new:` compares, and what each count counts.
_NEW = {
    "art": "illustration", "artist": "artist", "flavor": "flavor", "flavour": "flavor", "frame": "frame",
    "rarity": "rarity", "language": "language",
}  # fmt: skip
COUNTS = {"prints": "", "paperprints": "", "sets": "set", "papersets": "set", "illustrations": "illustration"}


def sets(search: Search, term: SearchTerm) -> Mask:
    if not (codes := search.cards.sets.find(term.value)):
        raise BadQuery(f"There is no set {quoted(term.value)}.", "Give its code, or its name in quotes.")
    return _in_sets(search, codes)


def block(search: Search, term: SearchTerm) -> Mask:
    if not (codes := search.cards.sets.block(term.value)):
        raise BadQuery(f"I know no block of {quoted(term.value)}.", "Give one of its sets: b:wwk.")
    return _in_sets(search, codes)


def set_type(search: Search, term: SearchTerm) -> Mask:
    return _of_set_type(search, one_of(term, word(term.value), _set_types(search)))


def game(search: Search, term: SearchTerm) -> Mask:
    if unknown := search.columns["games"].where(lambda games: not games).sum():
        search.warnings.append(f"The library doesn't know which games have {unknown:,} of its printings.")
    return search.containing("games", one_of(term, term.value.lower(), _GAMES))


def mark(key: str, search: Search, term: SearchTerm) -> Mask:
    value = word(term.value)
    if key == "frame" and value in ("old", "new", "modern"):
        return _marked(search, _SHORT_FOR[value])
    return _marked(search, [f"{key}:{one_of(term, value, _known_marks(search, key))}"])


def trait_words(search: Search) -> list[str]:
    return [*_known_marks(search, "is"), *_SHORT_FOR, "masterpiece", "alchemy", "unique", "firstprint"]


def trait(search: Search, value: str) -> Mask:
    """One of `trait_words`."""
    match value:
        case "masterpiece" | "alchemy":
            return _of_set_type(search, value)
        case "unique":
            return np.asarray(_count(search, "sets") == 1)
        case "firstprint":
            return _first_with(search, "card")
    return _marked(search, _SHORT_FOR.get(value, [f"is:{value}"]))


def has(search: Search, term: SearchTerm) -> Mask:
    value = one_of(term, word(term.value), ("indicator", "watermark", "flavor", "flavour", "stamp"))
    if value == "indicator":
        return search.containing("traits", value)
    if value.startswith("flav"):
        return search.columns["flavor"].where(bool)
    return search.columns["marks"].where(lambda marks: any(each.startswith(value) for each in marks))


def language(search: Search, term: SearchTerm) -> Mask:
    """The library knows in which languages a card was printed, but not in which sets each."""
    own = search.columns["language"]
    if term.value.lower() == "any":
        return own.where(lambda _: True)
    code = find_language(term.value) or one_of(term, term.value.lower(), (ENGLISH, *LANGUAGES, *own.values))
    found = own.where(code.__eq__)
    if code in LANGUAGES:
        translated = search.containing("languages", code)
        if not translated.any():
            search.warnings.append(f"This library was built without most cards in {LANGUAGES[code].name}.")
        found |= translated
    return found


def ever_in(search: Search, term: SearchTerm) -> Mask:
    """All the printings of a card that has one in this set, game, rarity, language, frame or kind of set."""
    value = word(term.value)
    if search.cards.sets.coded(term.value) and value not in (*_GAMES, *LANGUAGES, "box"):
        found = sets(search, term)
    elif value in _GAMES:
        found = game(search, term)
    elif value in RARITIES:
        found = rarity(search, term)
    elif find_language(term.value):
        found = language(search, term)
    elif value in _set_types(search):
        found = _of_set_type(search, value)
    elif key := next((key for key in ("is", "frame") if value in _known_marks(search, key)), None):
        found = _marked(search, [f"{key}:{value}"])
    else:
        found = sets(search, term)
    cards = search.columns["card"].codes
    return np.isin(cards, cards[found], kind="table")


def new(search: Search, term: SearchTerm) -> Mask:
    fact = _NEW[one_of(term, term.value.lower(), _NEW)]
    found = _first_with(search, fact) & search.columns[fact].where(bool)
    # Every first printing has its rarity for the first time, but only a reprint's is news.
    return found & ~_first_with(search, "card") if fact == "rarity" else found


def cheapest(search: Search, term: SearchTerm) -> Mask:
    prices = search.columns[one_of(term, term.value.lower(), CURRENCIES)]
    return _least(search.columns["card"].codes, prices.figures(lambda price: price and float(price)))


def count(search: Search, term: SearchTerm) -> Mask:
    return np.asarray(comparison(term)(_count(search, term.key), number(term)))


def artists(search: Search, term: SearchTerm) -> Mask:
    wanted, compare = number(term), comparison(term)
    return search.columns["artist"].where(
        lambda names: names != "" and compare(names.count(" & ") + 1, wanted)
    )


def artist(search: Search, term: SearchTerm) -> Mask:
    words = plain(term.value)
    found = search.columns["artist"].where(lambda artist: words in plain(artist))
    if not found.any():
        search.warnings.append(f"No card is by the artist {quoted(term.value)}.")
    return found


def flavor(search: Search, term: SearchTerm) -> Mask:
    return search.containing("flavor", plain(term.value))


def rarity(search: Search, term: SearchTerm) -> Mask:
    typed = term.value.lower().removesuffix(" rare")
    name = next((each for each in RARITIES if each.startswith(typed)), typed)
    rank, compare = RARITIES.index(one_of(term, name, RARITIES)), comparison(term)
    return search.columns["rarity"].where(
        lambda each: each in RARITIES and compare(RARITIES.index(each), rank)
    )


def price(search: Search, term: SearchTerm) -> Mask:
    wanted, compare = number(term), comparison(term)
    return search.columns[term.key].where(lambda price: price is not None and compare(float(price), wanted))


def collector_number(search: Search, term: SearchTerm) -> Mask:
    """Digits alone match a number whatever its letters: 98 finds 98a."""
    numbers, compare = search.columns["number"], comparison(term)
    if term.operator in (":", "=", "!=") and not term.value.isdecimal():
        return numbers.where(lambda each: compare(each.lower().lstrip("0"), term.value.lower().lstrip("0")))
    wanted = number(term)
    return numbers.where(lambda each: (own := number_of(each)) is not None and compare(own, wanted))


def number_of(collector_number: str) -> float | None:
    digits = re.search(r"[0-9]+(?=\D*$)", collector_number)
    return printed_number(digits[0]) if digits else None


def released(search: Search, term: SearchTerm) -> Mask:
    wanted, known = term.value, search.cards.sets
    if wanted.lower() in ("now", "today"):
        wanted = date.today().isoformat()
    elif codes := [] if re.fullmatch("[0-9]{4}", wanted) else known.coded(wanted):
        wanted = known.by_code[codes[0]].released[: 4 if term.key == "year" else None]
        if not wanted:
            raise BadQuery(f"The library has no date for {known.label(codes[0])}.")
    if not re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", wanted):
        raise BadQuery(
            f"{term} needs a year, a date or a set.", "Write year>=2016, date<2016-09-30 or date>ori."
        )
    compare = comparison(term)
    return search.columns["released"].where(lambda day: day != "" and compare(day[: len(wanted)], wanted))


def _in_sets(search: Search, codes: Collection[str]) -> Mask:
    return search.columns["set"].where(set(codes).__contains__)


def _set_types(search: Search) -> list[str]:
    stored = (word(each.type) for each in search.cards.sets.by_code.values() if each.type)
    return list(dict.fromkeys((*_SET_TYPES.split(), *stored)))


def _of_set_type(search: Search, name: str) -> Mask:
    return _in_sets(
        search, [code for code, each in search.cards.sets.by_code.items() if word(each.type) == name]
    )


def _known_marks(search: Search, key: str) -> list[str]:
    stored = {
        each for marks in search.columns["marks"].values for each in marks if each.startswith(f"{key}:")
    }
    return list(dict.fromkeys((*_MARKS[key].split(), *sorted(each.partition(":")[2] for each in stored))))


def _marked(search: Search, any_of: Collection[str]) -> Mask:
    wanted = set(any_of)
    return search.columns["marks"].where(lambda marks: not wanted.isdisjoint(marks))


def _with_card(search: Search, fact: str) -> NDArray[np.int64]:
    """A number for each printing, which those of one card with one value of the fact share."""
    column = search.columns[fact]
    return search.columns["card"].codes.astype(np.int64) * len(column.values) + column.codes


def _first_with(search: Search, fact: str) -> Mask:
    days = search.columns["released"].figures(lambda day: day and int(day.replace("-", "")))
    return _least(_with_card(search, fact), days)


def _least(groups: NDArray[np.integer], figures: NDArray[np.float64]) -> Mask:
    """Those that have the least figure of their group."""
    distinct, group = np.unique(groups, return_inverse=True)
    least = np.full(len(distinct), np.inf)
    np.minimum.at(least, group, figures)
    return np.asarray((figures == least[group]) & np.isfinite(figures))


def _count(search: Search, key: str) -> NDArray[np.intp]:
    cards, fact = search.columns["card"], COUNTS[key]
    rows = (
        np.flatnonzero(search.containing("games", "paper"))
        if key.startswith("paper")
        else np.arange(len(cards.codes))
    )
    if fact:
        rows = rows[search.columns[fact].where(bool)[rows]]
        rows = rows[np.unique(_with_card(search, fact)[rows], return_index=True)[1]]
    return np.bincount(cards.codes[rows], minlength=len(cards.values))[cards.codes]
