"""Every way to ask which card a name is."""

from collections import defaultdict
from collections.abc import Container, Sequence
from functools import lru_cache, partial

from bot.cards import Card, Kind
from bot.found import Ambiguous, Found, Resolution, Unknown, Wanted
from bot.languages import CYRILLIC, EAST_ASIAN, word_key
from bot.library import Library
from bot.search.names import fit
from bot.search.names.choosing import Chooser, Reading, spelt_so
from bot.search.names.completing import Completer
from bot.search.names.filters import only_cards
from bot.search.names.index import Index
from bot.search.names.keys import name_key, typed_key
from bot.search.names.ranking import Candidate, nearest, ranked
from bot.search.names.spellings import DECK_KINDS, Form
from bot.search.names.stretches import Stretches
from bot.text import straighten

_NAMED_BY_THEIR_LABELS = (Kind.CASUAL, Kind.EMBLEM)
_MOST_NEAREST = 5


class Names:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._index = Index(library)
        self._chooser = Chooser(library, self._index)
        self._completer = Completer(self._index, self._chooser)
        self.stretches = Stretches(self._index)
        # One message may name a card that another has just asked the price of.
        self._resolved = lru_cache(maxsize=1024)(self._resolve)
        # A lookup asks this as it is read, and again as it is answered.
        self._exact = lru_cache(maxsize=64)(partial(self._spelt, loosest=Form.FACE))

    def exact(self, typed: str) -> Card | None:
        """The deck card whose name or face this is, but for case, accents and punctuation."""
        return self._exact(typed)

    def printed(self, typed: str) -> Card | None:
        """As `exact`, and also by any other name that it was printed under."""
        return self._spelt(typed, Form.FLAVOUR)

    def known(self, typed: str) -> Card | None:
        """As `exact`, and also by flavour name, nickname or a legend's short name. Nothing fuzzy.

        Of the legends that share a short name, the most played. Some of these are everyday words too.
        """
        return self._spelt(typed, Form.SHORT)

    def is_spelling(self, typed: str) -> bool:
        """Whether any card or token has just this English name, label or nickname."""
        return bool(self._index.spelt(name_key(typed)))

    def foreign(self, typed: str, languages: Sequence[str] = ()) -> Found | Ambiguous | None:
        """The card whose whole name or face this is in another language. `languages` settle a tie."""
        return self.foreign_among([typed], languages).get(typed)

    def foreign_among(
        self, texts: Sequence[str], languages: Sequence[str] = (), legends: bool = False
    ) -> dict[str, Found | Ambiguous]:
        """As `foreign`, for many texts in one read. With `legends`, a legend's short name will do."""
        if not self._chooser.foreign:
            return {}
        keys = {text: word_key(text) for text in texts}
        having = defaultdict(list)
        for name in self._chooser.foreign.spelt(set(keys.values())):
            if not name.short or (legends and name.legend):
                having[name.key].append(name)
        readings = {text: spelt_so(text, having[key]) for text, key in keys.items() if key in having}
        return {text: self._chooser.choose_foreign(each, languages) for text, each in readings.items()}

    def label(self, card: Card) -> str:
        """What to offer a card as: a text that Discord has room for, and that resolves to that card."""
        return self._index.labels.get(card.oracle_id, card.name)

    def resolve(
        self, typed: str, prefer: Wanted | None = None, languages: tuple[str, ...] = ()
    ) -> Resolution:
        """`prefer` says what the place calls for (a Vehicle, say): it settles doubt, never an exact name.

        `languages` are the asker's, the likeliest first. They decide a name that several cards have.
        """
        return self._resolve(typed, prefer, languages) if prefer else self._resolved(typed, None, languages)

    def resolve_among(
        self, typed: str, oracle_ids: Container[str], languages: tuple[str, ...] = ()
    ) -> Resolution:
        """Of a set's cards, say. One that fits the text worse than a card outside does is not taken."""
        index, key = self._index, typed_key(typed)
        keep = only_cards(index, lambda card: index.oracle_ids[card] in oracle_ids)
        if not key:
            return Unknown()
        everywhere = ranked(index, key)
        foreign = self._chooser.foreign_readings(typed, everywhere)
        if inside := [each for each in foreign if index.oracle_ids[each[0].card] in oracle_ids]:
            return self._chooser.choose_foreign(inside, languages, letters=len(word_key(typed)))
        least = min([*(each.cost for each in everywhere), *(cost for _, cost in foreign)], default=0)
        fitting = [each for each in ranked(index, key, keep) if each.cost < least + fit.EDIT - 1]
        # "Ajani" is Ajani himself before it is something of his.
        own = [
            each for each in fitting if f"{typed_key(self._chooser.name(each.card))} ".startswith(f"{key} ")
        ]
        whole = [each for each in own if typed_key(self._chooser.name(each.card)) == key]
        return (
            self._chooser.choose(whole[:1] or (own if len(own) == 1 else fitting)) if fitting else Unknown()
        )

    def _resolve(self, typed: str, prefer: Wanted | None, languages: tuple[str, ...]) -> Resolution:
        if not (key := typed_key(typed)):
            return Unknown()
        if not typed.isascii() and CYRILLIC.search(typed) and (russian := self.foreign(typed, languages)):
            return russian
        if card := self.exact(typed) or self._labelled(key):
            return Found(card)
        candidates = [] if EAST_ASIAN.search(key) else ranked(self._index, key)
        readings = self._chooser.foreign_readings(typed, candidates)
        if not (candidates or readings):
            return Unknown(self._chooser.cards(nearest(self._index, key)[:_MOST_NEAREST]))
        if readings and not self._is_english_word(typed, candidates, readings, languages):
            english = (each.card for each in candidates[:1] if each.cost < fit.EDIT)
            return self._chooser.offering(
                self._chooser.choose_foreign(readings, languages, prefer, len(word_key(typed))), english
            )
        found = self._chooser.choose(self._chooser.preferred(candidates, prefer) if prefer else candidates)
        return self._chooser.offering(found, (name.card for name, _ in readings[:1]))

    def _is_english_word(
        self, typed: str, english: list[Candidate], readings: list[Reading], languages: tuple[str, ...]
    ) -> bool:
        """ "Negation" is Negate in French, but to anyone else it is a word of a better-known card's name."""
        if not (english and typed.isascii()) or any(name.language in languages for name, _ in readings):
            return False
        (card,), popularities = self._chooser.cards([english[0].card]), self._index.popularities
        as_printed = f" {typed_key(typed)} " in f" {typed_key(card.name)} "
        return as_printed and popularities[english[0].card] >= max(
            popularities[name.card] for name, _ in readings
        )

    def suggest(self, typed: str, limit: int = 25, only: Wanted | None = None) -> list[Card]:
        """Cards for a half-typed name, best first. Pass the same `only` each time: its verdicts are kept."""
        return list(self._chooser.cards(self._completer.offers(typed, limit, only)))

    def complete(
        self, typed: str, limit: int = 25, only: Wanted | None = None, languages: tuple[str, ...] = ()
    ) -> list[str]:
        """The labels of `suggest`'s cards, without the cost of reading each card. A foreign name stays so."""
        index, offered = self._index, self._completer.offers(typed, limit, only, languages).items()
        ids = ((index.oracle_ids[card], name) for card, name in offered)
        labels = (name or index.labels.get(id) or self._library.cards.name_of(id) for id, name in ids)
        return list(dict.fromkeys(labels))

    def _spelt(self, typed: str, loosest: Form) -> Card | None:
        index = self._index
        spellings = index.spelt(name_key(typed))
        if not spellings:
            return None
        numbers = (index.cards[each] for each in spellings if index.forms[each] <= loosest)
        cards = self._chooser.cards(number for number in numbers if index.kinds[number] in DECK_KINDS)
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
                (card,) = self._chooser.cards([index.cards[spelling]])
                if index.forms[spelling] in (Form.LABEL, Form.FLAVOUR) or card.kind in _NAMED_BY_THEIR_LABELS:
                    return card
        return None
