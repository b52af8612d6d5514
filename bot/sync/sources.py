"""Source files, recognised by their publishers' names."""

import re
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from bot.failure import Failure
from bot.library.readers.comprules import read_edition
from bot.library.readers.policy import read_policy


class Source(StrEnum):
    """Each value is a name that the source's file may have."""

    CARDS = "oracle-cards.jsonl.gz"
    PRINTINGS = "default-cards.jsonl.gz"
    RULINGS = "rulings.jsonl.gz"
    RULES = "MagicCompRules.txt"
    MTR = "MTR.pdf"
    IPG = "IPG.pdf"
    JAR = "JAR.pdf"
    TRANSLATIONS = "all-cards.jsonl.gz"

    @property
    def label(self) -> str:
        return "Comprehensive Rules" if self is Source.RULES else self.name


BULK = (Source.CARDS, Source.PRINTINGS, Source.RULINGS, Source.TRANSLATIONS)
POLICY = (Source.MTR, Source.IPG, Source.JAR)

_ROWS = (".jsonl.gz", ".jsonl", ".json.gz", ".json")
_NAMES = {
    Source.CARDS: (r"^oracle[-_ ]cards", _ROWS),
    Source.PRINTINGS: (r"^default[-_ ]cards", _ROWS),
    Source.RULINGS: (r"^rulings", _ROWS),
    Source.TRANSLATIONS: (r"^all[-_ ]cards", _ROWS),
    Source.RULES: (r"comprules", (".txt",)),
    Source.MTR: (r"mtr", (".pdf", ".txt")),
    Source.IPG: (r"ipg", (".pdf", ".txt")),
    Source.JAR: (r"jar", (".pdf", ".txt")),
}
_TIMESTAMP = re.compile(r"(20\d\d)-?(\d\d)-?(\d\d)(?:[-T_ ]?(\d\d)(\d\d)(\d\d))?")


@dataclass(frozen=True)
class Sources:
    files: dict[Source, Path] = field(default_factory=dict)
    previous_rules: Path | None = None
    notes: tuple[Path, ...] = ()
    # ISO dates that the publisher stated, which outrank a file's name and time.
    dates: dict[Source, str] = field(default_factory=dict)

    def date_of(self, source: Source) -> str:
        return self.dates.get(source) or _made(self.files[source]).date().isoformat()


def find(folder: Path, *, lenient: bool = False) -> Sources:
    """The newest file of each source in a folder, the rules' edition before it, and `notes/`.

    Of several editions, a damaged one is a `Failure` or, if `lenient`, the oldest.
    """
    paths = _visible_files(folder)
    found = {source: [path for path in paths if recognise(path.name) is source] for source in Source}
    found = {source: _oldest_first(source, each, lenient) for source, each in found.items() if each}
    earlier_rules = found.get(Source.RULES, [])[:-1] or _visible_files(folder / "previous")
    return Sources(
        {source: each[-1] for source, each in found.items()},
        earlier_rules[-1] if earlier_rules else None,
        tuple(_visible_files(folder / "notes")),
    )


def recognise(name: str) -> Source | None:
    name = name.lower()
    matches = (
        source for source, (stem, ends) in _NAMES.items() if re.search(stem, name) and name.endswith(ends)
    )
    return next(matches, None)


def effective_date(source: Source, path: Path) -> str:
    """A document's ISO date, by its own text, or "" if it gives none. Raises `Failure` unless it is whole."""
    if source is Source.RULES:
        return read_edition(path).effective
    written = read_policy(path, source.name).effective
    for pattern in ("%B %d, %Y", "%b %d, %Y"):
        with suppress(ValueError):
            return datetime.strptime(written, pattern).date().isoformat()
    return ""


def passed_over(folder: Path, found: Sources) -> list[str]:
    """A warning for each file that has a lacking source's name, but a format that can't be read."""
    return [
        f"{path.name} was not read: it has to be a {ends[0]} file."
        for path in _visible_files(folder)
        for source, (stem, ends) in _NAMES.items()
        if source not in found.files and re.search(stem, path.name.lower()) and not recognise(path.name)
    ]


def _visible_files(folder: Path) -> list[Path]:
    """Without the `._name` and `~$name` files that macOS and Word leave beside the real ones."""
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(path for path in paths if path.is_file() and not path.name.startswith((".", "~$")))


def _oldest_first(source: Source, paths: list[Path], lenient: bool) -> list[Path]:
    paths = sorted(paths, key=_made)
    if len(paths) == 1 or source in BULK:
        return paths
    editions = {"": paths[0]} if lenient else {}
    for path in paths:
        with suppress(Failure) if lenient else nullcontext():
            editions[effective_date(source, path)] = path
    return [editions[date] for date in sorted(editions)]


def _made(path: Path) -> datetime:
    if stamp := _TIMESTAMP.search(path.name):
        with suppress(ValueError):
            return datetime.strptime("".join(stamp.groups("00")), "%Y%m%d%H%M%S").replace(tzinfo=UTC)
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)
