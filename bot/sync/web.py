"""Polite HTTP: our own headers, time-outs, a few retries, and failures that name their cause."""

import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import aiohttp
from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TransferSpeedColumn
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt
from yarl import URL

from bot.failure import Failure

T = TypeVar("T")

USER_AGENT = f"judgecall/{version('judgecall')}"
ATTEMPTS = 3
FIRST_PAUSE_SECONDS = 1.0
# Scryfall shuts a client out for this long after a 429, and bans one that keeps trying.
RATE_LIMIT_SECONDS = 30
LONGEST_PAUSE_SECONDS = 120
# A whole request may take this many time-outs, so that a trickle ends too.
TIMEOUTS_PER_REQUEST = 40
LARGEST_PAGE = 20 << 20
LARGEST_FILE = 1 << 30

_LATER = (
    "Try again later. If it lasts, check the address in the settings, or use `judgecall sync --from DIR`."
)


@dataclass(frozen=True, slots=True)
class Version:
    """What a server says of a file, to be shown to it next time."""

    etag: str = ""
    modified: str = ""


class _Passing(Failure):
    """A failure that another attempt may not meet."""

    def __init__(self, cause: str, pause: float | None = None) -> None:
        super().__init__(cause, _LATER)
        self.pause = pause


def progress_bars(console: Console) -> Progress:
    name = TextColumn("{task.description}", markup=False)
    return Progress(name, BarColumn(), DownloadColumn(), TransferSpeedColumn(), console=console)


def session(timeout: float, longer: int = 1) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        headers={
            "User-Agent": USER_AGENT,
            "Accept": "application/json;q=0.9,*/*;q=0.8",
        },
        timeout=aiohttp.ClientTimeout(
            total=timeout * TIMEOUTS_PER_REQUEST * longer, connect=timeout, sock_read=timeout
        ),
        trust_env=True,
    )


async def page(http: aiohttp.ClientSession, address: URL) -> tuple[str, URL]:
    """A page's text, and its address after any redirects."""

    async def read(response: aiohttp.ClientResponse) -> tuple[str, URL]:
        body = bytearray()
        await _receive(response, body.extend, LARGEST_PAGE)
        return body.decode(errors="replace"), response.url

    return await _get(http, address, {}, read)


async def save(
    http: aiohttp.ClientSession, address: URL, target: Path, progress: Progress, held: Version | None = None
) -> Version | None:
    """Download a file. Returns None, with nothing downloaded, if the version `held` is still current."""

    async def read(response: aiohttp.ClientResponse) -> Version | None:
        served = Version(response.headers.get("ETag", ""), response.headers.get("Last-Modified", ""))
        if held and (response.status == 304 or served == held):
            return None
        if response.content_type == "text/html":
            raise Failure(f"{address} sent a web page, probably an error page, in place of the file.", _LATER)
        bar = progress.add_task(target.name, total=response.content_length)
        try:
            with target.open("wb") as file:
                await _receive(response, lambda block: progress.advance(bar, file.write(block)), LARGEST_FILE)
        except BaseException:
            progress.remove_task(bar)
            raise
        return served

    conditions = {"If-None-Match": held.etag, "If-Modified-Since": held.modified} if held else {}
    return await _get(http, address, {name: value for name, value in conditions.items() if value}, read)


async def _receive(response: aiohttp.ClientResponse, keep: Callable[[bytes], None], limit: int) -> None:
    async for block in response.content.iter_any():
        if response.content.total_bytes > limit:
            raise Failure(f"{response.url} sent more than {limit >> 20:,} MB.", _LATER)
        keep(block)


async def _get(
    http: aiohttp.ClientSession,
    address: URL,
    headers: Mapping[str, str],
    read: Callable[[aiohttp.ClientResponse], Awaitable[T]],
) -> T:
    async def attempt() -> T:
        try:
            async with http.get(address, headers=headers) as response:
                _check_status(address, response)
                return await read(response)
        except TimeoutError as error:
            raise _Passing(f"{address} is too slow: it timed out.") from error
        except aiohttp.ClientPayloadError as error:
            raise _Passing(f"The download of {address} was cut off.") from error
        except aiohttp.ClientError as error:
            raise _Passing(f"{address} could not be reached: {error}.") from error

    retrying = AsyncRetrying(
        retry=retry_if_exception_type(_Passing), stop=stop_after_attempt(ATTEMPTS), wait=_pause, reraise=True
    )
    return await retrying(attempt)


def _check_status(address: URL, response: aiohttp.ClientResponse) -> None:
    if response.status in (200, 304):
        return
    cause = f"{address} answered {response.status} {response.reason}"
    if response.status != 429 and response.status < 500:
        raise Failure(f"{cause}.", _LATER)
    pause = _seconds(response.headers.get("Retry-After", ""))
    if pause is None and response.status == 429:
        pause = RATE_LIMIT_SECONDS
    if pause and pause > LONGEST_PAUSE_SECONDS:
        raise Failure(f"{cause}, and asks for a wait of {pause:,.0f} seconds.", "Try again after that.")
    raise _Passing(f"{cause}.", pause)


def _seconds(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, _Passing) and error.pause is not None:
        return error.pause
    return FIRST_PAUSE_SECONDS * state.attempt_number
