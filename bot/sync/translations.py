"""Scryfall's `all_cards`, for cards' names and text in other languages.

It is many times the size of the other sources, so only what is used is stored, and it has a weekly check
of its own, after theirs. Whatever becomes of that, the English library is as it was.
"""

import asyncio
import gzip
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import orjson
from filelock import FileLock, Timeout
from rich.console import Console
from yarl import URL

from bot import logs
from bot.failure import Failure
from bot.library import translations
from bot.library.readers.scryfall import translation_row
from bot.settings import Settings
from bot.sync import links, schedule, store, web
from bot.sync.draft import Draft
from bot.sync.records import Record, read_records
from bot.sync.rows import refuse_if_too_many
from bot.sync.sources import Source

_KEPT = "all-cards.judgecall.jsonl.gz"
_SCRATCH, _LOCK = ".judgecall-all-cards", "all-cards.lock"
# The file is five times as long as the next.
_LONGER = 5


def reduce(path: Path, folder: Path, languages: Collection[str]) -> Path:
    """Write to `folder` a file of the same kind, with only the rows and the fields that a library takes."""
    target, scratch = folder / _KEPT, folder / "all-cards.db"
    try:
        with closing(sqlite3.connect(scratch)) as db:
            db.execute("PRAGMA journal_mode = OFF")
            if unreadable := translations.write(db, path, languages).total():
                refuse_if_too_many(path, unreadable)
            with gzip.open(target, "wb", compresslevel=3) as out:
                for printed in translations.Translations(db):
                    out.write(orjson.dumps(translation_row(printed)) + b"\n")
    finally:
        scratch.unlink(missing_ok=True)
    return target


def add(draft: Draft, path: Path, origin: Record, languages: Collection[str]) -> None:
    """Raises `Failure`, and leaves the draft as it was, if the file is damaged."""
    kept = reduce(path, draft.staging, languages)
    draft.add(Source.TRANSLATIONS, kept, replace(origin, languages=" ".join(languages)))


def drop_unwanted(draft: Draft, languages: Collection[str]) -> None:
    """Those that JUDGECALL_LANGUAGES no longer lists."""
    held = draft.intact(Source.TRANSLATIONS)
    if held and not set(held.languages.split()) <= set(languages):
        left = [code for code in held.languages.split() if code in languages]
        add(draft, draft.stored.files[Source.TRANSLATIONS], held, left)


def is_due(settings: Settings, by_hand: bool = False) -> bool:
    """A week after the last time, or when a language has been added. A failed try counts as one for a day."""
    if not settings.languages or not store.library_in(settings.data_dir).exists():
        return False
    held = read_records(settings.data_dir / store.SOURCES).get(Source.TRANSLATIONS, Record())
    check = schedule.last_check(settings.data_dir, schedule.TRANSLATIONS)
    if check.failures:
        return by_hand or check.is_older_than(schedule.INTERVAL_SECONDS)
    added = bool(held.checksum) and not set(settings.languages) <= set(held.languages.split())
    return added or check.is_older_than(schedule.TRANSLATIONS_SECONDS)


def download(settings: Settings, by_hand: bool = False, allow_shrink: bool = False) -> list[str] | None:
    """Fetch it if that is due, and rebuild. Returns warnings, or None if nothing was fetched."""
    if not by_hand:
        logs.configure(settings)
    with _scratch(settings.data_dir) as folder:
        if not (folder and is_due(settings, by_hand)) or settings.offline:
            return None
        schedule.note_attempt(settings.data_dir, schedule.TRANSLATIONS)
        console = Console(stderr=True, quiet=not by_hand)
        origin = asyncio.run(_fetch(settings, folder / Source.TRANSLATIONS, console))
        with console.status("Adding other languages"):
            kept = reduce(folder / Source.TRANSLATIONS, folder, settings.languages)
            (folder / Source.TRANSLATIONS).unlink()
            # Only now are other writers kept waiting.
            with store.staging(settings.data_dir) as staging:
                draft = Draft(staging, allow_shrink=allow_shrink)
                draft.add(Source.TRANSLATIONS, kept, replace(origin, languages=" ".join(settings.languages)))
                warnings = draft.commit()
        schedule.note_success(settings.data_dir, schedule.TRANSLATIONS)
        return warnings


async def _fetch(settings: Settings, target: Path, console: Console) -> Record:
    async with web.session(settings.download_timeout, _LONGER) as http:
        listing = await web.page(http, URL(settings.scryfall_api) / "bulk-data")
        (file,) = links.bulk_files(*listing, [Source.TRANSLATIONS]).values()
        with web.progress_bars(console) as progress:
            await web.save(http, file.address, target, progress)
    return Record(file.updated.date().isoformat(), str(file.address), modified=str(file.updated))


@contextmanager
def _scratch(data_dir: Path) -> Iterator[Path | None]:
    """An empty folder, or None while another process is fetching the file."""
    folder, lock = data_dir / _SCRATCH, FileLock(data_dir / _LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        yield None
        return
    try:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        yield folder
    except (OSError, sqlite3.OperationalError) as error:
        raise store.explain(error, data_dir) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        lock.release()


def without(failure: Failure) -> str:
    """The warning that stands for a failure to read it."""
    return f"Other languages were not updated: {failure.cause} {failure.next_step}"
