"""A decklist that comes as an attachment, in a message, or in a form."""

from collections.abc import Sequence
from typing import Any

import aiohttp
import discord

from bot.answers import dispatch
from bot.answers.context import Context
from bot.answers.decks.checking import read_file, refused
from bot.answers.reply import Call, Reply, Status
from bot.client.app import Interaction
from bot.client.controls import Click, Control, Panel, call_of
from bot.client.interactions import Showing, context_of, deliver, filled_in, show_form
from bot.decks.listing import MOST_BYTES, BadList
from bot.servers import links

_LONGEST_FORM = 4000  # Discord's limit


def attached(files: Sequence[discord.Attachment]) -> discord.Attachment | None:
    """The first that is no picture or recording."""
    kinds = ("image/", "video/", "audio/")
    return next((each for each in files if not (each.content_type or "").startswith(kinds)), None)


async def answer_file(context: Context, file: discord.Attachment, asked: Call) -> Reply:
    try:
        data = await file.read() if file.size <= MOST_BYTES else b""
        text = read_file(file.filename, max(file.size, len(data)), lambda: data)
    except BadList as bad:
        return refused(bad)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        return Reply("Discord didn't give me that file. Attach it again.", status=Status.INVALID)
    return await dispatch.answer(context, Call("deck", {**asked.arguments, "list": text}))


async def check(
    interaction: Interaction, asked: Call, file: discord.Attachment | None, private: bool
) -> None:
    async def work(context: Context) -> list[Reply]:
        return [await (answer_file(context, file, asked) if file else dispatch.answer(context, asked))]

    await deliver(interaction, work, Showing(private))


async def offer_form(interaction: Interaction, asked: Call, private: bool) -> None:
    """Its id holds the other options, and in the page's place whether the answer is private."""
    context, panel = context_of(interaction), Panel(interaction.user.id)
    control = Control(Click.DECK, interaction.user.id, int(private), panel.token(asked))
    links.keep_calls(context.store, context.place.server, panel.long_calls)
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="list", style=discord.TextStyle.paragraph, max_length=_LONGEST_FORM
    )
    await show_form(
        interaction, "Check a deck", control, {"Paste the list. Attach a longer one to /deck": text}
    )


async def submitted(interaction: Interaction, control: Control) -> None:
    async def work(context: Context) -> list[Reply]:
        asked = await call_of(control.token, context.store, context.place.server) or Call("deck")
        text = filled_in(interaction)["list"]
        return [await dispatch.answer(context, Call("deck", {**asked.arguments, "list": text}))]

    await deliver(interaction, work, Showing(private=bool(control.page)))
