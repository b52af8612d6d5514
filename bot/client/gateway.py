"""Where the client connects, and three changes to discord.py that a busy bot needs.

They reach past its public interface, so they are made only in the versions that they were tested with.
"""

import asyncio
import logging
import zlib
from typing import Any

import discord
import orjson
import yarl
from aiohttp import ClientWebSocketResponse, WSMessage, WSMsgType
from discord.gateway import DiscordWebSocket

from bot.client.app import JudgeCall
from bot.client.incoming import may_ask
from bot.client.turns import RequestKind, Why
from bot.monitoring import count_shed
from bot.settings import Settings

log = logging.getLogger(__name__)

TESTED_VERSIONS = ("2.7.1",)
# discord.py must see an event now and then: a resume starts from the last one that it saw.
_MOST_SKIPPED = 200
_END_OF_EVENT = b"\x00\x00\xff\xff"
_A_MESSAGE = b'{"t":"MESSAGE_CREATE"'
_SWEEP_SECONDS = 5


def point_at(settings: Settings) -> None:
    if settings.discord_api:
        discord.http.Route.BASE = settings.discord_api.rstrip("/")
    if settings.discord_gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway)


def speed_up(bot: JudgeCall) -> None:
    if discord.__version__ not in TESTED_VERSIONS:
        log.warning(
            "The filter of plain chat is off, as this discord.py is untested. The bot works, but more slowly",
            extra={"version": discord.__version__},
        )
        return
    _skip_plain_chat(bot)
    _sweep_rate_limits_seldom(bot)
    _post_without_reading_back(bot)


def _post_without_reading_back(bot: JudgeCall) -> None:
    """Discord sends each message back whole, and discord.py would build it again, buttons and all."""

    async def post(channel: int, fields: dict[str, Any]) -> int:
        reference = fields.pop("reference", None)
        params = discord.http.handle_message_parameters(
            **fields,
            message_reference=reference.to_dict() if reference else discord.utils.MISSING,
            previous_allowed_mentions=bot.allowed_mentions,
        )
        return int((await bot.http.send_message(channel, params=params))["id"])

    bot.post = post  # type: ignore[method-assign]


def _skip_plain_chat(bot: JudgeCall) -> None:
    """Drop messages that can't be for the bot at the socket. discord.py spends ten times as long on each."""
    http: Any = bot.http
    connect = http.ws_connect

    async def connect_sifted(url: str) -> _Sifted:
        return _Sifted(await connect(str(yarl.URL(url).update_query(compress="zlib-stream"))), bot)

    http.ws_connect = connect_sifted


def _sweep_rate_limits_seldom(bot: JudgeCall) -> None:
    """discord.py keeps each channel's rate limit for five minutes, and scans them all for each new one."""
    http: Any = bot.http
    due = 0.0

    def sweep_if_due() -> None:
        nonlocal due
        if (now := asyncio.get_running_loop().time()) < due:
            return
        due = now + _SWEEP_SECONDS
        for key, limit in list(http._buckets.items()):
            over = max(limit.expires or 0, limit._last_request + _SWEEP_SECONDS) < now
            if over and not (limit.outgoing or limit._pending_requests):
                del http._buckets[key]

    http._try_clear_expired_ratelimits = sweep_if_due


class _Sifted:
    """A gateway's socket, less its plain chat."""

    def __init__(self, socket: ClientWebSocketResponse, bot: JudgeCall) -> None:
        self._socket = socket
        self._store, self._turns = bot.store, bot.turns
        self._me = str(bot.user.id if bot.user else "")
        self._inflate = zlib.decompressobj().decompress

    def __getattr__(self, name: str) -> Any:
        return getattr(self._socket, name)

    async def receive(self, timeout: float) -> WSMessage:  # noqa: ASYNC109 (discord.py passes it)
        async with asyncio.timeout(timeout):
            event, skipped = b"", 0
            while (frame := await self._socket.receive()).type is WSMsgType.BINARY:
                event += self._inflate(frame.data)
                if frame.data.endswith(_END_OF_EVENT):
                    if skipped == _MOST_SKIPPED or not self._is_plain_chat(event):
                        return WSMessage(WSMsgType.TEXT, event.decode(), None)
                    event, skipped = b"", skipped + 1
            return frame

    def _is_plain_chat(self, event: bytes) -> bool:
        # Past capacity even to parse messages is too much, and the interactions behind them would expire.
        if self._turns.is_swamped and event.startswith(_A_MESSAGE):
            if b"[[" in event:
                count_shed(RequestKind.MESSAGE, Why.FULL)
            return True
        payload = orjson.loads(event)
        if payload.get("t") != "MESSAGE_CREATE":
            return False
        message = payload["d"]
        text, server = message.get("content") or "", message.get("guild_id")
        # Any role may be the bot's own.
        addressed = not server or ("<@" in text and (self._me in text or "<@&" in text))
        earlier = message.get("referenced_message")
        replies_to_me = bool(earlier) and earlier["author"]["id"] == self._me
        return not may_ask(self._store.server(int(server or 0)), text, addressed, replies_to_me)
