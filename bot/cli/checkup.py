"""What `judgecall doctor` looks at. It changes nothing."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

import aiohttp

from bot.client.permissions import invite_link
from bot.failure import Failure
from bot.handbook.stored import Handbook
from bot.library import Library
from bot.servers import schema
from bot.servers.store import postgres
from bot.settings import Settings
from bot.sync import store, web
from bot.sync.schedule import last_check
from bot.sync.seal import Fault, fault_in
from bot.text import counted

STALE_DAYS = 7
OLDEST_SQLITE = (3, 35)
# Twice the live sources and library, and some to spare.
ROOM_FOR_A_SYNC = 1000 << 20

_DISCORD_API = "https://discord.com/api/v10"
_DISCORD_SECONDS = 10
_MESSAGE_CONTENT_FLAGS = 1 << 18 | 1 << 19
_PORTAL = "https://discord.com/developers/applications"


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    subject: str
    detail: str
    next_step: str = ""


def examine(settings: Settings) -> Iterator[Finding]:
    yield _sqlite(sqlite3.sqlite_version_info)
    url = settings.database
    servers = ("database", lambda _: asyncio.run(_postgres(url))) if url else ("servers.db", _servers)
    for subject, look in (("library", _library), ("disk", _disk), servers):
        try:
            yield look(settings.data_dir)
        except (OSError, sqlite3.Error) as error:
            yield Finding(
                Verdict.FAILED, subject, f"{error}.", "Check JUDGECALL_DATA_DIR and its permissions."
            )
    yield from _handbook(store.library_in(settings.data_dir))
    yield _updates(settings)
    if settings.model_url:
        yield asyncio.run(_model(settings))
    yield from _discord(settings)


def _sqlite(version: tuple[int, ...]) -> Finding:
    """RETURNING is the newest of what judgecall uses."""
    found = ".".join(map(str, version))
    with closing(sqlite3.connect(":memory:")) as db:
        has_search = ("ENABLE_FTS5",) in db.execute("PRAGMA compile_options").fetchall()
    if version >= OLDEST_SQLITE and has_search:
        return Finding(Verdict.OK, "sqlite", f"{found}, with FTS5.")
    needed = ".".join(map(str, OLDEST_SQLITE))
    detail = f"This Python has SQLite {found}, and judgecall needs {needed} or newer, with FTS5."
    return Finding(Verdict.FAILED, "sqlite", detail, "Install a newer Python, or use the Docker image.")


async def _postgres(url: str) -> Finding:
    try:
        async with postgres(url) as database:
            version = await database.version()
    except Failure as failure:
        return Finding(Verdict.FAILED, "database", failure.cause, failure.next_step)
    state = f"holds format {version}" if version else "is empty: the first start makes the tables"
    return Finding(Verdict.OK, "database", f"PostgreSQL answers, and {state}.")


def _library(data_dir: Path) -> Finding:
    path = store.library_in(data_dir)
    fault = fault_in(path)
    if fault and store.ever_synced(data_dir):
        return Finding(Verdict.WARNING, "library", f"{path} {fault}.", "The next start or sync rebuilds it.")
    if fault:
        detail = f"There is none in {data_dir} yet." if fault is Fault.MISSING else f"{path} {fault}."
        return Finding(Verdict.FAILED, "library", detail, "Run `judgecall sync`.")
    with closing(Library.open(path)) as library:
        age, rules = library.age_in_days, library.facts.get("rules_date")
        cards = f"{counted(len(library.cards), 'card')} of {library.facts['cards_date']}"
    detail = f"{cards}, {counted(age, 'day')} old; {f'rules effective {rules}' if rules else 'no rules'}."
    if age > STALE_DAYS or not rules:
        return Finding(Verdict.WARNING, "library", detail, "Run `judgecall sync`.")
    return Finding(Verdict.OK, "library", detail)


def _handbook(path: Path) -> Iterator[Finding]:
    if not os.access(path, os.R_OK) or fault_in(path):
        return
    with closing(Library.open(path)) as library:
        tally = Handbook(library).tally() if library.rules.numbers else None
    if tally and tally.withheld:
        detail = (
            f"{counted(tally.withheld, 'statement')} withheld, as the rules have changed; "
            f"{tally.shown:,} shown."
        )
        yield Finding(
            Verdict.WARNING, "handbook", detail, "Upgrade judgecall. `judgecall handbook` lists them."
        )
    elif tally:
        yield Finding(Verdict.OK, "handbook", f"{counted(tally.shown, 'statement')}, none withheld.")


def _disk(data_dir: Path) -> Finding:
    folder = next(path for path in (data_dir, *data_dir.parents) if path.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        return Finding(
            Verdict.FAILED,
            "disk",
            f"{folder} can't be written.",
            "Check JUDGECALL_DATA_DIR and its permissions.",
        )
    free = shutil.disk_usage(folder).free
    detail = f"{free >> 20:,} MB free for {data_dir}."
    if free < ROOM_FOR_A_SYNC:
        return Finding(Verdict.FAILED, "disk", detail, f"A sync needs up to {ROOM_FOR_A_SYNC >> 20} MB.")
    return Finding(Verdict.OK, "disk", detail)


def _servers(data_dir: Path) -> Finding:
    path = data_dir / schema.FILE_NAME
    if not path.exists() and schema.was_used(data_dir):
        return Finding(
            Verdict.WARNING, "servers.db", f"{path} is gone.", "Restore a backup, if you have one."
        )
    if not path.exists():
        return Finding(Verdict.OK, "servers.db", "None yet: the first start makes it.")
    try:
        schema.checked_version(path)
    except Failure as failure:
        return Finding(Verdict.FAILED, "servers.db", failure.cause, failure.next_step)
    return Finding(Verdict.OK, "servers.db", "Intact.")


def _updates(settings: Settings) -> Finding:
    if settings.offline:
        return Finding(Verdict.SKIPPED, "updates", "JUDGECALL_OFFLINE is set.")
    check = last_check(settings.data_dir)
    when = datetime.fromtimestamp(check.succeeded, UTC)
    detail = f"Last checked {when:%Y-%m-%d %H:%M} UTC." if check.succeeded else "Never checked with success."
    if check.failures:
        detail += f" {counted(check.failures, 'check')} failed since, or one is under way."
        return Finding(Verdict.WARNING, "updates", detail, "Run `judgecall sync` to see the cause.")
    return Finding(Verdict.OK, "updates", detail if check.succeeded else "The running bot checks daily.")


async def _model(settings: Settings) -> Finding:
    """One small call, with no member's words in it."""
    from bot.answers.explain.conversation import FORM, opening, tools
    from bot.answers.explain.model import Model

    if settings.model_is_barred:
        return Finding(
            Verdict.WARNING, "model", "Explanations are off: JUDGECALL_OFFLINE allows only loopback."
        )
    try:
        model = Model.of(settings)
        assert model
        async with model.session() as client:
            await model.say(client, opening([], "Is this a test?"), FORM, tools())
    except Failure as failure:
        return Finding(Verdict.FAILED, "model", failure.cause, failure.next_step)
    lookups = "" if model.takes_tools else " It takes no tools, so it can't ask for more evidence."
    return Finding(Verdict.OK, "model", f"{model.name} answers.{lookups}")


