"""How long /search takes, beside a scan that only reads every card: `python -m benchmarks.search`."""

import asyncio
import statistics
import time
from string import ascii_lowercase

from rich.console import Console
from rich.table import Table

from benchmarks.asking import warm_context
from bot.answers.context import Context
from bot.answers.dispatch import answer
from bot.answers.reply import Call, Status
from bot.library import Library
from bot.search.query.syntax import MOST_TERMS

ROUNDS = 5
TYPICAL = (
    "goblin",
    '!"Sol Ring"',
    "t:land t:basic",
    "t:vehicle pow>=7",
    'o:"draw a card" c:u mv<=2 f:modern',
    'o:"~ deals 3 damage" -t:creature',
    "kw:flying kw:lifelink r>=rare",
    "id:esper is:commander order:edhrec",
    "m:{G/W}{G/W} (t:elf or t:knight)",
    "pow>tou c=r year>=2020",
    "s:kld r:mythic order:cmc",
    "banned:legacy usd<20 order:usd",
    'a:"guay" t:enchantment',
)
# The slowest terms that we know, as many as a query may have. A repeated one is only worked out once.
WORST = " or ".join(f'fo:"the e{letter}"' for letter in ascii_lowercase[:MOST_TERMS])
PATTERN = r"o:/^{T}: add \sm or \sm/"
WORST_PATTERNS = " or ".join(f"fo:/[a-m].{{20}}{letter}$/" for letter in ascii_lowercase[:MOST_TERMS])


async def milliseconds(context: Context, query: str, may_be_refused: bool = False) -> float:
    start = time.process_time()
    reply = await answer(context, Call("search", {"query": query}))
    assert may_be_refused or reply.status is not Status.INVALID, reply.text
    return (time.process_time() - start) * 1000


def scan(library: Library) -> float:
    start = time.process_time()
    sum("draw a card" in (face.oracle_text or "") for card in library.cards for face in card.faces)
    return (time.process_time() - start) * 1000


async def report(context: Context) -> None:
    library = context.library
    times = {
        "typical, with columns still to load": [await milliseconds(context, query) for query in TYPICAL],
        "typical": [await milliseconds(context, query) for query in TYPICAL * ROUNDS],
        "the worst allowed": [await milliseconds(context, WORST) for _ in range(ROUNDS)],
        "a regular expression": [await milliseconds(context, PATTERN) for _ in range(ROUNDS)],
        "the worst of those, refused": [
            await milliseconds(context, WORST_PATTERNS, True) for _ in range(ROUNDS)
        ],
        "baseline: scan every card for one phrase": [scan(library) for _ in range(ROUNDS)],
    }
    table = Table(f"/search of {len(library.cards):,} cards", "median CPU ms", "slowest")
    for name, each in times.items():
        table.add_row(name, f"{statistics.median(each):.1f}", f"{max(each):.1f}")
    Console().print(table)


async def main():
    async with warm_context() as context:
        await report(context)


if __name__ == "__main__":
    asyncio.run(main())
