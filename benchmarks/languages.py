"""Names in other languages: how many are found, and what they cost a bot in memory and English in speed."""

import json
import os
import random
import shutil
import statistics
import subprocess
import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table

from benchmarks.names import JUDGECALL, chat, environment, misspell, misspellings, playable, trial
from bot.cards import Kind
from bot.library import Library

COUNT = 3000
MISSPELT = 12000  # with fewer, the share that gets another card swings by half
ROUNDS = 10


def as_typed(name, rng):
    """In lower case; then as it is, without its accents, or with one edit."""
    name = name.lower()
    bare = "".join(each for each in unicodedata.normalize("NFD", name) if not "\u0300" <= each <= "\u036f")
    return rng.choice((name, unicodedata.normalize("NFC", bare), misspell(name, rng, [1], name)))


def foreign_cases(data_dir, rng):
    library = Library.open(data_dir / "library.db")
    printed = rng.sample(
        [(each.oracle_id, rng.choice(each.faces).name) for each in library.translations], COUNT
    )
    cards = ((name, library.cards.get(oracle_id)) for oracle_id, name in printed)
    return [(as_typed(name, rng), card.name) for name, card in cards if card and card.kind is Kind.PLAYABLE]


def saved(path):
    return [(case["query"], case["card"]) for case in map(json.loads, path.read_text("utf-8").splitlines())]


def main():
    data_dir, full_data = (Path(os.environ[f"JUDGECALL_{name}"]) for name in ("DATA_DIR", "FULL_DATA"))
    rng, cards = random.Random(1), playable(data_dir)
    foreign = {
        "random names, as typed": foreign_cases(data_dir, rng),
        "players' names, blind": saved(Path(__file__).with_name("languages-unseen.jsonl")),
    }
    english = {
        "English, exact": rng.sample(cards, COUNT),
        "English, misspelt": misspellings(cards, MISSPELT, rng),
        "English, players' names": saved(full_data / "cases" / "names.jsonl"),
    }
    table = Table("", "right", "another card", "median ms", "English only: right", "time as a ratio to that")
    with TemporaryDirectory() as folder:
        shutil.copytree(data_dir / "sources", Path(folder, "sources"))
        sync = [JUDGECALL, "sync", "--from", full_data / "mirror"]
        subprocess.run(sync, env=environment(folder) | {"JUDGECALL_LANGUAGES": "en"}, check=True)
        with chat(data_dir) as (find, bot), chat(folder) as (find_english, english_bot):
            for name, cases in foreign.items():
                right, wrong, times = trial(find, cases)
                table.add_row(name, f"{right:.1%}", f"{wrong:.2%}", f"{statistics.median(times):.2f}")
            for name, cases in english.items():
                # In turns, so that a change in the machine's speed falls on both.
                runs = [
                    [trial(each, cases[at::ROUNDS]) for each in (find, find_english)] for at in range(ROUNDS)
                ]
                ours, base = zip(*runs, strict=True)
                right, wrong, plain = (
                    statistics.mean(run[at] for run in each) for each, at in ((ours, 0), (ours, 1), (base, 0))
                )
                median = statistics.median(time for run in ours for time in run[2])
                ratio = statistics.median(sum(one[2]) / sum(other[2]) for one, other in runs)
                table.add_row(
                    name, f"{right:.1%}", f"{wrong:.2%}", f"{median:.2f}", f"{plain:.1%}", f"{ratio:.2f}"
                )
            table.caption = "Memory: {:.0f} MB, against {:.0f} MB with English only".format(
                *(each.memory_info().rss / 1e6 for each in (bot, english_bot))
            )
    Console().print(table)


if __name__ == "__main__":
    main()
