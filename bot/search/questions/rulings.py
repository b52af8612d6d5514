"""Rank rulings for a question: those of one card, or those of all."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log

import numpy as np
from rapidfuzz import fuzz

from bot.cards import Card, Ruling
from bot.library import Library
from bot.search.questions.bm25 import Corpus, Weights, best, saturated, write_corpus
from bot.search.questions.queries import standing_for, summed
from bot.search.questions.words import pairs, terms
from bot.text import straighten

# The score at which a ruling on another card is worth a look.
_BEARS_ELSEWHERE = 10.0
_SHARE_ELSEWHERE = 0.7
# The same ruling often stands under many cards, with only the name changed.
_SAME = 85
_DAMPING = 0.85
_TYPICAL_LENGTH = 20
_OWN_WORDS = 0.35
_HANDICAP = 0.65
# Pairs are not in the index of all rulings, so they have no rarity of their own.
_RARITY_OF_A_PAIR = 2.5
_RARITY_OF_A_NEW_WORD = 4.0
# Too small a word to be a term, but a ruling that has it says what is allowed, as one with "may" does.
_MODAL = re.compile(r"\bcan\b(?!['’])")


@dataclass(frozen=True, slots=True)
class RulingHit:
    card: Card
    ruling: Ruling
    score: float  # how much it has in common with the question
    fit: float  # how likely it is to be the answer


def write_rulings(library: Library) -> list[str]:
    """Index each text once, though a mechanic's rulings stand under all its cards. Returns the texts."""
    library.db.executescript(
        """
        CREATE TABLE ranked_rulings AS SELECT min(id) AS id FROM rulings GROUP BY text;
        CREATE TABLE shared_rulings (text TEXT PRIMARY KEY, cards INT NOT NULL) WITHOUT ROWID;
        INSERT INTO shared_rulings SELECT text, count(*) FROM rulings GROUP BY text HAVING count(*) > 1;
        """
    )
    rows = library.db.execute(
        "SELECT text FROM ranked_rulings JOIN rulings USING (id) ORDER BY ranked_rulings.rowid"
    )
    texts = [text for (text,) in rows]
    write_corpus(library.db, "ruling_terms", (Counter(terms(text)) for text in texts), _DAMPING)
    return texts


class RulingRanker:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._corpus = Corpus(library.db, "ruling_terms")

    def of_card(self, card: Card, query: Weights, hints: Weights | None = None) -> list[RulingHit]:
        """All of them, best first. `hints` help to order them, but make none bear on the question."""
        rulings = self._library.cards.rulings(card)
        texts = [_ruling_terms(ruling.text) for ruling in rulings]
        # Every ruling on a card is about the card's own words, so those say little about which is meant.
        own = standing_for(card)
        hinted = summed((query, hints or {}))
        fresh = {term: weight * (_OWN_WORDS if term in own else 1) for term, weight in hinted.items()}
        hits = (
            RulingHit(card, ruling, score, fit - self._handicap(ruling, len(text)))
            for ruling, text, score, fit in zip(
                rulings, texts, self.scores(texts, query), self.scores(texts, fresh), strict=True
            )
        )
        return by_fit(hits)

    def _handicap(self, ruling: Ruling, length: int) -> float:
        """A long ruling matches more by chance, and one that many cards share is less about this one."""
        row = self._library.db.execute("SELECT cards FROM shared_rulings WHERE text = ?", (ruling.text,))
        (cards,) = row.fetchone() or (1,)
        return _HANDICAP * log(cards * (length + 1) / _TYPICAL_LENGTH)

    def elsewhere(self, query: Weights, shown: Sequence[RulingHit], count: int) -> list[RulingHit]:
        """Rulings on other cards than those shown, which are about the same point and say something new."""
        hits = self._of_any_card(query, 3 * count)
        kept: list[RulingHit] = []
        for hit in hits:
            if (
                hit.score >= max(_BEARS_ELSEWHERE, _SHARE_ELSEWHERE * hits[0].score)
                and all(hit.card != each.card for each in shown)
                and all(fuzz.ratio(hit.ruling.text, each.ruling.text) < _SAME for each in (*shown, *kept))
            ):
                kept.append(hit)
        return kept[:count]

    def _of_any_card(self, query: Weights, count: int) -> list[RulingHit]:
        scores = self._corpus.scores(query)
        hits = []
        for position in best(scores, count):
            row = self._library.db.execute(
                """SELECT oracle_id, source, date, text FROM ranked_rulings JOIN rulings USING (id)
                WHERE ranked_rulings.rowid = ?""",
                (position + 1,),
            ).fetchone()
            if card := self._library.cards.get(row[0]):
                score = float(scores[position])
                hits.append(RulingHit(card, Ruling(*row), score, fit=score))
        return hits

    def scores(self, texts: Sequence[list[str]], query: Weights) -> list[float]:
        """BM25 for a few texts, given as terms, with the rarity that each term has among all rulings."""
        if not texts:
            return []
        rarities = self._corpus.rarities({term for text in texts for term in text} & query.keys())
        worth = {
            term: weight * (_RARITY_OF_A_PAIR if " " in term else rarities.get(term, _RARITY_OF_A_NEW_WORD))
            for term, weight in query.items()
        }
        columns = {term: at for at, term in enumerate(worth)}
        counts = np.zeros((len(texts), len(worth)), np.float32)
        for row, text in zip(counts, texts, strict=True):
            for term in filter(columns.__contains__, (*text, *pairs(text))):
                row[columns[term]] += 1
        lengths = np.array([[len(text) / _TYPICAL_LENGTH] for text in texts], np.float32)
        return [float(each) for each in saturated(counts, lengths, _DAMPING) @ np.array([*worth.values()])]


@lru_cache(maxsize=512)
def _ruling_terms(text: str) -> list[str]:
    return terms(_MODAL.sub("may", text))


def by_fit(hits: Iterable[RulingHit]) -> list[RulingHit]:
    """Best first, and each text once."""
    once: dict[str, RulingHit] = {}
    for hit in sorted(hits, key=lambda hit: -hit.fit):
        once.setdefault(straighten(hit.ruling.text), hit)
    return list(once.values())
