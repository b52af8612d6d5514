"""`judgecall run`."""

import logging
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from bot.failure import Failure
from bot.settings import Settings, load_settings
from bot.sync.opening import first_sync, open_library

log = logging.getLogger(__name__)

app = typer.Typer()


@app.command()
def run() -> None:
    """Connect to Discord. With no library yet, sync first."""
    from bot import logs
    from bot.client import running
    from cogs import ALL

    settings = load_settings()
    logs.configure(settings)
    if sys.platform == "win32":
        from asyncio import run as run_loop
    else:
        from uvloop import run as run_loop
    with _paused_after_failure(settings):
        run_loop(running.run(settings, lambda: open_library(settings.data_dir) or first_sync(settings), ALL))


@contextmanager
def _paused_after_failure(settings: Settings) -> Iterator[None]:
    """A process that is killed can't wait, so it leaves a mark, and the next one waits in its stead."""
    pause = settings.pause_after_failure
    mark = settings.data_dir / f".judgecall-running-{min(settings.shard_ids or [0])}"
    if pause:
        with suppress(OSError):
            if 0 < (left := mark.stat().st_mtime + pause - time.time()) <= pause:
                log.warning("The last run was cut short, so this one waits", extra={"seconds": round(left)})
                time.sleep(left)
        with suppress(OSError):
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()
    try:
        yield
    except Exception as error:
        if not isinstance(error, Failure):
            log.exception("The bot crashed")
        system = f"{error}\nCheck JUDGECALL_DATA_DIR, its permissions, and that the disk has room."
        crash = f"judgecall crashed ({type(error).__name__}).\nRun `judgecall doctor`, and see the log above."
        typer.echo(
            error if isinstance(error, Failure) else system if isinstance(error, OSError) else crash, err=True
        )
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        time.sleep(pause)
        raise typer.Exit(1) from error
    with suppress(OSError):
        mark.unlink()
