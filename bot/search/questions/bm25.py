"""BM25 over weighted terms. SQLite's own can't weigh a query's terms, and is slow on common ones."""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import log

import numpy as np
from numpy.typing import NDArray

Weights = Mapping[str, float]
Scores = NDArray[np.float32]

_SATURATION = 1.2
_RAREST = 8.0


def write_corpus(db: sqlite3.Connection, name: str, documents: Iterable[Weights], damping: float) -> None:
    """Store documents, given as how often each has each term. `damping`, 0 to 1, holds back long ones."""
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    term_numbers, counts, sizes, lengths = array("i"), array("f"), array("i"), array("f")
    for document in documents:
        term_numbers.extend(map(numbers.__getitem__, document))
        counts.extend(document.values())
        sizes.append(len(document))
        lengths.append(sum(document.values()))
    order = np.argsort(term_numbers, kind="stable")
    owners = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order]
    relative = np.array(lengths)[owners] / (np.mean(lengths) if numbers else 1)
    weights = saturated(np.array(counts)[order], relative, damping).astype(np.float32)
    ends = (np.cumsum(np.bincount(term_numbers)) * 4).tolist() if numbers else []
    owner_bytes, weight_bytes = owners.tobytes(), weights.tobytes()
    db.execute(f"CREATE TABLE {name} (term TEXT PRIMARY KEY, documents BLOB NOT NULL, weights BLOB NOT NULL)")
    db.executemany(
        f"INSERT INTO {name} VALUES (?, ?, ?)",
        (
            (term, owner_bytes[start:end], weight_bytes[start:end])
            for term, start, end in zip(numbers, [0, *ends], ends, strict=False)
        ),
    )
    db.execute("INSERT INTO facts VALUES (?, ?)", (f"{name}_size", len(sizes)))


def saturated(counts: Scores, relative_lengths: Scores, damping: float) -> Scores:
    """What a term is worth to a document: each repeat adds less, and a long document gets less."""
    room = _SATURATION * (1 - damping + damping * relative_lengths)
    return (counts * (_SATURATION + 1) / (counts + room)).astype(np.float32)


class Corpus:
    def __init__(self, db: sqlite3.Connection, name: str) -> None:
        self._db = db
        self._name = name
        self.size = int(db.execute("SELECT value FROM facts WHERE key = ?", (f"{name}_size",)).fetchone()[0])

    def scores(self, query: Weights) -> Scores:
        """For each document, in the order in which they were written."""
        return self.scores_of({"": query})[""]

    def scores_of(self, queries: Mapping[str, Weights]) -> dict[str, Scores]:
        """The same for several queries, reading each term's documents once."""
        rows = self._select("term, documents, weights", set().union(*queries.values())).fetchall()
        found = {}
        for name, query in queries.items():
            own = [row for row in rows if row[0] in query]
            sizes = np.array([len(documents) // 4 for _, documents, _ in own], np.intp)
            worth = np.array([query[term] for term, _, _ in own]) * self._rarity(sizes)
            owners = np.frombuffer(b"".join([row[1] for row in own]), np.int32)
            weights = np.frombuffer(b"".join([row[2] for row in own]), np.float32) * np.repeat(worth, sizes)
            found[name] = np.bincount(owners, weights, self.size).astype(np.float32)
        return found

    def rarities(self, terms: Iterable[str]) -> dict[str, float]:
        """Of the terms that some document has."""
        sizes = dict(self._select("term, length(documents) / 4", terms))
        return dict(zip(sizes, self._rarity(np.array([*sizes.values()], np.intp)).tolist(), strict=True))

    def _rarity(self, documents: NDArray[np.intp]) -> NDArray[np.float64]:
        # Scaled, so that a score means the same in the sample library as in the real one.
        return np.log((self.size + 1) / (documents + 0.5)) * (_RAREST / log((self.size + 1) / 1.5 + 1))

    def _select(self, columns: str, terms: Iterable[str]) -> sqlite3.Cursor:
        wanted = list(terms)
        marks = ", ".join("?" * len(wanted))
        return self._db.execute(f"SELECT {columns} FROM {self._name} WHERE term IN ({marks})", wanted)


def best(scores: Scores, count: int) -> list[int]:
    """The documents with the highest scores above zero, best first."""
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return sorted((int(each) for each in top if scores[each] > 0), key=lambda each: (-scores[each], each))
