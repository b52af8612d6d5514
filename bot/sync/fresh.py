"""Keep a running bot's library current, without making a request wait."""

import asyncio
import ctypes
import gc
import logging
import platform
import sys
import time
import weakref
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.failure import Failure
from bot.library import Library
from bot.repeating import repeat
from bot.search import Catalog
from bot.settings import Settings
from bot.sync import child, schedule, store, translations
from bot.sync.download import download_if_due
from bot.sync.seal import Fault, fault_in
from bot.sync.update import repair

log = logging.getLogger(__name__)

T = TypeVar("T")

POLL_SECONDS = 1.0
# A disk can spoil a file without changing its size or time.
VERIFY_SECONDS = 3600.0
RETRY_SECONDS = 600.0
# Long enough for every request that holds a replaced library to have ended.
RETIRE_SECONDS = 15.0
LONGEST_JOB_SECONDS = 2 * 3600.0


async def keep_fresh(settings: Settings, current: Library, swap: Callable[[Catalog], None]) -> None:
    """Run until cancelled. `swap` is given each new library, warmed, whoever built it."""
    watcher = _Watcher(settings.data_dir, current, swap)
    # This coroutine lives as long as the bot, and must not keep the first library alive.
    del current
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(repeat(watcher.look, POLL_SECONDS, "The library could not be reloaded", log))
        if not settings.offline:
            # The schedule on disk sets the pace. This pause is for a disk that is too full to record it.
            check = partial(_check_sources, settings)
            tasks.create_task(
                repeat(check, POLL_SECONDS, "The sources could not be checked", log, RETRY_SECONDS)
            )


async def _in_background(job: Callable[[], T]) -> T:
    with child.started(job, low_priority=True) as result:
        return await asyncio.wait_for(asyncio.to_thread(result), LONGEST_JOB_SECONDS)


async def _check_sources(settings: Settings) -> None:
    if not schedule.last_check(settings.data_dir).due:
        return await _check_translations(settings)
    if outcome := await _in_background(partial(download_if_due, settings)):
        for warning in outcome.warnings:
            log.warning("The sync has a warning", extra={"cause": warning})
        if outcome.rules_failure:
            raise outcome.rules_failure
        log.info("Checked the sources", extra={"rebuilt": outcome.rebuilt})
    return None


async def _check_translations(settings: Settings) -> None:
    if not translations.is_due(settings):
        return
    try:
        warnings = await _in_background(partial(translations.download, settings))
    except Failure as failure:
        warnings = [translations.without(failure)]
    for warning in warnings or ():
        log.warning("The sync has a warning", extra={"cause": warning})
    # Another process may be fetching it.
    await asyncio.sleep(RETRY_SECONDS if translations.is_due(settings) else 0)


class _Watcher:
    """Follows the newest library, which any process may build."""

    def __init__(self, data_dir: Path, current: Library, swap: Callable[[Catalog], None]) -> None:
        self._data_dir = data_dir
        self._swap = swap
        self._seen: tuple[int, ...] | None = None
        self._look_again = 0.0
        self._serve(current)

    def _serve(self, library: Library) -> None:
        self._build: str | None = library.facts["build"]
        # A connection is in a cycle with its own cache: left alone, it would hold the deleted file open.
        self._closer = weakref.finalize(library, library.db.close)

    async def look(self) -> None:
        path = store.library_in(self._data_dir)
        state = _state(path)
        if state == self._seen and time.monotonic() < self._look_again:
            return
        self._seen, self._look_again = state, time.monotonic() + RETRY_SECONDS
        fault = await asyncio.to_thread(fault_in, path)
        if state != _state(store.library_in(self._data_dir)):
            return
        if fault is Fault.OTHER_FORMAT:
            # To rebuild it would start a tug of war with the other release's processes.
            log.warning("library.db %s. This process keeps its own until it is restarted.", fault)
        elif fault and store.ever_synced(self._data_dir):
            log.warning("library.db %s. Rebuilding it from sources/.", fault)
            self._build = None
            for warning in await _in_background(partial(repair, self._data_dir)):
                log.warning("The rebuild has a warning", extra={"cause": warning})
        elif not fault and (catalog := await asyncio.to_thread(_load, path, self._build)):
            self._replace(catalog)
        self._look_again = time.monotonic() + VERIFY_SECONDS

    def _replace(self, catalog: Catalog) -> None:
        self._swap(catalog)
        asyncio.get_running_loop().call_later(RETIRE_SECONDS, _retire, self._closer, self._data_dir)
        self._serve(catalog.library)
        log.info("Swapped in a new library", extra={"cards_date": catalog.library.facts["cards_date"]})


def _state(path: Path) -> tuple[int, ...]:
    try:
        stat = path.stat()
    except FileNotFoundError:
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns


def _load(path: Path, serving: str | None) -> Catalog | None:
    """None if the file holds the build that is being served."""
    library = Library.open(path)
    if library.facts["build"] == serving:
        library.close()
        return None
    catalog = Catalog(library)
    # The event loop waits one switch interval for this thread after each of its system calls.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        catalog.warm()
    except BaseException:
        library.close()
        raise
    finally:
        sys.setswitchinterval(interval)
    give_back_memory()
    return catalog


def _retire(closer: "weakref.finalize[[], Library]", data_dir: Path) -> None:
    # A full collection stops the bot for a moment, so it is kept for a library that a cycle holds.
    if closer.alive:
        gc.collect()
    store.tidy(data_dir)
    give_back_memory()


def give_back_memory() -> None:
    """glibc keeps freed memory for the process, which would stay a library larger for good."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
