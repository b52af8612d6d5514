"""How long things are kept, and their removal."""

from collections.abc import Callable, Collection
from datetime import timedelta

from bot.servers.database import TABLES
from bot.servers.place import TERMINAL
from bot.servers.store import Store, now, today

LINKS_LAST = timedelta(days=7)
CALLS_LAST = timedelta(days=30)
IDLE_TRACKERS_LAST = timedelta(days=30)
DEPARTED_SERVERS_LAST = timedelta(days=30)

# Few enough rows that requests waiting for the database don't notice.
_BATCH = 2000


async def forget(store: Store, server: int) -> None:
    async with store.transaction(server) as db:
        for table in TABLES:
            await db.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
        await db.execute("UPDATE clock SET forgotten = forgotten + 1")
    await store.erase()


async def note_presence(store: Store, server: int, present: bool) -> None:
    """Start the clock on a server that the bot has left, or stop it on its return."""
    if present:
        await store.run("UPDATE servers SET left_at = NULL WHERE server = ?", server)
    else:
        await store.run("UPDATE servers SET left_at = coalesce(left_at, ?) WHERE server = ?", now(), server)


async def reconcile(store: Store, present: Collection[int], is_mine: Callable[[int], bool]) -> None:
    """Catch up on removals and returns that happened while the bot was off, on this process's shards."""
    for server, left_at in await store.run("SELECT server, left_at FROM servers"):
        if server != TERMINAL.server and is_mine(server) and (server in present) != (left_at is None):
            await note_presence(store, server, server in present)


async def expire(store: Store, moment: int) -> None:
    def before(age: timedelta) -> int:
        return moment - int(age.total_seconds())

    for table, key, age in (("links", "message", LINKS_LAST), ("calls", "server, key", CALLS_LAST)):
        old = f"SELECT {key} FROM {table} WHERE at < ? LIMIT {_BATCH}"
        while await store.run(f"DELETE FROM {table} WHERE ({key}) IN ({old}) RETURNING 1", before(age)):
            pass
    await store.run(
        "DELETE FROM tracker_steps WHERE (server, channel) IN"
        " (SELECT server, channel FROM tracker_steps GROUP BY server, channel HAVING max(at) < ?)",
        before(IDLE_TRACKERS_LAST),
    )
    await store.run("DELETE FROM explanations WHERE day < ?", today(moment))
    for (server,) in await store.run(
        "SELECT server FROM servers WHERE left_at < ?", before(DEPARTED_SERVERS_LAST)
    ):
        await forget(store, server)
    await store.erase()
