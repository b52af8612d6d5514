import asyncio
import json
import os
from contextlib import asynccontextmanager, suppress

import psutil
import pytest

from bot.library import Library
from bot.settings import load_settings
from bot.sync import fresh, schedule
from bot.sync.update import sync_from
from tests.rows import card_row, printed_row
from tests.sync.files import AT_REST, card_lines, from_another_release, listing, spoil
from tests.sync.publishers import Answer


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(fresh, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(fresh, "RETIRE_SECONDS", 0.01)


@asynccontextmanager
async def running():
    """Gives a queue of the catalogs that are swapped in."""
    settings, swaps = load_settings(), asyncio.Queue()
    task = asyncio.create_task(
        fresh.keep_fresh(settings, Library.open(settings.data_dir / "library.db"), swaps.put_nowait)
    )
    try:
        async with asyncio.timeout(60):
            yield swaps
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def children():
    return [each for each in psutil.Process().children() if each.cmdline()[-1:] in ([], ["bot.sync.child"])]


def names(catalog):
    return sorted(card.name for card in catalog.library.cards)


def open_libraries(data_dir):
    paths = [os.path.realpath(link) for link in os.scandir("/dev/fd")]
    return sum(path.startswith(f"{data_dir}/library.db") for path in paths)


async def test_library_replaced_by_anyone_is_swapped_in_and_the_old_one_let_go(synced, folder_of):
    async with running() as swaps:
        sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Elk")}))
        in_flight = await swaps.get()
        in_flight.cycle = in_flight
        sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Yak")}))
        latest = await swaps.get()
        assert (names(in_flight), names(latest), "names" in vars(latest)) == (["Tin Elk"], ["Tin Yak"], True)
        del in_flight
        await until(lambda: open_libraries(synced) <= 1)


async def test_library_damaged_while_serving_is_rebuilt(synced):
    async with running() as swaps:
        spoil(synced / "library.db")
        assert names(await swaps.get()) == ["Tin Ox"]


async def test_another_releases_library_is_left_to_it(synced, caplog):
    async with running() as swaps:
        from_another_release(synced / "library.db")
        await until(lambda: "built by another release" in caplog.text)
        assert (swaps.empty(), children()) == (True, [])


async def test_failed_check_is_logged_and_the_watch_goes_on(publishers, synced, folder_of, caplog):
    publishers.answers["/bulk-data"] = Answer(status=404)
    async with running() as swaps:
        await until(lambda: caplog.records)
        assert "bulk-data answered 404" in caplog.records[0].cause
        sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Elk")}))
        assert names(await swaps.get()) == ["Tin Elk"]


async def test_due_check_brings_new_cards_and_is_not_repeated_after_a_restart(publishers, synced):
    publishers.publish("oracle_cards", card_lines("Tin Ox", "Tin Elk"))
    publishers.publish("all_cards", json.dumps(printed_row(card_row("Tin Ox"), "de", "Zinnochse")).encode())
    async with running() as swaps:
        assert names(await swaps.get()) == ["Tin Elk", "Tin Ox"]
        assert (await swaps.get()).names.resolve("Zinnochse").card.name == "Tin Ox"
        await until(lambda: schedule.last_check(synced, schedule.TRANSLATIONS).succeeded)
    async with running() as swaps:
        await asyncio.sleep(0.05)
        assert (swaps.empty(), children()) == (True, [])


async def test_check_runs_at_low_priority_and_ends_when_cancelled(publishers, synced):
    publishers.answers["/bulk-data"].stall = True
    async with running():
        await until(publishers.stalled.is_set)
        (child,) = children()
        assert child.nice() == 19
    assert children() == []
    assert listing(synced) == AT_REST | {"checked.json"}
