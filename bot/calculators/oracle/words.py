"""The small vocabularies of Oracle text and of typed boards."""

import re
from functools import lru_cache

from bot.calculators.oracle.subtypes import FAMILIES
from bot.mana import COLOR_NAMES

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split())} | {"a": 1, "an": 1, "fifty": 50}
NUMBER = rf"(?:[0-9]{{1,15}}|(?a:{'|'.join(_NUMBERS)})\b)"

COLOR_WORDS = frozenset(COLOR_NAMES.values())
COLOR = "(?:white|blue|black|red|green)"
CARD_TYPES = frozenset(
    ("artifact", "battle", "creature", "enchantment", "instant", "kindred", "land", "planeswalker", "sorcery")
)
SUPERTYPES = frozenset(("basic", "legendary", "snow", "world"))
# What a permanent is only if a note says so.
DESIGNATIONS = frozenset(("monstrous", "renowned", "suspected", "goaded", "saddled", "paired", "solved"))
COUNTER_KIND = r"[+-]\d/[+-]\d|(?:first|double) strike|[a-z]+"
# Between the items of a list, and before its last.
AND = r"(?:, and|,| and) "
LAST = r",? (?:and/or|and|or) "

_IRREGULAR = {
    "mice": "mouse",
    "oxen": "ox",
    "fungi": "fungus",
    "homunculi": "homunculus",
    "pegasi": "pegasus",
    "cyclopes": "cyclop",
    "children": "child",
    "cybermen": "cyberman",
}
_ENDINGS = ((r"s$", ""), (r"ie$", "y"), (r"ve$", "f"), (r"(x|ch|sh|o)e$", r"\1"), (r"use$", "u"))


def number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS[word.lower()]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """One form for a word's singular and plural: "Elves" and "Elf", "Zombies" and "Zombie".

    Unlike `bot.words.stem` it leaves verbs alone: on a card, "blocking" and "blocked" are different things.
    """
    word = word.lower()
    if word in ("colorless", "sorceries"):
        return word.replace("ies", "y")
    word = _IRREGULAR.get(word, word)
    for ending, root in _ENDINGS:
        word = re.sub(ending, root, word)
    return word


_SUBTYPES = {stem(each): each for each in FAMILIES}


def subtype(word: str) -> str | None:
    """ "Elf", for "elves"."""
    return _SUBTYPES.get(stem(word))


def split_list(text: str) -> list[str]:
    """The items of "a, b, and c", "a or b" and "a and/or b"."""
    return re.split(rf"{LAST}|, ", text)
