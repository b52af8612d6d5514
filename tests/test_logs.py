import asyncio
import json
import logging

import pytest
import structlog

from bot import logs
from bot.settings import Settings

TYPED = "my private words"


@pytest.fixture
def logged(capsys, monkeypatch):
    """Configures logging for one test, and gives a function that returns the records so far."""
    root = logging.getLogger()
    monkeypatch.setattr(root, "handlers", [])
    levels = {name: logging.getLogger(name).level for name in ("", "bot", "cogs")}

    def start(**settings):
        logs.configure(Settings(token="s3cret.token", log_level="debug", **settings))
        return lambda: capsys.readouterr().err

    yield start
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)
    logging.captureWarnings(False)
    structlog.reset_defaults()


def test_both_kinds_of_logger_write_one_json_line_with_their_fields(logged):
    written = logged()
    logging.getLogger("bot.one").info("Answered %d", 2, extra={"command": "card"})
    structlog.get_logger("bot.two").warning("Slow\nindeed", seconds=3)
    records = [json.loads(line) for line in written().splitlines()]
    assert all(record.pop("timestamp").endswith("Z") for record in records)
    assert records == [
        {"event": "Answered 2", "command": "card", "level": "info", "logger": "bot.one"},
        {"event": "Slow\nindeed", "seconds": 3, "level": "warning", "logger": "bot.two"},
    ]


@pytest.mark.parametrize("log_format", ["json", "text"])
def test_no_token_is_logged(logged, log_format):
    written = logged(log_format=log_format)
    logging.getLogger("bot").info("Using s3cret.token", extra={"headers": {"auth": "Bot s3cret.token"}})
    logging.getLogger("discord.http").warning("Rate limited: POST /api/webhooks/12/s3cret-too/messages")
    text = written()
    assert "s3cret" not in text
    assert "/webhooks/12/[hidden]/messages" in text


@pytest.mark.parametrize("log_format", ["json", "text"])
async def test_nothing_that_a_user_typed_is_logged(logged, log_format):
    written = logged(log_format=log_format)
    logging.getLogger("discord.gateway").debug("Event: %s", {"content": TYPED})
    logging.getLogger("bot").debug("Incoming", extra={"content": TYPED})

    def look_up(name):
        return {}[name]

    try:
        look_up(TYPED)
    except KeyError as error:
        logging.getLogger("bot").exception("A command failed")
        report = {"message": "Never retrieved", "exception": error, "future": error}
        asyncio.get_running_loop().call_exception_handler(report)
    text = written()
    assert TYPED not in text
    assert (text.count("in look_up"), text.count("\nKeyError") + text.count("\\nKeyError")) == (2, 2)


def test_traceback_keeps_its_causes_and_the_systems_message(logged):
    written = logged()
    try:
        raise RuntimeError(TYPED) from OSError(28, "No space left on device")
    except RuntimeError:
        structlog.get_logger("bot").exception("Not saved")
    trace = json.loads(written())["exception"].splitlines()
    assert (trace[0], trace[-1]) == ("OSError: [Errno 28] No space left on device", "RuntimeError")
