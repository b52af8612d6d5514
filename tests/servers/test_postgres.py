import asyncio
import shutil

import pytest
from yarl import URL

from bot.answers.reply import Status
from bot.failure import Failure
from bot.resources import MIGRATIONS
from bot.servers import links, postgres
from bot.servers.database import AWAY
from bot.servers.store import Store
from tests.conftest import Chat


class Wire:
    """A relay on loopback to the test's database, which can be cut or fall silent."""

    def __init__(self, url):
        self._to = URL(url)
        self.state = "up"
        self._ends = []

    async def start(self):
        self.server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        return str(self._to.with_port(self.server.sockets[0].getsockname()[1]))

    def cut(self):
        self.state = "cut"
        for end in self._ends:
            end.transport.abort()

    async def _relay(self, reader, writer):
        if self.state == "cut":
            return writer.close()
        their_reader, their_writer = await asyncio.open_connection(self._to.host, self._to.port)
        self._ends += (writer, their_writer)
        await asyncio.gather(
            self._pass(reader, their_writer), self._pass(their_reader, writer), return_exceptions=True
        )
        return None

    async def _pass(self, reader, writer):
        while data := await reader.read(65536):
            if self.state == "up":
                writer.write(data)
        writer.close()


@pytest.mark.parametrize("fault", ["cut", "silent"])
async def test_while_it_is_away_lookups_go_on_and_writes_are_refused(
    fault, postgres_url, sample, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(postgres, "RETRY_SECONDS", 0)
    monkeypatch.setattr(postgres, "CONNECT_SECONDS", 1)
    monkeypatch.setattr(postgres, "STATEMENT_SECONDS", 1)
    wire = Wire(postgres_url)
    async with Store.open(tmp_path, await wire.start()) as store, wire.server:
        chat = Chat(sample, store)
        await chat("/alias add alias:zero card:Memnite")
        await chat("/house add topic:crew text:Anyone may.")
        wire.cut() if fault == "cut" else setattr(wire, "state", "silent")
        refused = await chat("/alias add alias:lost card:Memnite")
        assert (refused.status, refused.title) == (Status.INVALID, AWAY)
        await store.refresh()
        assert (await chat("[[zero]]")).cards == ("Memnite",)
        assert "Anyone may." in (await chat("/define crew")).text
        links.link(store, 1, 500, links.ReplyLink(501, ""))
        await store.flush()

        wire.state = "up"
        await store.refresh()
        await chat("/alias add alias:back card:Memnite")
        assert sorted(store.server(1).aliases) == ["back", "zero"]
        assert await links.link_of(store, 500) == links.ReplyLink(501, "")
        assert caplog.text.count("Lookups go on") == caplog.text.count("is back") == 1
        wire.cut()


async def test_processes_that_start_together_migrate_once(postgres_url, tmp_path):
    async def start():
        async with Store.open(tmp_path, postgres_url) as store:
            return await store.run("SELECT origin FROM clock")

    first, *others = await asyncio.gather(*(start() for _ in range(6)))
    assert len(first) == 1 and others == [first] * 5


async def test_a_failed_migration_changes_nothing_and_a_newer_format_is_refused(postgres_url, tmp_path):
    newer = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    async with postgres.Postgres.connected(postgres_url) as database:
        await database.migrate()
        version = await database.version()
        (newer / "9999_next.sql").write_text("DROP TABLE aliases; DROP TABLE missing;")
        with pytest.raises(Failure):
            await database.migrate(newer)
        assert await database.version() == version
        (newer / "9999_next.sql").write_text("DELETE FROM aliases;")
        await database.migrate(newer)
        with pytest.raises(Failure, match="newer release"):
            await database.migrate()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda url: url.with_path("/absent"), "does not exist"),
        (lambda url: url.with_user("nobody"), "nobody"),
    ],
)
async def test_a_wrong_address_is_named_without_its_password(change, cause, postgres_url, tmp_path):
    with pytest.raises(Failure, match=cause) as failure:
        async with Store.open(tmp_path, str(change(URL(postgres_url)).with_password("s3cret"))):
            pass
    assert "s3cret" not in str(failure.value)


async def test_a_first_start_beside_a_used_file_says_how_to_move_it(store, postgres_url, tmp_path, caplog):
    async with Store.open(tmp_path / "data", postgres_url):
        assert "`judgecall restore` with that file moves it" in caplog.text
