"""Build the tables by which rules are found: their own words, the handbook's, and those of example posts."""

import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import orjson

from bot.handbook.entries import Principle
from bot.library import Library
from bot.search.questions.bm25 import Weights, write_corpus
from bot.search.questions.examples import Post
from bot.search.questions.queries import rules_text
from bot.search.questions.quotes import Quote, quotable
from bot.search.questions.vector_index import Examples, examples_of
from bot.search.questions.words import pairs, telling, terms, without_slang
from bot.words import stems

# How much a word counts in each part of a rule's document, against once in its text.
_IN_POLICY = 0.5
_IN_EXAMPLE = 0.5
# A word is taken to have turned up in this many posts more, and in this share of their rules.
_ASSUMED_POSTS = 4
_ASSUMED_SHARE = 0.5
_VARIANT = re.compile(
    "planechase|planar|vanguard|archenemy|scheme|emperor|conspirac|sticker|attraction|subgame|ante\\b|"
    "grand melee|range of influence|shared team|two-headed|brawl|commander draft|alternating teams",
    re.IGNORECASE,
)
_CITATION = re.compile(r"[Ss]ee (?:also )?(?:rules?|section) \d\S*(?: “[^”]*”)?")


def write_rules(
    db: sqlite3.Connection, library: Library, principles: Sequence[Principle], posts: Sequence[Post]
) -> Examples:
    """The principles and posts have this library's rule numbers. Returns what directions are made from."""
    quotes = list(quotable(library))
    places = {quote.number: at for at, quote in enumerate(quotes)}
    cited = []
    for principle in principles:
        own = [places[number] for number in principle.rules if number in places]
        if not own:
            own = [len(quotes)]
            quotes.append(Quote("", principle.basis, ""))
        cited.append(own)
    entries = [_bag((1, map(players_terms, (each.says, *each.asks)))) for each in principles]
    documents = list(_own_words(library, quotes))
    write_corpus(db, "rule_terms", documents, damping=0.5)
    for entry, own in zip(entries, cited, strict=True):
        for term, count in entry.items():
            documents[own[0]][term] += count
    write_corpus(db, "asked_terms", documents, damping=0.4)
    write_corpus(db, "entry_terms", entries, damping=0.5)
    asks = (_bag((1, [players_terms(ask)])) for each in principles for ask in each.asks)
    write_corpus(db, "phrasing_terms", asks, damping=0.6)
    settled = [[places[number] for number in post.rules if number in places] for post in posts]
    _write_posts(db, library, posts, [[documents[at] for at in own] for own in settled])
    keywords = {rule.text for rule in library.rules.keywords()}
    db.executescript(
        """
        CREATE TABLE quotes (number TEXT, subject TEXT, quote BLOB);
        CREATE TABLE entry_links (quotes BLOB, asks INT, cards BLOB, about INT, says INT, cues BLOB);
        CREATE TABLE post_links (quotes BLOB);
        """
    )
    db.executemany(
        "INSERT INTO quotes VALUES (?, ?, ?)",
        ((quote.number, _subject(quote, keywords), orjson.dumps(quote)) for quote in quotes),
    )
    shares = _cue_shares(library, principles)
    db.executemany(
        "INSERT INTO entry_links VALUES (?, ?, ?, ?, ?, ?)",
        (
            (
                orjson.dumps(own),
                len(each.asks),
                orjson.dumps([name.split(" // ")[0] for name in each.cards]),
                len(each.about),
                bool(each.says),
                orjson.dumps({cue.lower(): shares[cue] for cue in each.cues}),
            )
            for each, own in zip(principles, cited, strict=True)
        ),
    )
    db.executemany("INSERT INTO post_links VALUES (?)", ((orjson.dumps(own),) for own in settled))
    return examples_of(
        library, quotes, [(each, own[0]) for each, own in zip(principles, cited, strict=True)], posts
    )


def players_terms(text: str) -> list[str]:
    return telling(without_slang(stems(text)))


def _own_words(library: Library, quotes: Sequence[Quote]) -> Iterable[dict[str, float]]:
    examples = {rule.number: rule.examples for rule in library.rules}
    defined = defaultdict(list)
    for entry in library.rules.glossary():
        for number in library.rules.cited_in(entry.text):
            defined[number].append(entry.term)
    for quote in quotes:
        yield _bag(
            (_IN_POLICY if quote.document else 1, [terms(_CITATION.sub("", quote.text))]),
            (1, map(terms, (quote.heading.rpartition(": ")[2], *defined[quote.number]))),
            (_IN_EXAMPLE, map(terms, examples.get(quote.number, ()))),
        )


def _write_posts(
    db: sqlite3.Connection, library: Library, posts: Sequence[Post], answers: Sequence[Sequence[Weights]]
) -> None:
    """Also how often each word of a post is one of its rule's too. A word of the story seldom is."""
    asked = [telling(without_slang(post.stems)) for post in posts]
    write_corpus(db, "post_terms", (_bag((1, [each])) for each in asked), damping=0.75)
    cards = (filter(None, map(library.cards.named, post.named)) for post in posts)
    texts = (_bag((1, (terms(rules_text(card)) for card in own))) for own in cards)
    write_corpus(db, "post_card_terms", texts, damping=0.75)
    used: Counter[str] = Counter()
    telling_uses: Counter[str] = Counter()
    for words, documents in zip(asked, answers, strict=True):
        used.update(set(words))
        telling_uses.update(word for word in set(words) if any(word in each for each in documents[:2]))
    db.execute("CREATE TABLE word_weights (term TEXT PRIMARY KEY, weight REAL) WITHOUT ROWID")
    db.executemany(
        "INSERT INTO word_weights VALUES (?, ?)",
        (
            (word, (telling_uses[word] / _ASSUMED_SHARE + _ASSUMED_POSTS) / (count + _ASSUMED_POSTS))
            for word, count in used.items()
        ),
    )


def _cue_shares(library: Library, principles: Iterable[Principle]) -> dict[str, float]:
    """How common each cue is, judged by every tenth card."""
    ids = library.db.execute("SELECT oracle_id FROM cards WHERE id % 10 = 0")
    texts = [rules_text(card).lower() for (id,) in ids if (card := library.cards.get(id))]
    joined = "\n".join(texts)
    cues = {cue for principle in principles for cue in principle.cues}
    return {cue: (joined.count(cue.lower()) + 1) / (len(texts) + 100) for cue in cues}


def _bag(*parts: tuple[float, Iterable[list[str]]]) -> dict[str, float]:
    bag: dict[str, float] = defaultdict(float)
    for weight, texts in parts:
        for text in texts:
            for term in (*text, *pairs(text)):
                bag[term] += weight
    return bag


def _subject(quote: Quote, keywords: set[str]) -> str:
    """The term for the keyword, the variant or the setting that a rule is confined to, if any."""
    if quote.document:
        name = "tournament"
    elif quote.heading in keywords:
        name = quote.heading.partition(" and ")[0]
    elif quote.number.startswith("903."):
        name = "commander"
    else:
        variant = _VARIANT.search(f"{quote.heading} {quote.text[:90]}")
        name = variant[0] if variant else ""
    return " ".join(terms(name)[:2])
