"""The real `judgecall run` process, against a stand-in for Discord on loopback."""

import asyncio
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.resources import DATA
from bot.sync.update import sync_from
from tests.rows import card_row
from tests.standin import BOT, TOKEN, StandIn, message, user

JUDGECALL = str(Path(sys.executable).with_name("judgecall"))


@pytest.fixture
async def discord():
    async with StandIn().serving() as standin:
        yield standin


@pytest.fixture
async def start(discord):
    processes = []

    async def launch(*arguments, **settings):
        environment = os.environ | discord.environment
        environment |= {f"JUDGECALL_{name.upper()}": value for name, value in settings.items()}
        process = await asyncio.create_subprocess_exec(
            JUDGECALL,
            *arguments or ["run"],
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        processes.append(process)
        return process

    yield launch
    for process in processes:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.02)


async def eventually(discord, event, wanted):
    """Ask, no faster than a member may, until the reply holds this text."""
    async with asyncio.timeout(30):
        while wanted not in json.dumps(await discord.ask(event())):
            await asyncio.sleep(0.6)


async def ending(process):
    _, errors = await asyncio.wait_for(process.communicate(), 60)
    assert "Traceback" not in errors.decode()
    return process.returncode, errors.decode()


def title(reply):
    return reply["embeds"][0]["title"]


@pytest.mark.parametrize(
    ("settings", "close_code", "cause", "next_step"),
    [
        ({"token": ""}, None, "There is no Discord token", "JUDGECALL_TOKEN"),
        ({"token": "wrong"}, None, "does not accept the token", "Reset Token"),
        ({}, 4014, "Message Content intent is not enabled", "JUDGECALL_MESSAGE_CONTENT=false"),
        ({}, 4011, "too many servers", "JUDGECALL_SHARD_COUNT"),
    ],
)
async def test_being_turned_away_ends_with_the_cause_and_the_next_step(
    data, discord, start, settings, close_code, cause, next_step
):
    discord.refuse_with = close_code
    status, errors = await ending(await start(**settings))
    assert status == 1
    assert cause in errors.splitlines()[-2] and next_step in errors.splitlines()[-1]


async def test_an_unreachable_discord_is_named(data, start):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        status, errors = await ending(await start(discord_api=f"http://127.0.0.1:{unused.getsockname()[1]}"))
    assert status == 1 and "Discord can't be reached" in errors


async def test_with_no_library_and_no_way_to_sync_run_ends_with_the_cause(start):
    status, errors = await ending(await start())
    assert status == 1 and "JUDGECALL_OFFLINE" in errors


async def test_it_rides_out_discords_faults_and_a_dropped_gateway_and_logs_nothing_private(
    data, discord, start
):
    process = await start(log_level="debug")
    await until(lambda: discord.transports)
    discord.faults += [429, 502]
    assert title(await discord.ask(discord.chat(0, "my secret plan is [[memnite]]"))).startswith("Memnite")
    discord.faults += [429]
    assert title(await discord.ask(discord.slash(1, "card", {"name": "hill giant"}))).startswith("Hill Giant")

    discord.transports[0].abort()
    await until(lambda: "resume" in discord.log)
    assert title(await discord.ask(discord.chat(0, "[[ornithopter]]"))).startswith("Ornithopter")
    assert discord.log.count("identify") == 1

    process.terminate()
    status, errors = await ending(process)
    assert status == 0 and all(json.loads(line)["event"] for line in errors.splitlines())
    assert not any(private in errors.lower() for private in (TOKEN, "secret", "memnite", "hill giant"))


async def test_a_reply_to_an_answer_passes_the_filter_and_a_reply_to_a_member_does_not(data, discord, start):
    await start()
    await until(lambda: discord.transports)
    answer = await discord.ask(discord.chat(0, "[[hill giant]]"))
    answered = []
    for author in (user(8), BOT):
        event = discord.chat(0, "can it block storm crow?")
        earlier = message(5, event["d"]["channel_id"], author, "", components=answer["components"])
        reference = {"message_id": "5", "channel_id": earlier["channel_id"]}
        event["d"] |= {"type": 19, "message_reference": reference, "referenced_message": earlier}
        discord.on_reply = lambda id, body: answered.append((id, title(body)))
        last = discord.send(event)
    await until(lambda: answered)
    assert [(id, text[:26]) for id, text in answered] == [(last, "No: Hill Giant can't block")]


