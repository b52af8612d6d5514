"""What the running bot does unasked."""

import asyncio
import logging

from bot.client.app import JudgeCall
from bot.client.emojis import load_emojis
from bot.repeating import repeat
from bot.servers import retention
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
        tasks.create_task(repeat(bot.store.flush, FLUSH_SECONDS, "Could not store the replies' links", log))
        tasks.create_task(
            repeat(bot.store.refresh, REFRESH_SECONDS, "Could not reread the servers' settings", log)
        )
        tasks.create_task(repeat(lambda: tidy(bot), TIDY_SECONDS, "Could not remove expired data", log))
        tasks.create_task(repeat(emojis, TIDY_SECONDS, "Could not load the symbols' emojis", log))


async def tidy(bot: JudgeCall) -> None:
    await bot.wait_until_ready()
    give_back_memory()

    def is_mine(server: int) -> bool:
        return bot.shard_ids is None or (server >> 22) % bot.shard_count in bot.shard_ids

    await retention.reconcile(bot.store, {guild.id for guild in bot.guilds}, is_mine)
    await retention.expire(bot.store, now())
