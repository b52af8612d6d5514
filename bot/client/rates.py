"""How often a member, and a channel, may ask; and how often judges may be called."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.answers.reply import Reply, Status

WINDOW = 10
MOST_BY_A_MEMBER = 20
MOST_IN_A_CHANNEL = 60
# Discord lets a bot post in a channel about once a second, so more than this would come too late to matter.
MOST_WAITING = 30
# And in all channels 50 times a second.
MOST_WAITING_IN_ALL = 500
MOST_COMPLETIONS = 100
CALL_MINUTES = 10
MOST_CALLS_BY_A_MEMBER = 2
MOST_CALLS_IN_A_SERVER = 10


@dataclass(frozen=True, slots=True)
class TooMany:
    reply: Reply
    first: bool  # refusing every further message would be a flood of its own


class Rates:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, int]] = Counter()
        self._ends = 0.0
        self._waiting: Counter[int] = Counter()
        self._waiting_in_all = 0

    def is_backed_up(self, channel: int) -> bool:
        return self._waiting[channel] >= MOST_WAITING or self._waiting_in_all >= MOST_WAITING_IN_ALL

    @contextmanager
    def sending(self, channel: int) -> Iterator[None]:
        self._waiting[channel] += 1
        self._waiting_in_all += 1
        try:
            yield
        finally:
            self._waiting_in_all -= 1
            self._waiting[channel] -= 1
            if not self._waiting[channel]:
                del self._waiting[channel]

    def may_complete(self, member: int) -> bool:
        return self._tally("completions", member) <= MOST_COMPLETIONS

    def too_costly(self, member: int) -> TooMany:
        problem = "Your last requests took me a long time to work out. Try again in half a minute."
        return TooMany(Reply(problem, status=Status.INVALID), first=self._tally("costly", member) == 1)

    def _tally(self, what: str, id: int) -> int:
        if time.monotonic() >= self._ends:
            self._counts.clear()
            self._ends = time.monotonic() + WINDOW
        self._counts[what, id] += 1
        return self._counts[what, id]

    def count(self, member: int, channel: int) -> TooMany | None:
        # The member first, so that one who is being refused uses up nothing of the channel's.
        for whose, id, most in (
            ("you", member, MOST_BY_A_MEMBER),
            ("this channel", channel, MOST_IN_A_CHANNEL),
        ):
            if (excess := self._tally(whose, id) - most) > 0:
                problem = (
                    f"That is more than {most} requests in {WINDOW} seconds from {whose}. Try again shortly."
                )
                return TooMany(Reply(problem, status=Status.INVALID), first=excess == 1)
        return None


@dataclass(frozen=True, slots=True)
class _JudgeCall:
    server: int
    member: int
    message: int
    ends: float


class JudgeCalls:
    def __init__(self) -> None:
        self._recent: list[_JudgeCall] = []

    def count(self, server: int, member: int, message: int) -> Reply | None:
        """Why this call is one too many. A refused call doesn't count."""
        self._recent = [each for each in self._recent if each.ends > time.monotonic()]
        here = [each for each in self._recent if each.server == server]
        if any(each.message == message for each in here):
            problem = "The judges have just been called to this answer."
        elif sum(each.member == member for each in here) >= MOST_CALLS_BY_A_MEMBER:
            problem = f"You can call the judges {MOST_CALLS_BY_A_MEMBER} times in {CALL_MINUTES} minutes."
        elif len(here) >= MOST_CALLS_IN_A_SERVER:
            problem = f"The judges have had {len(here)} calls in {CALL_MINUTES} minutes. Try again later."
        else:
            self._recent.append(_JudgeCall(server, member, message, time.monotonic() + 60 * CALL_MINUTES))
            return None
        return Reply(problem, status=Status.INVALID)
