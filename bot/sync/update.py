"""Change the library with files that are on this machine. Each function returns warnings."""

from collections.abc import Collection, Sequence
from pathlib import Path

from bot.failure import Failure
from bot.languages import LANGUAGES
from bot.sync import store, translations
from bot.sync.draft import Draft
from bot.sync.records import Record, dated_sources
from bot.sync.seal import fault_in
from bot.sync.sources import Source, Sources, passed_over


def sync_from(
    data_dir: Path, folder: Path, *, allow_shrink: bool = False, languages: Collection[str] = LANGUAGES
) -> list[str]:
    if not folder.is_dir():
        raise Failure(f"{folder} is not a folder.", "Give --from the folder that holds the source files.")
    with store.staging(data_dir) as staging:
        draft = Draft(staging, allow_shrink=allow_shrink)
        found = dated_sources(folder)
        warnings = passed_over(folder, found)
        if not found.files or Source.CARDS not in found.files | draft.stored.files:
            lacking = "no card file" if found.files else "no source files"
            raise Failure(
                " ".join([f"{folder} holds {lacking}.", *warnings]),
                f"Put Scryfall's {Source.CARDS} there, and any other sources, under their publishers' names.",
            )
        for source, path in found.files.items():
            if source is not Source.TRANSLATIONS:
                draft.add(source, path, Record(date=found.date_of(source)), found.previous_rules)
        warnings += _add_translations(draft, found, languages)
        for note in found.notes:
            draft.add_note(note)
        return warnings + draft.commit()


def _add_translations(draft: Draft, found: Sources, languages: Collection[str]) -> list[str]:
    """A damaged file fails the sync only if there is nothing else to sync."""
    warnings = []
    if path := found.files.get(Source.TRANSLATIONS):
        try:
            translations.add(draft, path, Record(date=found.date_of(Source.TRANSLATIONS)), languages)
            return []
        except Failure as failure:
            if not draft.arrived:
                raise
            warnings.append(translations.without(failure))
    translations.drop_unwanted(draft, languages)
    return warnings


def add_notes(data_dir: Path, files: Sequence[Path]) -> list[str]:
    """Keep these files in `sources/notes/`, under their names, and rebuild with them."""
    with store.staging(data_dir) as staging:
        draft = Draft(staging)
        if Source.CARDS not in draft.stored.files:
            raise Failure("There is no library to add notes to.", "Run `judgecall sync` first.")
        for file in files:
            draft.add_note(file)
        return draft.commit()


def repair(data_dir: Path) -> list[str]:
    """Rebuild `library.db` from `sources/`, unless another process has just done so."""
    with store.staging(data_dir) as staging:
        if not fault_in(store.library_in(data_dir)):
            return []
        draft = Draft(staging)
        if Source.CARDS not in draft.stored.files:
            raise Failure(f"{data_dir / store.SOURCES} has no cards to build from.", "Run `judgecall sync`.")
        return draft.commit()
