"""What to search for: a question's own terms, and at less weight those that it implies."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from bot.cards import Card
from bot.search.questions.bm25 import Weights
from bot.search.questions.vocabulary import Vocabulary
from bot.search.questions.words import meanings, pairs, related, telling, terms
from bot.words import stems

# Weights, against a word of the question.
_PAIR = 0.35
_SHARING = 0.6
# Slang is replaced, but a ruling may use the very word.
_AS_TYPED = 0.5
_RELATED = 0.4
_KEYWORD = 0.7
_UNTOUCHED = 0.2
_MOST_FROM_TEXT = 0.5
_FROM_TEXT = 2.5
_FROM_RULE = 0.12
_PERMISSION = 0.55
_ASKS_PERMISSION = re.compile(r"(?:^|[,.;] )\W*(?:can|may|(?:do|does) \w+ (?:have|need) to)\b", re.IGNORECASE)


def asked(text: str, vocabulary: Vocabulary) -> Weights:
    """Slang that stands for several words shares its weight among them, or it would outvote the rest."""
    typed = vocabulary.corrected(stems(text))
    weighed = [(term, len(plain) ** -_SHARING) for plain in map(telling, meanings(typed)) for term in plain]
    neighbours = (
        {f"{one} {other}": _PAIR * weight * next_weight}
        for (one, weight), (other, next_weight) in pairwise(weighed)
    )
    return merged(
        (
            dict.fromkeys(telling(related(typed)), _RELATED),
            dict.fromkeys(telling(typed), _AS_TYPED),
            *({term: weight} for term, weight in weighed),
            *neighbours,
        )
    )


def rules_text(card: Card) -> str:
    """Its types and its text, without its own name."""
    return "\n".join(
        f"{face.type_line}\n{(face.oracle_text or '').replace(face.name, '')}" for face in card.faces
    )


def printed(cards: Iterable[Card], question: Weights) -> Weights:
    """The terms of the cards' text. A line counts for more the more the question touches it."""
    lines = (terms(line) for card in cards for line in rules_text(card).split("\n"))
    return summed(
        dict.fromkeys((*line, *pairs(line)), (_UNTOUCHED + len(question.keys() & set(line)) / len(set(line))))
        for line in lines
        if line
    )


@lru_cache(maxsize=256)
def standing_for(card: Card) -> Weights:
    """A card's name means its keywords, its types and its text, which must not drown the question."""
    text = dict.fromkeys(terms(rules_text(card)))
    each_word = min(_MOST_FROM_TEXT, _FROM_TEXT / max(len(text), 1) ** 0.7)
    keywords = (term for keyword in map(terms, card.keywords) for term in pairs(keyword) or keyword)
    return merged((dict.fromkeys(text, each_word), dict.fromkeys(keywords, _KEYWORD)))


def hinted(question: str, rules: Iterable[str]) -> Weights:
    """Words that the ruling is likely to have and the question lacks: above all, those of its best rules."""
    texts = (set(terms(rule)) for rule in rules)
    return summed(
        (
            *(dict.fromkeys(text, _FROM_RULE / len(text) ** 0.5) for text in texts if text),
            dict.fromkeys(("may", "cant", "must") if _ASKS_PERMISSION.search(question) else (), _PERMISSION),
        )
    )


def summed(queries: Iterable[Weights]) -> Weights:
    weights: dict[str, float] = defaultdict(float)
    for query in queries:
        for term, weight in query.items():
            weights[term] += weight
    return weights


def merged(queries: Iterable[Weights]) -> Weights:
    weights: dict[str, float] = {}
    for query in queries:
        for term, weight in query.items():
            weights[term] = max(weights.get(term, 0), weight)
    return weights