async def test_on_an_untested_discord_py_the_filter_is_off_and_the_bot_works(
    data, discord, start, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(
        # From Python 3.14, discord.py itself asks for zstd, which the stand-in doesn't speak.
        "import sys\nsys.modules['compression.zstd'] = None\nimport discord\ndiscord.__version__ = '2.99.0'"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    process = await start()
    await until(lambda: discord.transports)
    assert title(await discord.ask(discord.chat(0, "[[memnite]]"))).startswith("Memnite")
    process.terminate()
    assert "The filter of plain chat is off" in (await ending(process))[1]


@pytest.mark.parametrize("for_users", [True, False])
async def test_user_installs_are_declared_only_if_the_application_has_them(for_users, data, discord, start):
    discord.installs = {"0": {}, "1": {}} if for_users else {"0": {}}
    await start()
    await until(lambda: discord.transports)
    declared = {kind for command in discord.commands for kind in command["integration_types"]}
    assert declared == ({0, 1} if for_users else {0})


async def test_an_interaction_gets_its_embed_without_embed_links(data, discord, start):
    await start()
    await until(lambda: discord.transports)
    event = discord.slash(0, "card", {"name": "memnite"})
    event["d"]["app_permissions"] = "0"
    assert title(await discord.ask(event)).startswith("Memnite")


async def test_a_crash_waits_like_any_failure(data, discord, start, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import discord\ndiscord.Client.login = None")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    process = await start(pause_after_failure="600")
    while b"judgecall crashed (TypeError)" not in await process.stderr.readline():
        assert not process.stderr.at_eof()
    await process.stderr.readline()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(process.wait(), 1)


@pytest.mark.parametrize(("stop", "waits"), [(signal.SIGKILL, True), (signal.SIGTERM, False)])
async def test_the_start_after_a_kill_waits_and_after_a_clean_stop_does_not(
    stop, waits, data, discord, start
):
    first = await start(pause_after_failure="600")
    await until(lambda: discord.transports)
    first.send_signal(stop)
    await first.wait()
    second = await start(pause_after_failure="600")
    if waits:
        assert b"cut short, so this one waits" in await second.stderr.readline()
    else:
        await until(lambda: discord.log.count("identify") == 2)


async def test_two_machines_share_postgres_after_a_move_from_sqlite(
    data, discord, start, postgres_url, tmp_path
):
    async def command(*arguments, **settings):
        assert (await ending(await start(*arguments, **settings)))[0] == 0

    alone = await start()
    await until(lambda: discord.transports)
    await discord.ask(discord.slash(1, "alias add", {"alias": "zzz", "card": "Island"}))
    alone.terminate()
    await ending(alone)
    await command("backup", "move.db")
    await command("restore", "move.db", database_url=postgres_url)

    discord.shards, discord.transports = 2, {}
    for shard in "01":
        sync_from(tmp_path / shard, DATA / "sample")
        await start(
            shard_count="2", shard_ids=shard, data_dir=str(tmp_path / shard), database_url=postgres_url
        )
    await until(lambda: len(discord.transports) == 2)
    assert title(await discord.ask(discord.chat(1, "[[zzz]]"))).startswith("Island")
    # Through the process that does not serve that server.
    discord.shards = 1
    await discord.ask(discord.slash(1, "alias add", {"alias": "zzz", "card": "Memnite"}))
    discord.shards = 2
    await eventually(discord, lambda: discord.chat(1, "[[zzz]]"), "Memnite")
    assert not list(tmp_path.glob("[01]/servers.db"))


async def test_plain_chat_is_skipped_but_not_mentions_help_channels_or_the_place_to_resume_from(
    data, discord, start
):
    await start()
    await until(lambda: discord.transports)
    question = "can a creature I just played crew a vehicle?"
    assert "702.122a" in json.dumps(await discord.ask(discord.chat(0, f"<@{BOT['id']}> {question}")))
    await discord.ask(discord.slash(1, "config helpdesk", {"enabled": True}))
    assert "702.122a" in json.dumps(await discord.ask(discord.chat(1, question)))

    chat = [discord.chat(0, question) for _ in range(450)]
    for event in chat:
        discord.send(event)
    discord.transports[0].close()
    await until(lambda: "resume" in discord.log)
    assert discord.resumed_from == chat[401]["s"]


async def test_sigterm_lets_a_reply_on_its_way_finish(data, discord, start):
    process = await start()
    await until(lambda: discord.transports)
    discord.reply_delay = 0.5
    discord.send(discord.chat(0, "[[memnite]]"))
    await until(lambda: "replying" in discord.log)
    process.send_signal(signal.SIGTERM)
    assert (await ending(process))[0] == 0
    with closing(sqlite3.connect(data / "servers.db")) as db:
        assert db.execute("SELECT count(*) FROM links").fetchone() == (1,)


async def test_an_answer_that_waits_for_the_database_is_deferred_and_then_sent(data, discord, start):
    await start()
    await until(lambda: discord.transports)
    with closing(sqlite3.connect(data / "servers.db")) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        assert (await discord.ask(discord.slash(0, "track energy", {"change": 2})))["type"] == 5
    await until(lambda: "user7: energy 0 → 2" in discord.log)


async def test_clicks_at_once_all_count_and_none_waits_for_another_to_be_acknowledged(data, discord, start):
    await start()
    await until(lambda: discord.transports)
    board = await discord.ask(discord.slash(0, "track show", {}))
    (poison,) = (
        b["custom_id"] for row in board["components"] for b in row["components"] if b["label"] == "+1 poison"
    )
    discord.reply_delay = 0.3
    first, *others = await asyncio.gather(*(discord.ask(discord.click(0, poison)) for _ in range(5)))
    assert sorted(each.get("type", 0) for each in (first, *others)) == [0, 6, 6, 6, 6]
    await until(lambda: discord.log[-1] == "user7: poison 4 → 5")


async def test_a_user_installed_app_answers_in_a_server_that_the_bot_is_not_in(data, discord, start):
    await start()
    await until(lambda: discord.transports)
    assert title(await discord.ask(discord.slash(99, "card", {"name": "memnite"}))).startswith("Memnite")


async def test_kill_9_in_mid_write_loses_nothing_that_was_confirmed(data, discord, start):
    process = await start()
    await until(lambda: discord.transports)
    confirmed = []
    discord.on_reply = lambda id, reply: confirmed.append(title(reply).split("”")[0][1:])
    for n in range(150):
        discord.send(
            discord.slash(0, "alias add", {"alias": f"n{n}", "card": "Memnite"}, author=n, channel=n % 8 + 1)
        )
    await until(lambda: len(confirmed) >= 10)
    process.kill()
    await process.wait()
    listed = subprocess.run([JUDGECALL, "backup", "copy.db"], capture_output=True)
    with closing(sqlite3.connect("copy.db")) as db:
        stored = {alias for (alias,) in db.execute("SELECT alias FROM aliases")}
        assert listed.returncode == 0 and stored >= set(confirmed)
        assert db.execute("SELECT count(*) FROM changes").fetchone() == (len(stored),)


async def test_two_processes_share_a_data_directory_through_a_sync_a_backup_and_a_restore(
    data, discord, start, tmp_path
):
    discord.shards = 2
    for shard in "01":
        await start(shard_count="2", shard_ids=shard)
    await until(lambda: len(discord.transports) == 2)
    assert discord.log.count("commands") == 1

    async def command(*arguments):
        assert (await ending(await start(*arguments)))[0] == 0

    await asyncio.gather(
        *(
            discord.ask(discord.slash(n, "alias add", {"alias": "zzz", "card": card}))
            for n, card in enumerate(("Memnite", "Island"))
        )
    )
    await command("backup", "copy.db")
    for server in (0, 1):
        await discord.ask(discord.slash(server, "config forget", {"confirm": True}))
        assert title(await discord.ask(discord.chat(server, "[[zzz]]"))).startswith("No card")
    await command("restore", "copy.db")
    await eventually(discord, lambda: discord.chat(0, "[[zzz]]"), "Memnite")
    await eventually(discord, lambda: discord.chat(1, "[[zzz]]"), "Island")

    newer = shutil.copytree(DATA / "sample", tmp_path / "newer")
    with (newer / "oracle-cards.jsonl").open("a") as cards:
        cards.write(json.dumps(card_row("Tin Ox", text="Newly printed.")) + "\n")
    await command("sync", "--from", str(newer))
    for server in (0, 1):
        await eventually(discord, lambda server=server: discord.chat(server, "[[Tin Ox]]"), "Newly printed.")
