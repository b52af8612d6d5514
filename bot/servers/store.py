"""The servers' data, in SQLite or PostgreSQL, with all that a lookup needs of it held in memory."""

import asyncio
import logging
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import aiosqlite

from bot.failure import Failure
from bot.servers.database import Database, Queries, StoreError
from bot.servers.memory import Memory, Server
from bot.servers.sqlite import Sqlite

if TYPE_CHECKING:
    from bot.servers.postgres import Postgres

log = logging.getLogger(__name__)

# Of each kind, while the database is away. The oldest go first.
MOST_PUT_OFF = 10_000


def now() -> int:
    return int(time.time())


def today(moment: int | None = None) -> int:
    """In days since 1970, in UTC."""
    return (now() if moment is None else moment) // 86400


def postgres(url: str, patience: float | None = None) -> AbstractAsyncContextManager["Postgres"]:
    if not find_spec("asyncpg"):
        raise Failure(
            "JUDGECALL_DATABASE_URL is set, but the PostgreSQL driver is not installed.",
            "In the checkout, run `.venv/bin/pip install --constraint constraints.txt '.[postgres]'`.",
        )
    from bot.servers.postgres import Postgres

    return Postgres.connected(url, patience)


class Store:
    """Raises `StoreError`, and no driver's own."""

    def __init__(self, db: aiosqlite.Connection | Database) -> None:
        self._db: Database = Sqlite(db) if isinstance(db, aiosqlite.Connection) else db
        # All tasks share one connection, and would otherwise write inside each other's transactions.
        self._turn = asyncio.Lock()
        self._memory = Memory()
        self._put_off: defaultdict[str, deque[tuple[object, ...]]] = defaultdict(
            lambda: deque(maxlen=MOST_PUT_OFF)
        )
        self._unerased = False
        self.is_away = False  # as of the last refresh

    @classmethod
    @asynccontextmanager
    async def open(cls, data_dir: Path, url: str | None = None) -> AsyncIterator[Self]:
        """The PostgreSQL database at `url`, or else the folder's `servers.db`."""
        async with _open_postgres(data_dir, url) if url else Sqlite.open(data_dir) as database:
            store = cls(database)
            await store._catch_up()
            try:
                yield store
            finally:
                await store.flush()

    def server(self, server: int) -> Server:
        return self._memory.server(server)

    def write_soon(self, sql: str, *values: object) -> None:
        """Write with the next `flush`, or before any other statement. For what a crash may lose."""
        self._put_off[sql].append(values)

    async def flush(self) -> None:
        """What can't be written now waits for the next time. `refresh` reports the cause."""
        async with self._turn:
            await self._flush()
            with suppress(StoreError):
                self._unerased = self._unerased and not await self._db.erase()

    async def run(self, sql: str, *values: object) -> list[Any]:
        """One statement. What it writes survives a crash, though not always a power cut."""
        async with self._turn:
            await self._flush()
            async with self._db.reading() as db:
                return list(await db.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self, *reread: int) -> AsyncIterator[Queries]:
        """All or nothing, and on the disk when it ends. `reread` names the servers that it changes."""
        async with self._turn:
            await self._flush()
            async with self._db.writing() as db:
                yield db
                changed = await self._memory.read(db, reread)
            self._memory.take(changed)

    async def erase(self) -> None:
        """Remove the last traces of deleted rows: now or, if another process is reading them, soon."""
        self._unerased = True
        await self.flush()

    async def refresh(self) -> None:
        """Take in what other processes have changed. While the database is away, what was known stays."""
        try:
            await self._catch_up()
        except StoreError as error:
            if not self.is_away:
                log.error("%s Lookups go on, and changes are refused. %s", error.cause, error.next_step)
            self.is_away = True
        else:
            if self.is_away:
                log.warning("The database is back.")
            self.is_away = False

    async def _catch_up(self) -> None:
        async with self._turn, self._db.reading() as db:
            await self._memory.catch_up(db)

    async def _flush(self) -> None:
        batches: dict[str, Sequence[tuple[object, ...]]] = {
            sql: list(rows) for sql, rows in self._put_off.items() if rows
        }
        if not batches:
            return
        self._put_off.clear()
        try:
            async with self._db.writing(durable=False) as db:
                for sql, rows in batches.items():
                    await db.executemany(sql, rows)
        except StoreError:
            for sql, rows in batches.items():
                self._put_off[sql] = deque((*rows, *self._put_off[sql]), MOST_PUT_OFF)


@asynccontextmanager
async def _open_postgres(data_dir: Path, url: str) -> AsyncIterator[Database]:
    async with postgres(url) as database:
        if not await database.version() and (data_dir / "servers.db").exists():
            log.warning(
                "PostgreSQL starts empty, and %s is not read. `judgecall restore` with that file moves it.",
                data_dir / "servers.db",
            )
        await database.migrate()
        yield database
