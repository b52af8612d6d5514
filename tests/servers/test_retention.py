import pytest

from bot.servers import links, retention, schema
from bot.servers.database import ALL_TABLES, TABLES
from bot.servers.place import Place
from bot.servers.store import now
from tests.conftest import Chat

pytestmark = pytest.mark.both_databases
DAY = 86400


async def test_links_last_seven_days(store):
    links.link(store, 100, 500, links.ReplyLink(501, ""))
    await retention.expire(store, now() + 6 * DAY)
    assert (await links.link_of(store, 500)).reply == 501
    await retention.expire(store, now() + 8 * DAY)
    assert await links.link_of(store, 500) is None


async def test_an_idle_tracker_goes_after_30_days(chat, store):
    await chat("/track energy 3")
    await retention.expire(store, now() + 29 * DAY)
    assert "3 energy" in (await chat("/track show")).text
    await retention.expire(store, now() + 31 * DAY)
    assert "3 energy" not in (await chat("/track show")).text


async def test_only_a_server_that_left_this_processs_shards_and_stayed_away_is_forgotten(sample, store):
    terminal, stayed, left, returned, other_shard = 1, 100, 200, 300, 401
    for server in (terminal, stayed, left, returned, other_shard):
        await Chat(sample, store, Place(server, 5))("/config prices false")
    await retention.note_presence(store, returned, present=False)
    await retention.reconcile(store, {stayed, returned}, is_mine=lambda server: server != other_shard)
    await retention.expire(store, now() + 31 * DAY)
    assert await store.run("SELECT server FROM options ORDER BY server") == [
        (terminal,),
        (stayed,),
        (returned,),
        (other_shard,),
    ]


async def test_forgetting_leaves_no_row_in_any_table(chat, store):
    for line in (
        "/config prices false",
        "/alias add a1 card:Memnite",
        "/house add crew text:No",
        "/track life 1",
    ):
        await chat(line)
    links.link(store, 1, 500, links.ReplyLink(501, ""))
    links.keep_calls(store, 1, {"#key": "[]"})
    assert all([await store.run(f"SELECT * FROM {table}") for table in TABLES])
    await chat("/config forget confirm:true")
    assert not any([await store.run(f"SELECT * FROM {table}") for table in TABLES])


def test_every_table_but_the_clock_is_one_that_is_forgotten(tmp_path):
    with schema.read_only(schema.prepare(tmp_path)) as db:
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert names == set(ALL_TABLES)
