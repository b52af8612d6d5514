import asyncio
import re
import shutil
import sqlite3

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from bot.cli import checkup
from bot.cli.doctor import app
from bot.servers import schema
from bot.settings import load_settings
from bot.sync import schedule
from bot.sync.update import sync_from
from tests.sync.files import card_lines, rules_text, spoil

APPLICATION = {"id": "42", "name": "Judge", "flags": 1 << 19}


@pytest.fixture
async def discord(monkeypatch):
    """Discord on loopback. Its one application can be changed."""
    application = dict(APPLICATION)

    async def me(request):
        known = request.headers["Authorization"] == "Bot s3cret"
        return web.json_response(application if known else {}, status=200 if known else 401)

    api = web.Application()
    api.router.add_get("/api/oauth2/applications/@me", me)
    async with TestServer(api, host="127.0.0.1") as server:
        monkeypatch.setenv("JUDGECALL_DISCORD_API", str(server.make_url("/api")))
        monkeypatch.setenv("JUDGECALL_TOKEN", "s3cret")
        yield application


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setattr(checkup, "ROOM_FOR_A_SYNC", 1)
    (tmp_path / "oracle-cards.jsonl").write_bytes(card_lines("Tin Ox"))
    (tmp_path / "CompRules.txt").write_bytes(rules_text("May 1, 2025"))
    sync_from(tmp_path / "data", tmp_path)
    schema.prepare(tmp_path / "data")
    return tmp_path / "data"


async def doctor():
    """The exit status, and the lines that it printed."""
    result = await asyncio.to_thread(CliRunner().invoke, app, catch_exceptions=False)
    assert "s3cret" not in result.output
    return result.exit_code, "\n".join(" ".join(line.split()) for line in result.output.splitlines())


async def test_healthy_bot_passes_and_gets_its_invite_link(discord, data_dir):
    status, report = await doctor()
    # These rules are not the ones that the handbook was checked against.
    assert (status, report.count("warning")) == (0, 1)
    assert re.search(r"warning handbook [\d,]+ statements withheld", report)
    assert "0 days old; rules effective 2025-05-01." in report
    assert "ok token Discord knows it as Judge.\nok intents Message Content is on." in report
    assert "client_id=42&scope=bot+applications.commands&permissions=274877991936" in report


@pytest.mark.parametrize(
    ("token", "cause"), [("", "JUDGECALL_TOKEN is not set"), ("wrong", "Discord refused it")]
)
async def test_token_trouble_is_named(token, cause, discord, data_dir, monkeypatch):
    monkeypatch.setenv("JUDGECALL_TOKEN", token)
    status, report = await doctor()
    assert (status, f"failed token {cause}" in report) == (1, True)


async def test_offline_asks_nobody(data_dir, monkeypatch):
    monkeypatch.setenv("JUDGECALL_TOKEN", "s3cret")
    # Should this ever go wrong, it is loopback that is asked.
    monkeypatch.setattr(checkup, "_DISCORD_API", "http://127.0.0.1:0")
    status, report = await doctor()
    assert (status, "skipped token" in report) == (0, True)


@pytest.mark.parametrize(("wanted", "status"), [("true", 1), ("false", 0)])
async def test_missing_intent_fails_only_if_it_is_wanted(wanted, status, discord, data_dir, monkeypatch):
    discord["flags"] = 0
    monkeypatch.setenv("JUDGECALL_MESSAGE_CONTENT", wanted)
    answered, report = await doctor()
    assert (answered, "failed intents" in report, "client_id=42" in report) == (status, bool(status), True)


async def test_answer_that_is_not_discords_is_named(discord, data_dir):
    discord.clear()
    status, report = await doctor()
    assert (status, "did not answer as Discord does" in report) == (1, True)


async def test_damaged_files_and_a_full_disk_are_named_and_left_alone(discord, data_dir, monkeypatch):
    monkeypatch.setattr(checkup, "ROOM_FOR_A_SYNC", shutil.disk_usage(data_dir).total + 1)
    spoil(data_dir / "library.db")
    (data_dir / "servers.db").write_bytes(b"rot" * 1000)
    status, report = await doctor()
    assert f"warning library {data_dir}/library.db is damaged." in report
    assert f"failed servers.db {data_dir}/servers.db is damaged" in report
    assert (status, "failed disk" in report) == (1, True)
    assert (data_dir / "servers.db").read_bytes() == b"rot" * 1000


async def test_old_data_and_failed_checks_are_warnings(discord, data_dir, tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGECALL_OFFLINE", "0")
    (tmp_path / "oracle-cards.jsonl").rename(tmp_path / "oracle-cards-20200102.jsonl")
    sync_from(data_dir, tmp_path)
    schedule.note_attempt(data_dir)
    status, report = await doctor()
    assert "warning library 1 card of 2020-01-02" in report
    assert (status, "warning updates Never checked with success. 1 check failed" in report) == (0, True)


async def test_missing_library_fails(discord):
    status, report = await doctor()
    assert (status, "failed library There is none" in report) == (1, True)


@pytest.mark.parametrize(("version", "verdict"), [((3, 34, 1), "failed"), ((3, 35, 0), "ok")])
def test_an_old_sqlite_fails(version, verdict, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    finding = next(checkup.examine(load_settings()))
    assert (finding.subject, finding.verdict) == ("sqlite", verdict)


def test_postgres_is_asked_and_left_empty(postgres_url, monkeypatch):
    monkeypatch.setenv("JUDGECALL_DATABASE_URL", postgres_url)
    for _ in range(2):
        (finding,) = (each for each in checkup.examine(load_settings()) if each.subject == "database")
        assert finding.detail.startswith("PostgreSQL answers, and is empty")
