"""The direction of each rule and each handbook entry, to compare a question's with."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bot.cards import Card
from bot.handbook.entries import Principle
from bot.library import Library
from bot.search.questions.examples import Post
from bot.search.questions.queries import rules_text
from bot.search.questions.quotes import Quote
from bot.search.questions.sentences import asking_part
from bot.search.questions.vectors import Matrix, Vectors, unit
from bot.search.questions.words import without_slang
from bot.words import stems

# What a question counts for under a rule that is not the first to settle it.
_LATER_RULE = 0.6

# A question's stems, those of its cards' text, and the places of its rules.
Example = tuple[list[str], list[str], list[int]]


@dataclass(frozen=True, slots=True)
class Examples:
    rules: list[list[str]]  # the stems of each, with those of the statements that rest on it
    posts: list[Example]
    asks: list[list[Example]]  # for each entry
    statements: list[list[str]]


def spoken_stems(nameless: str) -> list[str]:
    """The sentences that ask count twice."""
    return without_slang(stems(f"{nameless} {asking_part(nameless)}"))


def printed_stems(cards: Iterable[Card]) -> list[str]:
    return stems("\n".join(map(rules_text, cards)))


def examples_of(
    library: Library, quotes: Sequence[Quote], entries: Sequence[tuple[Principle, int]], posts: Sequence[Post]
) -> Examples:
    """Each entry comes with the place of its first rule."""
    places = {quote.number: at for at, quote in enumerate(quotes)}
    rules = [stems(f"{quote.heading} {quote.text}") for quote in quotes]
    statements = [without_slang(stems(entry.says)) for entry, _ in entries]
    for statement, (_, place) in zip(statements, entries, strict=True):
        rules[place] += statement
    told = (
        (
            spoken_stems(post.nameless),
            printed_stems(filter(None, map(library.cards.named, post.named))),
            [places[number] for number in post.rules if number in places],
        )
        for post in posts
    )
    asks: list[list[Example]] = [
        [(without_slang(stems(ask)), [], [place]) for ask in entry.asks] for entry, place in entries
    ]
    return Examples(rules, [each for each in told if each[2]], asks, statements)


def write_directions(db: sqlite3.Connection, examples: Examples, vectors: Vectors) -> None:
    size = vectors.spoken.shape[1]
    own, entries = (
        np.array([vectors.of(each) for each in texts], np.float32).reshape(-1, size)
        for texts in (examples.rules, examples.statements)
    )
    asked = own.copy()
    for spoken, printed, places in examples.posts:
        asked[places] += np.outer([1] + [_LATER_RULE] * len(places[1:]), vectors.of(spoken, printed))
    for at, asks in enumerate(examples.asks):
        for spoken, _, places in asks:
            asked[places] += (direction := vectors.of(spoken))
            entries[at] += direction
    db.execute("CREATE TABLE directions (own BLOB, asked BLOB, entries BLOB)")
    db.execute(
        "INSERT INTO directions VALUES (?, ?, ?)", [unit(each).tobytes() for each in (own, asked, entries)]
    )


class Directions:
    """Of each rule's own words; of those with the questions that it settles; and of each entry."""

    def __init__(self, db: sqlite3.Connection, vectors: Vectors) -> None:
        self._vectors = vectors
        row = db.execute("SELECT own, asked, entries FROM directions").fetchone()
        self._tables = [np.frombuffer(each, np.float32).reshape(-1, vectors.spoken.shape[1]) for each in row]

    def nearness(self, spoken: Iterable[str], printed: Iterable[str]) -> list[Matrix]:
        """The question's cosine with each, in that order."""
        direction = self._vectors.of(spoken, printed)
        # Not `@`, which would wake a pool of threads for so little.
        return [np.einsum("ij,j->i", table, direction) for table in self._tables]
