"""A context for the benchmarks that call answers in their own process."""

from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.answers.context import Context
from bot.cli import collect_seldom
from bot.search import Catalog
from bot.servers.place import TERMINAL, TERMINAL_USER
from bot.servers.store import Store
from bot.settings import load_settings
from bot.sync.opening import open_library


def synced_library():
    if not (library := open_library(load_settings().data_dir)):
        raise SystemExit("This needs the real cards. Run `judgecall sync`, or set JUDGECALL_DATA_DIR.")
    return library


@asynccontextmanager
async def warm_context():
    collect_seldom()
    catalog = Catalog(synced_library())
    catalog.warm()
    with TemporaryDirectory() as folder:
        async with Store.open(Path(folder)) as store:
            yield Context.at(catalog, store, TERMINAL, TERMINAL_USER)