def _discord(settings: Settings) -> Iterator[Finding]:
    new_token = f"Copy the token from the Bot page at {_PORTAL} into JUDGECALL_TOKEN."
    if not settings.token:
        yield Finding(Verdict.FAILED, "token", "JUDGECALL_TOKEN is not set.", new_token)
        return
    if settings.offline and not settings.discord_api:
        yield Finding(
            Verdict.SKIPPED, "token", "It is set, but JUDGECALL_OFFLINE is too: Discord was not asked."
        )
        return
    api = (settings.discord_api or _DISCORD_API).rstrip("/")
    try:
        name, application_id, flags, for_users = asyncio.run(
            _application(api, settings.token.get_secret_value())
        )
    except (aiohttp.ClientError, TimeoutError, ValueError, LookupError, TypeError) as error:
        if isinstance(error, aiohttp.ClientResponseError) and error.status == 401:
            yield Finding(Verdict.FAILED, "token", "Discord refused it.", new_token)
        else:
            detail = f"Not checked: {api} {_trouble(error)}."
            yield Finding(Verdict.FAILED, "token", detail, "Check the network, and try again.")
        return
    yield Finding(Verdict.OK, "token", f"Discord knows it as {name}.")
    yield _intents(settings, flags)
    installs = "and members' own accounts" if for_users else "only: User Install is off"
    yield Finding(Verdict.OK, "installs", f"Servers {installs}.")
    yield Finding(Verdict.OK, "invite", invite_link(application_id))


async def _application(api: str, token: str) -> tuple[str, int, int, bool]:
    async with (
        asyncio.timeout(_DISCORD_SECONDS),
        web.session(_DISCORD_SECONDS) as http,
        http.get(
            f"{api}/oauth2/applications/@me",
            headers={"Authorization": f"Bot {token}", "User-Agent": f"DiscordBot ({web.USER_AGENT})"},
            raise_for_status=True,
        ) as response,
    ):
        application = await response.json(content_type=None)
    for_users = "1" in (application.get("integration_types_config") or {})
    return application["name"], int(application["id"]), int(application.get("flags") or 0), for_users


def _trouble(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientResponseError):
        return f"answered {error.status}"
    if isinstance(error, TimeoutError):
        return "timed out"
    return (
        "could not be reached" if isinstance(error, aiohttp.ClientError) else "did not answer as Discord does"
    )


def _intents(settings: Settings, flags: int) -> Finding:
    if not settings.message_content:
        return Finding(Verdict.OK, "intents", "None needed: JUDGECALL_MESSAGE_CONTENT is false.")
    if flags & _MESSAGE_CONTENT_FLAGS:
        return Finding(Verdict.OK, "intents", "Message Content is on.")
    return Finding(
        Verdict.FAILED,
        "intents",
        "The Message Content intent is off, and [[card]] lookups need it.",
        f"Switch it on, on the Bot page at {_PORTAL}, or set JUDGECALL_MESSAGE_CONTENT=false.",
    )
