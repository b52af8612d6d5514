"""How often `/deck` is right, and the time of a hundred-card deck beside one WRatio scan of all names."""

import asyncio
import json
import random
import statistics
import time
from pathlib import Path

from rapidfuzz import fuzz

from benchmarks.asking import warm_context
from benchmarks.calculators import scanning
from benchmarks.names import scan
from benchmarks.questions import FULL_DATA, SCORER
from bot.answers.chat import answer_line
from bot.calculators.board.characteristics import printed
from bot.cards import Kind
from bot.terminal.piped import as_json


async def main():
    async with warm_context() as context:
        cards = [(card.front.name, card.name) for card in context.library.cards if card.kind is Kind.PLAYABLE]
        find, rng, ratios = scan(cards, fuzz.WRatio), random.Random(0), []
        for path in (Path(__file__).with_name("decks-unseen.jsonl"), FULL_DATA / "cases" / "decks.jsonl"):
            cases = [json.loads(line) for line in path.read_bytes().splitlines()]
            right = wrong = 0
            for case in cases:
                printed.cache_clear()
                start = time.process_time()
                replies = await answer_line(context, case["say"].replace("{shared}", str(FULL_DATA)))
                spent, result = time.process_time() - start, replies[0].result or {}
                if "file:" in case["say"] and result.get("main") == 100:
                    ratios.append(spent / scanning(find, cards, rng))
                right += SCORER["passes"](case, json.loads(as_json(replies))["replies"])
                wrong += {result.get("legal"), case["result"].get("legal")} == {True, False}
            print(f"{path.name}: {right}/{len(cases)}, {wrong} wrong verdicts")
        print(f"{len(ratios)} of 100: median {statistics.median(ratios):.2f} scans, most {max(ratios):.2f}")


if __name__ == "__main__":
    asyncio.run(main())
