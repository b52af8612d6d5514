"""From the ways to read a text to the card that it means, or to the doubt."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from bot.cards import Card
from bot.found import Ambiguous, Found, Wanted
from bot.languages import CYRILLIC, LANGUAGES, word_key
from bot.library import Library
from bot.search.names import fit
from bot.search.names.doubt import is_clear, is_guess, rivals
from bot.search.names.foreign import PART, SHORT, ForeignName, ForeignNames, without_small_words
from bot.search.names.index import Index
from bot.search.names.keys import LONGEST_KEY
from bot.search.names.ranking import Candidate

Reading = tuple[ForeignName, float]  # with its cost

_MOST_RUNNERS_UP = 5
_MOST_CANDIDATES = 10
# How much worse a card of the wanted sort may fit the text and still be taken. Less than one slip.
_ALLOWANCE_FOR_WANTED = 5.0
# An English reading that costs no more than this is not weighed against slips in other languages.
_SURELY_ENGLISH = fit.EDIT + 2


class Chooser:
    def __init__(self, library: Library, index: Index) -> None:
        self._library = library
        self._index = index
        self.foreign = ForeignNames(library) if library.translations.any else None

    def choose(self, candidates: list[Candidate]) -> Found | Ambiguous:
        best, others = candidates[0], rivals(candidates)
        if not is_clear(candidates):
            return Ambiguous(self.cards(each.card for each in [best, *others][:_MOST_CANDIDATES]))
        card, *runners_up = self.cards(each.card for each in [best, *others[:_MOST_RUNNERS_UP]])
        return Found(card, guessed=is_guess(best, others), runners_up=tuple(runners_up))

    def preferred(self, candidates: list[Candidate], prefer: Wanted) -> list[Candidate]:
        dearest = min(each.cost for each in candidates) + _ALLOWANCE_FOR_WANTED
        near = [each for each in candidates if each.cost <= dearest]
        cards = self.cards(each.card for each in near)
        return [each for each, card in zip(near, cards, strict=True) if prefer(card)] or candidates

    def foreign_readings(self, typed: str, english: list[Candidate]) -> list[Reading]:
        """Those that fit better than any English one. An English name outranks all; a guess doesn't."""
        # Cyrillic reaches the English names only by way of its sound.
        dearest = min((each.cost for each in english), default=inf) + (
            2 * fit.EDIT if CYRILLIC.search(typed) else 0
        )
        if not (self.foreign and dearest and (key := word_key(typed)[:LONGEST_KEY])):
            return []
        readings = spelt_so(typed, self.foreign.spelt([key]))
        if all(cost for _, cost in readings) and dearest > _SURELY_ENGLISH:
            readings += self.foreign.near(key)
            if (bare := word_key(without_small_words(typed))) != key:
                readings += ((name, fit.EDIT + 1) for name in self.foreign.spelt([bare]))
        return [(name, cost) for name, cost in readings if cost < dearest]

    def choose_foreign(
        self,
        readings: list[Reading],
        languages: Sequence[str],
        prefer: Wanted | None = None,
        letters: int = 0,
    ) -> Found | Ambiguous:
        """`letters` is the length of what was typed."""
        least = min(cost for _, cost in readings)
        best = [each for each in readings if each[1] == least]
        own = ([each for each in best if each[0].language == language] for language in languages)
        readings = next(filter(None, own), readings if least else best)
        order = [*languages, *LANGUAGES]
        readings = sorted(readings, key=lambda each: (each[1], order.index(each[0].language)))
        by_card = {name.card: (name, cost) for name, cost in reversed(readings)}
        candidates = sorted(
            (
                Candidate(card, self._index.popularities[card] - cost, cost, not cost)
                for card, (_, cost) in by_card.items()
            ),
            key=lambda each: (each.cost > least, -each.score),
        )
        candidates = self.preferred(candidates, prefer) if prefer else candidates
        # How much a card is played says nothing of which language was meant.
        if not least and len(candidates) > 1:
            return Ambiguous(self.cards(each.card for each in candidates[:_MOST_CANDIDATES]))
        # A common word, such as "soldado", starts some card's name in some language.
        name, _ = by_card[candidates[0].card]
        if least == PART and not (name.legend or (len(candidates) == 1 and 2 * letters > len(name.key))):
            return Ambiguous(self.cards(each.card for each in candidates[:_MOST_CANDIDATES]))
        if least == SHORT:
            candidates = [each._replace(cost=each.cost - SHORT) for each in candidates]
        found = self.choose(candidates)
        return replace(found, language=name.language, face=name.face) if isinstance(found, Found) else found

    def offering(self, found: Found | Ambiguous, others: Iterable[int]) -> Found | Ambiguous:
        """With what the text means in another language among the runners-up."""
        if not (cards := self.cards(others)):
            return found
        if isinstance(found, Ambiguous):
            return Ambiguous(tuple(dict.fromkeys((*found.candidates[: _MOST_CANDIDATES - 1], *cards))))
        offered = (each for each in dict.fromkeys((*cards, *found.runners_up)) if each != found.card)
        return replace(found, runners_up=tuple(offered)[:_MOST_RUNNERS_UP])

    def cards(self, numbers: Iterable[int]) -> tuple[Card, ...]:
        cards = (self._library.cards.get(self._index.oracle_ids[number]) for number in numbers)
        return tuple(card for card in cards if card)

    def name(self, card: int) -> str:
        return self._library.cards.name_of(self._index.oracle_ids[card])


def spelt_so(typed: str, names: Iterable[ForeignName]) -> list[Reading]:
    """Of names that differ only in their accents or spaces, those that are just as typed."""
    names = list(names)
    as_typed = [each for each in names if each.name.casefold() == typed.strip().casefold()]
    plain = typed.isascii()
    return [(each, SHORT if each.short else 0) for each in (names if plain or not as_typed else as_typed)]
