"""Whose request is worked on next. All share one event loop, so each is charged the CPU time that it takes.

Only a little work runs in each round of the loop, so the gateway is always read, and the wait is here, where
it can be bounded and put in order. Those who have cost a lot go last, with a rest after each piece.
"""

import asyncio
import time
import types
from collections import Counter, deque
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeVar

from bot import monitoring

T = TypeVar("T")

MOST_WAITING = 200
# Work that offers a pause is given one after this long.
_SLICE = 0.004
# After a long piece, heavy work rests. Another's request takes a dozen rounds to come in and go out.
_ROUNDS_OF_REST = 40
# On a busy bot, heavy work that has waited this long gets one round in so many.
_OVERDUE, _ROUNDS_BETWEEN = 0.2, 5
# A longer piece is the machine's doing: a full collection, or the first use of something.
_MOST_CHARGED = 0.25
# Signs of heavy work, before it has cost anything: its characters, and its member's requests at once.
_LONG, _MOST_OPEN = 150, 3
# A round may read several interactions, and they must not fall behind.
_INTERACTIONS_IN_A_ROUND = 6
_MOST_ACCOUNTS = 10_000


class RequestKind(StrEnum):
    """The most urgent first."""

    INTERACTION = "interaction"
    AUTOCOMPLETE = "autocomplete"
    MESSAGE = "message"


class Why(StrEnum):
    FULL = "full"
    STALE = "stale"
    COST = "cost"
    RATE = "rate"
    BACKED_UP = "backed_up"


# Discord gives an interaction three seconds, and a completion is of no use after the next key.
STALE_SECONDS = {RequestKind.INTERACTION: 1.5, RequestKind.AUTOCOMPLETE: 0.5, RequestKind.MESSAGE: 5.0}


class Shed(Exception):
    """The work was not begun."""

    def __init__(self, why: Why) -> None:
        super().__init__(why)
        self.why = why


@dataclass(slots=True)
class Accounts:
    """Seconds of CPU time, which are forgiven at a steady rate."""

    share: float  # of one core
    heavy: float
    most: float
    _paid_off: dict[int, float] = field(default_factory=dict)  # when each will owe nothing

    def owed(self, id: int, now: float) -> float:
        return max(self._paid_off.get(id, 0) - now, 0) * self.share

    def charge(self, id: int, seconds: float, now: float) -> None:
        if len(self._paid_off) > _MOST_ACCOUNTS:
            self._paid_off = {each: then for each, then in self._paid_off.items() if then > now}
        self._paid_off[id] = max(self._paid_off.get(id, 0), now) + seconds / self.share


@dataclass(slots=True, eq=False)
class _Ticket:
    kind: RequestKind
    member: int
    server: int
    came: float
    long: bool
    begun: bool = False
    called: asyncio.Future[None] | None = None


