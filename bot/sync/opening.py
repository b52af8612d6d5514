"""Get a library to answer from."""

import logging
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.failure import Failure
from bot.library import Library
from bot.resources import DATA
from bot.settings import Settings
from bot.sync import child, sources, store
from bot.sync.build import build
from bot.sync.seal import Fault, fault_in
from bot.sync.update import repair

log = logging.getLogger(__name__)


def open_library(data_dir: Path) -> Library | None:
    """The stored library, rebuilt first if need be. None if it takes a sync to get one."""
    store.tidy(data_dir)
    path = store.library_in(data_dir)
    try:
        fault = fault_in(path)
    except OSError as error:
        raise Failure(f"{path} can't be read: {error.strerror}.", "Check JUDGECALL_DATA_DIR.") from error
    if fault is Fault.MISSING and not store.ever_synced(data_dir):
        return None
    if fault:
        log.warning("%s %s. Rebuilding it from sources/.", path, fault)
        try:
            with child.started(partial(repair, data_dir)) as result:
                for warning in result():
                    log.warning("%s", warning)
        except Failure as failure:
            log.error("The library could not be rebuilt: %s %s", failure.cause, failure.next_step)
            return None
    return Library.open(store.library_in(data_dir))


def first_sync(settings: Settings) -> Library:
    """Download the sources, with progress bars, and build the library. Raises `Failure`."""
    from bot.sync.download import download, refuse_if_offline

    refuse_if_offline(settings)
    with child.started(partial(download, settings)) as result:
        outcome = result()
    for warning in filter(None, (*outcome.warnings, outcome.rules_failure)):
        log.warning("%s", warning)
    return Library.open(store.library_in(settings.data_dir))


def sample_library() -> Library:
    memory = sqlite3.connect(":memory:", check_same_thread=False)
    with TemporaryDirectory() as folder:
        path = Path(folder, store.LIBRARY)
        build(sources.find(DATA / "sample"), path, sample=True)
        with closing(sqlite3.connect(path)) as built:
            built.backup(memory)
    return Library(memory)
