"""How often `/ask` gives the answer, and how fast: beside plain FTS5 BM25, and one WRatio scan of all names.

The cases are judged by the scorer that comes with the full data.
"""

import asyncio
import json
import os
import random
import runpy
import sqlite3
import statistics
import time
from collections import defaultdict
from pathlib import Path

from rapidfuzz import fuzz

from benchmarks.asking import warm_context
from benchmarks.names import scan
from bot.answers.ask.quoting import UNSURE
from bot.answers.dispatch import answer
from bot.answers.reply import Call, Reply, Status
from bot.cards import Kind
from bot.terminal.piped import as_json
from bot.text import fold

FULL_DATA = Path(os.environ["JUDGECALL_FULL_DATA"])
SCORER = runpy.run_path(str(FULL_DATA / "score.py"))
SETS = ("answers", "posts", "questions")
# The kinds whose first rule is right or wrong, and so should have a warning or not.
FIRSTS = ("post-first", "principle", "tournament")


def baseline(library):
    """Any of the question's words, stemmed, over each rule and each ruling."""
    db = sqlite3.connect(":memory:")
    rows = {
        "rules": [(rule.number, "\n".join((rule.text, *rule.examples))) for rule in library.rules],
        "rulings": library.db.execute("SELECT DISTINCT text, text FROM rulings"),
    }
    for table, texts in rows.items():
        db.execute(f"CREATE VIRTUAL TABLE {table} USING fts5 (key UNINDEXED, text, tokenize = porter)")
        db.executemany(f"INSERT INTO {table} VALUES (?, ?)", texts)

    async def ask(question):
        query = " OR ".join(f'"{word}"' for word in fold(question).split())
        rules, rulings = (
            tuple(key for (key,) in db.execute(f"SELECT key FROM {table}(?) ORDER BY rank LIMIT 5", (query,)))
            for table in rows
        )
        return Reply("", rules=rules, rulings=rulings, status=Status.OK if rules else Status.NOT_FOUND)

    return ask


def judgecall(context):
    return lambda question: answer(context, Call("ask", {"question": question}))


async def measure(ask, cases, find):
    outcomes, warnings, wrong, times, scans = defaultdict(list), defaultdict(list), 0, [], []
    for at, case in enumerate(cases):
        if not at % 10:
            scans.append(find())
        start = time.process_time()
        reply = await ask(case["question"])
        times.append(time.process_time() - start)
        replies = json.loads(as_json([reply]))["replies"]
        wrong += SCORER["is_wrong"](case, replies)
        for kind, right in SCORER["checks"](case, replies).items():
            outcomes[kind].append(right)
            if kind in FIRSTS:
                warnings["hits" if right else "misses"].append(
                    reply.title == UNSURE or reply.status is not Status.OK
                )
    shares = [f"{kind} {sum(each)}/{len(each)}" for kind, each in outcomes.items()]
    shares += (f"warned on {sum(each)}/{len(each)} {name}" for name, each in warnings.items())
    median, slowest = (each(times) / statistics.median(scans) for each in (statistics.median, max))
    return f"{', '.join(shares)}; {wrong} wrong; median {median:.2f} scans, slowest {slowest:.1f}"


async def main():
    files = [Path(__file__).with_name(f"{name}-unseen.jsonl") for name in SETS]
    files += (FULL_DATA / "cases" / f"{name}.jsonl" for name in SETS)
    async with warm_context() as context:
        cards = [(card.front.name, card.name) for card in context.library.cards if card.kind is Kind.PLAYABLE]
        search, rng = scan(cards, fuzz.WRatio), random.Random(0)

        def find():
            name, start = rng.choice(cards)[0].lower(), time.process_time()
            search(name[:-1])
            return time.process_time() - start

        methods = {"FTS5": baseline(context.library), "/ask": judgecall(context)}
        for path in files:
            print(path.name)
            for name, ask in methods.items():
                print(f"  {name}: {await measure(ask, SCORER['load'](path), find)}")


if __name__ == "__main__":
    asyncio.run(main())
