"""Everything that reaches the bot other than as a slash command."""

import discord
from discord import app_commands
from discord.ext.commands import Cog

from bot.answers.chat import look_up_cards
from bot.client import clicks, interactions, messages
from bot.client.app import Feature, Interaction
from bot.servers.retention import note_presence


class Events(Feature):
    async def cog_load(self) -> None:
        self.bot.tree.error(interactions.on_error)
        self.bot.tree.add_command(app_commands.ContextMenu(name="Look up cards", callback=self.look_up))

    async def look_up(self, interaction: Interaction, message: discord.Message) -> None:
        texts = [message.content, *(forwarded.content for forwarded in message.message_snapshots)]
        await interactions.deliver(
            interaction,
            lambda context: look_up_cards(context, "\n".join(texts)),
            interactions.Showing(private=True),
        )

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await clicks.clicked(interaction)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await messages.created(self.bot, message)

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await messages.edited(self.bot, event.message)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await messages.deleted(self.bot, event.channel_id, [event.message_id])

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await messages.deleted(self.bot, event.channel_id, event.message_ids)

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await note_presence(self.bot.store, guild.id, present=True)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await note_presence(self.bot.store, guild.id, present=False)
