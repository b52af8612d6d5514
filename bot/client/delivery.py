"""What answering a message and answering an interaction have in common."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.servers.place import NO_SERVER, Place

log = logging.getLogger(__name__)


def place_of(server: int | None, channel_id: int, channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        category = channel.parent.category_id if channel.parent else None
        return Place(server or NO_SERVER, channel.parent_id, category, channel_id)
    return Place(server or NO_SERVER, channel_id, getattr(channel, "category_id", None))


@contextmanager
def best_effort(doing: str) -> Iterator[None]:
    """Log a fault of Discord's or the network's, and go on. discord.py has already retried."""
    try:
        yield
    except discord.HTTPException as error:
        log.warning("Could not %s: Discord answered %s", doing, error.status, extra={"code": error.code})
    except (aiohttp.ClientError, OSError) as error:
        log.warning("Could not %s: %s", doing, type(error).__name__)
