"""Cards, their printings and rulings, and searches."""

from bot.answers.cards import card as cards
from bot.answers.cards import extras, legality, printings, rulings
from bot.answers.cards import search as searching
from bot.answers.commands import call
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import Private, slash

_NAME = "The card's name, or as much as you remember"
_SET = "A set's code or name"
_NUMBER = "The collector number in that set"
_LANGUAGE = "Show it in this language too"
_QUERY = "In Scryfall's syntax: t:vehicle mv<=3"


class Cards(Feature):
    @slash(cards.card, name=_NAME, set=_SET, number=_NUMBER, back="Show its other face", language=_LANGUAGE)
    async def card(
        self,
        interaction: Interaction,
        name: str,
        set: str | None = None,
        number: str | None = None,
        back: bool = False,
        language: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(cards.card, name, set, number, back, language), private)

    @slash(cards.image, name=_NAME, set=_SET, number=_NUMBER, language=_LANGUAGE)
    async def image(
        self,
        interaction: Interaction,
        name: str,
        set: str | None = None,
        number: str | None = None,
        language: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(cards.image, name, set, number, language), private)

    @slash(extras.flavor, name=_NAME, set=_SET, number=_NUMBER)
    async def flavor(
        self,
        interaction: Interaction,
        name: str,
        set: str | None = None,
        number: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(extras.flavor, name, set, number), private)

    @slash(extras.makes, name=_NAME)
    async def makes(self, interaction: Interaction, name: str, private: Private = None) -> None:
        await respond(interaction, call(extras.makes, name), private)

    @slash(rulings.rulings, name=_NAME, about="Only the rulings that bear on this", set=_SET)
    async def rulings(
        self,
        interaction: Interaction,
        name: str,
        about: str | None = None,
        set: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(rulings.rulings, name, about, set), private)

    @slash(legality.legal, name=_NAME, format="The format to check", set=_SET)
    async def legal(
        self,
        interaction: Interaction,
        name: str,
        format: str | None = None,
        set: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(legality.legal, name, format, set), private)

    @slash(printings.price, name=_NAME, set=_SET, number=_NUMBER)
    async def price(
        self,
        interaction: Interaction,
        name: str,
        set: str | None = None,
        number: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(printings.price, name, set, number), private)

    @slash(printings.prints, name=_NAME)
    async def prints(self, interaction: Interaction, name: str, private: Private = None) -> None:
        await respond(interaction, call(printings.prints, name), private)

    @slash(searching.search, query=_QUERY)
    async def search(self, interaction: Interaction, query: str, private: Private = None) -> None:
        await respond(interaction, call(searching.search, query), private)

    @slash(searching.random, query=_QUERY)
    async def random_command(
        self, interaction: Interaction, query: str | None = None, private: Private = None
    ) -> None:
        await respond(interaction, call(searching.random, query), private)
