"""`judgecall backup` and `judgecall restore`."""

from pathlib import Path

import typer

from bot.settings import load_settings

app = typer.Typer()


@app.command()
def backup(file: Path) -> None:
    """Copy the servers' data and the imported notes to FILE. Safe while the bot runs."""
    from bot.servers import backups

    settings = load_settings()
    backups.back_up(settings.data_dir, file, settings.database)
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Check a backup and put it in place, keeping what it replaces. Safe while the bot runs."""
    from bot.servers import backups

    settings = load_settings()
    kept = backups.restore(settings.data_dir, file, settings.database)
    typer.echo(f"Restored from {file}." + (f" What it replaced is in {kept}." if kept else ""))
