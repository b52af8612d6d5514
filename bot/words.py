"""The one tokeniser, the one stemmer, and the one test of whether typed words are a name."""

import re
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz

from bot.text import fold

# A capital marks a name or a type, which says nothing of how the word is used.
LOWER_CASE = re.compile(r"(?<![\w’'-])[a-z]+")
_CLOSE = 83
_WORD = re.compile(r"[+-][\dxn]+/[+-][\dxn]+|\d+/\d+|(?<!\S)[+-][\dn]+\b|\{[tqecsx]\}|[a-z0-9]+")
_DOUBLED = re.compile(r"([bdgmnprt])\1$|(?<=[a-z]{3}[eo])(l)l$")
_VOWEL = re.compile("[aeiouy]")
_SAME_AS = {
    "abilities": "ability", "began": "begin", "brought": "bring", "came": "come", "cannot": "cant",
    "chose": "choose", "chosen": "choose", "dealt": "deal", "died": "die", "dies": "die", "drawn": "draw",
    "drew": "draw", "dying": "die", "fought": "fight", "found": "find", "gave": "give", "given": "give",
    "kept": "keep", "left": "leave", "lost": "lose", "made": "make", "paid": "pay", "resolution": "resolve",
    "sent": "send", "spent": "spend", "stole": "steal", "stolen": "steal", "swung": "swing", "taken": "take",
    "took": "take", "went": "go", "won": "win", "activation": "activate", "prevention": "prevent",
    "regeneration": "regenerate", "replacement": "replace", "0": "zero", "1": "one", "2": "two", "3": "three",
    "4": "four", "7": "seven", "10": "ten", "2nd": "second", "1st": "first",
}  # fmt: skip
# Stemmed, these would fall together with a word that means something else in the game.
_WHOLE = frozenset(
    {"countered", "countering", "plane", "plains", "note", "this", "its", "has", "was", "does"}
)


def words(text: str) -> list[str]:
    """Lower-case words, keeping what Magic writes like one: +1/+1, 2/2, -3, {T}."""
    plain = text.replace("’", "'").replace("−", "-")
    return _WORD.findall((plain if plain.isascii() else anyascii(plain)).lower().replace("'", ""))


@lru_cache(maxsize=30_000)
def stem(word: str) -> str:
    """A word without its inflection.

    A general stemmer goes too far for Magic: it merges "commander" with "command", "defender" with
    "defending" and "activate" with "active".
    """
    if word.startswith(("+", "-")):
        # Whether it is a bonus or a penalty matters to the rules; how large it is does not.
        return "/".join([f"{word[0]}n"] * (word.count("/") + 1))
    if "/" in word:
        return word if word == "0/0" else "n/n"
    word = _SAME_AS.get(word, word)
    if word in _WHOLE:
        return "countered" if word == "countering" else word
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 2 and _VOWEL.search(root) and not word.endswith("eed"):
            word = root if root == "add" else _DOUBLED.sub(r"\1\2", root)
            break
    return word.removesuffix("e") if len(word) > 3 else word


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def stemmed(text: str) -> str:
    """To look for one phrase in another, whatever their inflections."""
    return " ".join(stems(text))


def is_misspelling(typed: str, name: str) -> bool:
    """Whether it is the whole name, but for a slip or two."""
    return fuzz.ratio(fold(typed), fold(name)) >= _CLOSE


def resembles(typed: str, name: str) -> bool:
    """Whether it is the name with a slip, or some words of it. Search may guess more boldly than this."""
    own = fold(name).split()
    return is_misspelling(typed, name) or all(
        any(is_misspelling(word, each) for each in own) for word in fold(typed).split()
    )
