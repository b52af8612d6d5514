"""The cards that a question names without brackets.

Thousands of names, and of words in names, are also plain English: Flash, Curious Obsession, Second Guess.
Each stretch that could be one is weighed by what it is and where it stands. See `benchmarks/learning.py`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import log1p

from bot.cards import Card
from bot.library import Library
from bot.search.names import Names
from bot.search.names.stretches import Stretch, Way, uninflected
from bot.search.questions.examples import log_odds
from bot.search.questions.vocabulary import Vocabulary
from bot.search.questions.words import SMALL_WORDS, card_behind, is_slang
from bot.text import fold
from bot.words import stem, stems

Aliases = Callable[[str], Card | None]

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_BREAK = re.compile(r"[.?!;\n()\[\]]")
_LONGEST_ALIAS = 4
# Added to the log odds. The example posts name cards in full far more often than players in a hurry do.
_STRANGE = 3
_HURRIED = 25  # words
_PLAYS = frozenset(
    stems(
        "cast play drop slam resolve run control equip flash fire hold crack activate reanimate copy has "
        "have had got"
    )
)
_OWNERS = frozenset(stems("my his her their opponents opps friends your"))
_ARTICLES = frozenset(stems("a an the"))
_JOINS = frozenset(stems("with and plus vs or on off for"))
_BEFORE_A_VERB = frozenset(
    stems("i he she they we you it to is are was im not doesnt dont still just so very would will")
)
_AFTER = frozenset(stems("out on trigger says resolves deck in targeting ability"))


@dataclass(frozen=True, slots=True)
class Mention:
    typed: str
    candidates: tuple[Card, ...]  # the likeliest first


@dataclass(frozen=True, slots=True)
class PossibleName:
    typed: str
    stretch: Stretch
    figures: dict[str, float]


class Mentions:
    def __init__(self, library: Library, names: Names, vocabulary: Vocabulary) -> None:
        self._cards = library.cards
        self._names = names
        self._vocabulary = vocabulary

    def find(self, text: str, aliased: Aliases | None = None) -> list[Mention]:
        """In the order of the text, each stretch of it once."""
        found = [(*each, 0.0) for each in self._aliases(text, aliased)] if aliased else []
        likely, hurried = [], len(text.split()) <= _HURRIED
        for each in self.candidates(text):
            odds = log_odds("names", each.figures)
            if hurried and self._is_only_a_name(each):
                odds += _STRANGE
            if odds > 0:
                likely.append((each, odds))
        likely.sort(key=lambda pair: (pair[0].stretch.start - pair[0].stretch.end, -pair[1]))
        for each, odds in likely:
            start, end = each.stretch.start, each.stretch.end
            if all(end <= first or last <= start for first, last, _, _ in found):
                cards = tuple(filter(None, map(self._cards.get, each.stretch.oracle_ids)))
                found.append((start, end, Mention(each.typed, cards), odds))
        found.sort(key=lambda each: each[0])
        return [mention for _, _, mention, _ in found if not mention.candidates[0].is_basic]

    def _is_only_a_name(self, candidate: PossibleName) -> bool:
        """ "Swiftspear" has no other meaning."""
        words = fold(candidate.typed).split()
        strange = any(len(word) > 3 and not self._vocabulary.is_word(word) for word in words)
        return strange and not candidate.stretch.respelt

    def _aliases(self, text: str, aliased: Aliases) -> Iterator[tuple[int, int, Mention]]:
        spans = list(_WORD.finditer(text))
        for start in range(len(spans)):
            for end in range(min(start + _LONGEST_ALIAS, len(spans)), start, -1):
                typed = text[spans[start].start() : spans[end - 1].end()]
                if card := next(filter(None, (aliased(root) for root, _ in uninflected(fold(typed)))), None):
                    yield start, end, Mention(typed, (card,))
                    break

    def candidates(self, text: str) -> Iterator[PossibleName]:
        spans = list(_WORD.finditer(text))
        words = [fold(span[0]).replace(" ", "") or "_" for span in spans]
        stemmed = [stem(word) for word in words]
        capitals = [_is_capitalised(text, span.start()) for span in spans]
        careful = sum(capitals) > 1
        for start in range(len(spans)):
            for stretch in self._stretches(words, start):
                typed = text[spans[start].start() : spans[stretch.end - 1].end()]
                telling = [at for at in range(start, stretch.end) if stemmed[at] not in SMALL_WORDS]
                if not telling or _BREAK.search(typed):
                    continue
                capital = all(spans[at][0][0].isupper() for at in telling) and any(
                    capitals[start : stretch.end]
                )
                before, after = stemmed[start - 1] if start else "", "".join(stemmed[stretch.end :][:1])
                earlier = stemmed[start - 2] if start > 1 and before in _ARTICLES else before
                figures = {
                    **self._itself(stretch, [words[at] for at in telling]),
                    "capitals": capital,
                    "small where others have capitals": careful and typed.islower(),
                    "small beside brackets": "[[" in text and typed.islower(),
                    "beside a capital": any(
                        capitals[max(start - 1, 0) : start] + capitals[stretch.end :][:1]
                    ),
                    "played": earlier in _PLAYS,
                    "owned": before in _OWNERS,
                    "after an article": before in _ARTICLES,
                    "joined": before in _JOINS,
                    "where a verb stands": before in _BEFORE_A_VERB,
                    "before a card's word": after in _AFTER,
                }
                # What speaks for one word need not speak for several, nor for a part of a name.
                kind = "word" if stretch.end == start + 1 else "phrase"
                extent = "part" if stretch.way in (Way.START, Way.PART) else "whole"
                crossed = {
                    f"{each}: {name}": float(figure)
                    for each in (kind, extent)
                    for name, figure in figures.items()
                    if figure
                }
                yield PossibleName(typed, stretch, crossed)

    def _stretches(self, words: Sequence[str], start: int) -> Iterator[Stretch]:
        is_word = self._vocabulary.is_word
        behind = card_behind(words[start])
        if card := behind and self._names.exact(behind):
            yield Stretch(start, start + 1, Way.NICKNAME, (card.oracle_id,), popularity=9)
        for stretch in self._names.stretches.at(words, start, is_word):
            alone = stretch.end == start + 1
            common = (
                alone
                and stretch.way in (Way.START, Way.PART)
                and self._vocabulary.is_common(stem(words[start]))
            )
            if not common and not (alone and behind):
                yield stretch

    def _itself(self, stretch: Stretch, words: Sequence[str]) -> dict[str, float]:
        """Its rarest word says most about whether it is just English."""
        uses = [self._vocabulary.uses(stem(word)) for word in words]
        official, everyday, prose = map(min, zip(*uses, strict=True))
        return {
            "any": 1,
            stretch.way.value: 1,
            "popularity": stretch.popularity / 4,
            "in official text": official / 3,
            "in players' talk": everyday / 3,
            "in flavour text": prose / 3,
            "no English word": not all(map(self._vocabulary.is_word, words)),
            "slang": all(is_slang(stem(word)) for word in words),
            "in other names": log1p(min(map(self._names.stretches.cards_with, words))) / 3,
            "letters": min(sum(map(len, words)), 16) / 8,
            "one telling word": len(words) == 1,
            "plural": stretch.ending in ("s", "es"),
            "verb": stretch.ending in ("d", "ed", "ing"),
            "respelt": stretch.respelt,
        }


def _is_capitalised(text: str, at: int) -> bool:
    """Whether the capital was a choice: not that of a sentence's start, of "I", or of shouting."""
    opens = text[max(0, at - 3) : at].rstrip()[-1:] in ".?!:"
    return text[at].isupper() and text[at + 1 : at + 2].islower() and not opens
