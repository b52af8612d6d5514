"""The chat for scripts: lines from standard input, each answered before the next is read."""

import json
import sys
from collections.abc import Callable, Sequence

from bot.answers.chat import answer_line
from bot.answers.context import Context
from bot.answers.reply import Reply

_KEYS = ("status", "text", "cards", "rules", "rulings", "result", "verdict")


async def converse(context: Callable[[], Context], in_json: bool) -> None:
    for raw in sys.stdin.buffer:
        line = raw.decode("utf-8-sig", "replace").rstrip("\r\n")
        await context().store.refresh()
        replies = await answer_line(context(), line)
        text = as_json(replies) + "\n" if in_json else "".join(f"{reply.text}\n\n" for reply in replies)
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()


def as_json(replies: Sequence[Reply]) -> str:
    # Not orjson: a stack of doublers gives integers past its 64 bits.
    return json.dumps({"replies": [{key: getattr(reply, key) for key in _KEYS} for reply in replies]})
