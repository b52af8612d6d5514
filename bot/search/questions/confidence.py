"""Whether a text is a rules question at all, and whether its first rule is the right one. Both are learnt."""

import re
from math import log, log1p

from bot.search.questions.evidence import Reading
from bot.search.questions.examples import log_odds
from bot.search.questions.rules import Ranking
from bot.search.questions.vocabulary import Vocabulary

# The warning shows under these log odds: on about an eighth of the hits among long questions.
_SURE = 0.25
_TERSE = -1
_OPENS = re.compile(r"^\W*(?:does|do|can|if|when|will|what happens|how (?:does|do|many))\b")
_WORTH = re.compile(
    r"\b(?:good|bad|better|best|worse|worth|price|buy|sell|trade|art|foil|reprint\w*|any(?:one|body)|favou?rite|"
    r"think|cut|replace\w*|build|fun|love|hate)\b"
)


def signs(reading: Reading, ranking: Ranking, vocabulary: Vocabulary) -> dict[str, float]:
    first = ranking.hits[0]
    length = log(len(reading.text.split()) + 1)
    lean = vocabulary.lean(reading.text)
    return {
        "any": 1,
        "length": length,
        "lean": lean / 5,
        "lean for its length": lean / length**2,
        "strength": log1p(ranking.strength),
        "strength of a ruling": log1p(reading.ruling_strength),
        "names a card": bool(reading.cards),
        # People chat about cards too, but not in the words of the rules.
        "a card and a game word": bool(reading.cards) and vocabulary.has_game_word(reading.text),
        "names two cards": len(reading.cards) > 1,
        "asks what a card does": bool(reading.cards and _OPENS.search(reading.text)),
        "asks what a card is worth": bool(reading.cards and _WORTH.search(reading.text)),
        "cosine": 5 * ranking.cosine,
        "chance": log(first.chance / (1.001 - first.chance)),
        "chance of the first three": log(sum(hit.chance for hit in ranking.hits[:3])),
        "has a statement": first.entry is not None,
        "policy": bool(first.quote.document),
    }


def is_rules_question(figures: dict[str, float]) -> bool:
    """A terse one, such as "are lands spells", looks like chat, but has a rule that fits it well."""
    return log_odds("topic", figures) > (_TERSE if log_odds("sure", figures) > _SURE else 0)


def is_sure(figures: dict[str, float]) -> bool:
    return log_odds("sure", figures) > _SURE
