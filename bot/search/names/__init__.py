"""A typed name to the card that was meant."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from bot.cards import Card, Kind
from bot.library import Library
from bot.search.names.doubt import is_clear, rivals
from bot.search.names.index import Index, write_index
from bot.search.names.keys import name_key
from bot.search.names.ranking import Candidate, nearest, ranked
from bot.search.names.sieve import Sieve, any_card, only_cards
from bot.search.names.spellings import DECK_KINDS, Form
from bot.search.names.stretches import Stretches
from bot.text import straighten

__all__ = ["Ambiguous", "Found", "Names", "Resolution", "Unknown", "write_index"]

Wanted = Callable[[Card], bool]

_NAMED_BY_THEIR_LABELS = (Kind.CASUAL, Kind.EMBLEM)
_LONGEST_KEY = 200
_MOST_RUNNERS_UP = 5
_MOST_CANDIDATES = 10
_MOST_NEAREST = 5
# How much worse a card of the wanted sort may fit the text and still be taken. Less than one slip.
_ALLOWANCE_FOR_WANTED = 5.0


@dataclass(frozen=True, slots=True)
class Found:
    card: Card
    guessed: bool = False
    runners_up: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Ambiguous:
    candidates: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Unknown:
    nearest: tuple[Card, ...] = ()


Resolution = Found | Ambiguous | Unknown


class Names:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._index = Index(library)
        self.stretches = Stretches(self._index)
        # One message may name a card that another has just asked the price of.
        self._resolved = lru_cache(maxsize=1024)(self._resolve)
        self._sieves = lru_cache(maxsize=16)(self._sieve)

    def exact(self, typed: str) -> Card | None:
        """The deck card whose name or face this is, but for case, accents and punctuation."""
        return self._spelt(typed, Form.FACE)

    def printed(self, typed: str) -> Card | None:
        """As `exact`, and also by any other name that it was printed under."""
        return self._spelt(typed, Form.FLAVOUR)

    def known(self, typed: str) -> Card | None:
        """As `exact`, and also by flavour name, nickname or a legend's short name. Nothing fuzzy.

        Of the legends that share a short name, the most played. Some of these are everyday words too.
        """
        return self._spelt(typed, Form.SHORT)

    def label(self, card: Card) -> str:
        """What to offer a card as: a text that Discord has room for, and that resolves to that card."""
        return self._index.labels.get(card.oracle_id, card.name)

    def resolve(self, typed: str, prefer: Wanted | None = None) -> Resolution:
        """`prefer` says what the place calls for (a Vehicle, say): it settles doubt, never an exact name."""
        return self._resolve(typed, prefer) if prefer else self._resolved(typed, None)

    def _resolve(self, typed: str, prefer: Wanted | None) -> Resolution:
        if not (key := _key(typed)):
            return Unknown()
        if card := self.exact(typed) or self._labelled(key):
            return Found(card)
        candidates = ranked(self._index, key)
        if not candidates:
            return Unknown(self._cards(nearest(self._index, key)[:_MOST_NEAREST]))
        return self._choose(self._preferred(candidates, prefer) if prefer else candidates)

    def suggest(self, typed: str, limit: int = 25, only: Wanted | None = None) -> list[Card]:
        """Cards for a half-typed name, best first. Pass the same `only` each time: its verdicts are kept."""
        return list(self._cards(self._suggested(typed, limit, only)))

    def complete(self, typed: str, limit: int = 25, only: Wanted | None = None) -> list[str]:
        """The labels of `suggest`'s cards, without the cost of reading each card."""
        ids = (self._index.oracle_ids[number] for number in self._suggested(typed, limit, only))
        return [self._index.labels.get(id) or self._library.cards.name_of(id) for id in ids]

    def _suggested(self, typed: str, limit: int, only: Wanted | None) -> list[int]:
        index = self._index
        sieve = self._sieves(only) if only else any_card
        if key := _key(typed):
            cards = [each.card for each in ranked(index, key, sieve)] or nearest(index, key, sieve)
        else:
            cards = index.cards[sieve(index.names, limit)].tolist()
        return cards[:limit]

    def _spelt(self, typed: str, loosest: Form) -> Card | None:
        index = self._index
        spellings = index.spelt(name_key(typed))
        if not spellings:
            return None
        numbers = (index.cards[each] for each in spellings if index.forms[each] <= loosest)
        cards = self._cards(number for number in numbers if index.kinds[number] in DECK_KINDS)
        # Only punctuation tells "Lava, Axe" from Lava Axe, or "Rhino-" from Siege Rhino's nickname.
        written = straighten(typed).strip().casefold()
        for card in cards:
            if card.kind is cards[0].kind and card.name.casefold() == written:
                return card
        return cards[0] if cards and index.forms[spellings[0]] <= loosest else None

    def _labelled(self, key: str) -> Card | None:
        """The one card that has this label or flavour name."""
        index = self._index
        match index.spelt(key):
            case [spelling]:
                (card,) = self._cards([index.cards[spelling]])
                if index.forms[spelling] in (Form.LABEL, Form.FLAVOUR) or card.kind in _NAMED_BY_THEIR_LABELS:
                    return card
        return None

    def _preferred(self, candidates: list[Candidate], prefer: Wanted) -> list[Candidate]:
        dearest = min(each.cost for each in candidates) + _ALLOWANCE_FOR_WANTED
        near = [each for each in candidates if each.cost <= dearest]
        cards = self._cards(each.card for each in near)
        return [each for each, card in zip(near, cards, strict=True) if prefer(card)] or candidates

    def _choose(self, candidates: list[Candidate]) -> Found | Ambiguous:
        best, others = candidates[0], rivals(candidates)
        if not is_clear(candidates):
            return Ambiguous(self._cards(each.card for each in [best, *others][:_MOST_CANDIDATES]))
        card, *runners_up = self._cards(each.card for each in [best, *others[:_MOST_RUNNERS_UP]])
        return Found(card, guessed=best.cost > 0 or bool(others), runners_up=tuple(runners_up))

    def _sieve(self, only: Wanted) -> Sieve:
        return only_cards(self._index, lambda card: any(map(only, self._cards([card]))))

    def _cards(self, numbers: Iterable[int]) -> tuple[Card, ...]:
        cards = (self._library.cards.get(self._index.oracle_ids[number]) for number in numbers)
        return tuple(card for card in cards if card)


def _key(typed: str) -> str:
    return name_key(typed)[:_LONGEST_KEY].strip()
