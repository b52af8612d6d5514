"""Check `servers.db` and bring it to this release's format."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from filelock import FileLock

from bot.failure import Failure
from bot.resources import MIGRATIONS
from bot.servers.database import scripts

log = logging.getLogger(__name__)

FILE_NAME = "servers.db"
_APPLICATION_ID = int.from_bytes(b"JUDG")
_IN_USE = "servers.open"


class Unusable(Failure):
    """A file that this release must not write to."""


def emptied(path: Path) -> Unusable:
    """judgecall never leaves an empty file, so something else has emptied it."""
    return Unusable(
        f"{path} is empty, so what it held is gone.",
        "Restore a backup with `judgecall restore FILE`. To start from nothing, delete the file.",
    )


def was_used(data_dir: Path) -> bool:
    return (data_dir / _IN_USE).exists()


def warn_if_gone(data_dir: Path) -> None:
    if was_used(data_dir) and not (data_dir / FILE_NAME).exists():
        log.warning(
            "%s is gone, so I start from nothing. `judgecall restore FILE` brings a backup back.",
            data_dir / FILE_NAME,
        )


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def checked_version(path: Path, migrations: Path = MIGRATIONS) -> int:
    """How many migrations the file has had. Only reads."""
    # Opening it would delete its WAL, which may be all that is left.
    if not path.stat().st_size:
        raise emptied(path)
    restore = "Restore a good copy with `judgecall restore FILE`. This file was left untouched."
    try:
        with read_only(path) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            application, version, tables = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(f"{path} is damaged ({' '.join(verdict.split())}).", restore)
    if not tables:
        raise emptied(path)
    if application != _APPLICATION_ID:
        raise Unusable(f"{path} is a database, but not judgecall's {FILE_NAME}.", restore)
    if version > (known := len(scripts(migrations))):
        raise Unusable(
            f"{path} is from a newer release of judgecall (format {version}; this one knows {known}).",
            "Upgrade judgecall, or restore a backup made by this release. This file was left untouched.",
        )
    return int(version)


def prepare(data_dir: Path, migrations: Path = MIGRATIONS) -> Path:
    """Create or migrate `servers.db`, after a backup. Returns its path."""
    path = data_dir / FILE_NAME
    data_dir.mkdir(parents=True, exist_ok=True)
    with exclusive(data_dir):
        if path.exists():
            bring_up(path, migrations)
        else:
            with scratch(data_dir) as fresh:
                migrate(fresh, 0, migrations)
                drop_wal(path)
                fresh.replace(path)
    return path


def bring_up(path: Path, migrations: Path = MIGRATIONS) -> None:
    """The caller holds `exclusive`."""
    version = checked_version(path, migrations)
    if version < len(scripts(migrations)):
        copy(path, backup_path(path.parent, f"before-format-{version + 1}"))
    migrate(path, version, migrations)


def note_restored(path: Path) -> None:
    """Have every process read all of it again."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("UPDATE clock SET restored = ?", (uuid4().hex,))


def part_from_wal(path: Path) -> None:
    """Make a new file of one that was written over. Raises `Unusable` while that copy is under way."""
    with scratch(path.parent) as fresh:
        shutil.copyfile(path, fresh)
        checked_version(fresh)
        drop_wal(path)
        fresh.replace(path)


def drop_wal(path: Path) -> None:
    """For another file that takes this name: SQLite would apply the old one's WAL to it."""
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def migrate(path: Path, version: int, migrations: Path = MIGRATIONS) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts(migrations)[version:], version + 1):
            try:
                db.executescript(
                    f"BEGIN IMMEDIATE; {script.read_text('utf-8')};"
                    f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
                )
            except sqlite3.Error as error:
                raise Failure(
                    f"Migration {script.name} of {path} failed ({error}), and changed nothing.",
                    "Check the disk's free space. If that is not the cause, go back to the previous release.",
                ) from error


def exclusive(data_dir: Path) -> FileLock:
    """Held to migrate or restore, which two processes must not do at once."""
    return FileLock(data_dir / "servers.lock", thread_local=False)


@contextmanager
def in_use(data_dir: Path, *, alone: bool = False) -> Iterator[None]:
    """A lock that all who have `servers.db` open share. SQLite's are portable, and end with their process."""
    data_dir.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(data_dir / _IN_USE, timeout=0 if alone else 60)) as db:
        db.executescript("BEGIN EXCLUSIVE" if alone else "BEGIN; SELECT * FROM sqlite_schema")
        yield


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A name to write a database under, on the disk of the folder that it will be moved into."""
    with TemporaryDirectory(dir=folder, prefix=".judgecall-") as temporary:
        yield Path(temporary, FILE_NAME)


def backup_path(data_dir: Path, occasion: str) -> Path:
    (data_dir / "backups").mkdir(exist_ok=True)
    return data_dir / "backups" / f"servers-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{occasion}.db"


def copy(source: Path, target: Path) -> None:
    """One moment of a database that may be in use, as a single file that appears only when whole."""
    with scratch(target.parent) as fresh:
        with read_only(source) as db:
            db.execute("VACUUM INTO ?", (str(fresh),))
        fresh.replace(target)
