"""A message that is ready to send to any asker, and the shelf that keeps those most asked for."""

import time
from collections import OrderedDict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

import discord
import orjson

from bot import monitoring
from bot.answers.context import Context
from bot.answers.reply import Reply
from bot.answers.server.config import judges_role
from bot.client.controls import ANYONE, for_asker
from bot.client.layout import Audience, lay_out
from bot.client.markup import Markup
from bot.servers import links
from bot.text import shorten

T = TypeVar("T")

# Replies hold today's date in small ways: a price's age, whether a card is out yet.
KEPT_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Packet:
    content: str
    embeds: list[discord.Embed]
    rows: bytes  # of buttons and menus, for `ANYONE`, as JSON: objects would take five times the room
    long_calls: Mapping[str, str]
    file: discord.File | None
    outcomes: tuple[tuple[str, str], ...]  # each reply's command and status
    steady: bool
    first: Reply  # cut down to what is told if Discord refuses the whole

    @classmethod
    def of(
        cls, context: Context, replies: Sequence[Reply], audience: Audience, page: int = 0, home: str = ""
    ) -> Self:
        audience = replace(audience, asker=ANYONE, judges=bool(judges_role(context)))
        laid = lay_out(replies, audience, page, home)
        outcomes = tuple((reply.call.command if reply.call else "other", reply.status) for reply in replies)
        steady = all(reply.steady for reply in replies)
        first = Reply(shorten(replies[0].text, 400))
        return cls(
            laid.content,
            laid.embeds,
            _packed(laid.panel.rows()),
            laid.panel.long_calls,
            laid.file,
            outcomes,
            steady,
            first,
        )

    def fields(self, context: Context, asker: int) -> dict[str, Any]:
        """The arguments that discord.py's ways to send and to edit have in common. Stores the long calls."""
        links.keep_calls(context.store, context.place.server, self.long_calls)
        rows = orjson.loads(self.rows)
        for item in (item for row in rows for item in row["components"]):
            item["custom_id"] = for_asker(item["custom_id"], asker)
        return {"content": self.content or None, "embeds": self.embeds, "view": _Rows(rows)}

    def measure(self, seconds: float) -> None:
        for command, status in self.outcomes:
            monitoring.observe(command, status, seconds)


def _packed(rows: list[list[Any]]) -> bytes:
    # orjson's own bytes keep the whole buffer that they were written in.
    return bytes(memoryview(orjson.dumps([{"type": 1, "components": row} for row in rows])))


class _Rows(discord.ui.View):
    """Components that are written already. A running view would stay in discord.py's memory for good."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


class Shelf(Generic[T]):
    """A few names are most of what is asked. Nothing here is written to disk."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: OrderedDict[Hashable, T] = OrderedDict()
        self._ends = 0.0

    @staticmethod
    def key(context: Context, markup: Markup, *asked: Hashable) -> Hashable:
        """All that a steady reply depends on. Servers with no aliases or house rulings share keys."""
        server = context.store.server(context.place.server)
        own = server.serial if server.aliases or server.house_rulings else None
        return asked, context.options, context.locale, own, context.library.facts["build"], len(markup.emojis)

    def get(self, key: Hashable) -> T | None:
        if time.monotonic() > self._ends:
            self._kept.clear()
            self._ends = time.monotonic() + KEPT_SECONDS
        if (kept := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
        return kept

    def put(self, key: Hashable, value: T) -> T:
        self._kept[key] = value
        if len(self._kept) > self._size:
            self._kept.popitem(last=False)
        return value
