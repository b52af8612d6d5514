"""Answer a slash command, a context menu or an autocomplete."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, cast

import discord
from discord import app_commands

from bot.answers import dispatch
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Call, Reply, Status
from bot.client.app import Interaction
from bot.client.controls import ANYONE, Control
from bot.client.delivery import best_effort, place_of
from bot.client.layout import Audience
from bot.client.packets import Packet
from bot.client.permissions import lacking
from bot.client.turns import RequestKind, Shed, Why
from bot.languages import language_of_locale
from bot.monitoring import count_shed
from bot.servers.place import Member
from bot.text import shorten

# Discord waits three seconds. Only a slow database, or a member's own heavy work, takes this long.
DEFER_AFTER = 2.0
_BUSY = Reply("I have more requests than I can answer just now. Try again shortly.", status=Status.INVALID)

Work = Callable[[Context], Awaitable[Sequence[Reply]]]


@dataclass(frozen=True, slots=True)
class Showing:
    """Where an answer goes: in a new message, or in place of the one that was clicked."""

    private: bool = False
    in_place: bool = False
    asker: int | None = None
    page: int = 0
    home: str = ""
    slow: bool = False  # deferred at once


def context_of(interaction: Interaction) -> Context:
    bot, user = interaction.client, interaction.user
    granted = interaction.permissions
    return Context.at(
        bot.catalog,
        bot.store,
        place_of(interaction.guild_id, interaction.channel_id or 0, interaction.channel),
        Member(user.id, user.display_name, granted.manage_guild or granted.administrator),
        lacking(interaction.app_permissions),
        language_of_locale(interaction.locale.value),
        bot.model,
    )


async def respond(interaction: Interaction, call: Call, private: bool | None = None) -> None:
    """Moderators' commands are private unless asked otherwise. A server that wants privacy always has it."""

    async def work(context: Context) -> list[Reply]:
        return [await dispatch.answer(context, call)]

    if private is None:
        private = COMMANDS[call.command].moderators_only
    await deliver(
        interaction,
        work,
        Showing(private, slow=COMMANDS[call.command].slow),
        (call.command, *call.arguments.items()),
    )


async def deliver(interaction: Interaction, work: Work, showing: Showing, asked: Hashable = None) -> None:
    """`asked` stands for the work, if its reply may come from the shelf."""
    started, bot = time.perf_counter(), interaction.client
    bot.note_work()
    context = context_of(interaction)
    if too_many := bot.rates.count(context.member.id, context.place.here):
        count_shed(RequestKind.INTERACTION, Why.RATE)
        return await tell(interaction, too_many.reply)
    private = showing.private or (context.options.private and not showing.in_place)

    async def packed() -> Packet | Reply:
        key = asked and bot.shelf.key(context, bot.markup, asked, private)
        if key and (packet := bot.shelf.get(key)):
            return packet
        replies = await work(context)
        if showing.in_place and replies[0].status in (Status.INVALID, Status.NOT_FOUND):
            # A click that failed must not wipe out the reply under it.
            return replies[0]
        # Embed Links doesn't govern the reply to an interaction.
        packet = Packet.of(
            context, replies, Audience(ANYONE, bot.markup, True, private), showing.page, showing.home
        )
        return bot.shelf.put(key, packet) if key and packet.steady else packet

    with best_effort("answer an interaction"):
        if showing.slow and context.model and context.options.explain:
            await interaction.response.defer(ephemeral=private, thinking=True)
        try:
            async with _deferred_if_slow(interaction, private, showing.in_place):
                packet = await bot.turns.take(
                    RequestKind.INTERACTION, context.member.id, context.place.server, packed, len(str(asked))
                )
        except Shed as shed:
            packet = bot.rates.too_costly(context.member.id).reply if shed.why is Why.COST else _BUSY
            # So far past capacity, even a refusal is work that others wait for.
            if shed.why is Why.FULL and not interaction.response.is_done():
                return None
        if isinstance(packet, Reply):
            return await tell(interaction, packet)
        try:
            await _show(
                interaction,
                packet.fields(context, showing.asker or context.member.id),
                packet.file,
                private,
                showing.in_place,
            )
        except discord.HTTPException as error:
            if error.status == HTTPStatus.BAD_REQUEST:
                await tell(interaction, packet.first)
            raise
        packet.measure(time.perf_counter() - started)
    return None


