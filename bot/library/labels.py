"""The labels that start cards' abilities, as in "Landfall — ...".

The rules list the ability words but don't say what each means, so that is read from the cards.
"""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import orjson

from bot.cards import REMINDER, Card, Kind
from bot.text import fold

_LABELLED = re.compile(r"^([A-Z][\w'’ !-]{2,40}?) — (.+(?:\n•.+)*)", re.MULTILINE)
# A Saga's chapters and a modal spell's opening have the same dash.
_NOT_A_LABEL = re.compile(r"[IVX]+$|Choose\b|To solve$")
_SHARED_BY = 0.7
_SHORTEST_PHRASE = 3
_LONGEST_PHRASE = 24
_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Label:
    name: str
    cards: int
    phrase: str  # the longest run of words that most of those cards have; empty if there is none
    sharing: int  # how many cards have the phrase
    examples: Sequence[Sequence[str]]  # a card's name and its line, the most played first


def write(db: sqlite3.Connection, cards: Iterable[Card]) -> None:
    uses = defaultdict(list)
    for card in cards:
        if card.kind is Kind.PLAYABLE:
            for key, line in dict(_labelled_lines(card)).items():
                uses[key].append((card.edhrec_rank or 10**9, card.name, line))
    db.execute("CREATE TABLE labels (key TEXT PRIMARY KEY, data BLOB NOT NULL)")
    db.executemany(
        "INSERT INTO labels VALUES (?, ?)",
        ((key, orjson.dumps(_label([use[1:] for use in sorted(each)]))) for key, each in uses.items()),
    )


def labels(db: sqlite3.Connection) -> dict[str, Label]:
    """By folded name."""
    return {key: Label(**orjson.loads(data)) for key, data in db.execute("SELECT key, data FROM labels")}


def _labelled_lines(card: Card) -> Iterator[tuple[str, str]]:
    for face in card.faces:
        if face.oracle_text and " — " in face.oracle_text:
            for found in _LABELLED.finditer(face.oracle_text):
                if not _NOT_A_LABEL.match(found[1]):
                    yield fold(found[1]), found[0]


def _label(uses: list[tuple[str, str]]) -> Label:
    runs = [_runs(line) for _, line in uses] if len(uses) > 2 else []
    counts = Counter(run for each in runs for run in each)
    common = [run for run, count in counts.items() if count >= _SHARED_BY * len(uses)]
    phrase = max(common, key=lambda run: (len(run), counts[run], run), default=())
    typical = [use for use, each in zip(uses, runs, strict=False) if phrase in each] or uses
    return Label(
        uses[0][1].partition(" — ")[0], len(uses), " ".join(phrase), counts[phrase], typical[:_EXAMPLES]
    )


def _runs(line: str) -> set[tuple[str, ...]]:
    """Every run of words within one clause of the ability."""
    ability = REMINDER.sub("", line.partition(" — ")[2]).replace(" until end of turn", ".")
    # "If you control" starts one card's sentence, and is in the middle of another's.
    ability = re.sub(r"(?:^|(?<=[.:] ))[A-Z]", lambda first: first[0].lower(), ability)
    return {
        tuple(words[start:end])
        for words in map(str.split, re.split(r"[,.:\n]", ability))
        for start in range(len(words))
        for end in range(start + _SHORTEST_PHRASE, min(len(words), start + _LONGEST_PHRASE) + 1)
    }
