"""How much of Scryfall's syntax guide is accepted: one query of our own for each example that it gives."""

import asyncio
import time
from pathlib import Path

from benchmarks.asking import warm_context
from bot.search.query import BadQuery


async def main():
    queries = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    refused, empty, times = [], [], []
    async with warm_context() as context:
        for query in queries:
            start = time.process_time()
            found = context.catalog.query.search(query, 25)
            times.append((time.process_time() - start, query))
            if isinstance(found, BadQuery):
                refused.append(f"{query}: {found.problem}")
            elif not found.total:
                empty.append(query)
    accepted = len(queries) - len(refused)
    print(
        f"Accepted {accepted} of {len(queries)} ({accepted / len(queries):.1%}). Refused:",
        *refused,
        sep="\n  ",
    )
    print("Accepted, and no card matches:", *empty, sep="\n  ")
    print(f"Slowest, with its columns to load: {max(times)[0] * 1000:.0f} ms, {max(times)[1]}")


if __name__ == "__main__":
    asyncio.run(main())
