"""Load the real `judgecall run` through a stand-in for Discord on loopback, beside a fixed-reply bot."""

import argparse
import asyncio
import os
import random
import shutil
import sys
import tempfile
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import uvloop

from benchmarks.calculators import hard_boards
from benchmarks.sessions import session
from benchmarks.traffic import VARIED_QUESTIONS
from bot.answers.slash import read_slash
from bot.library import Library
from bot.settings import load_settings

JUDGECALL = str(Path(sys.executable).with_name("judgecall"))
RUN = (JUDGECALL, "run")
BOTS = {
    "fixed reply": ((sys.executable, "-m", "benchmarks.fixed_reply_bot"), {}),
    "judgecall": (RUN, {}),
    "judgecall, keeping no replies": (RUN, {"JUDGECALL_KEPT_REPLIES": "0"}),
}
CHAT = 100
ROUNDS = 5
WARM_UP = 6000


def p99(waits):
    return quantiles(waits, n=100, method="inclusive")[98]


async def speed(data, _):
    await compare(data, ((0, 2000), (CHAT, 400)), varied=False)
    await compare(data, ((0, 2000),), varied=True)


async def compare(data, loads, varied):
    """The bots take turns, since a machine's speed drifts."""
    async with AsyncExitStack() as running:
        bots = {
            name: await running.enter_async_context(session(command, data, **settings))
            for name, (command, settings) in BOTS.items()
        }
        for bot in bots.values():
            if varied:
                bot.traffic.questions = VARIED_QUESTIONS
            await bot.flat_out(0, WARM_UP)
        for chat, lookups in loads:
            rounds = [
                {name: await bot.flat_out(chat, lookups) for name, bot in bots.items()} for _ in range(ROUNDS)
            ]
            print(f"With {chat} of chat for each lookup{', and questions that seldom repeat' * varied}:")
            for name in bots:
                ratios = sorted(each["fixed reply"][1] / each[name][1] for each in rounds)
                seconds, cpu = (median(each[name][at] for each in rounds) / lookups for at in (0, 1))
                print(
                    f"  {name:<30}{1 / seconds:5.0f} a second, {cpu * 1000:5.2f} ms of CPU each:"
                    f" {median(ratios):.2f} of the baseline's speed ({ratios[0]:.2f} to {ratios[-1]:.2f})"
                )


async def highest_rate(bot, chat):
    await bot.flat_out(0, WARM_UP)
    seconds, _ = await bot.flat_out(chat, 3000)
    return 3000 / seconds


async def rebuild(data, after):
    """Build the library anew in another process, at the low priority that the bot's own refresh has."""
    await asyncio.sleep(after)
    mirror = Path(os.environ["JUDGECALL_FULL_DATA"], "mirror")
    environment = os.environ | {"JUDGECALL_DATA_DIR": str(data)}
    sync = await asyncio.create_subprocess_exec(
        *("nice", "-n", "19", JUDGECALL, "sync", "--from", mirror),
        env=environment,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
    )
    await sync.wait()


async def steady(data, options):
    """At 70% of the highest rate, across a swap of the library."""
    next_data = shutil.copytree(data, data.with_name("next"))
    await rebuild(next_data, 0)

    async def swap(after):
        await asyncio.sleep(after)
        (next_data / "library.db").replace(data / "library.db")

    async with session(RUN, data) as bot:
        rate = options.rate or int(0.7 * await highest_rate(bot, options.chat))
        send, memory = await bot.sender(options.chat, rate * options.seconds), []

        async def watch():
            while True:
                memory.append(await asyncio.to_thread(bot.megabytes))
                await asyncio.sleep(2)

        renew = partial(rebuild, data) if options.rebuild else swap
        tasks = [asyncio.create_task(job) for job in (renew(options.seconds / 5), watch())]
        cpu = bot.cpu()
        await bot.on_schedule(send, rate, options.seconds)
        waits, log = bot.waits(), bot.log.read_text()
        errors = log.count('"level": "error"')
        tenth = len(waits) // 10
        print(f"{rate} a second for {options.seconds} s, with {options.chat} of chat each:")
        print(
            f"  {len(waits):,} answered, {len(bot.due)} shed; CPU {(bot.cpu() - cpu) / options.seconds:.0%}"
        )
        print(f"  wait: median {median(waits):.0f} ms, p99 {p99(waits):.0f} ms, longest {max(waits):.0f} ms")
        print("  p99 of each tenth:", *(f"{p99(waits[n * tenth :][:tenth]):.0f}" for n in range(10)))
        print(f"  MB: {memory[0]:.0f} at first, {max(memory):.0f} at most, {memory[-1]:.0f} at last")
        print(f"  library swaps: {log.count('Swapped in')}; errors logged: {errors}")
        tasks[1].cancel()
        await tasks[0]


async def overload(data, options):
    async with session(RUN, data) as bot:
        rate = int(1.5 * await highest_rate(bot, options.chat))
        await bot.on_schedule(await bot.sender(options.chat, rate * 20), rate, 20)
        print(f"{rate} a second, half as many again as it can take, with {options.chat} of chat each:")
        for kind in ("command", "autocomplete", "message"):
            waits, shed = bot.waits(kind), sum(each == kind for each, _ in bot.due.values())
            longest = f"p99 {p99(waits):.0f} ms, longest {max(waits):.0f} ms" if waits[1:] else ""
            print(f"  {kind}: {len(waits):,} answered, {shed:,} shed; {longest}")


async def fairness(data, _):
    """How long others wait for /card, while members send the costliest requests that the limits allow."""
    rng = random.Random(0)
    boards = list(hard_boards(Library.open(data / "library.db"), rng).values())

    def searches(standin, member):
        terms = (" ".join(f"-fo:q{rng.randrange(10**6)}" for _ in range(20)) for _ in range(2))
        return standin.chat(member, " ".join(f"[[search: {each}]]" for each in terms), author=member + 1)

    def calculation(standin, member):
        call = read_slash(rng.choice(boards)())
        return standin.slash(member, call.command, dict(call.arguments), author=member + 101)

    async with session(RUN, data) as bot:
        await bot.flat_out(0, 1000)
        for make, members in ((searches, 1), (searches, 10), (calculation, 1), (calculation, 10)):
            bot.due, bot.answers = {}, []
            for _ in range(20):
                for member in range(members):
                    bot.send(make(bot.standin, member + members), "hog")
            for other in range(500):
                bot.send(bot.standin.slash(100 + other, "card", {"name": "memnite"}, 1000 + other), "other")
                await asyncio.sleep(0.02)
            await bot.drain()
            waits = bot.waits("other")
            print(
                f"{members} sending 20 of {make.__name__}: {len(waits)} of 500 others answered,"
                f" median {median(waits):.0f} ms, longest {max(waits):.0f} ms"
            )
            await asyncio.sleep(10)


PARTS = {part.__name__: part for part in (speed, fairness, overload, steady)}


async def main(options):
    for name in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            await PARTS[name](shutil.copytree(load_settings().data_dir, Path(folder, "data")), options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--rate", type=int, help="lookups a second in the steady run")
    parser.add_argument("--chat", type=int, default=CHAT, help="messages of plain chat for each lookup")
    parser.add_argument("--rebuild", action="store_true", help="build the library during the steady run")
    parser.add_argument("--seconds", type=int, default=240, help="length of the steady run")
    uvloop.run(main(parser.parse_args()))
