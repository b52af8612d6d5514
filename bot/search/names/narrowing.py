"""From tens of thousands of spellings to the few dozen that are worth scoring, the likeliest first."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.search.names.filters import Filter
from bot.search.names.fit import edits_allowed
from bot.search.names.index import HEAD, Index
from bot.search.names.keys import SMALL_WORDS, sound, trigrams
from bot.search.names.postings import Numbers

# A card has several spellings, and this many still fill autocomplete's 25 places.
_MOST_BY_WORDS = 60
_MOST = 40


def by_key(index: Index, key: str, keep: Filter) -> list[int]:
    return keep(np.array(index.spelt(key), np.int32), _MOST)


def by_initials(index: Index, key: str, keep: Filter) -> list[int]:
    return keep(index.initials.having(key), _MOST)


def by_sound(index: Index, key: str, keep: Filter) -> list[int]:
    return keep(index.sounds.having(sound(key)), _MOST)


def by_words(index: Index, words: list[str], keep: Filter) -> list[int]:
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
    return keep(np.flatnonzero(words_had == len(having)), _MOST_BY_WORDS)


def shared_trigrams(index: Index, key: str) -> Numbers:
    """How many each spelling has in common with `key`."""
    return np.bincount(np.concatenate([index.trigrams.having(trigram) for trigram in trigrams(key)]))


def by_letters(shared: Numbers, keep: Filter) -> list[int]:
    """Those that share the most trigrams."""
    spellings = np.flatnonzero(shared >= max(1, shared.max(initial=0) // 2))
    return keep(spellings[np.argsort(-shared[spellings], kind="stable")], _MOST)


def by_start(index: Index, key: str, shared: Numbers, keep: Filter) -> list[int]:
    """Those that may start with `key` but for one slip, which spoils four trigrams at most."""
    spellings = np.flatnonzero(shared >= max(2, len(trigrams(key)) - 4))
    # Nor does it move a letter by more than one place.
    heads, own = index.heads[spellings], np.frombuffer(key.encode()[:HEAD].ljust(HEAD), np.uint8)
    placed = heads == own
    placed[:, 1:] |= heads[:, 1:] == own[:-1]
    placed[:, :-1] |= heads[:, :-1] == own[1:]
    spellings = spellings[placed.sum(axis=1) >= HEAD - 2]
    return keep(spellings[np.argsort(-shared[spellings], kind="stable")], _MOST)


def by_length(index: Index, key: str, keep: Filter) -> list[int]:
    """Those within a few edits of `key`, by a scan of all that are about as long."""
    allowed = edits_allowed(len(key))
    near = [
        spelling
        for length in range(len(key) - allowed, len(key) + allowed + 1)
        for _, _, spelling in process.extract(
            key, index.of_length(length), scorer=OSA.distance, score_cutoff=allowed, limit=None
        )
    ]
    return keep(np.array(sorted(near), np.int32), _MOST)


def by_any_trigram(index: Index, key: str, shared: Numbers, keep: Filter) -> list[int]:
    """As `by_length`, but only among those that share a trigram, which is far quicker."""
    allowed, spellings = edits_allowed(len(key)), np.flatnonzero(shared)
    spellings = spellings[np.abs(index.lengths[spellings] - len(key)) <= allowed]
    keys = [index.keys[spelling] for spelling in spellings.tolist()]
    near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    return keep(spellings[sorted(at for _, _, at in near)], _MOST)
