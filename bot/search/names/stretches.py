"""The stretches of a running text that could be a card's name. The reader judges whether they are."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.cards import Kind
from bot.search.names.index import Index
from bot.search.names.keys import SMALL_WORDS
from bot.search.names.spellings import Form

_CACHED = 2048
_LONGEST_NAME = 8
_LONGEST_PART = 4
_MOST_CARDS = 6
_MOST_RESPELLINGS = 6
_SHORTEST_RESPELT = 4
_TWO_SLIPS_FROM = 8
_SHORTEST_PREFIX = 3
_ENDINGS = ("s", "es", "d", "ed", "ing")


class Way(StrEnum):
    NAME = "name"
    FACE = "face"
    FLAVOUR = "flavour name"
    NICKNAME = "nickname"
    SHORT = "short name"
    START = "start of a name"
    PART = "part of a name"


_WAYS = {
    Form.NAME: Way.NAME,
    Form.FACE: Way.FACE,
    Form.FLAVOUR: Way.FLAVOUR,
    Form.NICKNAME: Way.NICKNAME,
    Form.SHORT: Way.SHORT,
}


@dataclass(frozen=True, slots=True)
class Stretch:
    start: int
    end: int  # in words
    way: Way
    oracle_ids: tuple[str, ...]  # the likeliest first
    popularity: float
    ending: str = ""  # of a plural, a possessive or a verb
    respelt: bool = False


def uninflected(word: str) -> Iterator[tuple[str, str]]:
    """As typed, then as it may have been before it got an ending, with that ending."""
    yield word, ""
    for ending in _ENDINGS:
        if word.endswith(ending) and len(root := word[: -len(ending)]) > 2:
            yield root, ending
            if ending == "ing":
                yield root + "e", ending
            if ending in ("ed", "ing") and root[-1] == root[-2]:
                yield root[:-1], ending


class Stretches:
    def __init__(self, index: Index) -> None:
        self._index = index
        # Most words of any text are the same few.
        self._respellings = lru_cache(_CACHED)(self._find_respellings)
        self._goes_on = lru_cache(_CACHED)(self._is_continued)
        self._named = lru_cache(_CACHED)(self._find_named)

    def cards_with(self, word: str) -> int:
        """How many names have this word."""
        return len(self._index.words.having(word))

    def at(self, words: Sequence[str], start: int, is_word: Callable[[str], bool]) -> Iterator[Stretch]:
        """Those that begin at one of these folded words. `is_word` says what needs no respelling."""
        keys = [("", False)]
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            word = words[end - 1]
            # One word alone is a slip only if it is no word at all. In a name, "alter" may be "altar".
            near = self._respellings(word) if not is_word(word) or (end > start + 1 and keys) else []
            spellings = [(word, False), (word + "s", True), *((each, True) for each in near)]
            grown = [
                (f"{key} {spelling}".lstrip(), respelt or mended)
                for key, respelt in keys
                for spelling, mended in spellings[: 1 if respelt and is_word(word) else None]
            ]
            if found := self._named(tuple(grown[:1] if end == start + 1 and is_word(word) else grown)):
                yield replace(found, start=start, end=end)
            keys = [each for each in grown if self._goes_on(each[0])]
            if not keys:
                return

    def _find_respellings(self, word: str) -> list[str]:
        if len(word) < _SHORTEST_RESPELT:
            return []
        terms = self._index.words.terms
        alike = terms[bisect_left(terms, word[0]) : bisect_left(terms, word[0] + "\x7f")]
        slips = 1 + (len(word) >= _TWO_SLIPS_FROM)
        near = process.extract(word, alike, scorer=OSA.distance, score_cutoff=slips, limit=_MOST_RESPELLINGS)
        return [each for each, distance, _ in near if distance]

    def _is_continued(self, key: str) -> bool:
        """Whether some name has these words and more."""
        words = key.split()
        if len(words) == 1:
            return bool(self.cards_with(key)) and key not in SMALL_WORDS - {
                "the",
                "to",
                "in",
                "on",
                "for",
                "an",
            }
        return any(f" {key} " in f" {self._index.keys[each]}" for each in self._having(words))

    def _having(self, words: Sequence[str]) -> list[int]:
        """The spellings that have the rarest of these words."""
        rarest: list[int] = min(map(self._index.words.having, words), key=len).tolist()
        return rarest

    def _find_named(self, keys: tuple[tuple[str, bool], ...]) -> Stretch | None:
        """As if it opened the text."""
        index, start, end = self._index, 0, len(keys[0][0].split())
        for key, respelt in keys:
            for root, ending in uninflected(key):
                for whole in (root, f"the {root}") if end > start + 1 else (root,):
                    spellings = [
                        each for each in self._playable(index.spelt(whole)) if index.forms[each] in _WAYS
                    ]
                    if spellings:
                        found = self._of(spellings, start, end, _WAYS[Form(index.forms[spellings[0]])])
                        return replace(found, ending=ending, respelt=respelt)
        for key, respelt in keys if end - start <= _LONGEST_PART else ():
            if found_part := self._part(key, start, end):
                return replace(found_part, respelt=respelt)
        return None

    def _part(self, key: str, start: int, end: int) -> Stretch | None:
        """Words in a row of some name. The last of several may be cut short: "sphinxs rev"."""
        index, words = self._index, key.split()
        if words[0] in SMALL_WORDS or words[-1] in SMALL_WORDS or len(words[-1]) < _SHORTEST_PREFIX:
            return None
        if len(words) == 1:
            having = index.words.having(key)[: 4 * _MOST_CARDS].tolist()
        else:
            having = [each for each in self._having(words[:-1]) if f" {key}" in f" {index.keys[each]}"]
        spellings = [each for each in self._playable(having) if index.forms[each] <= Form.FACE]
        if not spellings:
            return None
        return self._of(
            spellings, start, end, Way.START if index.keys[spellings[0]].startswith(key) else Way.PART
        )

    def _playable(self, spellings: Sequence[int]) -> list[int]:
        return [each for each in spellings if self._index.kinds[self._index.cards[each]] is Kind.PLAYABLE]

    def _of(self, spellings: Sequence[int], start: int, end: int, way: Way) -> Stretch:
        index = self._index
        shared = way in (Way.SHORT, Way.START, Way.PART)
        cards = list(dict.fromkeys(index.cards[list(spellings)].tolist()))[: _MOST_CARDS if shared else 1]
        return Stretch(
            start, end, way, tuple(index.oracle_ids[each] for each in cards), index.popularities[cards[0]]
        )
