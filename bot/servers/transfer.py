"""Copy the servers' data between PostgreSQL and a SQLite file of this release's format."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.servers import schema
from bot.servers.database import ALL_TABLES, TABLES, Queries, marks
from bot.servers.store import postgres

_PATIENCE_SECONDS = 600
_ROWS_AT_ONCE = 5000


async def export(url: str, target: Path) -> bool:
    """One moment of the database, while others go on writing. False if judgecall has never used it."""
    async with postgres(url, _PATIENCE_SECONDS) as database:
        if not await database.version():
            return False
        await database.migrate()
        async with database.reading() as db:
            await db.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            await _export(db, target)
    return True


async def replace_all(url: str, source: Path, kept: Path) -> None:
    """In one transaction. What it replaces is first written to `kept`."""
    async with postgres(url, _PATIENCE_SECONDS) as database:
        await database.migrate()
        async with database.writing() as db:
            await db.execute("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            # Links are written outside the writers' turns.
            await db.execute(f"LOCK TABLE {', '.join(TABLES)} IN EXCLUSIVE MODE")
            await _export(db, kept)
            with schema.read_only(source) as file:
                for table in ALL_TABLES:
                    await _load(db, file, table)


async def _export(db: Queries, target: Path) -> None:
    schema.migrate(target, 0)
    with closing(sqlite3.connect(target)) as file:
        file.execute("PRAGMA journal_mode = DELETE")
        with file:
            for table in ALL_TABLES:
                columns = _columns(file, table)
                file.execute(f"DELETE FROM {table}")
                await db.execute(f"DECLARE rest CURSOR FOR SELECT {', '.join(columns)} FROM {table}")
                while rows := list(await db.execute_fetchall(f"FETCH {_ROWS_AT_ONCE} FROM rest -- {table}")):
                    file.executemany(f"INSERT INTO {table} VALUES ({marks(columns)})", rows)
                await db.execute("CLOSE rest")


async def _load(db: Queries, file: sqlite3.Connection, table: str) -> None:
    columns = _columns(file, table)
    await db.execute(f"DELETE FROM {table}")
    cursor = file.execute(f"SELECT * FROM {table}")
    while rows := cursor.fetchmany(_ROWS_AT_ONCE):
        await db.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(columns)})", rows)
    if "id" in columns:
        await db.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def _columns(file: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in file.execute("SELECT name FROM pragma_table_info(?)", (table,))]
