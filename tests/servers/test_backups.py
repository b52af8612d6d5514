import shutil
import sqlite3
from asyncio import to_thread
from contextlib import closing

import pytest

from bot.failure import Failure
from bot.resources import DATA
from bot.servers.backups import back_up, restore
from bot.servers.store import Store
from bot.sync.opening import open_library
from bot.sync.update import add_notes, sync_from
from tests.conftest import Chat
from tests.servers.test_schema import RELEASED, assert_whole
from tests.sync.files import card_lines, rules_text

NOTE = next((DATA / "sample" / "notes").iterdir())


async def aliases_in(folder, sample):
    async with Store.open(folder) as store:
        return (await Chat(sample, store)("/alias list")).text


@pytest.fixture
async def backup(chat, url, tmp_path):
    await chat("/alias add alias:before card:Memnite")
    await to_thread(back_up, tmp_path / "data", tmp_path / "backup.db", url)
    await chat("/alias add alias:after card:Memnite")
    return tmp_path / "backup.db"


@pytest.mark.both_databases
async def test_a_restore_reaches_an_open_store_and_keeps_what_it_replaces(
    backup, store, url, sample, tmp_path
):
    kept = await to_thread(restore, tmp_path / "data", backup, url)
    await store.refresh()
    assert list(store.server(1).aliases) == ["before"]
    restore(tmp_path / "elsewhere", kept)
    assert "after → Memnite" in await aliases_in(tmp_path / "elsewhere", sample)


@pytest.mark.both_databases
@pytest.mark.parametrize(("length", "cause"), [(0, "is empty"), (9000, "is damaged"), (None, "no file")])
async def test_a_bad_backup_is_refused_and_changes_nothing(backup, chat, url, tmp_path, length, cause):
    if length is not None:
        (tmp_path / "bad.db").write_bytes(backup.read_bytes()[:length])
    with pytest.raises(Failure, match=cause):
        await to_thread(restore, tmp_path / "data", tmp_path / "bad.db", url)
    assert (await chat("/alias list")).title == "2 aliases"


@pytest.mark.both_databases
async def test_a_backup_replaces_an_earlier_one_and_no_other_file(backup, url, sample, tmp_path):
    await to_thread(back_up, tmp_path / "data", backup, url)
    restore(tmp_path / "elsewhere", backup)
    assert "after" in await aliases_in(tmp_path / "elsewhere", sample)
    (tmp_path / "letter.txt").write_text("Dear judge, " * 20)
    (tmp_path / "data").mkdir(exist_ok=True)
    for other in ("letter.txt", "data/servers.db"):
        with pytest.raises(Failure, match="not an earlier backup"):
            await to_thread(back_up, tmp_path / "data", tmp_path / other, url)


@pytest.mark.both_databases
@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
async def test_a_released_backup_goes_in_and_comes_out_whole(released, store, url, sample, tmp_path):
    await to_thread(restore, tmp_path / "data", shutil.copy(released, tmp_path / "old.db"), url)
    await store.refresh()
    await assert_whole(store, sample)
    await to_thread(back_up, tmp_path / "data", tmp_path / "old.db", url)
    restore(tmp_path / "elsewhere", tmp_path / "old.db")
    async with Store.open(tmp_path / "elsewhere") as moved:
        await assert_whole(moved, sample)
    # New rows are numbered after the restored ones.
    assert (await Chat(sample, store)("/house add topic:crew text:Sure.")).title.endswith("added")


def test_there_is_nothing_to_back_up_in_an_unused_folder(tmp_path):
    with pytest.raises(Failure, match="JUDGECALL_DATA_DIR"):
        back_up(tmp_path, tmp_path / "backup.db")


@pytest.fixture
def cards(tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards" / "oracle-cards.jsonl").write_bytes(card_lines("Tin Ox"))
    return tmp_path / "cards"


@pytest.mark.parametrize("synced_first", [True, False])
async def test_a_backup_holds_the_notes_and_the_previous_rules(synced_first, store, cards, tmp_path):
    old = shutil.copytree(cards, tmp_path / "old")
    for year in (2024, 2025):
        (old / f"CompRules-{year}.txt").write_bytes(rules_text(f"May 1, {year}"))
    sync_from(tmp_path / "data", old)
    add_notes(tmp_path / "data", [NOTE])
    back_up(tmp_path / "data", tmp_path / "backup.db")

    new = tmp_path / "new"
    steps = [lambda: sync_from(new, cards), lambda: restore(new, tmp_path / "backup.db")]
    for step in steps if synced_first else steps[::-1]:
        step()
    with closing(open_library(new)) as library:
        assert library.documents.general_notes()
    assert (new / "sources/notes" / NOTE.name).read_bytes() == NOTE.read_bytes()
    assert (new / "sources/previous/CompRules-2024.txt").read_bytes() == rules_text("May 1, 2024")

    (tmp_path / "data/sources/notes" / NOTE.name).rename(tmp_path / "data/sources/notes/other.txt")
    with pytest.raises(Failure, match="holds release notes"):
        back_up(tmp_path / "data", tmp_path / "backup.db")


async def test_a_backup_cannot_name_a_place_outside_the_notes(backup, tmp_path):
    with closing(sqlite3.connect(backup)) as db, db:
        db.execute("INSERT INTO kept_files VALUES ('notes/../../../stray.txt', x'41')")
    restore(tmp_path / "new", backup)
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("stray.txt")] == [
        "new/sources/notes/stray.txt"
    ]
