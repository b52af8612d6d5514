"""Each player's life, energy, poison and experience in a channel, kept as the steps that led there."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import astuple, dataclass
from typing import Any

from bot.servers.database import Queries
from bot.servers.place import Place
from bot.servers.store import Store, now

COUNTERS = ("life", "energy", "poison", "experience")
# A step with this counter starts a game; its amount is the starting life total.
NEW_GAME = "new game"
STARTING_LIFE = 20
# With a name after it, one counter for each commander. It is also lost as life.
COMMANDER_DAMAGE = "commander damage from "

_STEPS = """
SELECT actor, player, name, counter, amount, id FROM tracker_steps
WHERE server = ? AND channel = ? ORDER BY id
"""


@dataclass(frozen=True, slots=True)
class TrackedStep:
    actor: int
    player: str
    name: str
    counter: str
    amount: int
    id: int | None = None


@dataclass(frozen=True, slots=True)
class TrackedGame:
    starting_life: int
    steps: tuple[TrackedStep, ...]
    names: dict[str, str]
    totals: dict[str, dict[str, int]]

    def total(self, player: str, counter: str) -> int:
        return (self.totals.get(player) or _start(self.starting_life)).get(counter, 0)


def _start(life: int) -> dict[str, int]:
    return dict.fromkeys(COUNTERS, 0) | {"life": life}


def game_of(steps: Sequence[TrackedStep]) -> TrackedGame:
    """The game that the last of these steps belongs to."""
    start = max((index for index, step in enumerate(steps) if step.counter == NEW_GAME), default=None)
    life = STARTING_LIFE if start is None else steps[start].amount
    game = TrackedGame(life, tuple(steps[start:]), {}, {})
    for step in game.steps:
        if step.counter != NEW_GAME:
            game.names[step.player] = step.name
            totals = game.totals.setdefault(step.player, _start(life))
            totals[step.counter] = totals.get(step.counter, 0) + step.amount
            if step.counter.startswith(COMMANDER_DAMAGE):
                totals["life"] -= step.amount
    return game


async def current_game(store: Store, place: Place) -> TrackedGame:
    return game_of(_steps(await store.run(_STEPS, place.server, place.here)))


async def games(store: Store, server: int) -> dict[int, TrackedGame]:
    """By channel."""
    channels = await store.run("SELECT DISTINCT channel FROM tracker_steps WHERE server = ?", server)
    return {channel: await current_game(store, Place(server, channel)) for (channel,) in channels}


@dataclass(slots=True)
class Tracker:
    """A channel's tracker, while no one else can change it."""

    _db: Queries
    _place: Place
    steps: list[TrackedStep]

    async def add(self, step: TrackedStep) -> None:
        where = (self._place.server, self._place.here)
        if step.counter == NEW_GAME and (ending := game_of(self.steps).steps):
            # The game that ends stays, so that its end can be undone. Earlier ones go.
            sql = "DELETE FROM tracker_steps WHERE server = ? AND channel = ? AND id < ?"
            await self._db.execute(sql, (*where, ending[0].id))
        await self._db.execute(
            "INSERT INTO tracker_steps (server, channel, actor, player, name, counter, amount, at)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*where, *astuple(step)[:-1], now()),
        )
        self.steps.append(step)

    async def remove(self, step: TrackedStep) -> None:
        await self._db.execute("DELETE FROM tracker_steps WHERE id = ?", (step.id,))
        self.steps.remove(step)


@asynccontextmanager
async def changing(store: Store, place: Place) -> AsyncIterator[Tracker]:
    async with store.transaction() as db:
        yield Tracker(db, place, _steps(await db.execute_fetchall(_STEPS, (place.server, place.here))))


def _steps(rows: Iterable[Any]) -> list[TrackedStep]:
    return [TrackedStep(*row) for row in rows]
