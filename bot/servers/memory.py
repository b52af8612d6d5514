"""What moderators have stored, as each process holds it, and how it learns of the others' changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

import orjson

from bot.servers.database import Queries, marks
from bot.servers.options import USUAL_BRACKETS, OptionValue

_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class HouseRuling:
    id: int
    topic: str
    text: str
    author: str
    at: int


@dataclass(slots=True)
class Server:
    revision: int = 0
    options: dict[int, dict[str, OptionValue]] = field(default_factory=dict)
    # Folded alias to the card's oracle id and name.
    aliases: dict[str, tuple[str, str]] = field(default_factory=dict)
    house_rulings: list[HouseRuling] = field(default_factory=list)
    has_help_channel: bool = False
    brackets: tuple[str, ...] = (USUAL_BRACKETS,)  # that count in any of its channels
    # Differs each time that a server is read.
    serial: int = field(default_factory=count().__next__, compare=False)


class _Clock(NamedTuple):
    """See `migrations/0002_clock.sql`."""

    revision: int
    forgotten: int
    restored: str
    origin: str


_UNKNOWN = Server()
Changed = dict[int, Server | None]  # None for one that has nothing stored


class Memory:
    def __init__(self) -> None:
        self._servers: dict[int, Server] = {}
        self._clock = _Clock(0, 0, "", "")

    def server(self, server: int) -> Server:
        return self._servers.get(server, _UNKNOWN)

    async def catch_up(self, db: Queries) -> None:
        """One row is read if nothing has changed. Whatever changes meanwhile is read again next time."""
        (row,) = await db.execute_fetchall("SELECT revision, forgotten, restored, origin FROM clock")
        then, clock = self._clock, _Clock(*row)
        if clock == then:
            return
        other_data = clock[2:] != then[2:] or clock.revision < then.revision
        since = -1 if other_data else then.revision
        stale = await _ids(db, "SELECT server FROM servers WHERE revision > ?", since)
        if other_data or clock.forgotten != then.forgotten:
            stale |= self._servers.keys() - await _ids(db, "SELECT server FROM servers")
        self.take(await self.read(db, list(stale)))
        self._clock = clock

    async def read(self, db: Queries, ids: Sequence[int]) -> Changed:
        changed: Changed = dict.fromkeys(ids)
        for start in range(0, len(ids), _AT_ONCE):
            changed |= await _read(db, ids[start : start + _AT_ONCE])
        return changed

    def take(self, changed: Changed) -> None:
        for id, server in changed.items():
            if server:
                self._servers[id] = server
            else:
                self._servers.pop(id, None)


async def _ids(db: Queries, sql: str, *values: object) -> set[int]:
    return {id for (id,) in await db.execute_fetchall(sql, values)}


async def _read(db: Queries, ids: Sequence[int]) -> dict[int, Server]:
    async def rows(table: str, columns: str, order: str = "server") -> Iterable[Any]:
        sql = f"SELECT server, {columns} FROM {table} WHERE server IN ({marks(ids)}) ORDER BY {order}"
        return await db.execute_fetchall(sql, ids)

    read: defaultdict[int, Server] = defaultdict(Server)
    for id, revision in await rows("servers", "revision"):
        read[id].revision = revision
    for id, scope, name, value in await rows("options", "scope, name, value"):
        read[id].options.setdefault(scope, {})[name] = orjson.loads(value)
        read[id].has_help_channel |= (name, value) == ("helpdesk", "true")
        if name == "brackets" and orjson.loads(value) not in read[id].brackets:
            read[id].brackets += (orjson.loads(value),)
    for id, key, oracle_id, card in await rows("aliases", "key, oracle_id, card"):
        read[id].aliases[key] = (oracle_id, card)
    for id, *ruling in await rows("house_rulings", "id, topic, text, author, at", "topic, id"):
        read[id].house_rulings.append(HouseRuling(*ruling))
    return read
