"""`servers.db` through aiosqlite.

SQLite goes on writing to a file that has been deleted or replaced, and all that is lost when it closes. So
the file is looked at before each use. A deleted one is written back, and a new one is followed.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Self

import aiosqlite

from bot.failure import Failure
from bot.servers import schema
from bot.servers.database import FULL, UNSURE, Queries, StoreError

log = logging.getLogger(__name__)

_BUSY_MILLISECONDS = 10_000
_WRITE_VERSION = 18  # its place in the header


class Sqlite:
    def __init__(self, db: aiosqlite.Connection, path: Path | None = None) -> None:
        self.db = db
        self._path = path
        self._opened = self._files()
        # Kept open, since to close any handle on the file would drop SQLite's locks on it.
        self._file = path.open("rb", buffering=0) if path else None

    @classmethod
    @asynccontextmanager
    async def open(cls, data_dir: Path) -> AsyncIterator[Self]:
        schema.warn_if_gone(data_dir)
        path = schema.prepare(data_dir)
        with schema.in_use(data_dir):
            database = cls(await _connect(path), path)
            try:
                yield database
            finally:
                await database.close()

    async def close(self) -> None:
        try:
            async with self.reading():
                pass
        except StoreError as error:
            log.error("%s %s", error.cause, error.next_step)
        finally:
            await self._let_go()

    async def _let_go(self) -> None:
        await self.db.close()
        if self._file:
            self._file.close()

    def _is_overwritten(self) -> bool:
        """A backup was copied onto the open file. Its header says that it has no WAL."""
        return bool(self._file and self._file.seek(_WRITE_VERSION) and self._file.read(1) == b"\x01")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Queries]:
        with _explained():
            await self._follow()
            yield self.db

    @asynccontextmanager
    async def writing(self, *, durable: bool = True) -> AsyncIterator[Queries]:
        with _explained():
            await self._follow()
            try:
                await self.db.executescript(
                    f"{'PRAGMA synchronous = FULL;' if durable else ''} BEGIN IMMEDIATE;"
                )
                yield self.db
                await self.db.commit()
            finally:
                if self.db.in_transaction:
                    await self.db.rollback()
                if durable:
                    await self.db.executescript("PRAGMA synchronous = NORMAL;")
            if not await self._follow():
                raise StoreError(f"{self._path} was replaced during a write.", "Repeat that change.", UNSURE)

    async def erase(self) -> bool:
        """`secure_delete` overwrites the rows, but their earlier pages stay in the WAL."""
        async with self.reading() as db:
            await db.execute_fetchall("PRAGMA busy_timeout = 200")
            try:
                ((busy, _, _),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await db.execute_fetchall(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
        return not busy

    def _files(self) -> tuple[int | None, ...]:
        """Which files now have the names of the database and its WAL."""
        return (_inode(self._path), _inode(Path(f"{self._path}-wal"))) if self._path else ()

    async def _follow(self) -> bool:
        """False if the open data has given way to another file's."""
        if not self._path:
            return True
        if self._files() == self._opened and not (_is_empty(self._path) or self._is_overwritten()):
            return True
        lock = schema.exclusive(self._path.parent)
        await asyncio.to_thread(lock.acquire)
        try:
            kept = await self._mend(self._path)
            db = await _connect(self._path)
        finally:
            lock.release()
        # SQLite sees that the old file has lost its name, and leaves the new one's WAL alone.
        await self._let_go()
        self.db, self._opened, self._file = db, self._files(), self._path.open("rb", buffering=0)
        return kept

    async def _mend(self, path: Path) -> bool:
        """Leave a sound file at `path`. True if it holds what this connection does."""
        file, wal = self._files()
        if file and _is_empty(path):
            raise schema.emptied(path)
        if self._is_overwritten():
            if file == self._opened[0]:
                await asyncio.to_thread(schema.part_from_wal, path)
                log.warning("%s was overwritten while in use. What it held before is gone.", path)
            await asyncio.to_thread(schema.bring_up, path)
            await asyncio.to_thread(schema.note_restored, path)
            return False
        deleted = file in (None, self._opened[0])
        copy = schema.backup_path(path.parent, "deleted" if deleted else "replaced")
        await self.db.execute_fetchall("VACUUM INTO ?", (str(copy),))
        if deleted or wal == self._opened[1]:
            schema.drop_wal(path)
        if deleted:
            copy.replace(path)
            log.warning("%s or its WAL was deleted while in use, and has been written back.", path)
        else:
            log.warning("%s was replaced while in use. What it held is in %s.", path, copy)
        await asyncio.to_thread(schema.bring_up, path)
        if not deleted:
            await asyncio.to_thread(schema.note_restored, path)
        return deleted


async def _connect(path: Path) -> aiosqlite.Connection:
    db = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_MILLISECONDS / 1000)
    try:
        # The read opens the WAL.
        await db.executescript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; SELECT * FROM clock;")
    except sqlite3.Error:
        await db.close()
        raise
    return db


def _is_empty(path: Path) -> bool:
    return not path.stat().st_size


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except Failure as failure:
        raise StoreError(failure.cause, failure.next_step) from failure
    except (sqlite3.Error, OSError) as error:
        name = getattr(error, "sqlite_errorname", type(error).__name__)
        raise StoreError(
            f"{schema.FILE_NAME} could not be used ({name}).",
            "Check the disk's free space, and run `judgecall doctor`.",
            FULL if name == "SQLITE_FULL" else "I couldn't use my database. Nothing was changed.",
        ) from error
