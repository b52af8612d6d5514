"""Garble each word of each card on the labelled boards, and list the figures that change with no warning."""

import asyncio
import json
import random
import re
import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.asking import warm_context
from bot.answers.calculators import replying
from bot.answers.chat import answer_line
from bot.calculators.board.entry import Lookup

BOARDS = 300


def garblings(card):
    for place, face in enumerate(card.faces):
        text = re.sub(r" ?\([^()]*\)", "", face.oracle_text or "")
        for word in re.finditer(r"[A-Za-z']{2,}", text):
            garbled = replace(face, oracle_text=f"{text[: word.start()]}zorp{text[word.end() :]}")
            around = f"{text[: word.start()][-40:]}[{word[0]}]{text[word.end() :][:30]}"
            yield replace(card, faces=(*card.faces[:place], garbled, *card.faces[place + 1 :])), around


def swapping(real, card):
    def swap(found):
        return card if found and found.name == card.name else found

    def search(typed, prefer):
        named = real.search(typed, prefer)
        return replace(named, card=swap(named.card))

    return Lookup(lambda typed: swap(real.exact(typed)), search)


async def main():
    files = sorted(Path(__file__).with_name("boards").glob("*.jsonl"))
    lines = [json.loads(line)["say"] for path in files for line in path.read_text().splitlines()]
    changed = silent = 0
    async with warm_context() as context:
        real = replying.lookup(context)
        for line in random.Random(int("".join(sys.argv[1:]) or 1)).sample(lines, BOARDS):
            (before,) = await answer_line(context, line)
            for name in before.cards if before.result and not before.result["unmodelled"] else ():
                for card, around in garblings(context.library.cards.named(name)):
                    with patch.object(replying, "lookup", return_value=swapping(real, card)):
                        (after,) = await answer_line(context, line)
                    if after.result and {**after.result, "unmodelled": []} != before.result:
                        changed += 1
                        if not after.result["unmodelled"]:
                            silent += 1
                            print(line[:90], "|", name, "|", " ".join(around.split()))
    print(
        f"On {BOARDS} boards, {changed:,} garbled words changed a figure; {silent:,} did so with no warning."
    )


if __name__ == "__main__":
    asyncio.run(main())
