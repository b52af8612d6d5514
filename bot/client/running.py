"""Run the bot until it is told to stop, or Discord turns it away."""

import asyncio
import logging
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import aiohttp
import discord

from bot import monitoring
from bot.answers.warming import warm_up
from bot.client import gateway
from bot.client.app import Feature, JudgeCall
from bot.client.upkeep import keep_up
from bot.failure import Failure
from bot.library import Library
from bot.search import Catalog
from bot.servers.store import Store
from bot.settings import Settings
from bot.sync.fresh import keep_fresh

log = logging.getLogger(__name__)

GRACE_SECONDS = 5
_PORTAL = "https://discord.com/developers/applications"
_NEW_TOKEN = f"Get one at {_PORTAL} (Bot, Reset Token), and set JUDGECALL_TOKEN in .env."
_CLOSED = {
    4004: Failure("Discord no longer accepts the token.", _NEW_TOKEN),
    4010: Failure(
        "Discord refused the shard numbers.", "Check JUDGECALL_SHARD_COUNT and JUDGECALL_SHARD_IDS."
    ),
    4011: Failure("The bot is in too many servers for its shards.", "Raise or unset JUDGECALL_SHARD_COUNT."),
}


async def run(settings: Settings, library: Callable[[], Library], cogs: Sequence[type[Feature]]) -> None:
    if not settings.token:
        raise Failure("There is no Discord token.", f"{_NEW_TOKEN} `judgecall chat` needs none.")
    gateway.point_at(settings)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with Store.open(settings.data_dir, settings.database) as store:
        bot = JudgeCall(settings, Catalog(library()), store, cogs)
        bot.catalog.warm()
        await warm_up(bot.catalog, store)
        gateway.speed_up(bot)
        monitoring.WAITING.set_function(lambda: len(bot.turns))
        monitoring.DATABASE_UP.set_function(lambda: not store.is_away)

        def connected() -> bool:
            return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())

        async with bot, monitoring.serving(settings, connected, lambda: bot.catalog.library):
            with _explained():
                await bot.login(settings.token.get_secret_value())
                await _serve(bot, settings)


async def _serve(bot: JudgeCall, settings: Settings) -> None:
    def swap(catalog: Catalog) -> None:
        bot.catalog = catalog

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    tasks = [
        asyncio.create_task(job)
        for job in (bot.connect(), stop.wait(), keep_up(bot), keep_fresh(settings, bot.catalog.library, swap))
    ]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in ended:
            task.result()
        log.info("Stopping")
        await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
        if bot.at_work:
            await asyncio.wait(set(bot.at_work), timeout=GRACE_SECONDS)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise Failure("Discord does not accept the token.", _NEW_TOKEN) from error
    except discord.PrivilegedIntentsRequired as error:
        raise Failure(
            "The Message Content intent is not enabled for this application, and [[lookups]] need it.",
            f"Enable it at {_PORTAL} (Bot, Privileged Gateway Intents),"
            " or set JUDGECALL_MESSAGE_CONTENT=false to run on slash commands and mentions.",
        ) from error
    except discord.ConnectionClosed as error:
        other = Failure(f"Discord closed the connection with code {error.code}.", "Run `judgecall doctor`.")
        raise _CLOSED.get(error.code, other) from error
    except discord.HTTPException as error:
        raise Failure(f"Discord answered {error.status} at login.", "Try again in a few minutes.") from error
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound) as error:
        raise Failure(f"Discord can't be reached ({error}).", "Check the network, then try again.") from error
