"""Gather the commands, and turn what stops one into a message and an exit code."""

import gc
import sqlite3
import sys

import typer

from bot.cli import backups, chat, deck, doctor, handbook, import_notes, run, sync
from bot.failure import Failure

app = typer.Typer(
    help="A Discord bot that settles Magic: The Gathering card and rules questions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _commands in (run, chat, deck, sync, import_notes, backups, doctor, handbook):
    app.add_typer(_commands.app)


def collect_seldom() -> None:
    """A build and a busy bot make objects by the million, nearly all freed without the garbage collector."""
    gc.set_threshold(20_000, 20, 50)


def main() -> None:
    collect_seldom()
    try:
        app()
    except Failure as failure:
        sys.exit(str(failure))
    except (OSError, sqlite3.OperationalError) as error:
        sys.exit(
            f"{error}\nCheck that the path exists, that you may write there, and that the disk has room."
        )
