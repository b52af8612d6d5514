"""/deck, /commander and "Check deck"."""

import discord
from discord import app_commands

from bot.answers.commands import call
from bot.answers.decks import checking
from bot.answers.decks.commander import commander as commander_answer
from bot.client import decks
from bot.client.app import Feature, Interaction
from bot.client.interactions import respond
from cogs.options import Private, slash


class Decks(Feature):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Check deck", callback=self.check_message))

    async def check_message(self, interaction: Interaction, message: discord.Message) -> None:
        source = next(iter(message.message_snapshots), message)
        file = decks.attached(source.attachments)
        await decks.check(interaction, call(checking.deck, source.content), file, private=True)

    @slash(
        checking.deck,
        list="The list, pasted. With no list or file, you get a form",
        file="The list as a file: text, .dek, .cod or CSV",
        format="Default: the likeliest",
        commander="If the list marks none. Join two with +",
        companion="If the list marks none",
        show="Instead of the verdict: curve, price, lands, arena or mtgo",
    )
    async def deck(
        self,
        interaction: Interaction,
        list: str | None = None,
        file: discord.Attachment | None = None,
        format: str | None = None,
        commander: str | None = None,
        companion: str | None = None,
        show: str | None = None,
        private: Private = None,
    ) -> None:
        asked = call(checking.deck, list, None, format, commander, companion, show)
        if list or file:
            await decks.check(interaction, asked, file, bool(private))
        else:
            await decks.offer_form(interaction, asked, bool(private))

    @slash(
        commander_answer,
        name="The commander",
        partner="A second commander, or a Background",
        card="A card that you want in the deck",
    )
    async def commander(
        self,
        interaction: Interaction,
        name: str,
        partner: str | None = None,
        card: str | None = None,
        private: Private = None,
    ) -> None:
        await respond(interaction, call(commander_answer, name, partner, card), private)
