"""What is known of the files in `sources/`: which of them judgecall put there, and whether they are whole."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import orjson

from bot.failure import Failure
from bot.library.readers.scryfall import rows
from bot.sync.rows import refuse_if_too_many
from bot.sync.seal import checksum
from bot.sync.sources import BULK, Source, Sources, effective_date, find
from bot.sync.store import RECORDS


@dataclass(frozen=True, slots=True)
class Record:
    date: str = ""
    address: str = ""  # empty if it came from a folder
    etag: str = ""
    modified: str = ""
    rows: int = 0
    checksum: int = 0
    name: str = ""  # of a file that judgecall wrote
    languages: str = ""  # that were kept of `all_cards`


def read_records(folder: Path) -> dict[Source, Record]:
    """Without them, the worst that happens is a download that was not needed."""
    try:
        saved = orjson.loads((folder / RECORDS).read_bytes())
        return {Source[name]: Record(**fields) for name, fields in saved.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def write_records(folder: Path, records: dict[Source, Record]) -> None:
    named = {source.name: record for source, record in records.items()}
    (folder / RECORDS).write_bytes(orjson.dumps(named, option=orjson.OPT_INDENT_2))


def dated_sources(folder: Path, *, lenient: bool = False) -> Sources:
    """A folder's files, with the dates on record if it is some data directory's `sources/`."""
    dates = {source: record.date for source, record in read_records(folder).items()}
    return replace(find(folder, lenient=lenient), dates=dates)


def stored_sources(folder: Path) -> Sources:
    """Those of a data directory. A file on record outranks any other that looks like its source."""
    found = dated_sources(folder, lenient=True)
    own = {source: folder / record.name for source, record in read_records(folder).items() if record.name}
    previous = find(folder / "previous", lenient=True).files.get(Source.RULES)
    return replace(
        found,
        files=found.files | {source: path for source, path in own.items() if path.is_file()},
        previous_rules=previous,
    )


def is_own(path: Path, record: Record | None) -> bool:
    """An older release kept no names, but the checksum tells."""
    return bool(record and (path.name == record.name if record.name else record.checksum == checksum(path)))


def without_damaged(sources: Sources, records: dict[Source, Record]) -> tuple[Sources, list[str]]:
    """A stored file that has rotted must not keep the rest from being built. Only cards are needed."""
    warnings = []

    def is_whole(source: Source, path: Path, record: Record | None) -> bool:
        if source is Source.CARDS or (record and record.checksum == checksum(path)):
            return True
        try:
            _read(source, path)
        except Failure as failure:
            warnings.append(f"{failure.cause} The library goes without it, until a sync brings another.")
            return False
        return True

    files = {
        source: path for source, path in sources.files.items() if is_whole(source, path, records.get(source))
    }
    previous = sources.previous_rules
    previous = previous if previous and is_whole(Source.RULES, previous, None) else None
    return replace(sources, files=files, previous_rules=previous), warnings


def _read(source: Source, path: Path) -> None:
    if source not in BULK:
        effective_date(source, path)
        return
    unreadable: Counter[str] = Counter()
    for _ in rows(path, dict, unreadable):
        pass
    refuse_if_too_many(path, unreadable[path.name])
