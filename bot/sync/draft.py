"""The next `sources/`: new files, each checked against the copy that it replaces, beside those that stay."""

import os
import shutil
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from bot.failure import Failure
from bot.library import Library
from bot.library.readers.comprules import read_edition
from bot.search import Catalog
from bot.sync import store
from bot.sync.build import build
from bot.sync.records import Record, is_own, read_records, stored_sources, without_damaged, write_records
from bot.sync.rows import count_rows
from bot.sync.seal import checksum, seal
from bot.sync.sources import BULK, Source, Sources, effective_date

# Cards, rulings and rules hardly ever go away. A file that loses more than both of these is suspect.
SHRINK_ROWS = 10
SHRINK_SHARE = 0.2


def build_sealed(sources: Sources, staging: Path) -> list[str]:
    target = staging / store.LIBRARY
    warnings = build(sources, target, strict=True)
    seal(target)
    # What can't be loaded here would fail in every running bot.
    with closing(Library.open(target)) as library:
        Catalog(library).warm()
    return warnings


class Draft:
    def __init__(self, staging: Path, *, allow_shrink: bool = False) -> None:
        self.staging = staging
        self._allow_shrink = allow_shrink
        self._folder = staging.parent / store.SOURCES
        self.stored = stored_sources(self._folder)
        self.arrived: dict[Source, Path] = {}
        self._records = read_records(self._folder)
        self._own = {
            path for source, path in self.stored.files.items() if is_own(path, self._records.get(source))
        }
        self._previous_rules = self.stored.previous_rules
        self._notes = {path.name: path for path in self.stored.notes}
        self._warnings: list[str] = []

    def intact(self, source: Source) -> Record | None:
        """The record of a source's stored copy, unless that is gone or has changed on disk."""
        path, record = self.stored.files.get(source), self._records.get(source)
        return record if path and record and record.checksum == checksum(path) else None

    def add(self, source: Source, path: Path, origin: Record, earlier_rules: Path | None = None) -> None:
        """Take a new file, or raise `Failure` and stay as before."""
        old = self._records.get(source, Record())
        if source in BULK:
            new = replace(origin, rows=count_rows(path))
            if source is Source.CARDS and not new.rows:
                raise Failure(f"{path.name} holds no cards.", "Download it again.")
            if set(old.languages.split()) <= set(new.languages.split()):
                self._refuse_shrunk(path, old.rows, new.rows, "rows")
        elif source is Source.RULES:
            edition = read_edition(path)
            new = replace(origin, date=edition.effective, rows=len(edition.rules))
            if new.date >= old.date:
                self._refuse_shrunk(path, old.rows, new.rows, "rules")
            self._previous_rules = self._edition_before(new.date, earlier_rules)
        else:
            # A PDF is slow to read, and the build will refuse a damaged one.
            new = replace(origin, date="")
        if new.date and new.date < old.date:
            self._warnings.append(
                f"{path.name} ({new.date}) is older than the copy it replaces ({old.date})."
            )
        self.arrived[source] = path
        is_ours = path in self._own or path.parent.resolve() != self._folder.resolve()
        self._records[source] = replace(new, checksum=checksum(path), name=path.name if is_ours else "")

    def add_note(self, path: Path) -> None:
        self._notes[path.name] = path

    def add_previous_rules(self, path: Path) -> None:
        self._previous_rules = path

    def commit(self, *, build: bool = True) -> list[str]:
        """Build a library from the draft, and swap both in. Returns warnings."""
        staged = self.staging / store.SOURCES
        staged.mkdir()
        files = {source: self._staged(path) for source, path in (self.stored.files | self.arrived).items()}
        previous = self._previous_rules and self._staged(self._previous_rules, "previous")
        notes = tuple(self._staged(self._notes[name], "notes") for name in sorted(self._notes))
        records = {source: record for source, record in self._records.items() if source in files}
        if records:
            write_records(staged, records)
        warnings = self._warnings
        if build:
            kept = {source: path for source, path in files.items() if source not in self.arrived}
            whole, damage = without_damaged(Sources(kept, previous), records)
            new = {source: files[source] for source in self.arrived}
            dates = {source: record.date for source, record in records.items()}
            warnings += damage
            warnings += build_sealed(
                Sources(whole.files | new, whole.previous_rules, notes, dates), self.staging
            )
        outdated = self._own - set(files.values())
        if self.stored.previous_rules not in (None, previous) and (self._folder / store.RECORDS).exists():
            outdated |= {path for path in [self.stored.previous_rules] if path}
        return warnings + store.commit(self.staging, outdated, has_records=bool(read_records(self._folder)))

    def _staged(self, path: Path, subfolder: str = "") -> Path:
        """Where the build finds it: in `sources/` if it is there, else in a copy that will go there."""
        home = self._folder / subfolder / path.name
        if home.exists() and home.samefile(path):
            return home
        copy = self.staging / store.SOURCES / subfolder / path.name
        copy.parent.mkdir(exist_ok=True)
        # The times are kept, as a file's date; the mode is not, for the original may be read-only.
        times = path.stat()
        os.utime(shutil.copyfile(path, copy), ns=(times.st_atime_ns, times.st_mtime_ns))
        return copy

    def _refuse_shrunk(self, path: Path, before: int, now: int, unit: str) -> None:
        if before - now > max(SHRINK_ROWS, before * SHRINK_SHARE) and not self._allow_shrink:
            raise Failure(
                f"{path.name} has shrunk implausibly, from {before:,} {unit} to {now:,}.",
                "Get a whole copy. If the smaller file is meant, sync again with --allow-shrink.",
            )

    def _edition_before(self, effective: str, offered: Path | None) -> Path | None:
        """The latest edition before this one or, after a step back, the one that it replaces."""
        editions = {}
        for path in filter(None, (self.stored.previous_rules, self.stored.files.get(Source.RULES), offered)):
            # A stored copy that has rotted must not keep a good one out.
            with suppress(Failure):
                editions[effective_date(Source.RULES, path)] = path
        editions.pop(effective, None)
        earlier = [date for date in editions if date < effective]
        return editions[max(earlier or editions)] if editions else None
