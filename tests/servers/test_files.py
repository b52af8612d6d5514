"""An operator's slips with `servers.db`."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.failure import Failure
from bot.servers.backups import back_up, restore
from bot.servers.store import Store
from tests.conftest import Chat


@pytest.fixture
def live(tmp_path):
    return tmp_path / "data" / "servers.db"


@pytest.fixture
def run(sample, live):
    """Start, say these lines, and stop. Gives the aliases."""

    async def run(*lines):
        async with Store.open(live.parent) as store:
            for line in lines:
                await Chat(sample, store)(line)
            return sorted(store.server(1).aliases)

    return run


@pytest.fixture
async def nightly(run, live, tmp_path):
    await run("/alias add alias:old card:Memnite")
    back_up(live.parent, tmp_path / "nightly.db")
    return tmp_path / "nightly.db"


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def without_tables(path):
    path.unlink()
    execute(path, "VACUUM")


@pytest.mark.parametrize("empty", [lambda path: path.write_bytes(b""), without_tables])
async def test_an_emptied_file_is_neither_started_on_nor_backed_up(empty, nightly, live, run):
    good = nightly.read_bytes()
    empty(live)
    with pytest.raises(Failure, match="is empty"):
        back_up(live.parent, nightly)
    with pytest.raises(Failure, match=r"is empty.*\n.*judgecall restore"):
        await run()
    assert nightly.read_bytes() == good
    restore(live.parent, nightly)
    assert await run() == ["old"]


async def test_a_start_after_a_deletion_warns_and_its_data_overwrites_no_backup(nightly, live, run, caplog):
    live.unlink()
    assert await run("/alias add alias:new card:Memnite") == ["new"]
    assert "is gone, so I start from nothing" in caplog.text
    with pytest.raises(Failure, match="did not grow from"):
        back_up(live.parent, nightly)


async def test_wiped_tables_overwrite_no_backup_but_a_server_that_was_forgotten_does(nightly, live, run):
    execute(live, "DELETE FROM aliases; DELETE FROM servers; DELETE FROM changes;")
    with pytest.raises(Failure, match="did not grow from"):
        back_up(live.parent, nightly)
    await run("/config forget confirm:true")
    back_up(live.parent, nightly)
    assert b"Memnite" not in nightly.read_bytes()


@pytest.mark.parametrize("suffixes", [[""], ["-wal"], ["", "-wal", "-shm"]])
async def test_a_file_deleted_under_running_bots_is_written_back(suffixes, nightly, live, run, sample):
    async with Store.open(live.parent) as one, Store.open(live.parent) as other:
        await Chat(sample, one)("/alias add alias:before card:Memnite")
        for suffix in suffixes:
            os.unlink(f"{live}{suffix}")  # noqa: PTH108
        await Chat(sample, one)("/alias add alias:after card:Memnite")
        await Chat(sample, other)("/alias add alias:elsewhere card:Memnite")
    assert await run() == ["after", "before", "elsewhere", "old"]


async def test_a_file_deleted_just_before_the_stop_is_written_back(nightly, live, run):
    async with Store.open(live.parent):
        live.unlink()
    assert await run() == ["old"]


@pytest.mark.parametrize(
    "put_back",
    [lambda live, backup: restore(live.parent, backup), lambda live, backup: shutil.copy(backup, live)],
)
async def test_a_running_bot_follows_a_backup_put_in_place_of_its_deleted_file(
    put_back, nightly, live, run, sample
):
    async with Store.open(live.parent) as store:
        await Chat(sample, store)("/alias add alias:unsaved card:Memnite")
        live.unlink()
        put_back(live, nightly)
        await store.refresh()
        assert list(store.server(1).aliases) == ["old"]
        await Chat(sample, store)("/alias add alias:new card:Memnite")
    assert await run() == ["new", "old"]
    (kept,) = (live.parent / "backups").glob("*-replaced.db")
    assert b"unsaved" in kept.read_bytes()


async def test_a_file_emptied_under_a_running_bot_takes_no_write_and_lookups_go_on(chat, store, live):
    await chat("/alias add alias:zero card:Memnite")
    os.truncate(live, 0)
    await store.refresh()
    assert "Nothing was changed" in (await chat("/alias add alias:lost card:Memnite")).title
    assert (await chat("[[zero]]")).cards == ("Memnite",)


async def test_what_is_forgotten_is_in_no_file(chat, live):
    await chat("/house add topic:crew text:Aardvarks may always crew.")
    await chat("/config forget confirm:true")
    assert not [path for path in live.parent.iterdir() if b"Aardvarks" in path.read_bytes()]


async def test_it_leaves_the_files_once_another_process_has_done_reading(chat, store, live):
    await chat("/house add topic:crew text:Aardvarks may always crew.")
    with closing(sqlite3.connect(live)) as reader:
        reader.executescript("BEGIN; SELECT * FROM house_rulings")
        await chat("/config forget confirm:true")
    await store.flush()
    assert not [path for path in live.parent.iterdir() if b"Aardvarks" in path.read_bytes()]


async def test_a_full_disk_is_named_and_loses_nothing(chat, store):
    await chat("/house add topic:crew text:Kept.")
    await store.run("PRAGMA max_page_count = 1")
    titles = [(await chat(f"/house add topic:ward text:{number} {'x' * 900}")).title for number in range(6)]
    assert titles[-1] == "My disk is full, so I couldn't save that. Nothing was changed."
    assert "Kept." in (await chat("/define crew")).text
    await store.run("PRAGMA max_page_count = 1000")
    saved = titles.count("House ruling on ward added")
    assert (await chat("/house list")).text.count("x" * 900) == saved


async def test_a_damaged_file_is_not_replaced_under_a_running_bot(nightly, store, live):
    await store.run("PRAGMA wal_checkpoint(TRUNCATE)")
    with live.open("r+b") as file:
        file.seek(-8192, 2)
        file.write(b"\xff" * 8192)
    with pytest.raises(Failure, match="Stop the bot"):
        restore(live.parent, nightly)
    assert live.exists()


async def test_a_restore_mends_a_damaged_file_and_keeps_its_bytes(nightly, live, run):
    live.write_bytes(b"garbage" * 999)
    assert restore(live.parent, nightly).read_bytes() == b"garbage" * 999
    assert await run() == ["old"]


async def test_running_bots_follow_a_backup_that_is_copied_onto_their_file(nightly, live, run, sample):
    async with Store.open(live.parent) as one, Store.open(live.parent) as other:
        await Chat(sample, one)("/alias add alias:undone card:Memnite")
        subprocess.run(["cp", nightly, live], check=True)
        await Chat(sample, one)("/alias add alias:new card:Memnite")
        await Chat(sample, other)("/alias add alias:elsewhere card:Memnite")
    assert await run() == ["elsewhere", "new", "old"]
