"""What the store needs of a database. Queries are written once, in SQL that both kinds take, with `?`."""

from collections.abc import Awaitable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from bot.failure import Failure
from bot.resources import MIGRATIONS

# Every table that has a `server` column.
TABLES = ("options", "aliases", "house_rulings", "changes", "tracker_steps", "links", "calls", "servers")
ALL_TABLES = (*TABLES, "clock", "explanations")

AWAY = "I can't reach my database just now. Nothing was changed, and card lookups still work."
UNSURE = "I lost my database while saving that, so it may not have been saved."
FULL = "My disk is full, so I couldn't save that. Nothing was changed."


class StoreError(Failure):
    """Any fault of the database or its driver. `told` is for the member who asked."""

    def __init__(self, cause: str, next_step: str, told: str = AWAY) -> None:
        super().__init__(cause, next_step)
        self.told = told


class Queries(Protocol):
    def execute(self, sql: str, values: Sequence[object] = (), /) -> Awaitable[object]: ...

    def executemany(self, sql: str, rows: Iterable[Sequence[object]], /) -> Awaitable[object]: ...

    def execute_fetchall(self, sql: str, values: Sequence[object] = (), /) -> Awaitable[Iterable[Any]]: ...


class Database(Protocol):
    """One connection, for one task at a time. It raises only `StoreError`."""

    def reading(self) -> AbstractAsyncContextManager[Queries]:
        """Each statement stands alone."""

    def writing(self, *, durable: bool = True) -> AbstractAsyncContextManager[Queries]:
        """All or nothing. Durable ones take turns across processes, and survive a power cut."""

    async def erase(self) -> bool:
        """Leave no copy of deleted rows, as far as a client can. False if it must be tried again."""


def marks(values: Sequence[object]) -> str:
    """For `IN (…)` and `VALUES (…)`."""
    return ", ".join("?" * len(values))


@cache
def upsert(table: str, key: str, others: str) -> str:
    """Write a row, in place of any with its key. Its values are those of these columns, in this order."""
    columns = f"{key}, {others}".split(", ")
    changes = ", ".join(f"{name} = excluded.{name}" for name in others.split(", "))
    return (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(columns)})"
        f" ON CONFLICT ({key}) DO UPDATE SET {changes}"
    )


def scripts(migrations: Path = MIGRATIONS) -> list[Path]:
    return sorted(migrations.glob("[0-9]*.sql"))
