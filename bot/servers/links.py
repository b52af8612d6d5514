"""What keeps sent replies alive across restarts: which message each answers, and its buttons' calls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.servers.database import marks, upsert
from bot.servers.store import Store, now


@dataclass(frozen=True, slots=True)
class ReplyLink:
    reply: int
    digest: str


def link(store: Store, server: int, message: int, to: ReplyLink) -> None:
    sql = upsert("links", "message", "server, reply, digest, at")
    store.write_soon(sql, message, server, to.reply, to.digest, now())


async def link_of(store: Store, message: int) -> ReplyLink | None:
    rows = await store.run("SELECT reply, digest FROM links WHERE message = ?", message)
    return ReplyLink(*rows[0]) if rows else None


async def unlink(store: Store, messages: Iterable[int]) -> list[int]:
    """Returns the replies that these messages had."""
    ids = list(messages)
    among = f"FROM links WHERE message IN ({marks(ids) or 'NULL'})"
    # Most deleted messages had none, and a read takes no lock from other processes.
    if replies := await store.run(f"SELECT reply {among}", *ids):
        await store.run(f"DELETE {among}", *ids)
    return [reply for (reply,) in replies]


def keep_calls(store: Store, server: int, calls: Mapping[str, str]) -> None:
    for key, call in calls.items():
        store.write_soon(upsert("calls", "server, key", "call, at"), server, key, call, now())


async def kept_call(store: Store, server: int, key: str) -> str | None:
    rows = await store.run("SELECT call FROM calls WHERE server = ? AND key = ?", server, key)
    return rows[0][0] if rows else None
