"""Score your own endpoint on questions that have yes or no answers: `make bench-explain`.

It uses your settings and your library, and counts against no cap. Each question may take five calls.
"""

import argparse
import asyncio
import json
import re
import statistics
import time
from collections import Counter
from pathlib import Path

from prometheus_client import REGISTRY

from benchmarks.asking import warm_context
from bot.answers.explain.checking import Checked
from bot.answers.explain.conversation import converse
from bot.answers.explain.model import Model, ModelFault
from bot.failure import Failure
from bot.settings import load_settings


async def outcome_of(context, model, case):
    try:
        answer = await converse(context, model, case["question"])
    except ModelFault as fault:
        print(" ", fault.cause, fault.next_step)
        return "failed"
    if not isinstance(answer, Checked):
        print(" ", *answer.problems[:1])
        return "dropped"
    print(" ", answer.ruling)
    said = re.match(r"\W*(yes|no)\b", answer.ruling, re.IGNORECASE)
    return "neither yes nor no" if not said else "right" if said[1].lower() == case["verdict"] else "wrong"


async def main(path, limit):
    settings = load_settings()
    if not (model := Model.of(settings)):
        raise Failure("No model is set up.", "Set JUDGECALL_MODEL_URL and JUDGECALL_MODEL.")
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    cases = [case for case in cases if case.get("verdict") in ("yes", "no")][:limit]
    outcomes, seconds = Counter(), []
    async with warm_context() as context:
        for number, case in enumerate(cases, 1):
            print(f"{number}. {case['question']} ({case['verdict']})")
            start = time.monotonic()
            outcomes[await outcome_of(context, model, case)] += 1
            seconds.append(time.monotonic() - start)
    calls = REGISTRY.get_sample_value("judgecall_model_calls_total")
    read, written = (
        REGISTRY.get_sample_value("judgecall_model_tokens_total", {"kind": kind}) or 0
        for kind in ("prompt", "completion")
    )
    shares = (
        f"{name} {outcomes[name]}" for name in ("right", "wrong", "neither yes nor no", "dropped", "failed")
    )
    print(f"{model.name}, on {len(cases)} questions: {', '.join(shares)}.")
    print(
        f"{calls:.0f} calls, {read:,.0f} tokens in and {written:,.0f} out;"
        f" a median of {statistics.median(seconds):.1f} s."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=Path(__file__).with_suffix(".jsonl"))
    parser.add_argument("--limit", type=int, help="ask only the first so many")
    try:
        asyncio.run(main(*vars(parser.parse_args()).values()))
    except Failure as failure:
        raise SystemExit(failure) from None
