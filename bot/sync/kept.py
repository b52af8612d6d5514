"""The sources that can't be downloaded again: imported notes, and the rules' previous edition."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bot.failure import Failure
from bot.sync import store
from bot.sync.draft import Draft
from bot.sync.records import stored_sources
from bot.sync.sources import Source


def kept_files(data_dir: Path) -> dict[str, bytes]:
    """By their paths in `sources/`."""
    store.tidy(data_dir)
    stored = stored_sources(data_dir / store.SOURCES)
    paths = filter(None, (*stored.notes, stored.previous_rules))
    return {f"{path.parent.name}/{path.name}": path.read_bytes() for path in paths}


def put_back(data_dir: Path, files: dict[str, bytes]) -> list[str]:
    """Add what is lacking, and rebuild the library if there is one. Returns warnings."""
    here = kept_files(data_dir)
    has_previous = any(name.startswith("previous/") for name in here)
    lacking = {
        name: content
        for name, content in files.items()
        if here.get(name) != content and not (has_previous and name.startswith("previous/"))
    }
    if not lacking:
        return []
    try:
        with store.staging(data_dir) as staging, TemporaryDirectory(dir=staging) as folder:
            draft = Draft(staging)
            for name, content in lacking.items():
                # Only the last part: a backup is not trusted to name a place.
                path = Path(folder, Path(name).name)
                path.write_bytes(content)
                (draft.add_previous_rules if name.startswith("previous/") else draft.add_note)(path)
            return draft.commit(build=Source.CARDS in draft.stored.files)
    except Failure as failure:
        raise Failure(
            f"The servers' data was restored, but not the release notes: {failure.cause}",
            f"{failure.next_step} Then restore again.",
        ) from failure
