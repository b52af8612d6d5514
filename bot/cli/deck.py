"""`judgecall deck`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.search import Catalog
from bot.servers.place import TERMINAL, TERMINAL_USER
from bot.servers.store import Store
from bot.settings import load_settings
from bot.sync.opening import open_library, sample_library

app = typer.Typer()


@app.command()
def deck(
    file: Path,
    format: Annotated[str | None, typer.Option(help="Default: the likeliest.")] = None,
    commander: Annotated[str | None, typer.Option(help="If the list marks none. Join two with +.")] = None,
    companion: Annotated[str | None, typer.Option(help="If the list marks none.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Answer with JSON, as `chat --json` does.")] = False,
) -> None:
    """Check a decklist. Exits with 1 if it is illegal, or can't be read."""
    from bot.answers import dispatch
    from bot.answers.commands import call
    from bot.answers.context import Context
    from bot.answers.decks import checking
    from bot.answers.reply import Reply, Status
    from bot.terminal.piped import as_json

    catalog = Catalog(open_library(load_settings().data_dir) or sample_library())

    async def check(folder: Path) -> Reply:
        # There are no buttons here, so the list goes into no lasting store.
        async with Store.open(folder) as store:
            context = Context.at(catalog, store, TERMINAL, TERMINAL_USER)
            return await dispatch.answer(
                context, call(checking.deck, None, str(file), format, commander, companion)
            )

    with TemporaryDirectory() as folder:
        reply = asyncio.run(check(Path(folder)))
    typer.echo(as_json([reply]) if json else reply.text)
    if reply.status is not Status.OK or (reply.result or {}).get("legal") is False:
        raise typer.Exit(1)
