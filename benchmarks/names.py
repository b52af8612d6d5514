"""Finding a card by name through `judgecall chat --json`, beside two plain rapidfuzz scans of every name."""

import gzip
import json
import os
import random
import statistics
import string
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from rapidfuzz import fuzz, process
from rapidfuzz.utils import default_process
from rich.console import Console
from rich.table import Table

from bot.cards import Kind
from bot.library import Library
from bot.sync import sources
from bot.sync.sources import Source
from bot.text import fold

MISSPELT = 3000
SCANNED = 100  # of the misspelt names: a scan is slow
JUDGECALL = Path(sys.executable).with_name("judgecall")


def misspell(name, rng, edits=(1, 2), letters=string.ascii_lowercase):
    """Each edit anywhere: a letter dropped, added, changed, or swapped with the next."""
    for _ in range(rng.choice(edits)):
        at, letter = rng.randrange(max(1, len(name) - 1)), rng.choice(letters)
        before, here, following, after = name[:at], name[at : at + 1], name[at + 1 : at + 2], name[at + 2 :]
        middles = (following, letter + here + following, letter + following, following + here)
        name = before + rng.choice(middles) + after
    return name


def misspellings(cards, count, rng):
    """Two thirds are whole names. The rest are a name's first words, which start no other, with one edit."""
    starts = defaultdict(list)
    for front, name in cards:
        words = fold(front).split()
        for length in range(1, len(words) + 1):
            starts[" ".join(words[:length])].append(name if length < len(words) else None)
    own = [
        (start, names[0]) for start, names in starts.items() if len(start) >= 8 and names[0] and not names[1:]
    ]
    cases = [(misspell(start, rng, [1]), name) for start, name in rng.sample(own, count // 3)]
    cases += [(misspell(front, rng), name) for front, name in rng.sample(cards, count - count // 3)]
    return rng.sample(cases, count)


def environment(data_dir):
    return os.environ | {"JUDGECALL_DATA_DIR": str(data_dir), "JUDGECALL_OFFLINE": "1"}


@contextmanager
def chat(data_dir):
    """A running bot, as a function from a typed name to the card shown (or None), and its process."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([JUDGECALL, "chat", "--json"], env=environment(data_dir), **pipes) as bot:

        def find(typed):
            bot.stdin.write(f"/card name:{typed}\n".encode())
            bot.stdin.flush()
            (reply,) = json.loads(bot.stdout.readline())["replies"]
            return reply["cards"][0] if reply["status"] == "ok" else None

        yield find, psutil.Process(bot.pid)


def scan(cards, scorer):
    """Processing the names is done beforehand, and is not timed."""
    names = [default_process(typed) for typed, _ in cards]
    return lambda typed: cards[process.extractOne(default_process(typed), names, scorer=scorer)[2]][1]


def trial(find, cases):
    """The shares answered rightly and with another card, and each answer's milliseconds."""
    right, wrong, times = 0, 0, []
    for typed, meant in cases:
        start = time.perf_counter()
        found = find(typed)
        times.append((time.perf_counter() - start) * 1000)
        right += found == meant
        wrong += found not in (meant, None)
    return right / len(cases), wrong / len(cases), times


def row(find, worker, players, misspelt):
    """The time on the processor is the figure to trust on a busy machine."""
    as_players_type, _, _ = trial(find, players)
    before = sum(worker.cpu_times()[:2])
    right, wrong, times = trial(find, misspelt)
    cpu = (sum(worker.cpu_times()[:2]) - before) * 1000 / len(misspelt)
    timings = statistics.median(times), statistics.quantiles(times, n=100)[98], cpu
    return f"{as_players_type:.1%}", f"{right:.1%}", f"{wrong:.2%}", *(f"{ms:.2f}" for ms in timings)


def playable(data_dir):
    """Each playable card, as its front face's name and its full name."""
    library = Library.open(data_dir / "library.db")
    return [(card.front.name, card.name) for card in library.cards if card.kind is Kind.PLAYABLE]


def measure(data_dir, cards, players, misspelt, exact):
    table = Table("", "players' names", "edits: right", "another card", "median ms", "p99 ms", "mean CPU ms")
    table.title = f"{len(cards):,} playable names"
    start = time.perf_counter()
    with chat(data_dir) as (find, bot):
        find("Smuglers Coptor")
        first_answer = time.perf_counter() - start
        table.add_row("judgecall", *row(find, bot, players, misspelt))
        found = sum(find(name) == name for name in exact)
        megabytes = bot.memory_info().rss / 1e6
    for name, scorer in (("WRatio scan", fuzz.WRatio), ("ratio scan", fuzz.ratio)):
        table.add_row(name, *row(scan(cards, scorer), psutil.Process(), players, misspelt[:SCANNED]))
    table.caption = (
        f"first answer {first_answer:.2f} s; {megabytes:.0f} MB; exact names {found:,} of {len(exact):,}"
    )
    Console().print(table)


def sync_tenfold(mirror, cards, folder, rng):
    """The mirror's cards, and nine invented for each: one name's first word with the rest of another."""
    real = {name for name, _ in cards}
    halves = [name.split(" ", 1) for name, _ in cards if " " in name]
    invented = set()
    while len(invented) < 9 * len(cards):
        if (name := f"{rng.choice(halves)[0]} {rng.choice(halves)[1]}") not in real:
            invented.add(name)
    files = sources.find(mirror).files
    with gzip.open(files[Source.CARDS]) as rows, (folder / "oracle-cards.jsonl").open("wb") as out:
        out.writelines(rows)
        for name in sorted(invented):
            card = {"oracle_id": name, "name": name, "layout": "normal", "type_line": "Instant"}
            out.write(json.dumps(card | {"legalities": {"vintage": "legal"}}).encode() + b"\n")
    (folder / files[Source.PRINTINGS].name).symlink_to(files[Source.PRINTINGS].resolve())
    sync = [JUDGECALL, "sync", "--from", folder]
    subprocess.run(sync, env=environment(folder / "data"), check=True, stdout=subprocess.DEVNULL)
    return folder / "data"


def main():
    data_dir, full_data = (Path(os.environ[f"JUDGECALL_{name}"]) for name in ("DATA_DIR", "FULL_DATA"))
    rng = random.Random(1)
    cases = map(json.loads, (full_data / "cases" / "names.jsonl").read_text("utf-8").splitlines())
    players = [(case["query"], case["card"]) for case in cases]
    cards = playable(data_dir)
    misspelt = misspellings(cards, MISSPELT, rng)
    measure(data_dir, cards, players, misspelt, [name for _, name in cards])
    with TemporaryDirectory() as folder:
        tenfold = sync_tenfold(full_data / "mirror", cards, Path(folder), rng)
        measure(tenfold, playable(tenfold), players, misspelt, [name for _, name in misspelt])


if __name__ == "__main__":
    main()
