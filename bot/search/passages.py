"""Find words and phrases in all the official texts at once."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bot.library import Library
from bot.policy import ParagraphKind
from bot.search.query import BadQuery
from bot.text import listed, quoted, straighten
from bot.words import stem, words

MOST_WORDS = 20

_SCHEMA = """
CREATE TABLE passages (id INTEGER PRIMARY KEY, label TEXT, key TEXT, text TEXT, cards INTEGER);
CREATE VIRTUAL TABLE passage_words USING fts5 (words, content = '', tokenize = "ascii tokenchars '+-/{}'");
"""
# Each source's ids are a range of their own, so that one can be searched without reading the others.
_RANGE = 1 << 24
_PART = re.compile(
    r'(?P<minus>(?<!\S)-(?![\dx]))?(?:"(?P<phrase>[^"]*)"|in: ?(?P<source>[^\s"]+)|(?P<word>[^\s"]+))', re.I
)
_TOKEN = re.compile(r"[+−-]?[\dXN]+(?:/[+−-]?[\dXN]+)?(?!\w)|\{\w+\}|\w+(?:['’]\w+)*")


class Text(StrEnum):
    RULES = "rules"
    GLOSSARY = "glossary"
    RULINGS = "rulings"
    NOTES = "notes"
    MTR = "mtr"
    IPG = "ipg"
    JAR = "jar"


POLICY = (Text.MTR, Text.IPG, Text.JAR)
_SOURCES: dict[str, Sequence[Text]] = {each.value: (each,) for each in Text} | {"policy": POLICY}
_OTHER_NAMES = {
    "rule": "rules",
    "cr": "rules",
    "ruling": "rulings",
    "note": "notes",
    "releasenotes": "notes",
    "policies": "policy",
}

Phrase = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Wanted:
    phrases: tuple[Phrase, ...]  # a word is a phrase of one
    without: tuple[Phrase, ...]
    texts: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Excerpt:
    label: str
    key: str  # what opens the whole of it: a number, a term, a heading or a card's name
    text: str
    cards: int  # that have this ruling


def write_index(library: Library) -> None:
    library.db.executescript(_SCHEMA)
    for place, text in enumerate(Text):
        for id, each in enumerate(_passages(library, text), place * _RANGE):
            row = (id, each.label, each.key, each.text, each.cards)
            library.db.execute("INSERT INTO passages VALUES (?, ?, ?, ?, ?)", row)
            indexed = _terms(f"{each.label} {each.text}" if text is Text.GLOSSARY else each.text)
            library.db.execute(
                "INSERT INTO passage_words (rowid, words) VALUES (?, ?)", (id, " ".join(indexed))
            )


def read_query(typed: str) -> Wanted:
    typed = re.sub("[«»]", '"', straighten(typed))
    if typed.count('"') % 2:
        raise BadQuery(f"{quoted(typed)} has a quotation mark that is never closed.")
    phrases: dict[bool, list[Phrase]] = {False: [], True: []}
    texts: dict[bool, list[Text]] = {False: [], True: []}
    for part in _PART.finditer(typed):
        if part["source"]:
            texts[bool(part["minus"])] += (
                each for name in part["source"].split(",") if name for each in _source(name)
            )
        elif phrase := _terms(part["phrase"] or part["word"] or ""):
            phrases[bool(part["minus"])].append(phrase)
    if not phrases[False]:
        raise BadQuery("Give a word or a phrase to look for.")
    if sum(map(len, phrases[False] + phrases[True])) > MOST_WORDS:
        raise BadQuery(f"I can look for {MOST_WORDS} words at most.")
    searched = (each for each in Text if each in (texts[False] or Text) and each not in texts[True])
    return Wanted(tuple(dict.fromkeys(phrases[False])), tuple(phrases[True]), tuple(searched))


def without_sources(typed: str) -> str:
    return " ".join(part[0] for part in _PART.finditer(straighten(typed)) if not part["source"])


def find(library: Library, wanted: Wanted, text: Text, limit: int) -> tuple[int, list[Excerpt]]:
    """How many passages of one text match, and the best of them."""
    # A term holds no quotation mark, so it can't end its string.
    query = " ".join(f'"{" ".join(phrase)}"' for phrase in wanted.phrases)
    query = f"({query})" + "".join(f' NOT "{" ".join(phrase)}"' for phrase in wanted.without)
    first = list(Text).index(text) * _RANGE
    matching, values = "FROM passage_words(?) WHERE rowid BETWEEN ? AND ?", (query, first, first + _RANGE - 1)
    (count,) = library.db.execute(f"SELECT count(*) {matching}", values).fetchone()
    best = library.db.execute(
        f"SELECT rowid {matching} ORDER BY bm25(passage_words) LIMIT ?", (*values, limit)
    )
    read = "SELECT label, key, text, cards FROM passages WHERE id = ?"
    return count, [Excerpt(*library.db.execute(read, id).fetchone()) for id in best.fetchall()]


def matched(text: str, wanted: Wanted) -> list[tuple[int, int]]:
    """Where in a text each of the phrases stands, in order."""
    tokens = [(term, found.span()) for found in _TOKEN.finditer(text) for term in _terms(found[0])]
    terms = tuple(term for term, _ in tokens)
    return sorted(
        (tokens[at][1][0], tokens[at + len(phrase) - 1][1][1])
        for phrase in wanted.phrases
        for at in range(len(terms))
        if terms[at : at + len(phrase)] == phrase
    )


def _source(typed: str) -> Sequence[Text]:
    name = re.sub("[_-]", "", typed.lower())
    if texts := _SOURCES.get(_OTHER_NAMES.get(name, name)):
        return texts
    raise BadQuery(f"I have no text {quoted(typed)}.", f"in: takes {listed(list(_SOURCES), 'or')}.")


def _terms(text: str) -> Phrase:
    return tuple(map(_term, words(text)))


@lru_cache(maxsize=4096)
def _term(word: str) -> str:
    """To the stemmer all bonuses are alike, but whoever looks for +2/+2 wants no +1/+1."""
    return stem(word) if word.isalnum() else word


def _passages(library: Library, text: Text) -> Iterator[Excerpt]:
    match text:
        case Text.RULES:
            for rule in library.rules:
                yield Excerpt(rule.number, rule.number, " ".join((rule.text, *rule.examples)), 0)
        case Text.GLOSSARY:
            yield from (Excerpt(each.term, each.term, each.text, 0) for each in library.rules.glossary())
        case Text.RULINGS:
            yield from _rulings(library)
        case Text.NOTES:
            for note in library.documents.all_notes():
                yield Excerpt(f"{note.heading} ({note.origin})", note.heading, note.text, 0)
        case _ if policy := library.documents.policies.get(text.name):
            for section in policy.sections:
                key = section.number or section.title
                penalty = f". Penalty: {section.penalty}" if section.penalty else ""
                yield Excerpt(f"{text.name} {key}", key, section.title + penalty, 0)
                for shape, paragraph in section.paragraphs:
                    if shape is not ParagraphKind.HEADING:
                        yield Excerpt(f"{text.name} {key}", key, paragraph, 0)


def _rulings(library: Library) -> Iterator[Excerpt]:
    """Once for all the cards that have it, even under their own names, and labelled with the most played."""
    sharing = defaultdict(list)
    for card in library.cards:
        for ruling in library.cards.rulings(card):
            nameless = straighten(ruling.text).replace(card.front.name, "~")
            sharing[nameless].append(
                (card.edhrec_rank or _RANGE, card.name, ruling.date, ruling.source, ruling.text)
            )
    for uses in sharing.values():
        _, name, date, source, text = min(uses)
        whose = ", Scryfall’s note" if source == "scryfall" else ""
        yield Excerpt(f"{name} ({date}{whose})", name, text, len(uses))
