"""What moderators store: options, aliases and house rulings. Each change is recorded with its author."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import orjson

from bot.cards import Card
from bot.servers.database import Queries, upsert
from bot.servers.memory import HouseRuling
from bot.servers.options import HALVES_OF_INLINE, OptionValue
from bot.servers.place import Member
from bot.servers.store import Store, now
from bot.text import fold

MOST_ALIASES = 200
MOST_HOUSE_RULINGS = 100
CHANGES_KEPT = 500

_CLEAR_OPTIONS = (
    "DELETE FROM options WHERE server = ? AND scope = coalesce(?, scope) AND name = coalesce(?, name)"
)


class Full(Exception):
    """The server has as many of these as it may."""


@dataclass(frozen=True, slots=True)
class Alias:
    alias: str
    card: str
    author: str
    at: int


@dataclass(frozen=True, slots=True)
class LoggedChange:
    what: str
    author: str
    author_id: int
    at: int


def alias_key(alias: str) -> str:
    return fold(alias) or alias.strip()


@dataclass(frozen=True, slots=True)
class Moderation:
    """One server's data, in one member's hands. No query here can reach another server's."""

    store: Store
    server: int
    member: Member

    async def set_option(self, scope: int, name: str, value: OptionValue, what: str) -> None:
        async with self._change(what) as db:
            for half in HALVES_OF_INLINE if name == "inline" else ():
                await db.execute(_CLEAR_OPTIONS, (self.server, scope, half))
            row = (self.server, scope, name, orjson.dumps(value).decode())
            await db.execute(upsert("options", "server, scope, name", "value"), row)

    async def reset_options(self, scope: int | None, name: str | None, what: str) -> None:
        """None means every scope, or every option. An option takes with it those that its command sets."""
        also = {"inline": HALVES_OF_INLINE, "brackets": ("lookups",)}.get(name or "", ())
        async with self._change(what) as db:
            for each in (name, *also):
                await db.execute(_CLEAR_OPTIONS, (self.server, scope, each))

    async def aliases(self) -> list[Alias]:
        sql = "SELECT alias, card, author, at FROM aliases WHERE server = ? ORDER BY key"
        return [Alias(*row) for row in await self.store.run(sql, self.server)]

    async def add_alias(self, alias: str, card: Card) -> None:
        async with self._change(f"Alias “{alias}” set to {card.name}") as db:
            row = (self.server, alias_key(alias), alias, card.oracle_id, card.name, self.member.name, now())
            await db.execute(upsert("aliases", "server, key", "alias, oracle_id, card, author, at"), row)
            await self._keep_within(db, "aliases", MOST_ALIASES)

    async def remove_alias(self, alias: str) -> None:
        async with self._change(f"Alias “{alias}” removed") as db:
            await db.execute(
                "DELETE FROM aliases WHERE server = ? AND key = ?", (self.server, alias_key(alias))
            )

    async def house_rulings(self) -> list[HouseRuling]:
        return list(self.store.server(self.server).house_rulings)

    async def add_house_ruling(self, topic: str, text: str) -> None:
        async with self._change(f"House ruling on {topic} added") as db:
            await db.execute(
                "INSERT INTO house_rulings (server, topic, text, author, at) VALUES (?, ?, ?, ?, ?)",
                (self.server, topic, text, self.member.name, now()),
            )
            await self._keep_within(db, "house_rulings", MOST_HOUSE_RULINGS)

    async def remove_house_ruling(self, ruling: HouseRuling) -> None:
        async with self._change(f"House ruling on {ruling.topic} removed: {ruling.text}") as db:
            await db.execute(
                "DELETE FROM house_rulings WHERE server = ? AND id = ?", (self.server, ruling.id)
            )

    async def changes(self) -> list[LoggedChange]:
        """Newest first."""
        sql = "SELECT what, author, author_id, at FROM changes WHERE server = ? ORDER BY id DESC"
        return [LoggedChange(*row) for row in await self.store.run(sql, self.server)]

    @asynccontextmanager
    async def _change(self, what: str) -> AsyncIterator[Queries]:
        async with self.store.transaction(self.server) as db:
            yield db
            await db.execute("UPDATE clock SET revision = revision + 1")
            ((revision,),) = await db.execute_fetchall("SELECT revision FROM clock")
            await db.execute(upsert("servers", "server", "revision, left_at"), (self.server, revision, None))
            await db.execute(
                "INSERT INTO changes (server, what, author, author_id, at) VALUES (?, ?, ?, ?, ?)",
                (self.server, what, self.member.name, self.member.id, now()),
            )
            await db.execute(
                "DELETE FROM changes WHERE server = ? AND id <="
                " (SELECT id FROM changes WHERE server = ? ORDER BY id DESC LIMIT 1 OFFSET ?)",
                (self.server, self.server, CHANGES_KEPT),
            )

    async def _keep_within(self, db: Queries, table: str, most: int) -> None:
        ((count,),) = await db.execute_fetchall(
            f"SELECT count(*) FROM {table} WHERE server = ?", (self.server,)
        )
        if count > most:
            raise Full
