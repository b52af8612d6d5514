"""How many explanations a member, a server and the whole bot have had today, in UTC."""

from bot.answers.context import Context
from bot.servers.database import upsert
from bot.servers.store import today
from bot.settings import Settings


async def take_one(context: Context, settings: Settings) -> str | None:
    """Count one more for each. If any has had all of its own, count none, and say whose."""
    caps = {
        ("member", context.member.id): (settings.explain_per_member, "You have"),
        ("server", context.place.server): (settings.explain_per_server, "This server has"),
        ("bot", 0): (settings.explain_per_day, "This bot has"),
    }
    day, rows = today(), []
    async with context.store.transaction() as db:
        for who, (most, whose) in caps.items():
            sql = "SELECT used FROM explanations WHERE day = ? AND kind = ? AND who = ?"
            used = sum(count for (count,) in await db.execute_fetchall(sql, (day, *who)))
            if used >= most:
                return f"{whose} had today's {most:,} explanations. More come at 00:00 UTC."
            rows.append((day, *who, used + 1))
        await db.executemany(upsert("explanations", "day, kind, who", "used"), rows)
    return None
