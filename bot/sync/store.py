"""The data directory: one writer at a time, and `sources/` and `library.db` change together or not at all.

A writer fills a staging folder with the next library and the sources that change. Renaming that folder is
the commit. Whoever holds the lock next discards an uncommitted one, and finishes moving a committed one in.
The directory may be shared with an operator's own files, so nothing is removed that judgecall did not make.
"""

import errno
import filecmp
import logging
import os
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from bot.failure import Failure
from bot.sync.seal import Fault, fault_in
from bot.sync.sources import Source, recognise

log = logging.getLogger(__name__)

LIBRARY = "library.db"
SOURCES = "sources"
RECORDS = "records.json"
LOCK_WAIT_SECONDS = 30 * 60

_STAGING, _READY, _LOCK = ".judgecall-staging", ".judgecall-ready", "sync.lock"
_OUTDATED = "outdated.txt"
_NEWER_LIBRARY = "library.judgecall-{}.db"


@contextmanager
def staging(data_dir: Path) -> Iterator[Path]:
    """An empty folder to write in, with other writers kept out and the disk's errors made readable."""
    folder = data_dir / _STAGING
    lock = FileLock(data_dir / _LOCK)
    try:
        data_dir.mkdir(parents=True, exist_ok=True)
        with _acquire(lock):
            _recover(data_dir)
            try:
                folder.mkdir()
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
    except (OSError, sqlite3.OperationalError) as error:
        raise explain(error, data_dir) from error


def commit(folder: Path, outdated: Collection[Path], has_records: bool) -> list[str]:
    """Put what was staged in its place, and remove the `outdated` sources. Returns warnings."""
    data_dir = folder.parent
    own = {*outdated, *([data_dir / SOURCES / RECORDS] if has_records else [])}
    homes = {data_dir / path.relative_to(folder): path for path in _staged_sources(folder)}
    strangers = [
        home
        for home, path in homes.items()
        if home.exists() and home not in own and not filecmp.cmp(home, path, shallow=False)
    ]
    if not has_records and (folder / LIBRARY).exists() and fault_in(data_dir / LIBRARY) is Fault.DAMAGED:
        strangers.append(data_dir / LIBRARY)
    names = (path.relative_to(data_dir).as_posix() for path in outdated if path not in homes)
    (folder / _OUTDATED).write_bytes(os.fsencode("\0".join(names)))
    for path in (*folder.rglob("*"), folder):
        _flush(path)
    warnings = [_set_aside(path, data_dir) for path in strangers]
    folder.rename(folder.with_name(_READY))
    _flush(data_dir)
    _recover(data_dir)
    return warnings


def tidy(data_dir: Path) -> None:
    """Clear up after a writer that was killed, and old libraries. Never waits for a writer that is alive."""
    with suppress(OSError):
        left = (data_dir / name for name in (_STAGING, _READY, "ready"))
        if (data_dir / _LOCK).exists() and (any(map(Path.exists, left)) or _libraries(data_dir)[1:]):
            with FileLock(data_dir / _LOCK, blocking=False):
                _recover(data_dir)


def ever_synced(data_dir: Path) -> bool:
    names = (path.name for path in (data_dir / SOURCES).glob("*"))
    return (data_dir / _READY).exists() or any(recognise(name) is Source.CARDS for name in names)


def library_in(data_dir: Path) -> Path:
    """The newest library, which may be missing."""
    return _libraries(data_dir)[-1]


def _libraries(data_dir: Path) -> list[Path]:
    """Oldest first. Windows can't replace an open file, so there a new library gets a new name."""
    return [data_dir / LIBRARY, *sorted(data_dir.glob(_NEWER_LIBRARY.format("[0-9]" * 6)))]


@contextmanager
def _acquire(lock: FileLock) -> Iterator[None]:
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.warning("Another sync is running in this data directory. Waiting for it to end.")
        try:
            lock.acquire(LOCK_WAIT_SECONDS)
        except Timeout:
            raise Failure(
                "Another sync is still running.", "Let it end, or stop it, and try again."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _recover(data_dir: Path) -> None:
    """Safe to repeat from any point at which it was cut short."""
    ready = data_dir / _READY
    _adopt_released_commit(data_dir)
    for path in _staged_sources(ready):
        home = data_dir / path.relative_to(ready)
        home.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, home)
        _flush(home.parent)
    if (ready / _OUTDATED).exists():
        for name in filter(None, os.fsdecode((ready / _OUTDATED).read_bytes()).split("\0")):
            (data_dir / name).unlink(missing_ok=True)
    if (ready / LIBRARY).exists():
        _add_library(ready / LIBRARY, data_dir)
        _flush(data_dir)
    for leftover in (ready, data_dir / _STAGING):
        if leftover.exists():
            shutil.rmtree(leftover)
    _remove_old_libraries(data_dir)


def _staged_sources(folder: Path) -> list[Path]:
    return [path for path in (folder / SOURCES).rglob("*") if path.is_file()]


def _add_library(new: Path, data_dir: Path) -> None:
    _, *newer = _libraries(data_dir)
    if not newer:
        with suppress(PermissionError):
            new.replace(data_dir / LIBRARY)
            return
    number = int(newer[-1].stem[-6:]) + 1 if newer else 1
    new.rename(data_dir / _NEWER_LIBRARY.format(f"{number:06}"))


def _remove_old_libraries(data_dir: Path) -> None:
    """Those that nobody has open. The last one left goes back to the plain name, unless it is open."""
    *old, newest = _libraries(data_dir)
    for path in old:
        with suppress(PermissionError):
            path.unlink(missing_ok=True)
    if old and not any(map(Path.exists, old)):
        with suppress(PermissionError):
            newest.rename(data_dir / LIBRARY)


def _adopt_released_commit(data_dir: Path) -> None:
    """The first release committed to `ready/`, and one that was killed there may hold the only notes."""
    old = data_dir / "ready"
    ours = (old / LIBRARY).is_file() and fault_in(old / LIBRARY) is not Fault.DAMAGED
    if ours and (old / SOURCES / RECORDS).exists() and not (data_dir / SOURCES).exists():
        (old / SOURCES).rename(data_dir / SOURCES)


def _set_aside(path: Path, data_dir: Path) -> str:
    aside = data_dir / "set-aside" / uuid4().hex[:8] / path.name
    aside.parent.mkdir(parents=True)
    shutil.move(path, aside)
    return f"{path} was in the way, and judgecall has no record of making it, so it is now {aside}."


def _flush(path: Path) -> None:
    """Windows can't open a folder, and syncs only a file that is open for writing."""
    if os.name == "posix" or path.is_file():
        descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def explain(error: OSError | sqlite3.OperationalError, data_dir: Path) -> Failure:
    code = error.errno if isinstance(error, OSError) else error.sqlite_errorname
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, "SQLITE_FULL", "SQLITE_IOERR_WRITE"):
        return Failure(
            f"The disk that holds {data_dir} is full, or can't be written ({error}).",
            "Free some space and try again. A sync needs room for a second copy of the data.",
        )
    return Failure(
        f"A file could not be read or written: {error}.",
        f"Check its permissions, and those of the data directory, {data_dir} (JUDGECALL_DATA_DIR).",
    )
