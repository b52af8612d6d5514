"""A real bot process behind the stand-in for Discord, and ways to send it traffic."""

import asyncio
import gc
import os
import time
from contextlib import asynccontextmanager
from itertools import cycle

import psutil

from benchmarks.traffic import Traffic
from bot.library import Library
from tests.standin import StandIn, frames

SERVERS, SHARDS = 5000, 2
IN_FLIGHT = 20


class Session:
    """A running bot, and the lookups that it has yet to answer."""

    def __init__(self, standin, traffic, process, log):
        self.standin, self.traffic, self.log = standin, traffic, log
        self._process = psutil.Process(process.pid)
        self.due = {}
        self.answers = []  # each one's kind and wait
        self._answered = asyncio.Event()
        standin.on_reply = self._on_reply

    def _on_reply(self, id, body):
        if id in self.due:
            kind, due = self.due.pop(id)
            self.answers.append((kind, time.perf_counter() - due))
        self._answered.set()

    def cpu(self):
        return sum(self._process.cpu_times()[:2])

    def megabytes(self):
        """The proportional set size, in which shared libraries count once."""
        return self._process.memory_full_info().pss / 1e6

    def send(self, event, kind):
        self.due[self.standin.send(event)] = (kind, time.perf_counter())

    async def sender(self, chat, most):
        """All traffic is made beforehand: the stand-in shares the bot's cores."""
        blocks = cycle([self.traffic.chat(chat) for _ in range(200)])
        lookups = []
        for _ in range(most):
            event = self.traffic.lookup()
            kind = {2: "command", 4: "autocomplete"}.get(event["d"]["type"], "message")
            lookups.append((event["d"]["id"], kind, self.standin.shard_of(event), frames([event])))
            await asyncio.sleep(0)
        self.due, self.answers = {}, []
        # The stand-in's own collections would count as the bot's delay.
        gc.freeze()

        def send(due=None):
            id, kind, shard, lookup = lookups.pop()
            self.due[id] = (kind, due or time.perf_counter())
            for to, data in (next(blocks), (shard, lookup)):
                self.standin.transports[to].write(data)

        return send

    async def drain(self):
        """Until all are answered, or nothing has been for six seconds."""
        while self.due:
            self._answered.clear()
            try:
                await asyncio.wait_for(self._answered.wait(), 6)
            except TimeoutError:
                return

    async def flat_out(self, chat, lookups):
        """With 20 in flight: the seconds that they take, and the bot's CPU seconds."""
        send = await self.sender(chat, lookups)
        start, cpu = time.perf_counter(), self.cpu()
        for _ in range(lookups):
            while len(self.due) >= IN_FLIGHT:
                self._answered.clear()
                await asyncio.wait_for(self._answered.wait(), 30)
            send()
        await self.drain()
        assert not self.due, "Some lookups were shed, so the figures would flatter the bot."
        return time.perf_counter() - start, self.cpu() - cpu

    async def on_schedule(self, send, rate, seconds):
        """However the bot keeps up. Each wait counts from when its lookup was due."""
        start = time.perf_counter()
        for number in range(rate * seconds):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            send(due)
        await self.drain()

    def waits(self, *kinds):
        return [wait * 1000 for kind, wait in self.answers if kind in kinds or not kinds]


@asynccontextmanager
async def session(command, data, **settings):
    async with StandIn(SERVERS, SHARDS).serving() as standin:
        traffic = Traffic(Library.open(data / "library.db"), standin)
        environment = os.environ | standin.environment | {"JUDGECALL_DATA_DIR": str(data)} | settings
        with (data / "bot.log").open("a") as log:
            process = await asyncio.create_subprocess_exec(*command, env=environment, stderr=log)
        try:
            async with asyncio.timeout(120):
                while len(standin.transports) < SHARDS:
                    await asyncio.sleep(0.1)
            await asyncio.sleep(5)
            yield Session(standin, traffic, process, data / "bot.log")
        finally:
            process.terminate()
            await process.wait()
