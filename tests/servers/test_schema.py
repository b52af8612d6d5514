import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.failure import Failure
from bot.resources import MIGRATIONS
from bot.servers import links, schema
from bot.servers.place import Member, Place
from bot.servers.store import Store
from tests.conftest import Chat

# A populated file of each released format. They never change: every later release must open them.
RELEASED = sorted(Path(__file__).with_name("released").glob("*.db"))


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture
def stored(tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copy(RELEASED[-1], tmp_path / "data" / "servers.db")


def migrations_and(tmp_path, sql):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / "9999_next.sql").write_text(sql)
    return folder


def test_the_newest_format_has_a_released_file():
    assert schema.checked_version(RELEASED[-1]) == len(list(MIGRATIONS.glob("*.sql")))


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
async def test_a_released_file_opens_whole(released, sample, tmp_path):
    shutil.copy(released, tmp_path / "servers.db")
    async with Store.open(tmp_path) as store:
        await assert_whole(store, sample)


async def assert_whole(store, sample):
    chat = Chat(sample, store, Place(100, 101), Member(7, "Moderator", moderator=True))
    settings = (await chat("/config show")).text
    assert "Prices: off (set for this server)" in settings
    assert "Card style: compact (set for this channel)" in settings
    assert (await chat("[[choo choo]]")).cards == ("Aradara Express",)
    assert "The first one is free." in (await chat("/house list")).text
    assert "House ruling on mulligan added (Moderator, 2026-12-25)" in (await chat("/config log")).text
    assert "Moderator 40 life · 3 energy" in (await chat("/track show")).text
    assert await links.link_of(store, 500) == links.ReplyLink(501, "digest")
    assert await links.kept_call(store, 100, "#key") == '["card",{"name":"Memnite"}]'


def test_a_migration_follows_a_backup(stored, tmp_path):
    version = schema.checked_version(stored)
    schema.prepare(stored.parent, migrations_and(tmp_path, "DELETE FROM aliases;"))
    (backup,) = (stored.parent / "backups").iterdir()
    assert query(backup, "SELECT alias FROM aliases WHERE server = 100") == [("choo choo",)]
    assert query(stored, "SELECT count(*) FROM aliases") == [(0,)]
    assert query(stored, "PRAGMA user_version") == [(version + 1,)]


def test_a_migration_that_fails_half_way_changes_nothing(stored, tmp_path):
    version = schema.checked_version(stored)
    with pytest.raises(Failure, match=r"9999_next\.sql .* changed nothing"):
        schema.prepare(stored.parent, migrations_and(tmp_path, "DELETE FROM aliases; DROP TABLE missing;"))
    assert query(stored, "SELECT alias FROM aliases WHERE server = 100") == [("choo choo",)]
    assert schema.checked_version(stored) == version


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database, just words" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192), "is damaged"),
        (lambda path: query(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: query(path, "PRAGMA application_id = 0"), "not judgecall's"),
    ],
)
def test_an_unusable_file_is_refused_and_left_untouched(stored, spoil, cause):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(Failure, match=cause):
        schema.prepare(stored.parent)
    assert stored.read_bytes() == before
