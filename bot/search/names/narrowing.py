"""From tens of thousands of spellings to the few dozen that are worth scoring, the likeliest first."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.search.names.fit import edits_allowed
from bot.search.names.index import Index
from bot.search.names.keys import SMALL_WORDS, sound, trigrams
from bot.search.names.sieve import Sieve

# A card has several spellings, and this many still fill autocomplete's 25 places.
_MOST_BY_WORDS = 60
_MOST = 40


def by_key(index: Index, key: str, sieve: Sieve) -> list[int]:
    return sieve(np.array(index.spelt(key), np.int32), _MOST)


def by_initials(index: Index, key: str, sieve: Sieve) -> list[int]:
    return sieve(index.initials.having(key), _MOST)


def by_sound(index: Index, key: str, sieve: Sieve) -> list[int]:
    return sieve(index.sounds.having(sound(key)), _MOST)


def by_words(index: Index, words: list[str], sieve: Sieve) -> list[int]:
    """Those, but for nicknames, in which each typed word starts a word."""
    telling = set(words) - SMALL_WORDS or set(words)
    having = [index.words.having_prefix(word) for word in telling]
    if not all(map(len, having)):
        return []
    words_had = np.zeros(len(index.keys), np.uint8)
    for spellings in having:
        words_had[spellings] += 1
    # A famous card's many nicknames would crowd out other cards.
    words_had[index.nicknames] = 0
    return sieve(np.flatnonzero(words_had == len(having)), _MOST_BY_WORDS)


def by_letters(index: Index, key: str, sieve: Sieve) -> list[int]:
    """Those that share the most trigrams with `key`."""
    shared = np.bincount(np.concatenate([index.trigrams.having(trigram) for trigram in trigrams(key)]))
    spellings = np.flatnonzero(shared >= max(1, shared.max(initial=0) // 2))
    return sieve(spellings[np.argsort(-shared[spellings], kind="stable")], _MOST)


def by_length(index: Index, key: str, sieve: Sieve) -> list[int]:
    """Those within a few edits of `key`, by a scan of all that are about as long."""
    allowed = edits_allowed(len(key))
    near = [
        spelling
        for length in range(len(key) - allowed, len(key) + allowed + 1)
        for _, _, spelling in process.extract(
            key, index.of_length(length), scorer=OSA.distance, score_cutoff=allowed, limit=None
        )
    ]
    return sieve(np.array(sorted(near), np.int32), _MOST)
