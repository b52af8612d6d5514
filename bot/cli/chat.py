"""`judgecall chat`."""

import asyncio
import sys
from functools import partial
from typing import Annotated

import typer

from bot.failure import Failure
from bot.library import Library
from bot.search import Catalog
from bot.servers.place import TERMINAL, TERMINAL_USER
from bot.servers.store import Store
from bot.settings import Settings, load_settings
from bot.sync.opening import first_sync, open_library, sample_library

app = typer.Typer()


@app.command()
def chat(json: Annotated[bool, typer.Option("--json", help="Answer each line with JSON.")] = False) -> None:
    """Talk to the bot in this terminal. No token is needed."""
    from bot.answers.context import Context
    from bot.answers.explain.model import Model
    from bot.terminal import piped

    settings = load_settings()
    at_keyboard = not json and sys.stdin.isatty() and sys.stdout.isatty()
    model = Model.of(settings)
    catalog = Catalog(open_library(settings.data_dir) or _first_library(settings, at_keyboard))

    async def converse() -> None:
        async with Store.open(settings.data_dir, settings.database) as store:
            context = partial(Context.at, catalog, store, TERMINAL, TERMINAL_USER, model=model)
            if at_keyboard:
                from bot.terminal import interactive

                await interactive.converse(context, settings.data_dir / "chat-history")
            else:
                await piped.converse(context, json)

    asyncio.run(converse())


def _first_library(settings: Settings, may_download: bool) -> Library:
    if may_download:
        try:
            return first_sync(settings)
        except Failure as failure:
            typer.echo(failure.cause, err=True)
    typer.echo("Answering from a small sample. `judgecall sync` gets the real cards and rules.", err=True)
    return sample_library()
