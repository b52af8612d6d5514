"""Answer a slash command, a context menu or an autocomplete."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands

from bot.answers import dispatch
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Call, Reply, Status
from bot.client.app import Interaction
from bot.client.delivery import best_effort, measure, place_of, prepare
from bot.client.layout import Audience, Outgoing
from bot.client.permissions import lacking
from bot.servers.place import Member
from bot.text import shorten

# Discord waits three seconds. Only a locked database ever takes this long.
DEFER_AFTER = 2.0

Work = Callable[[Context], Awaitable[Sequence[Reply]]]


@dataclass(frozen=True, slots=True)
class Showing:
    """Where an answer goes: in a new message, or in place of the one that was clicked."""

    private: bool = False
    in_place: bool = False
    asker: int | None = None
    page: int = 0
    home: str = ""


def context_of(interaction: Interaction) -> Context:
    bot, user = interaction.client, interaction.user
    granted = interaction.permissions
    return Context.at(
        bot.catalog,
        bot.store,
        place_of(interaction.guild_id, interaction.channel_id or 0, interaction.channel),
        Member(user.id, user.display_name, granted.manage_guild or granted.administrator),
        lacking(interaction.app_permissions),
    )


async def respond(interaction: Interaction, call: Call, private: bool | None = None) -> None:
    """Moderators' commands are private unless asked otherwise. A server that wants privacy always has it."""

    async def work(context: Context) -> list[Reply]:
        return [await dispatch.answer(context, call)]

    if private is None:
        private = COMMANDS[call.command].moderators_only
    await deliver(interaction, work, Showing(private))


async def deliver(interaction: Interaction, work: Work, showing: Showing) -> None:
    started = time.perf_counter()
    interaction.client.note_work()
    context = context_of(interaction)
    if too_many := interaction.client.rates.count(context.member.id, context.place.here):
        return await tell(interaction, too_many.reply)
    private = showing.private or (context.options.private and not showing.in_place)

    with best_effort("answer an interaction"):
        working = asyncio.ensure_future(work(context))
        done, _ = await asyncio.wait([working], timeout=DEFER_AFTER)
        if not done and not interaction.response.is_done():
            await interaction.response.defer(ephemeral=private, thinking=not showing.in_place)
        replies = await working
        if showing.in_place and replies[0].status in (Status.INVALID, Status.NOT_FOUND):
            # A click that failed must not wipe out the reply under it.
            return await tell(interaction, replies[0])
        # Embed Links doesn't govern the reply to an interaction.
        audience = Audience(showing.asker or context.member.id, interaction.client.markup, True, private)
        outgoing = prepare(context, replies, audience, showing.page, showing.home)
        try:
            await _show(interaction, outgoing, private, showing.in_place)
        except discord.HTTPException as error:
            if error.status == HTTPStatus.BAD_REQUEST:
                await tell(interaction, replies[0])
            raise
        measure(replies, time.perf_counter() - started)
    return None


async def tell(interaction: Interaction, reply: Reply) -> None:
    """A short private word, in plain text."""
    with best_effort("answer an interaction"):
        await _send(interaction, True, content=interaction.client.markup.text(shorten(reply.text, 900)))


async def on_error(interaction: Interaction, error: Exception) -> None:
    await tell(interaction, dispatch.error_reply(error.__cause__ or error))


async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The autocomplete of every option that has one."""
    data: Any = interaction.data
    names = [data["name"]]
    while not (focused := [option for option in data["options"] if option.get("focused")]):
        data = data["options"][0]
        names.append(data["name"])
    values = dispatch.suggest(context_of(interaction), " ".join(names), focused[0]["name"], typed)
    return [app_commands.Choice(name=value[:100], value=value[:100]) for value in values[:MENU_SIZE]]


async def _show(interaction: Interaction, outgoing: Outgoing, private: bool, in_place: bool) -> None:
    if not in_place:
        await _send(interaction, private, file=outgoing.file or discord.utils.MISSING, **outgoing.fields())
    elif interaction.response.is_done():
        await interaction.edit_original_response(**outgoing.fields())
    else:
        await interaction.response.edit_message(**outgoing.fields())


async def _send(interaction: Interaction, private: bool, **fields: Any) -> None:
    if interaction.response.is_done():
        await interaction.followup.send(ephemeral=private, **fields)
    else:
        await interaction.response.send_message(ephemeral=private, **fields)
