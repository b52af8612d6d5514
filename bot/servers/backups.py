"""Back up and restore all that can't be downloaded again, also while the bot runs.

A backup is one SQLite file, whichever database it came from: `servers.db`, and a table of kept files.
"""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.failure import Failure
from bot.servers import schema, transfer
from bot.servers.database import TABLES
from bot.sync.kept import kept_files, put_back

log = logging.getLogger(__name__)

_ANOTHER = "Nothing was changed. Try another backup."


def back_up(data_dir: Path, target: Path, url: str | None = None) -> None:
    """From the PostgreSQL database at `url`, or else from the folder's `servers.db`."""
    live, files = data_dir / schema.FILE_NAME, kept_files(data_dir)
    if not (url or live.exists() or (files and not schema.was_used(data_dir))):
        raise Failure(f"There is no {live} to back up.", "Check JUDGECALL_DATA_DIR.")
    if target.is_dir() or not target.parent.is_dir():
        raise Failure(f"{target} is not a place for a file.", "Name a file in a folder that exists.")
    is_live = target.resolve() == live.resolve() or (
        target.exists() and live.exists() and target.samefile(live)
    )
    if is_live or (target.exists() and target.stat().st_size and not _is_sound(target)):
        raise Failure(f"{target} exists, and is not an earlier backup.", "Choose another name.")
    with schema.scratch(target.parent) as fresh:
        if url:
            if not asyncio.run(transfer.export(url, fresh)):
                raise Failure("The database has none of judgecall's tables.", "Check JUDGECALL_DATABASE_URL.")
        elif live.exists():
            schema.checked_version(live)
            schema.copy(live, fresh)
        else:
            schema.migrate(fresh, 0)
        _attach(fresh, files)
        if target.exists() and target.stat().st_size:
            _refuse_a_loss(target, fresh)
        fresh.replace(target)


def restore(data_dir: Path, backup: Path, url: str | None = None) -> Path | None:
    """Returns where the data that it replaced is kept. Notes that the backup lacks stay."""
    if not backup.is_file():
        raise Failure(f"There is no file {backup}.", "Name a file made by `judgecall backup`.")
    try:
        version = schema.checked_version(backup)
    except schema.Unusable as unusable:
        raise Failure(unusable.cause, _ANOTHER) from unusable

    data_dir.mkdir(parents=True, exist_ok=True)
    with schema.scratch(data_dir) as staged:
        # Migrated first: a running bot must never meet an older format.
        schema.copy(backup, staged)
        files = _detach(staged)
        schema.migrate(staged, version)
        schema.note_restored(staged)
        kept = _into_postgres(data_dir, staged, url) if url else _into_file(data_dir, staged)
    for warning in put_back(data_dir, files):
        log.warning("%s", warning)
    return kept


def _attach(backup: Path, files: dict[str, bytes]) -> None:
    with closing(sqlite3.connect(backup)) as db:
        db.executescript(
            "PRAGMA journal_mode = DELETE; DROP TABLE IF EXISTS kept_files;"
            "CREATE TABLE kept_files (name TEXT PRIMARY KEY, content BLOB NOT NULL);"
        )
        with db:
            db.executemany("INSERT INTO kept_files VALUES (?, ?)", files.items())


def _detach(backup: Path) -> dict[str, bytes]:
    with closing(sqlite3.connect(backup, isolation_level=None)) as db:
        files = dict(_select(db, "kept_files", "name, content"))
        db.executescript("DROP TABLE IF EXISTS kept_files; VACUUM;")
    return files


def _select(db: sqlite3.Connection, table: str, columns: str) -> sqlite3.Cursor:
    """No rows from a table that an older format lacks."""
    has = db.execute("SELECT 1 FROM sqlite_schema WHERE name = ?", (table,)).fetchone()
    return db.execute(f"SELECT {columns} FROM {table}" if has else "SELECT 1 WHERE 0")


def _refuse_a_loss(earlier: Path, fresh: Path) -> None:
    """A nightly backup must not replace the good copy with data that has started from nothing."""
    old, new = map(_summary, (earlier, fresh))
    wiped = old.has_settings and not new.has_settings and new.forgotten == old.forgotten
    if wiped or (old.has_rows and (new.origin != old.origin if old.origin else not new.has_rows)):
        cause = "holds servers' data that the live data did not grow from"
    elif old.notes - new.notes:
        cause = "holds release notes that the data directory lacks"
    else:
        return
    raise Failure(
        f"{earlier} {cause}, so it was not overwritten.",
        f"If data was lost, run `judgecall restore {earlier}`. If not, choose another name.",
    )


class _Summary(NamedTuple):
    origin: str
    forgotten: int
    has_settings: bool
    has_rows: bool
    notes: set[str]


def _summary(backup: Path) -> _Summary:
    with schema.read_only(backup) as db:
        origin, forgotten = _select(db, "clock", "origin, forgotten").fetchone() or ("", 0)
        return _Summary(
            origin,
            forgotten,
            bool(_select(db, "servers", "1").fetchone()),
            any(_select(db, table, "1").fetchone() for table in TABLES),
            {name for (name,) in _select(db, "kept_files", "name") if name.startswith("notes/")},
        )


def _into_postgres(data_dir: Path, staged: Path, url: str) -> Path:
    kept = schema.backup_path(data_dir, "before-restore")
    asyncio.run(transfer.replace_all(url, staged, kept))
    return kept


def _into_file(data_dir: Path, staged: Path) -> Path | None:
    live = data_dir / schema.FILE_NAME
    with schema.exclusive(data_dir):
        kept = _keep(live) if live.exists() else None
        if live.exists():
            # Through SQLite, not by renaming, so that open connections follow.
            with closing(sqlite3.connect(staged)) as source, closing(sqlite3.connect(live)) as db:
                source.backup(db)
        else:
            schema.drop_wal(live)
            staged.replace(live)
    return kept


def _keep(live: Path) -> Path:
    kept = schema.backup_path(live.parent, "before-restore")
    if _is_sound(live):
        schema.copy(live, kept)
        return kept
    # A bot that had the file open would go on writing to it under its new name.
    try:
        with schema.in_use(live.parent, alone=True):
            for suffix in ("", "-wal", "-shm"):
                if (part := Path(f"{live}{suffix}")).exists():
                    part.rename(f"{kept}{suffix}")
    except sqlite3.OperationalError as error:
        raise Failure(
            f"{live} is damaged, and can't be replaced while judgecall has it open.",
            "Stop the bot, restore again, and start it. Nothing was changed.",
        ) from error
    return kept


def _is_sound(path: Path) -> bool:
    try:
        schema.checked_version(path)
    except schema.Unusable:
        return False
    return True
