"""`/health` and Prometheus's `/metrics`, served only when the operator sets a port."""

import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Counter, Gauge, Histogram, generate_latest

from bot.failure import Failure
from bot.library import Library
from bot.settings import Settings
from bot.sync.schedule import last_check

_ANSWERS = Histogram(
    "judgecall_answer_seconds",
    "Time taken to answer.",
    ["command", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.25, 1, 3),
)
_SHED = Counter("judgecall_shed", "Requests that were dropped or refused unanswered.", ["kind", "reason"])
WAITING = Gauge("judgecall_waiting", "Requests that wait for their turn.")
DATABASE_UP = Gauge("judgecall_database_up", "1 while the servers' database answers.")
MODEL_CALLS = Counter("judgecall_model_calls", "Requests sent to the language model.")
MODEL_TOKENS = Counter("judgecall_model_tokens", "Tokens, as the model's endpoint counts them.", ["kind"])
EXPLANATIONS = Counter("judgecall_explanations", "Explanations asked for, by what came of each.", ["outcome"])
_CONNECTED = Gauge("judgecall_connected", "1 while connected to Discord's gateway.")
_CARDS_AGE = Gauge("judgecall_cards_age_days", "Age of the card data.")
_CHECK_AGE = Gauge("judgecall_check_age_seconds", "Time since the sources were last checked with success.")
_CHECK_FAILURES = Gauge("judgecall_check_failures", "Checks of the sources that have failed in a row.")


def observe(command: str, status: str, seconds: float) -> None:
    """Count one answer. Each label makes a series for good, so neither may be text that a user typed."""
    _series(command, status).observe(seconds)


def count_shed(kind: str, reason: str) -> None:
    _SHED.labels(kind, reason).inc()


@cache
def _series(command: str, status: str) -> Histogram:
    return _ANSWERS.labels(command, status)


@asynccontextmanager
async def serving(
    settings: Settings, connected: Callable[[], bool], library: Callable[[], Library]
) -> AsyncIterator[None]:
    if settings.monitor_port is None:
        yield
        return

    async def health(_: web.Request) -> web.Response:
        # Old data is no reason to restart the bot, so it shows here without failing the check.
        report = {"connected": connected(), "cards_age_days": library().age_in_days}
        return web.json_response(report, status=200 if report["connected"] else 503)

    async def metrics(_: web.Request) -> web.Response:
        check = last_check(settings.data_dir)
        _CONNECTED.set(connected())
        _CARDS_AGE.set(library().age_in_days)
        _CHECK_AGE.set(time.time() - check.succeeded if check.succeeded else math.nan)
        _CHECK_FAILURES.set(check.failures)
        return web.Response(body=generate_latest(REGISTRY), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await _listen(runner, settings.monitor_host, settings.monitor_port)
        yield
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise Failure(
            f"The health and metrics server can't listen on {host}:{port}: {error.strerror}.",
            "Check JUDGECALL_MONITOR_HOST, and give each process its own JUDGECALL_MONITOR_PORT.",
        ) from error
