import asyncio

import aiosqlite
import pytest

from bot.servers import links, moderation, schema
from bot.servers.place import Place
from bot.servers.store import Store
from tests.conftest import Chat

pytestmark = pytest.mark.both_databases


@pytest.fixture
async def other(url, store, tmp_path):
    """Another process's."""
    async with Store.open(tmp_path / "data", url) as other:
        yield other


async def test_a_change_by_another_process_arrives_with_a_refresh(chat, store, other, sample):
    await Chat(sample, other)("/config inline false")
    await store.refresh()
    assert await chat.all("[[Memnite]]") == []
    await Chat(sample, other)("/config forget true")
    await store.refresh()
    assert (await chat("[[Memnite]]")).cards == ("Memnite",)


async def test_only_the_servers_that_changed_are_read_again(store, other, sample):
    for server in (100, 200, 300):
        await Chat(sample, other, Place(server, 5))("/config prices false")
    await store.refresh()
    untouched = store.server(100)
    await Chat(sample, other, Place(200, 5))("/house add topic:crew text:Sure.")
    await Chat(sample, other, Place(300, 5))("/config forget true")
    await store.refresh()
    assert store.server(100) is untouched
    assert (store.server(200).house_rulings[0].text, store.server(300).options) == ("Sure.", {})


async def test_writes_from_two_processes_at_once_all_count(chat, other, sample):
    await asyncio.gather(*(each("/track energy change:1") for each in [chat, Chat(sample, other)] * 15))
    assert "30 energy" in (await chat("/track show")).text


async def test_a_limit_holds_across_processes(chat, store, other, sample, monkeypatch):
    monkeypatch.setattr(moderation, "MOST_ALIASES", 5)
    chats = enumerate([chat, Chat(sample, other)] * 5)
    await asyncio.gather(*(each(f"/alias add alias:zz{number} card:Memnite") for number, each in chats))
    assert await store.run("SELECT count(*) FROM aliases") == [(5,)]


async def test_the_log_keeps_a_servers_newest_changes(chat, sample, store, monkeypatch):
    monkeypatch.setattr(moderation, "CHANGES_KEPT", 2)
    await Chat(sample, store, Place(100, 5))("/config prices false")
    for number in range(4):
        await chat(f"/alias add alias:zz{number} card:Memnite")
    assert [each.what[:11] for each in await chat.context.moderation.changes()] == [
        "Alias “zz3”",
        "Alias “zz2”",
    ]
    assert await store.run("SELECT count(*) FROM changes WHERE server = 100") == [(1,)]


async def test_discords_ids_and_any_text_come_back_as_they_went_in(store):
    largest, text = 2**63 - 1, "?' $1 \\ 中 🃏"
    links.link(store, largest, largest, links.ReplyLink(1, "first"))
    links.link(store, largest, largest, links.ReplyLink(largest, text))
    assert await links.link_of(store, largest) == links.ReplyLink(largest, text)
    assert (await links.unlink(store, [largest, 5]), await links.unlink(store, [])) == ([largest], [])


async def test_a_store_can_be_made_of_a_connection(sample, tmp_path):
    async with aiosqlite.connect(schema.prepare(tmp_path), isolation_level=None) as db:
        store = Store(db)
        await Chat(sample, store)("/config prices false")
        assert store.server(1).options == {1: {"prices": False}}
