"""The discord.py client, and what it holds for the cogs."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, NoReturn
from weakref import WeakSet, WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.answers.explain.model import Model
from bot.client.markup import Markup
from bot.client.packets import Packet, Shelf
from bot.client.rates import JudgeCalls, Rates
from bot.client.turns import Turns
from bot.search import Catalog
from bot.servers.store import Store
from bot.settings import Settings

log = logging.getLogger(__name__)


class JudgeCall(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, catalog: Catalog, store: Store, cogs: Sequence[type["Feature"]]
    ) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, messages=True, message_content=settings.message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **shards,
        )
        self.catalog = catalog
        self.store = store
        self.model = Model.of(settings)
        self.markup = Markup()
        self.rates = Rates()
        self.turns = Turns()
        self.shelf: Shelf[Packet] = Shelf(settings.kept_replies)
        self.completions: Shelf[str] = Shelf(settings.kept_replies)
        self.judge_calls = JudgeCalls()
        self.muted_channels: set[int] = set()
        self.at_work: WeakSet[asyncio.Task[Any]] = WeakSet()
        self._features = cogs
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def leads(self) -> bool:
        """Of several processes, only the one with the first shard uploads commands and emojis."""
        return self.shard_ids is None or 0 in self.shard_ids

    def turn(self, message: int) -> asyncio.Lock:
        """Events about one message are handled in the order they came: an edit waits for the first reply."""
        return self._turns.setdefault(message, asyncio.Lock())

    def note_work(self) -> None:
        """Have a shutdown wait for the current task."""
        if task := asyncio.current_task():
            self.at_work.add(task)

    async def post(self, channel: int, fields: dict[str, Any]) -> int:
        """Send a message, and return its id."""
        return (await self.get_partial_messageable(channel).send(**fields)).id

    async def setup_hook(self) -> None:
        for feature in self._features:
            await self.add_cog(feature(self))
        # Discord refuses all the commands if they declare an install that the application lacks.
        for_users = bool(self.application and self.application.user_integration_config)
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
        self.tree.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=for_users
        )
        if self.leads:
            try:
                await self.tree.sync()
            except discord.HTTPException as error:
                log.error("Discord did not take the slash commands; the old ones stay", exc_info=error)

    @property
    def on_message(self) -> NoReturn:
        """There are no prefix commands, and discord.py starts no task for a handler that is missing."""
        raise AttributeError


class Feature(commands.Cog):
    def __init__(self, bot: JudgeCall) -> None:
        self.bot = bot


Interaction = discord.Interaction[JudgeCall]
