"""`judgecall handbook`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bot.failure import Failure
from bot.settings import load_settings
from bot.text import counted

app = typer.Typer()


@app.command()
def handbook(
    checked: Annotated[
        list[str] | None,
        typer.Option(metavar="RULE", help="A rule whose statements you have read against its new text."),
    ] = None,
    write: Annotated[bool, typer.Option(help="Renumber the files, and seal new entries' rules.")] = False,
    data: Annotated[Path | None, typer.Option(help="A checkout's data folder (default: this one's).")] = None,
) -> None:
    """List the handbook's statements that the loaded rules have outdated."""
    from bot.handbook.sealing import outdated, seal
    from bot.handbook.seals import LoadedTexts
    from bot.resources import DATA
    from bot.sync.opening import open_library

    library = open_library(load_settings().data_dir)
    folder = (data or DATA) / "handbook"
    if not library or library.is_sample or not library.rules.numbers:
        if checked or not write:
            raise Failure(
                "There are no real rules to check the handbook against.", "Run `judgecall sync` first."
            )
        _write_without_rules(folder)
        return
    with closing(library):
        edition = LoadedTexts(library)
        try:
            if write or checked:
                seal(edition, folder, [folder.parent / "questions" / "posts.jsonl"], checked or ())
            found = outdated(edition, folder)
        except (LookupError, ValueError) as error:
            raise Failure(f"The handbook has a fault: {error}", "Mend it, and run this again.") from error
        for each in found:
            rule = library.rules.get(each.now)
            typer.echo(f"{each.number}: {f'reworded, now {each.now}' if each.now else 'gone, or not sealed'}")
            for text in (*([rule.text] if rule else []), *(f"We say: {says}" for says in each.statements)):
                typer.echo(f"  {text}")
    withheld = {statement for each in found for statement in each.statements}
    typer.echo(f"{counted(len(withheld), 'statement')} to check.")


def _write_without_rules(folder: Path) -> None:
    from bot.handbook.sealing import mark_pending
    from bot.handbook.seals import LoadedTexts
    from bot.sync.opening import sample_library

    with closing(sample_library()) as library:
        sample = LoadedTexts(library)
    if not (pending := mark_pending(sample, folder)):
        typer.echo("Every cited rule is sealed.")
        return
    for number in pending:
        shown = "show only on the sample" if sample.seal(number) else "don't show, as the sample lacks it"
        typer.echo(f"{number} is pending: its entries {shown}.")
    typer.echo("To seal with the real rules, run `judgecall sync`, and then this again.")
