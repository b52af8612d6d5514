"""What an answer may know: the library, and who asks where."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from bot.cards import Card
from bot.found import Found, Resolution
from bot.library import Library
from bot.search import Catalog
from bot.servers.moderation import Moderation, alias_key
from bot.servers.options import Options, options_at
from bot.servers.place import Member, Place
from bot.servers.store import Store

if TYPE_CHECKING:
    from bot.answers.explain.model import Model


@dataclass(frozen=True, slots=True)
class Context:
    catalog: Catalog
    store: Store
    place: Place
    member: Member
    options: Options
    # What Discord withholds from the bot here, by the names that moderators see.
    lacking: tuple[str, ...]
    # Scryfall's code for the member's own language, if Discord tells it and it is not English.
    locale: str = ""
    model: "Model | None" = None  # the operator's language model

    @classmethod
    def at(
        cls,
        catalog: Catalog,
        store: Store,
        place: Place,
        member: Member,
        lacking: tuple[str, ...] = (),
        locale: str = "",
        model: "Model | None" = None,
    ) -> Self:
        options = options_at(store.server(place.server).options, place)
        return cls(catalog, store, place, member, options, lacking, locale, model)

    @property
    def library(self) -> Library:
        return self.catalog.library

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that a name is likeliest to be in, after English."""
        return tuple(filter(None, (self.locale, self.options.language)))

    @property
    def moderation(self) -> Moderation:
        return Moderation(self.store, self.place.server, self.member)

    def resolve(self, typed: str, prefer: Callable[[Card], bool] | None = None) -> Resolution:
        """The card that a name means here, the server's aliases included."""
        if card := self.aliased(typed):
            return Found(card)
        return self.catalog.names.resolve(typed, prefer, self.languages)

    def complete(self, typed: str, only: Callable[[Card], bool] | None = None) -> list[str]:
        return self.catalog.names.complete(typed, only=only, languages=self.languages)

    def translated(self, typed: str) -> Found | None:
        """The one card that has just this name in another language."""
        found = self.catalog.names.foreign(typed, self.languages)
        return found if isinstance(found, Found) else None

    def aliased(self, typed: str) -> Card | None:
        aliases = self.store.server(self.place.server).aliases
        alias = aliases.get(alias_key(typed)) if aliases else None
        # A card printed since the alias was made takes its own name back.
        if not alias or self.catalog.names.exact(typed):
            return None
        oracle_id, name = alias
        return self.library.cards.get(oracle_id) or self.library.cards.named(name)
