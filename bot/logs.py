"""Structured logs on standard error, with no token and nothing that a user typed."""

import logging
import re
import sqlite3
import sys
import traceback

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from bot.failure import Failure
from bot.settings import Settings

_HIDDEN = "[hidden]"
_PRIVATE_FIELDS = {"token", "content", "text", "query", "question", "line"}
# An interaction's token is part of the addresses that discord.py names in its warnings.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


def configure(settings: Settings) -> None:
    """Send structlog's and `logging`'s records, with their `extra` fields, through one formatter."""
    as_text = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    render: Processor = (
        structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty())
        if as_text
        else structlog.processors.JSONRenderer()
    )
    secrets = [each.get_secret_value() for each in (settings.token, settings.model_key) if each]

    def render_without_tokens(logger: WrappedLogger, level: str, event: EventDict) -> str:
        line = _TOKEN_IN_ADDRESS.sub(rf"\1{_HIDDEN}", str(render(logger, level, event)))
        for secret in secrets:
            line = line.replace(secret, _HIDDEN)
        return line

    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[structlog.stdlib.ExtraAdder()],
            processors=[
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                _without_users_text,
                structlog.processors.ExceptionRenderer(lambda raised: _traceback(raised[1])),
                render_without_tokens,
            ],
        )
    )
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Other packages stop at INFO: below it, discord.py logs whole messages and aiosqlite every parameter.
    logging.basicConfig(handlers=[handler], level=max(level, logging.INFO), force=True)
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    logging.captureWarnings(True)


def _without_users_text(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    if event.get("exc_info"):
        # asyncio goes on, in further lines, to quote the exception and the task's arguments.
        event["event"] = str(event["event"]).partition("\n")[0]
    return {key: _HIDDEN if key in _PRIVATE_FIELDS else value for key, value in event.items()}


def _traceback(error: BaseException | None) -> str:
    """Where each exception in the chain was raised, and its kind."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return "\nThat led to:\n".join(
        "".join(traceback.format_tb(each.__traceback__)) + _summary(each) for each in reversed(chain)
    )


def _summary(error: BaseException) -> str:
    """Most exceptions quote the value that they failed on, which may be a user's, so few may speak."""
    kind = type(error).__name__
    if isinstance(error, OSError | Failure):
        return f"{kind}: {error}"
    if isinstance(error, sqlite3.Error):
        return f"{kind} {getattr(error, 'sqlite_errorname', '')}".rstrip()
    codes = (getattr(error, name, None) for name in ("status", "code"))
    return " ".join([kind, *(str(code) for code in codes if isinstance(code, int))])
