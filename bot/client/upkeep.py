"""What the running bot does unasked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.client.app import JudgeCall
from bot.client.emojis import load_emojis
from bot.servers import retention
from bot.servers.database import StoreError
from bot.servers.store import now
from bot.sync.fresh import give_back_memory

log = logging.getLogger(__name__)

FLUSH_SECONDS = 0.25
REFRESH_SECONDS = 2
TIDY_SECONDS = 600


async def keep_up(bot: JudgeCall) -> None:
    """Run until cancelled."""
    has_emojis = False

    async def emojis() -> None:
        nonlocal has_emojis
        has_emojis = has_emojis or await load_emojis(bot)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_every(FLUSH_SECONDS, bot.store.flush, "store the replies' links"))
        tasks.create_task(_every(REFRESH_SECONDS, bot.store.refresh, "reread the servers' settings"))
        tasks.create_task(_every(TIDY_SECONDS, lambda: tidy(bot), "remove expired data"))
        tasks.create_task(_every(TIDY_SECONDS, emojis, "load the symbols' emojis"))


async def tidy(bot: JudgeCall) -> None:
    await bot.wait_until_ready()
    give_back_memory()

    def is_mine(server: int) -> bool:
        return bot.shard_ids is None or (server >> 22) % bot.shard_count in bot.shard_ids

    await retention.reconcile(bot.store, {guild.id for guild in bot.guilds}, is_mine)
    await retention.expire(bot.store, now())


async def _every(seconds: float, step: Callable[[], Awaitable[None]], doing: str) -> None:
    while True:
        try:
            await step()
        except StoreError as error:
            log.warning("Could not %s; will try again: %s", doing, error.cause)
        except Exception:
            log.exception("Could not %s; will try again", doing)
        await asyncio.sleep(seconds)
