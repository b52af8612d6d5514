"""Everything that speaks for a rule as the answer to a question, as one row of figures for each candidate."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import log

import numpy as np
import orjson
from numpy.typing import NDArray

from bot.search.questions.bm25 import Corpus, Scores, Weights, best
from bot.search.questions.examples import weighed_sum
from bot.search.questions.vector_index import Directions, spoken_stems
from bot.search.questions.vectors import Vectors
from bot.words import stems

_CANDIDATES = 50
_NEIGHBOURS = 8
_LONGEST_SHORT = 28
_SHARPNESS = 12
_ENTRY_SHARPNESS = 0.3
_PAIR_OF_WEIGHTS = 0.5
_COMPETITIVE = re.compile(r"\b(?:comp|competitive|professional|rcq|ptq|qualifier|pro tour|ipg|penalty|rc)\b")
_REGULAR = re.compile(r"\b(?:fnm|friday night|prerelease|pre-release|regular rel|at regular|jar)\b")
_EVENT = re.compile(r"\b(?:tournament|tourney|event|rel|judge|match|round|sideboard\w*|sanctioned|mtr)s?\b")


@dataclass(frozen=True, slots=True)
class Reading:
    """A question, as the ranking takes it."""

    text: str  # in lower case, without the names of its cards
    whole: Weights
    asking: Weights  # of the sentences that ask
    cards: Collection[str] = ()  # the names of their front faces
    oracle: str = ""  # their text, in lower case
    printed: Weights | None = None  # the terms of that text, more for lines that the question touches
    keywords: Collection[str] = ()  # theirs
    ruling: Weights | None = None  # the terms of their nearest rulings
    ruling_strength: float = 0

    @property
    def size(self) -> str:
        """A post and a one-line question are ranked by weights of their own."""
        return "long" if len(self.text.split()) > _LONGEST_SHORT else "short"


@dataclass(frozen=True, slots=True)
class Evidence:
    quotes: NDArray[np.intp]
    figures: dict[str, Scores]  # one for each of those quotes
    statements: Scores  # the log odds of each entry of the handbook, if it has a statement for these cards
    entry_figures: dict[str, Scores]  # that those come from
    strength: float  # the best match of the question's own words
    cosine: float  # with the nearest rule


class _Links:
    """From documents of one kind to the quotes that they stand for."""

    def __init__(self, size: int, links: Sequence[Sequence[int]]) -> None:
        self._size = size
        self._documents = np.array([at for at, own in enumerate(links) for _ in own], np.intp)
        self._quotes = np.array([quote for own in links for quote in own], np.intp)

    def most(self, scores: Scores) -> Scores:
        found = np.zeros(self._size, np.float32)
        np.maximum.at(found, self._quotes, scores[self._documents])
        return found

    def total(self, scores: Scores) -> Scores:
        return np.bincount(self._quotes, scores[self._documents], self._size).astype(np.float32)


class Witnesses:
    def __init__(self, db: sqlite3.Connection, vectors: Vectors) -> None:
        self._directions = Directions(db, vectors)
        self._rules, self.asked, self._entries, self._phrasings, self._posts, self._post_cards = (
            Corpus(db, f"{name}_terms")
            for name in ("rule", "asked", "entry", "phrasing", "post", "post_card")
        )
        self._word_weights: dict[str, float] = dict(db.execute("SELECT term, weight FROM word_weights"))
        quotes = db.execute("SELECT number, subject FROM quotes ORDER BY rowid").fetchall()
        self._numbers = [number for number, _ in quotes]
        self._subjects = [subject for _, subject in quotes]
        size = len(quotes)
        # 702.19a to 702.19g are one family.
        families = [
            number.rstrip("abcdefghijklmnopqrstuvwxyz") or str(at) for at, (number, _) in enumerate(quotes)
        ]
        self._families = np.unique(families, return_inverse=True)[1]
        self._sections = np.unique([each[:3] for each in families], return_inverse=True)[1]
        rows = db.execute(
            "SELECT quotes, asks, cards, about, says, cues FROM entry_links ORDER BY rowid"
        ).fetchall()
        cited = [orjson.loads(row[0]) for row in rows]
        self.citing: dict[int, list[tuple[int, bool]]] = defaultdict(list)  # each entry, and whether it leads
        for at, own in enumerate(cited):
            for quote in own:
                self.citing[quote].append((at, quote == own[0]))
        documents = np.array([self._numbers[own[0]][:3] for own in cited], str)
        self._of_level = {
            name: np.isin(documents, each).astype(np.float32)
            for name, each in zip(_levels(""), (["IPG"], ["JAR"], ["IPG", "MTR", "JAR"]), strict=True)
        }
        self._leads = _Links(size, [own[:1] for own in cited])
        self._supports = _Links(size, [own[1:] for own in cited])
        self._entry_of_ask = _Links(len(rows), [[at] for at, row in enumerate(rows) for _ in range(row[1])])
        self._needs = np.array([min(row[3], 2) for row in rows], np.float32)
        self._says = np.array([row[4] for row in rows], np.float32)
        self._by_card: dict[str, list[int]] = defaultdict(list)
        self._by_cue: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, row in enumerate(rows):
            for name in orjson.loads(row[2]):
                self._by_card[name].append(at)
            for cue, share in orjson.loads(row[5]).items():
                self._by_cue[cue].append((at, max(0, -log(share))))
        settled = [orjson.loads(own) for (own,) in db.execute("SELECT quotes FROM post_links ORDER BY rowid")]
        self._settles = _Links(size, settled)
        self._priors = {
            "entries that lead with it": np.log1p(self._leads.total(self._says)),
            "entries that cite it": np.log1p(self._supports.total(self._says)),
            "posts that it settles": np.log1p(self._settles.total(np.ones(len(settled), np.float32))),
        }

    def gather(self, reading: Reading) -> Evidence:
        whole, asking = reading.whole, reading.asking
        queries = {"question": whole, "asking": asking, "cards": reading.printed or {}}
        with_ruling = queries | {"ruling": reading.ruling or {}}
        named, cued = self._named(reading), self._cued(reading)
        fits = named >= self._needs
        entries = self._entries.scores_of(with_ruling)
        nearest = {
            key: self._entry_of_ask.most(scores)
            for key, scores in self._phrasings.scores_of({"question": whole, "asking": asking}).items()
        }
        own, asked, of_entries = self._directions.nearness(spoken_stems(reading.text), stems(reading.oracle))
        of_words = _share(entries["question"])
        for_entries: dict[str, Scores] = {
            **{f"its words, {key}": _share(each) for key, each in entries.items()},
            **{f"a phrasing, {key}": _share(each) for key, each in nearest.items()},
            "cosine": 3 * of_entries,
            "cue": np.float32(0.2) * cued,
            "cue and words": np.float32(0.2) * cued * of_words,
            "its cards": np.minimum(named, 2),
            "about other cards": (~fits).astype(np.float32),
            "about these cards": self._needs * fits,
            "has a statement": self._says,
            **{name: np.float32(each) * self._of_level[name] for name, each in _levels(reading.text).items()},
        }
        fitness = weighed_sum(f"entries, {reading.size}", for_entries)
        said = _odds(fitness, _ENTRY_SHARPNESS)
        matches = {
            **{f"own words, {key}": each for key, each in self._rules.scores_of(with_ruling).items()},
            **{f"all words, {key}": each for key, each in self.asked.scores_of(with_ruling).items()},
            **{f"entry, {key}": self._leads.most(each) for key, each in entries.items()},
            **{f"phrasing, {key}": self._leads.most(each) for key, each in nearest.items()},
            "entry": self._leads.most(said),
            "direction of its words": _odds(own, _SHARPNESS),
            "direction of its questions": _odds(asked, _SHARPNESS),
            "entry that cites it": self._supports.most(said),
            "like posts": self._votes(self._posts.scores(whole)),
            "posts on like cards": self._votes(self._post_cards.scores(queries["cards"])),
        }
        shares = {name: _share(each) for name, each in matches.items()}
        rough = shares["all words, question"] + shares["entry"] + shares["all words, cards"] / 3
        rough += (shares["like posts"] + shares["entry that cites it"] + shares["own words, ruling"]) / 3
        rough += _odds(own, _SHARPNESS / 3) + _odds(asked, _SHARPNESS / 3)
        quotes = np.array(best(rough, _CANDIDATES), np.intp)
        figures = {
            **shares,
            **self._priors,
            "cosine with its words": 3 * own,
            "cosine with its questions": 3 * asked,
            "cosine with an entry": 3 * self._leads.most(of_entries),
            "cue": self._leads.most(cued) / 5,
            "cue of an entry that cites it": self._supports.most(cued) / 5,
            "its cards": self._leads.most(np.minimum(named, 2) * fits),
            "family": _best_of_group(_share(rough), self._families),
            "section": _best_of_group(_share(rough), self._sections),
        }
        strength = float(matches["all words, question"].max(initial=0))
        picked = {name: each[quotes] for name, each in figures.items()} | self._settings(reading, quotes)
        picked["strength"] = picked["all words, question"] * log(1 + strength / 30)
        picked["length"] = picked["entry"] * log(1 + len(reading.text) / 150)
        statements = np.where(fits & (self._says > 0), fitness, -np.inf).astype(np.float32)
        return Evidence(quotes, picked, statements, for_entries, strength, float(asked.max(initial=0)))

    def weighed(self, query: Weights) -> Weights:
        """With less weight on the words that posts use for their story."""
        get = self._word_weights.get

        def factor(term: str) -> float:
            one, _, other = term.partition(" ")
            return float((get(one, 1) * get(other, 1)) ** _PAIR_OF_WEIGHTS if other else get(one, 1))

        return {term: weight * factor(term) for term, weight in query.items()}

    def _named(self, reading: Reading) -> Scores:
        """For each entry, how many of its cards the question names."""
        found = [at for name in reading.cards for at in self._by_card.get(name, ())]
        return np.bincount(np.array(found, np.intp), minlength=len(self._needs)).astype(np.float32)

    def _cued(self, reading: Reading) -> Scores:
        """For each entry, the rarity of its rarest cue on the named cards."""
        found = np.zeros(len(self._needs), np.float32)
        for cue in (each for each in self._by_cue if each in reading.oracle) if reading.oracle else ():
            for at, rarity in self._by_cue[cue]:
                found[at] = max(found[at], rarity)
        return found

    def _votes(self, scores: Scores) -> Scores:
        votes = np.zeros_like(scores)
        nearest = best(scores, _NEIGHBOURS)
        votes[nearest] = scores[nearest] ** 2
        return self._settles.total(votes)

    def _settings(self, reading: Reading, quotes: NDArray[np.intp]) -> dict[str, Scores]:
        """A rule of a keyword, a variant or a tournament seldom answers a question that doesn't name it."""
        subjects = [self._subjects[at] for at in quotes]
        documents = [self._numbers[at][:3] for at in quotes]
        competitive, regular, event = _levels(reading.text).values()
        flags = {
            "confined": [bool(each) for each in subjects],
            "subject named": [each in reading.whole for each in subjects],
            "subject asked about": [each in reading.asking for each in subjects],
            "subject on a card": [each in reading.keywords for each in subjects],
            "policy": [each == "tournament" for each in subjects],
            "policy at an event": [each == "tournament" and event for each in subjects],
            "IPG at Competitive": [each == "IPG" and competitive for each in documents],
            "JAR at Regular": [each == "JAR" and regular for each in documents],
            "JAR": [each == "JAR" for each in documents],
        }
        return {name: np.array(each, np.float32) for name, each in flags.items()}


def _levels(text: str) -> dict[str, bool]:
    """What kind of event a question is set at."""
    competitive, regular, event = (bool(each.search(text)) for each in (_COMPETITIVE, _REGULAR, _EVENT))
    return {
        "IPG at Competitive": competitive and not regular,
        "JAR at Regular": regular,
        "policy at an event": competitive or regular or event,
    }


def _share(scores: Scores) -> Scores:
    return scores / (scores.max(initial=0) or np.float32(1))


def _odds(scores: Scores, sharpness: float) -> Scores:
    """Against the best."""
    return np.exp(sharpness * (scores - (scores.max() if len(scores) else 0))).astype(np.float32)


def _best_of_group(scores: Scores, groups: NDArray[np.intp]) -> Scores:
    most = np.zeros(len(scores), np.float32)
    np.maximum.at(most, groups, scores)
    return most[groups]
