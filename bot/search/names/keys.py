"""The forms in which a typed name and a printed one are compared."""

import re

import jellyfish

from bot.languages import EAST_ASIAN, word_key
from bot.text import fold

BLANK = "_"
LONGEST_KEY = 200
# Words that people leave out of a name, or put into it, without noticing.
SMALL_WORDS = frozenset({"a", "an", "and", "at", "for", "from", "in", "of", "on", "the", "to", "with", BLANK})

_BLANKS = re.compile(r"_{3,}")
# Folded like any other name, "A-Thran Spider" would be what "a Thran Spider" means.
_REBALANCED = re.compile(r"^\s*a-(?=\S)", re.IGNORECASE)


def name_key(name: str) -> str:
    """A name without its case, accents and punctuation.

    A printed blank stays as a word, or "goblin" would be the exact name of "________ Goblin".
    """
    if not name.isascii() and EAST_ASIAN.search(name):
        return word_key(name)
    parts = _BLANKS.split(_REBALANCED.sub("alchemy ", name))
    return f" {BLANK} ".join(map(fold, parts)).replace("  ", " ").strip() or name.strip()


def typed_key(typed: str) -> str:
    return name_key(typed)[:LONGEST_KEY].strip()


def trigrams(key: str) -> set[str]:
    padded = f" {key} "
    return {padded[start : start + 3] for start in range(len(key))}


def sound(key: str) -> str:
    return jellyfish.metaphone(key).replace(" ", "")


def initials(key: str) -> set[str]:
    """With the small words and without: "sofai", "sofi" and "sfi" for Sword of Fire and Ice."""
    words = key.split()
    spelt = (
        "".join(word[0] for word in words if word not in left_out)
        for left_out in ((), ("and",), ("and", "the"), SMALL_WORDS)
    )
    return {letters for letters in spelt if len(letters) >= 3}
