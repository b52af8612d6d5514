"""Draw the README's conversation, from the sample library: `make picture`."""

import asyncio
import io
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from bot.answers.chat import answer_line
from bot.answers.context import Context
from bot.search import Catalog
from bot.servers.place import TERMINAL, TERMINAL_USER
from bot.servers.store import Store
from bot.sync.opening import sample_library
from bot.terminal.interactive import show

LINES = (
    "@judgecall does serra angel kill giant spider?",
    "@judgecall can two grizzly bears crew aradara express?",
    "is [[aradra expres]] any good?",
)


async def draw() -> str:
    console = Console(record=True, width=84, file=io.StringIO(), highlight=False, markup=False)
    with TemporaryDirectory() as folder:
        async with Store.open(Path(folder)) as store:
            context = Context.at(Catalog(sample_library()), store, TERMINAL, TERMINAL_USER)
            for line in LINES:
                console.print(f"> {line}", style="bold")
                show(console, await answer_line(context, line))
    # Rich's fonts would be fetched from a third party.
    return re.sub(r"@font-face \{.*?\}", "", console.export_svg(title="judgecall chat"), flags=re.DOTALL)


Path(sys.argv[1]).write_text(asyncio.run(draw()), "utf-8")
