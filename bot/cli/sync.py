"""`judgecall sync`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.failure import Failure
from bot.settings import load_settings
from bot.text import counted

app = typer.Typer()


@app.command()
def sync(
    folder: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Read the source files from this folder.")
    ] = None,
    allow_shrink: Annotated[
        bool, typer.Option("--allow-shrink", help="Accept a file that is much smaller than the last one.")
    ] = False,
) -> None:
    """Build the library from Scryfall's and Wizards' current files, or from a folder."""
    from rich.console import Console

    from bot.sync.update import sync_from

    settings = load_settings()
    if folder:
        with Console(stderr=True).status("Building the library"):
            warnings = sync_from(
                settings.data_dir,
                folder.expanduser(),
                allow_shrink=allow_shrink,
                languages=settings.languages,
            )
        _report(settings.data_dir, "is ready", warnings)
        return

    from bot.sync import translations
    from bot.sync.download import download

    outcome = download(settings, allow_shrink)
    _report(settings.data_dir, "is ready" if outcome.rebuilt else "is unchanged", outcome.warnings)
    try:
        if (later := translations.download(settings, by_hand=True, allow_shrink=allow_shrink)) is not None:
            _report(settings.data_dir, "has other languages too", later)
    except Failure as failure:
        typer.echo(translations.without(failure), err=True)
    if outcome.rules_failure:
        raise outcome.rules_failure


def _report(data_dir: Path, state: str, warnings: list[str]) -> None:
    from bot.library import Library
    from bot.sync.store import library_in

    for warning in warnings:
        typer.echo(warning, err=True)
    library = Library.open(library_in(data_dir))
    cards = f"{counted(len(library.cards), 'card')} of {library.facts['cards_date']}"
    rules = f"rules effective {date}" if (date := library.facts.get("rules_date")) else "no rules"
    library.close()
    typer.echo(f"The library in {data_dir} {state}: {cards}, {rules}.")
