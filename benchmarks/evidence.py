"""How often the model's first evidence holds a rule that decides the question, and how long it is."""

import asyncio
import json
import os
import statistics
from pathlib import Path

from benchmarks.asking import warm_context
from bot.answers.explain.conversation import opening, tools
from bot.answers.explain.evidence import first_evidence


async def main():
    files = (
        Path(os.environ["JUDGECALL_FULL_DATA"], "cases", "posts.jsonl"),
        Path(__file__).with_name("posts-unseen.jsonl"),
    )
    async with warm_context() as context:
        for path in files:
            cases = [case for case in map(json.loads, path.read_text("utf-8").splitlines()) if case["rules"]]
            held, short, sizes = 0, 0, []
            for case in cases:
                sources = first_evidence(context, case["question"])
                names = [each.name for each in sources]
                held += not set(case["rules"]).isdisjoint(names)
                found = context.catalog.questions.search(case["question"])
                short += bool(found) and not set(case["rules"]).isdisjoint(found.numbers[:5])
                sizes.append(
                    sum(len(each["content"]) for each in opening(sources, case["question"]))
                    + len(json.dumps(tools()))
                )
            print(
                f"{path.name}: a deciding rule in {held} of {len(cases)} ({held / len(cases):.1%});"
                f" in /ask's five, {short}."
                f" Characters in the request: median {statistics.median(sizes):,.0f}, most {max(sizes):,}."
            )


if __name__ == "__main__":
    asyncio.run(main())