class Turns:
    def __init__(self) -> None:
        self.members = Accounts(share=0.05, heavy=0.05, most=2)
        self.servers = Accounts(share=0.25, heavy=0.3, most=5)
        self._light: dict[RequestKind, deque[_Ticket]] = {kind: deque() for kind in RequestKind}
        self._heavy: list[_Ticket] = []
        self._open: Counter[int] = Counter()
        self._round_taken = False
        self._rest = 0

    def __len__(self) -> int:
        return sum(map(len, self._light.values())) + len(self._heavy)

    @property
    def is_swamped(self) -> bool:
        """Whether a new message would only be shed. Heavy requests can't bring this about."""
        return (
            len(self._light[RequestKind.MESSAGE]) + len(self._light[RequestKind.INTERACTION])
            > MOST_WAITING // 2
        )

    async def take(
        self,
        kind: RequestKind,
        member: int,
        server: int,
        work: Callable[[], Coroutine[Any, Any, T]],
        typed: int = 0,
    ) -> T:
        """Do the work in its turn, or raise `Shed`. It offers a pause by `await asyncio.sleep(0)`.

        `typed` is the length of the request.
        """
        ticket = _Ticket(kind, member, server, time.monotonic(), typed > _LONG)
        self._open[member] += 1
        try:
            if self._round_taken or len(self) or self._is_heavy(ticket, ticket.came):
                await self._wait(ticket)
            else:
                self._take_round()
            ticket.begun = True
            return await self._metered(ticket, work())
        finally:
            self._open[member] -= 1
            if not self._open[member]:
                del self._open[member]

    @types.coroutine
    def _metered(self, ticket: _Ticket, work: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
        """Only its own steps count: not a wait for the database, nor what others do meanwhile."""
        thrown: BaseException | None = None
        unpaused = 0.0
        while True:
            start = time.thread_time()
            try:
                awaited = work.throw(thrown) if thrown else work.send(None)
            except StopIteration as done:
                return done.value  # type: ignore[no-any-return]
            finally:
                unpaused += (spent := time.thread_time() - start)
                self._charge(ticket, spent, unpaused)
            thrown = None
            try:
                if awaited is not None:
                    yield awaited
                elif unpaused > _SLICE:
                    unpaused = 0
                    yield from self._wait(ticket)
            except BaseException as error:
                thrown = error

    def _charge(self, ticket: _Ticket, seconds: float, unpaused: float) -> None:
        now = time.monotonic()
        self.members.charge(ticket.member, min(seconds, _MOST_CHARGED), now)
        if ticket.server:
            self.servers.charge(ticket.server, min(seconds, _MOST_CHARGED), now)
        if unpaused > _SLICE and self._is_heavy(ticket, now):
            self._rest = _ROUNDS_OF_REST

    def _is_heavy(self, ticket: _Ticket, now: float) -> bool:
        return (
            ticket.long
            or self._open[ticket.member] > _MOST_OPEN
            or self.members.owed(ticket.member, now) > self.members.heavy
            or self.servers.owed(ticket.server, now) > self.servers.heavy
        )

    def _is_over(self, ticket: _Ticket, now: float) -> bool:
        """A server's debt is held only against the members who have run it up."""
        owed = self.members.owed(ticket.member, now)
        in_debt = self.servers.owed(ticket.server, now) > self.servers.most
        return owed > (self.members.heavy if in_debt else self.members.most)

    def _wait(self, ticket: _Ticket) -> asyncio.Future[None]:
        called = ticket.called = asyncio.get_running_loop().create_future()
        queue = self._light[ticket.kind]
        if ticket.kind is RequestKind.AUTOCOMPLETE:
            for waiting in (queue, self._heavy):
                for older in [
                    each for each in waiting if (each.member, each.kind) == (ticket.member, ticket.kind)
                ]:
                    waiting.remove(older)
                    _shed(older, Why.STALE)
        (queue.appendleft if ticket.begun else queue.append)(ticket)
        if len(self) > MOST_WAITING:
            self._make_room()
        if not self._round_taken:
            self._take_round()
        return called

    def _make_room(self) -> None:
        """At the cost of the least urgent, and of those the newest."""
        for queue in self._light.values():
            # Those that came before their member proved heavy.
            for ticket in [each for each in queue if self._open[each.member] > _MOST_OPEN]:
                queue.remove(ticket)
                self._heavy.append(ticket)
        for waiting in (self._heavy, *reversed(self._light.values())):
            if last := next((each for each in reversed(waiting) if not each.begun), None):
                waiting.remove(last)
                return _shed(last, Why.FULL)
        return None

    def _take_round(self) -> None:
        self._round_taken = True
        asyncio.get_running_loop().call_soon(self._call_next)

    def _call_next(self) -> None:
        self._round_taken = False
        now, called = time.monotonic(), 0
        while ticket := self._next(now, light_only=called > 0):
            if not ticket.called or ticket.called.done():
                continue
            if not ticket.begun and self._is_over(ticket, now):
                _shed(ticket, Why.COST)
            elif not ticket.begun and now - ticket.came > STALE_SECONDS[ticket.kind]:
                _shed(ticket, Why.STALE)
            else:
                ticket.called.set_result(None)
                called += 1
                if called == _INTERACTIONS_IN_A_ROUND or not self._light[RequestKind.INTERACTION]:
                    break
        self._rest = max(self._rest - 1, 0)
        if called or self._heavy:
            self._take_round()

    def _next(self, now: float, light_only: bool) -> _Ticket | None:
        rested = not (light_only or self._rest)
        overdue = rested and any(now - each.came > _OVERDUE for each in self._heavy)
        for queue in () if overdue else self._light.values():
            while queue:
                if not self._is_heavy(ticket := queue.popleft(), now):
                    return ticket
                self._heavy.append(ticket)
        if not (rested and self._heavy):
            return None
        self._rest = _ROUNDS_BETWEEN
        # Of one member's, what is begun is finished first.
        ticket = min(self._heavy, key=lambda each: (self.members.owed(each.member, now), not each.begun))
        self._heavy.remove(ticket)
        return ticket


def _shed(ticket: _Ticket, why: Why) -> None:
    if ticket.called and not ticket.called.done():
        monitoring.count_shed(ticket.kind, why)
        ticket.called.set_exception(Shed(why))
