"""Time is simulated here: each piece of work says what it costs."""

import asyncio
import time

import pytest
from prometheus_client import REGISTRY

from bot.client import turns as module
from bot.client.turns import RequestKind, Shed, Turns, Why


class Desk:
    def __init__(self):
        self.turns, self.done = Turns(), []
        self.now = self.cpu = 0.0

    def monotonic(self):
        return time.monotonic() + self.now

    def thread_time(self):
        return self.cpu

    def ask(self, name, member, kind=RequestKind.MESSAGE, server=None, pieces=(0.001,), typed=0):
        async def work():
            for number, cost in enumerate(pieces):
                if number:
                    await asyncio.sleep(0)
                self.cpu += cost
                self.done.append(name)
            return name

        async def outcome():
            try:
                return await self.turns.take(kind, member, server or member, work, typed)
            except Shed as shed:
                return shed.why

        return asyncio.create_task(outcome())


@pytest.fixture
def desk(monkeypatch):
    desk = Desk()
    monkeypatch.setattr(module, "time", desk)
    return desk


async def test_interactions_go_before_completions_and_messages(desk):
    kinds = [RequestKind.MESSAGE, RequestKind.MESSAGE, RequestKind.AUTOCOMPLETE, RequestKind.INTERACTION]
    await asyncio.gather(*(desk.ask(member, member, kind) for member, kind in enumerate(kinds, 1)))
    assert desk.done == [1, 4, 3, 2]


async def test_another_member_comes_between_the_pieces_of_a_hogs_work(desk):
    hogs = [desk.ask("hog", 1, RequestKind.INTERACTION, pieces=[0.01] * 20) for _ in range(5)]
    while len(desk.done) < 10:
        await asyncio.sleep(0)
    before = len(desk.done)
    await desk.ask("other", 2, server=1)
    assert desk.done.index("other") - before <= 1
    assert await asyncio.gather(*hogs) == ["hog"] * 5


async def test_a_long_request_waits_for_short_ones(desk):
    await asyncio.gather(desk.ask("long", 1, RequestKind.INTERACTION, typed=900), desk.ask("short", 2))
    assert desk.done == ["short", "long"]


async def test_a_long_request_is_not_starved_by_a_stream_of_short_ones(desk):
    long = desk.ask("long", 1, typed=900)
    short = [desk.ask("short", member) for member in range(2, 100)]
    await short[5]
    desk.now += 0.3
    await asyncio.gather(long, *short)
    assert 5 < desk.done.index("long") < 15


async def test_a_member_is_refused_past_their_share_of_time_until_it_is_forgiven(desk):
    outcomes = [await desk.ask("hog", 1, pieces=[0.24]) for _ in range(11)]
    assert outcomes == ["hog"] * 9 + [Why.COST] * 2
    desk.now += 30
    assert await desk.ask("hog", 1) == "hog"


async def test_a_servers_debt_stops_those_who_ran_it_up_and_no_one_else(desk):
    for member in range(1, 25):
        await desk.ask("raid", member, server=99, pieces=[0.24])
    assert [await desk.ask("again", member, server=99) for member in (1, 50)] == [Why.COST, "again"]


async def test_a_wait_for_the_database_costs_nothing_and_holds_nobody_up(desk):
    database = asyncio.Event()
    waiting = asyncio.create_task(desk.turns.take(RequestKind.INTERACTION, 1, 1, database.wait))
    assert await desk.ask("other", 2, pieces=[0.2]) == "other"
    database.set()
    await waiting
    assert desk.turns.members.owed(1, desk.monotonic()) == 0


async def test_a_full_queue_sheds_and_counts_the_newest_messages(desk):
    def shed():
        return REGISTRY.get_sample_value("judgecall_shed_total", {"kind": "message", "reason": "full"}) or 0

    before, most = shed(), module.MOST_WAITING
    messages = [desk.ask("answered", member) for member in range(1, most + 11)]
    command = desk.ask("command", 999, RequestKind.INTERACTION)
    assert await asyncio.gather(*messages) == ["answered"] * most + [Why.FULL] * 10
    assert (await command, shed() - before) == ("command", 10)


async def test_only_a_members_last_keystroke_is_completed(desk):
    typed = [
        desk.ask("first", 9),
        *(desk.ask(text, 1, RequestKind.AUTOCOMPLETE) for text in ("b", "bo", "bol")),
    ]
    assert await asyncio.gather(*typed) == ["first", Why.STALE, Why.STALE, "bol"]


async def test_what_has_waited_too_long_is_not_begun(desk):
    async def stall():
        await asyncio.sleep(0)

    first = asyncio.create_task(desk.turns.take(RequestKind.MESSAGE, 9, 9, stall))
    late = [desk.ask(kind, member, kind) for member, kind in enumerate(RequestKind, 1)]
    await asyncio.sleep(0)
    desk.now += 2
    assert await asyncio.gather(first, *late) == [None, Why.STALE, Why.STALE, RequestKind.MESSAGE]


async def test_cancelling_reaches_the_work_and_leaves_the_queue_working(desk):
    tasks = [
        asyncio.create_task(desk.turns.take(RequestKind.MESSAGE, n, n, asyncio.Event().wait))
        for n in (1, 2, 3)
    ]
    await asyncio.sleep(0)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert all(task.cancelled() for task in tasks) and await desk.ask("next", 4) == "next"
