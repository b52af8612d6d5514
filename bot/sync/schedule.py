"""When the sources were last checked, and when to check again. Kept on disk, to outlast restarts."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

import orjson

INTERVAL_SECONDS = 24 * 3600
FIRST_RETRY_SECONDS = 15 * 60
LONGEST_RETRY_SECONDS = 6 * 3600
TRANSLATIONS_SECONDS = 7 * INTERVAL_SECONDS

SOURCES, TRANSLATIONS = "checked.json", "checked-languages.json"


@dataclass(frozen=True, slots=True)
class Check:
    attempted: float = 0
    succeeded: float = 0
    failures: int = 0

    @property
    def due(self) -> bool:
        retry = min(FIRST_RETRY_SECONDS << min(max(self.failures - 1, 0), 16), LONGEST_RETRY_SECONDS)
        return self.is_older_than(retry if self.failures else INTERVAL_SECONDS)

    def is_older_than(self, seconds: float) -> bool:
        # A check in the future means that the clock was wrong.
        return not 0 <= time.time() - self.attempted < seconds


def last_check(data_dir: Path, file: str = SOURCES) -> Check:
    try:
        saved = orjson.loads((data_dir / file).read_bytes())
        return Check(float(saved["attempted"]), float(saved["succeeded"]), int(saved["failures"]))
    except (OSError, ValueError, LookupError, TypeError):
        return Check()


def note_attempt(data_dir: Path, file: str = SOURCES) -> None:
    """It counts as failed until it succeeds, so that one that is killed is not retried at once."""
    last = last_check(data_dir, file)
    _save(data_dir / file, replace(last, attempted=time.time(), failures=last.failures + 1))


def note_success(data_dir: Path, file: str = SOURCES) -> None:
    _save(data_dir / file, Check(attempted=time.time(), succeeded=time.time()))


def _save(path: Path, check: Check) -> None:
    scratch = path.with_name(f"{path.name}.new")
    scratch.write_bytes(orjson.dumps(check))
    scratch.replace(path)
