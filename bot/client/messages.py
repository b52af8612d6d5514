"""Reply to ordinary messages, and follow their edits and deletions."""

import asyncio
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

import discord

from bot.answers.chat import Request, answer_request, deck_call
from bot.client.app import JudgeCall
from bot.client.controls import ANYONE
from bot.client.decks import answer_file
from bot.client.delivery import best_effort
from bot.client.incoming import Incoming, note_muted, read_incoming
from bot.client.layout import Audience
from bot.client.packets import Packet
from bot.client.rates import WINDOW
from bot.client.turns import RequestKind, Shed, Why
from bot.monitoring import count_shed
from bot.servers import links
from bot.servers.database import StoreError
from bot.servers.links import ReplyLink
from bot.servers.retention import LINKS_LAST

# Pins and link previews arrive as edits too, but with the time of the last real edit, if any.
_FRESH_EDIT = timedelta(minutes=5)


async def created(bot: JudgeCall, message: discord.Message) -> None:
    async with bot.turn(message.id):
        if incoming := await read_incoming(bot, message):
            await _answer(bot, message, incoming, None)


async def edited(bot: JudgeCall, message: discord.Message) -> None:
    moment = discord.utils.utcnow()
    if not message.edited_at or moment - message.edited_at > _FRESH_EDIT:
        return
    async with bot.turn(message.id):
        if moment - message.created_at <= LINKS_LAST and (incoming := await read_incoming(bot, message)):
            try:
                link = await links.link_of(bot.store, message.id)
            except StoreError:
                # It may have a reply already, and must not get a second.
                return
            if not link or link.digest != incoming.digest:
                await _answer(bot, message, incoming, link)


async def deleted(bot: JudgeCall, channel: int, messages: Collection[int]) -> None:
    for message in messages:
        # Wait for a reply that is still on its way.
        async with bot.turn(message):
            pass
    await _take_back(bot, channel, messages)


async def _answer(
    bot: JudgeCall, message: discord.Message, incoming: Incoming, earlier: ReplyLink | None
) -> None:
    started = time.perf_counter()
    bot.note_work()
    context = incoming.context
    packet, digest = (
        await _admitted(bot, incoming, incoming.request, bool(earlier)) if incoming.request else (None, "")
    )
    if not packet:
        if earlier:
            await _take_back(bot, message.channel.id, [message.id])
        return
    with best_effort("reply to a message"), bot.rates.sending(message.channel.id):
        try:
            reply = await _put(bot, message, incoming, packet, earlier)
        except discord.Forbidden:
            note_muted(bot, message.channel.id)
            return
        bot.muted_channels.discard(message.channel.id)
        packet.measure(time.perf_counter() - started)
        links.link(bot.store, context.place.server, message.id, ReplyLink(reply, digest))


async def _admitted(
    bot: JudgeCall, incoming: Incoming, request: Request, is_edit: bool
) -> tuple[Packet | None, str]:
    """The answer with its digest, or a refusal without one, or nothing."""
    context = incoming.context
    member, place = context.member.id, context.place
    audience = Audience(ANYONE, bot.markup, incoming.granted.embed_links)

    async def packed() -> Packet | None:
        if incoming.file:
            return Packet.of(
                context,
                [await answer_file(context, incoming.file, deck_call(context, request.question or ""))],
                audience,
            )
        # A follow-up reads the earlier answer's calls, which may have changed.
        key = None if request.follows else bot.shelf.key(context, bot.markup, request, audience.embeds)
        if key and (packet := bot.shelf.get(key)):
            return packet
        if not (replies := await answer_request(context, request)):
            return None
        packet = Packet.of(context, replies, audience)
        return bot.shelf.put(key, packet) if key and packet.steady else packet

    typed = len(request.question or "") + sum(len(each.text) for each in request.lookups)
    too_many = bot.rates.count(member, place.here)
    while too_many and is_edit:
        # An edit waits its turn: it may be the one that hides a spoiler.
        await asyncio.sleep(WINDOW)
        too_many = bot.rates.count(member, place.here)
    if bot.rates.is_backed_up(place.here) and not is_edit:
        count_shed(RequestKind.MESSAGE, Why.BACKED_UP)
        return None, ""
    if too_many:
        count_shed(RequestKind.MESSAGE, Why.RATE)
    else:
        try:
            return await bot.turns.take(
                RequestKind.MESSAGE, member, place.server, packed, typed
            ), incoming.digest
        except Shed as shed:
            too_many = bot.rates.too_costly(member) if shed.why is Why.COST else None
    return Packet.of(context, [too_many.reply], audience) if too_many and too_many.first else None, ""


async def _put(
    bot: JudgeCall, message: discord.Message, incoming: Incoming, packet: Packet, earlier: ReplyLink | None
) -> int:
    fields = packet.fields(incoming.context, message.author.id)
    if earlier:
        # If it was dismissed, a changed lookup gets a new one.
        with suppress(discord.NotFound):
            reply = bot.get_partial_messageable(message.channel.id).get_partial_message(earlier.reply)
            await reply.edit(allowed_mentions=bot.allowed_mentions, **fields)
            return earlier.reply
    if incoming.granted.read_message_history:
        fields["reference"] = message.to_reference(fail_if_not_exists=False)
    return await bot.post(message.channel.id, fields)


async def _take_back(bot: JudgeCall, channel: int, messages: Collection[int]) -> None:
    bot.note_work()
    try:
        replies = await links.unlink(bot.store, messages)
    except StoreError:
        return
    for reply in replies:
        with best_effort("delete a reply"), suppress(discord.NotFound):
            await bot.get_partial_messageable(channel).get_partial_message(reply).delete()
