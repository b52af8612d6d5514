"""What a Discord message asks of the bot, and whether it may answer there."""

import logging
import re
from dataclasses import dataclass
from hashlib import blake2b

import discord

from bot.answers.chat import Request, read_message
from bot.answers.context import Context
from bot.answers.reply import Call
from bot.client.app import JudgeCall
from bot.client.controls import call_of, tokens_of
from bot.client.decks import attached
from bot.client.delivery import best_effort, place_of
from bot.client.permissions import NEEDED, may_speak
from bot.servers.database import StoreError
from bot.servers.memory import Server
from bot.servers.options import BRACKETS, Options
from bot.servers.place import Member

log = logging.getLogger(__name__)

_MENTION = re.compile(r"<@[!&]?(\d+)>[,:]?")
_WIDEST = {
    (helpdesk, brackets): Options(helpdesk=helpdesk, brackets=brackets)
    for helpdesk in (False, True)
    for brackets in BRACKETS
}
_SOME_ANSWER = (Call("help"),)


@dataclass(frozen=True, slots=True)
class Incoming:
    context: Context
    request: Request | None  # None for plain chat
    granted: discord.Permissions
    file: discord.Attachment | None = None  # that may be a decklist

    @property
    def digest(self) -> str:
        return blake2b(repr(self.request).encode(errors="replace"), digest_size=8).hexdigest()


async def read_incoming(bot: JudgeCall, message: discord.Message) -> Incoming | None:
    """None for a message that the bot must leave alone, whatever it says."""
    guild, channel, author = message.guild, message.channel, message.author
    direct = isinstance(channel, discord.DMChannel)
    if author.bot or message.is_system() or not (guild or direct) or not bot.user:
        return None
    text, mentioned = _without_mentions(message, bot.user.id)
    found: object = channel
    if isinstance(channel, discord.PartialMessageable) and (
        mentioned
        or bot.user in message.mentions
        or any(each[:2] in text for each in bot.store.server(guild.id if guild else 0).brackets)
    ):
        # Not in the cache, as a thread just out of the archive may not be. Its parent's settings apply.
        with best_effort("look up a channel"):
            found = await bot.fetch_channel(channel.id)
    place = place_of(guild.id if guild else None, channel.id, found)
    context = Context.at(
        bot.catalog, bot.store, place, Member(author.id, author.display_name), model=bot.model
    )
    if not context.options.listens:
        return None
    file = attached(message.attachments) if mentioned or direct else None
    request = read_message(
        context.options,
        text,
        addressed=mentioned or (direct and bool(text or file)),
        follows=await _followed(context, message, bot.user.id),
    )
    file = file if request and request.addressed else None
    granted = _granted(found) if request else NEEDED
    if not may_speak(granted, place):
        note_muted(bot, channel.id)
        return None
    return Incoming(context, request, granted, file)


def may_ask(server: Server, text: str, addressed: bool, replies_to_me: bool) -> bool:
    """Whether `read_incoming` could find a request in it, in any of the server's channels."""
    follows = _SOME_ANSWER if replies_to_me else ()
    for brackets in server.brackets:
        if read_message(_WIDEST[server.has_help_channel, brackets], text, addressed, follows):
            return True
    return False


async def _followed(context: Context, message: discord.Message, me: int) -> tuple[Call, ...]:
    """The calls behind the answer that a message replies to. Its buttons hold them."""
    earlier = (
        message.reference.resolved
        if message.type is discord.MessageType.reply and message.reference
        else None
    )
    if not isinstance(earlier, discord.Message) or earlier.author.id != me:
        return ()
    try:
        calls = [await call_of(token, context.store, context.place.server) for token in tokens_of(earlier)]
    except StoreError:
        return ()
    return tuple(filter(None, calls))


def note_muted(bot: JudgeCall, channel: int) -> None:
    if channel not in bot.muted_channels:
        bot.muted_channels.add(channel)
        log.warning("I may not send messages in a channel, so I stay quiet there", extra={"channel": channel})


def _granted(channel: object) -> discord.Permissions:
    """Where they can't be worked out the bot tries, and Discord refuses if it must."""
    if isinstance(channel, discord.abc.GuildChannel) or (
        isinstance(channel, discord.Thread) and channel.parent
    ):
        return channel.permissions_for(channel.guild.me)
    return NEEDED


def _without_mentions(message: discord.Message, me: int) -> tuple[str, bool]:
    """The text without mentions of the bot, or of its own role, which Discord offers under the same name."""
    if "<@" not in message.content:
        return message.content, False
    role = message.guild.self_role if message.guild else None
    mine = {str(me), str(role.id if role else me)}
    text = _MENTION.sub(lambda mention: "" if mention[1] in mine else mention[0], message.content)
    return text, text != message.content
