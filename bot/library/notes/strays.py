"""Notes whose heading was lost, so that they trail the card before theirs."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from bot.cards import Card
from bot.library.cards import Cards
from bot.text import fold
from bot.words import stem

_SAME_RULING = 90
# How many more of another card's words each note must use, where words are the only evidence.
_WORDS_A_NOTE = 3
_COMMON = frozenset(
    fold(
        "the you your that this and for with its may any each all one are can has have from when then than "
        "card creature control target battlefield player turn until end ability spell put onto into "
        "under other"
    ).split()
)


@dataclass(frozen=True, slots=True)
class Stray:
    start: int  # the first note that is not the heading's
    owner: Card
    certain: bool  # the notes name the owner, or are among its rulings


def find_stray(notes: Sequence[str], card: Card, skipped: Sequence[Card], cards: Cards) -> Stray | None:
    """Whether the last of the notes under `card` belong to a card whose heading would come next."""
    if not skipped:
        return None
    folded = [fold(note) for note in notes]
    own = _claims(folded, card, cards)
    # The first note is the heading's, or the heading would not be there.
    start = max((at + 1 for at, claimed in enumerate(own) if claimed), default=1)
    if not folded[start:]:
        return None
    for other in skipped:
        claims = _claims(folded[start:], other, cards)
        if any(claims):
            first = start + claims.index(True)
            while first > start and _lead(folded[first - 1], other, card) > 0:
                first -= 1
            return Stray(first, other, certain=True)
    for first in range(start, len(notes)):
        for other in skipped:
            if all(_lead(note, other, card) >= _WORDS_A_NOTE for note in folded[first:]):
                return Stray(first, other, certain=False)
    return None


def _claims(notes: Sequence[str], card: Card, cards: Cards) -> list[bool]:
    """For each note, whether it names the card or is one of its rulings."""
    names = [fold(face.name.partition(",")[0]) for face in card.faces]
    rulings = [fold(ruling.text) for ruling in cards.rulings(card)]
    return [
        any(f" {name}{end} " in f" {note} " for name in names for end in ("", "s"))
        or any(fuzz.ratio(note, ruling, score_cutoff=_SAME_RULING) for ruling in rulings)
        for note in notes
    ]


def _lead(note: str, other: Card, card: Card) -> int:
    """How many more of the note's words are in the other card's text than in this card's."""
    words = _stems(note)
    return len(words & _stems(_text(other))) - len(words & _stems(_text(card)))


def _text(card: Card) -> str:
    return fold(" ".join(face.oracle_text or "" for face in card.faces))


def _stems(text: str) -> set[str]:
    return {
        stem(word)
        for word in text.split()
        if len(word) > 2 and _COMMON.isdisjoint((word, word.removesuffix("s")))
    }
