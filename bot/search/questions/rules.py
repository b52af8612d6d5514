"""Rank the rules for a question. The weights are learnt: see `benchmarks/learning.py`."""

import sqlite3
from dataclasses import dataclass

import numpy as np
import orjson

from bot.search.questions.bm25 import Weights
from bot.search.questions.evidence import Evidence, Reading, Witnesses
from bot.search.questions.examples import weighed_sum
from bot.search.questions.quotes import Quote
from bot.search.questions.vectors import Vectors

# In log odds: how far a statement may fall behind the best one and still be shown, and how much of that it
# loses if the rule is not the first that it rests on.
_APT = 3.0
_SUPPORTING = 1.0


@dataclass(frozen=True, slots=True)
class RuleHit:
    quote: Quote
    chance: float  # that this is the rule that settles the question, if any of the candidates does
    entry: int | None  # of the handbook, whose statement rests on it and fits the question


@dataclass(frozen=True, slots=True)
class Ranking:
    hits: list[RuleHit]
    strength: float  # the best match of the question's own words
    cosine: float = 0  # with the nearest rule


class RuleRanker:
    def __init__(self, db: sqlite3.Connection, vectors: Vectors) -> None:
        self._db = db
        self.witnesses = Witnesses(db, vectors)
        self.weighed = self.witnesses.weighed

    def worth(self, query: Weights) -> Weights:
        """What each term of a query counts for, given how few rules have it."""
        return {term: query[term] * rarity for term, rarity in self.witnesses.asked.rarities(query).items()}

    def rank(self, reading: Reading, count: int) -> Ranking:
        evidence = self.witnesses.gather(reading)
        if not evidence.strength:
            return Ranking([], 0)
        scores = weighed_sum(f"rules, {reading.size}", evidence.figures)
        odds = np.exp(scores - scores.max())
        hits = [
            RuleHit(self._quote(position), float(odds[at] / odds.sum()), self._entry(evidence, position))
            for at in np.argsort(-scores, kind="stable")[:count]
            for position in [int(evidence.quotes[at])]
        ]
        return Ranking(hits, evidence.strength, evidence.cosine)

    def quote_of(self, number: str) -> Quote | None:
        row = self._db.execute("SELECT quote FROM quotes WHERE number = ?", (number,)).fetchone()
        return Quote(**orjson.loads(row[0])) if row else None

    def _entry(self, evidence: Evidence, position: int) -> int | None:
        citing = self.witnesses.citing.get(position, ())
        fits = {entry: evidence.statements[entry] - (0 if leads else _SUPPORTING) for entry, leads in citing}
        entry = max(fits, key=lambda each: fits[each], default=None)
        return entry if entry is not None and fits[entry] > evidence.statements.max() - _APT else None

    def _quote(self, position: int) -> Quote:
        (quote,) = self._db.execute("SELECT quote FROM quotes WHERE rowid = ?", (position + 1,)).fetchone()
        return Quote(**orjson.loads(quote))
