"""Work that a running bot does again and again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.failure import Failure


async def repeat(
    step: Callable[[], Awaitable[None]],
    seconds: float,
    failed: str,
    log: logging.Logger,
    after_failure: float | None = None,
) -> None:
    """Run until cancelled, with a pause after each step. One that raises is logged as `failed`."""
    while True:
        pause = after_failure or seconds
        try:
            await step()
            pause = seconds
        except Failure as failure:
            log.error(failed, extra={"cause": failure.cause, "next_step": failure.next_step})
        except Exception:
            log.exception(failed)
        await asyncio.sleep(pause)
