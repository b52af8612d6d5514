"""`judgecall import-notes`."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from bot.failure import Failure
from bot.settings import load_settings
from bot.text import counted, fold

if TYPE_CHECKING:
    from bot.library.notes.tables import NoteFile
    from bot.library.readers.notes import ReleaseNotes

app = typer.Typer()


@app.command("import-notes")
def import_notes(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Text, or a saved web page.")],
) -> None:
    """Add a set's release notes or FAQ to the library."""
    from bot.sync.update import add_notes

    data_dir = load_settings().data_dir
    documents = {file: _read(file) for file in files}
    before = _imported(data_dir)
    new: dict[str, Path] = {}
    for file, document in documents.items():
        if document.digest not in before:
            new.setdefault(document.digest, file)
    if new:
        with TemporaryDirectory() as folder:
            copies = [
                shutil.copyfile(file, Path(folder, _stored_name(documents[file]))) for file in new.values()
            ]
            for warning in add_notes(data_dir, copies):
                typer.echo(warning, err=True)
    after = _imported(data_dir)
    for file, document in documents.items():
        if new.get(document.digest) == file:
            typer.echo(_report(file, after[document.digest]))
        else:
            typer.echo(f"{file.name}: already imported, so nothing was added.")


def _read(file: Path) -> "ReleaseNotes":
    from bot.library.readers.notes import read_notes

    try:
        return read_notes(file)
    except OSError as error:
        raise Failure(f"Can't read {file}: {error.strerror}.", "Give the path of a file of notes.") from error


def _imported(data_dir: Path) -> "dict[str, NoteFile]":
    from bot.sync.opening import open_library

    library = open_library(data_dir)
    if not library:
        raise Failure("There is no library to add notes to.", "Run `judgecall sync` first.")
    with closing(library):
        return library.documents.note_files()


def _stored_name(document: "ReleaseNotes") -> str:
    """By content, since browsers save every set's notes under much the same name."""
    return "-".join(fold(f"{document.set_name} {document.year} {document.digest}").split()) + ".notes"


def _report(file: Path, result: "NoteFile") -> str:
    summary = (
        f"{file.name}: {result.set_name or 'an unnamed set'}, {result.year or 'undated'}. "
        f"Placed {counted(result.card_notes, 'note')} on {counted(result.cards, 'card')}, "
        f"and {result.general_notes:,} under {counted(result.headings, 'general heading')}."
    )
    return "\n  ".join((summary, *result.remarks))
