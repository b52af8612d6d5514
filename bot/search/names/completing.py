"""Cards for a half-typed name."""

from functools import lru_cache
from itertools import chain, zip_longest

from bot.found import Wanted
from bot.languages import CYRILLIC, EAST_ASIAN, word_key
from bot.search.names import fit
from bot.search.names.choosing import Chooser
from bot.search.names.filters import Filter, any_card, only_cards
from bot.search.names.foreign import ForeignName
from bot.search.names.index import Index
from bot.search.names.keys import LONGEST_KEY, typed_key
from bot.search.names.ranking import Candidate, nearest, ranked


class Completer:
    def __init__(self, index: Index, chooser: Chooser) -> None:
        self._index = index
        self._chooser = chooser
        self._filters = lru_cache(maxsize=16)(self._filter)

    def offers(
        self, typed: str, limit: int, only: Wanted | None, languages: tuple[str, ...] = ()
    ) -> dict[int, str]:
        """Each card, with its name if that is not the English one."""
        index = self._index
        keep = self._filters(only) if only else any_card
        if not (key := typed_key(typed)):
            return dict.fromkeys(index.cards[keep(index.names, limit)].tolist(), "")
        english = [] if EAST_ASIAN.search(key) else ranked(index, key, keep)
        begun = [] if CYRILLIC.search(typed) else [each for each in english if each.cost < fit.EDIT]
        foreign = self._foreign_starts(typed, english, len(begun) < limit, languages)
        foreign = [each for each in foreign if not only or any(map(only, self._chooser.cards([each.card])))]
        # The member's own language takes turns with English. Others wait until that has run out.
        own = [(each.card, each.name) for each in foreign if each.language in languages]
        found = [
            *filter(None, chain(*zip_longest(((each.card, "") for each in begun), own))),
            *((each.card, each.name) for each in foreign),
            *((each.card, "") for each in english),
        ] or [(card, "") for card in nearest(index, key, keep)]
        chosen: dict[int, str] = {}
        for card, name in found:
            if len(chosen) < limit:
                chosen.setdefault(card, name)
        return chosen

    def _foreign_starts(
        self, typed: str, english: list[Candidate], has_room: bool, languages: tuple[str, ...]
    ) -> list[ForeignName]:
        if not (self._chooser.foreign and (key := word_key(typed)[:LONGEST_KEY])):
            return []
        wanted = [*languages, ""] if has_room and (len(key) > 2 or not key.isascii()) else languages
        starts = [name for language in wanted for name in self._chooser.foreign.starting(key, language)]
        if starts and (key.isascii() or not EAST_ASIAN.search(key)):
            return sorted(starts, key=lambda each: each.key != key)
        readings = sorted(
            self._chooser.foreign_readings(typed, english), key=lambda each: (each[1], each[0].card)
        )
        return [name for name, _ in readings] + starts

    def _filter(self, only: Wanted) -> Filter:
        return only_cards(self._index, lambda card: any(map(only, self._chooser.cards([card]))))
