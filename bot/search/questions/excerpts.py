"""Cut a long rule down to the sentences that a question is about."""

import re

from bot.search.questions.bm25 import Weights
from bot.search.questions.words import pairs, terms

# Not within quotation marks or brackets, so that a quoted ability stays whole.
_SENTENCE = re.compile(r"(?:“[^“”]*”|\([^()]*\)|[^\n])+?(?:(?<=\.)|(?<=\.[”)]))(?= [A-Z(“]|$)|[^\n]+", re.M)
_GAP = "[…]"
_SHORT_SENTENCE = 40
_LEANS_BACK = re.compile(
    r"It |They |Th(?:is|at|ose|ese|en) |If (?:so|not|it|they)\b|Otherwise|However|Instead|\("
)


def sentences_of(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE.findall(text)]


def nearest_sentences(text: str, worth: Weights, length: int) -> str:
    """The sentence worth most, and those next in worth as far as `length` allows."""
    sentences = sentences_of(text)
    scores = [_worth(each, worth) / (len(each) + _SHORT_SENTENCE) ** 0.3 for each in sentences]
    ranked = sorted(range(len(sentences)), key=lambda each: -scores[each])
    # "If so, …" and "It can't …" mean nothing alone.
    kept = {*ranked[:1], *(each - 1 for each in ranked[:1] if each and _LEANS_BACK.match(sentences[each]))}
    for position in ranked[1:3]:
        fits = sum(len(sentences[each]) for each in {*kept, position}) <= length
        if fits and scores[position] > scores[ranked[0]] / 2:
            kept.add(position)
    return _with_gaps(sentences, kept)


def _worth(sentence: str, worth: Weights) -> float:
    own = terms(sentence)
    return sum(worth.get(term, 0) for term in {*own, *pairs(own)})


def _with_gaps(sentences: list[str], kept: set[int]) -> str:
    return " ".join(
        sentence if position in kept else _GAP
        for position, sentence in enumerate(sentences)
        if position in kept or position - 1 in kept or not position
    )


def excerpt(text: str, worth: Weights, length: int) -> str:
    """The first sentence, which sets the scene, the one worth most, and others as far as `length` allows."""
    sentences = sentences_of(text)
    scores = [_worth(each, worth) for each in sentences]
    ranked = sorted(range(1, len(sentences)), key=lambda each: -scores[each])
    kept = {0, *ranked[:1]}
    for position in ranked[1:]:
        if sum(len(sentences[each]) for each in (*kept, position)) <= length:
            kept.add(position)
    return _with_gaps(sentences, kept)