@asynccontextmanager
async def _deferred_if_slow(interaction: Interaction, private: bool, in_place: bool) -> AsyncIterator[None]:
    deferring: list[asyncio.Task[object]] = []

    def defer() -> None:
        if not interaction.response.is_done():
            deferring.append(
                asyncio.create_task(interaction.response.defer(ephemeral=private, thinking=not in_place))
            )

    timer = asyncio.get_running_loop().call_later(DEFER_AFTER, defer)
    try:
        yield
    finally:
        timer.cancel()
        for task in deferring:
            await task


async def tell(interaction: Interaction, reply: Reply) -> None:
    """A short private word, in plain text."""
    with best_effort("answer an interaction"):
        await _send(interaction, True, content=interaction.client.markup.text(shorten(reply.text, 900)))


async def show_form(
    interaction: Interaction, title: str, control: Control, inputs: Mapping[str, discord.ui.TextInput[Any]]
) -> None:
    """`inputs` are by their labels."""
    form = discord.ui.Modal(title=title, custom_id=str(control))
    for label, component in inputs.items():
        form.add_item(discord.ui.Label(text=label, component=component))
    # Stopped, it is not kept in memory: its submission is read from the interaction, also after a restart.
    form.stop()
    with best_effort("show a form"):
        await interaction.response.send_modal(form)


def filled_in(interaction: Interaction) -> dict[str, str]:
    """A submitted form's values, by their ids."""
    data: Any = interaction.data
    return {row["component"]["custom_id"]: row["component"]["value"] for row in data["components"]}


async def on_error(interaction: Interaction, error: Exception) -> None:
    await tell(interaction, dispatch.error_reply(error.__cause__ or error))


async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """The autocomplete of every option that has one."""
    bot, data = interaction.client, cast(Any, interaction.data)
    names = [data["name"]]
    while not (focused := [option for option in data["options"] if option.get("focused")]):
        data = data["options"][0]
        names.append(data["name"])
    context = context_of(interaction)

    async def work() -> list[str]:
        asked = (" ".join(names), focused[0]["name"], typed)
        if not COMMANDS[asked[0]].steady:
            return dispatch.suggest(context, *asked)
        key = bot.completions.key(context, bot.markup, asked)
        lines = bot.completions.get(key) or bot.completions.put(
            key, "\n".join(dispatch.suggest(context, *asked))
        )
        return list(filter(None, lines.split("\n")))

    # discord.py answers whatever this returns, and logs what it raises. Only a cancelled task is silent.
    if not bot.rates.may_complete(context.member.id):
        count_shed(RequestKind.AUTOCOMPLETE, Why.RATE)
        raise asyncio.CancelledError
    try:
        values = await bot.turns.take(RequestKind.AUTOCOMPLETE, context.member.id, context.place.server, work)
    except Shed:
        raise asyncio.CancelledError from None
    return [app_commands.Choice(name=value[:100], value=value[:100]) for value in values[:MENU_SIZE]]


async def _show(
    interaction: Interaction, fields: dict[str, Any], file: discord.File | None, private: bool, in_place: bool
) -> None:
    if not in_place:
        await _send(interaction, private, file=file or discord.utils.MISSING, **fields)
    elif interaction.response.is_done():
        await interaction.edit_original_response(attachments=[file] if file else [], **fields)
    else:
        await interaction.response.edit_message(attachments=[file] if file else [], **fields)


async def _send(interaction: Interaction, private: bool, **fields: Any) -> None:
    if interaction.response.is_done():
        await interaction.followup.send(ephemeral=private, **fields)
    else:
        await interaction.response.send_message(ephemeral=private, **fields)
