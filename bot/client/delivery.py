"""What answering a message and answering an interaction have in common."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import aiohttp
import discord

from bot import monitoring
from bot.answers.context import Context
from bot.answers.reply import Reply
from bot.answers.server.config import judges_role
from bot.client.layout import Audience, Outgoing, lay_out
from bot.servers import links
from bot.servers.place import NO_SERVER, Place

log = logging.getLogger(__name__)


def place_of(server: int | None, channel_id: int, channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        category = channel.parent.category_id if channel.parent else None
        return Place(server or NO_SERVER, channel.parent_id, category, channel_id)
    return Place(server or NO_SERVER, channel_id, getattr(channel, "category_id", None))


def prepare(
    context: Context, replies: Sequence[Reply], audience: Audience, page: int = 0, home: str = ""
) -> Outgoing:
    outgoing = lay_out(replies, replace(audience, judges=bool(judges_role(context))), page, home)
    links.keep_calls(context.store, context.place.server, outgoing.panel.long_calls)
    return outgoing


def measure(replies: Sequence[Reply], seconds: float) -> None:
    for reply in replies:
        monitoring.observe(reply.call.command if reply.call else "other", reply.status, seconds)


@contextmanager
def best_effort(doing: str) -> Iterator[None]:
    """Log a fault of Discord's or the network's, and go on. discord.py has already retried."""
    try:
        yield
    except discord.HTTPException as error:
        log.warning("Could not %s: Discord answered %s", doing, error.status, extra={"code": error.code})
    except (aiohttp.ClientError, OSError) as error:
        log.warning("Could not %s: %s", doing, type(error).__name__)
