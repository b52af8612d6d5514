"""Which cards a question is about, of all that its names could mean."""

import re
from collections.abc import Iterable, Sequence

from bot.cards import Card
from bot.search.questions.mentions import Aliases, Mention, Mentions
from bot.search.questions.queries import asked, standing_for
from bot.search.questions.rulings import RulingRanker
from bot.search.questions.vocabulary import Vocabulary
from bot.search.questions.words import telling
from bot.words import stems

_MOST_CARDS = 8
_MOST_READ = 4  # candidates whose rulings are read
# Of the cards that a name may mean, each counts for this much of the one before it.
_LESS_LIKELY = 0.75


class Subjects:
    def __init__(self, mentions: Mentions, vocabulary: Vocabulary, rulings: RulingRanker) -> None:
        self._mentions = mentions
        self._vocabulary = vocabulary
        self._rulings = rulings

    def find(
        self, question: str, bracketed: Sequence[Mention], aliased: Aliases | None
    ) -> dict[Card, Mention]:
        """In the order of the question. "Elesh" is the card that is named more fully elsewhere."""
        rest = re.sub(r"\[\[[^\[\]]*\]\]", "[[]]", question) if bracketed else question
        bare = sorted(
            self._mentions.find(rest, aliased),
            key=lambda each: (-len(each.typed.split()), len(each.candidates)),
        )
        named: dict[Card, Mention] = {}
        for mention in [*bracketed, *bare][: 2 * _MOST_CARDS]:
            again = named.keys() & set(mention.candidates) or (
                mention not in bracketed and any(_is_short_for(mention, card) for card in named)
            )
            if not again and len(named) < _MOST_CARDS:
                named[self._meant(mention, question)] = mention
        return dict(sorted(named.items(), key=lambda each: question.find(each[1].typed)))

    def _meant(self, mention: Mention, question: str) -> Card:
        """The candidate whose text or rulings are about what is asked."""
        if len(mention.candidates) == 1:
            return mention.candidates[0]
        query = asked(without(question, [mention.typed]), self._vocabulary)
        scores = self._rulings.scores([list(standing_for(card)) for card in mention.candidates], query)
        for place, card in enumerate(mention.candidates[:_MOST_READ]):
            scores[place] = max([scores[place], *(hit.score for hit in self._rulings.of_card(card, query))])
        fits = [(score + 1) * _LESS_LIKELY**place for place, score in enumerate(scores)]
        return mention.candidates[fits.index(max(fits))]


def _is_short_for(mention: Mention, card: Card) -> bool:
    own = stems(card.name)
    return all(
        any(each.startswith(word) or each.endswith(word) for each in own)
        for word in telling(stems(mention.typed))
    )


def without(text: str, names: Iterable[str]) -> str:
    for name in names:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text, flags=re.IGNORECASE)
    return text
