"""How the reader takes every card of the library, and what has moved since the last run.

The snapshot quotes the cards, so it is kept beside the library and never committed.
"""

import gzip
import sys
from collections import Counter
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum

import orjson

from benchmarks.asking import synced_library
from bot.calculators.oracle import read, script_of
from bot.calculators.oracle.abilities import Ability
from bot.cards import Kind
from bot.settings import load_settings


def brief(value):
    """As `repr`, without defaults, and the same in every run."""
    if is_dataclass(value):
        parts = ((field, getattr(value, field.name)) for field in fields(value) if field.name != "text")
        shown = [f"{f.name}={brief(part)}" for f, part in parts if f.default is MISSING or part != f.default]
        shown += map(brief, script_of(value).steps if isinstance(value, Ability) else ())
        return f"{type(value).__name__}({', '.join(shown)})"
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(brief, value))) + "}"
    if isinstance(value, tuple):
        return "[" + ", ".join(map(brief, value)) + "]"
    return str(value.name) if isinstance(value, Enum) else str(value)


def take(library):
    """Each face's readings, most played cards first."""
    cards = sorted(library.cards, key=lambda card: card.edhrec_rank or sys.maxsize)
    faces = (face for card in cards if card.kind is Kind.PLAYABLE for face in card.faces)
    return {face.name: [brief(ability) for ability in read(face)] for face in faces}


def main():
    path = load_settings().data_dir / "snapshot.json.gz"
    now = take(synced_library())
    before = orjson.loads(gzip.decompress(path.read_bytes())) if path.exists() else now
    path.write_bytes(gzip.compress(orjson.dumps(now)))
    moved = [name for name in now if before.get(name) != now[name]]
    for name in moved[: int("".join(sys.argv[1:]) or 20)]:
        old, new = Counter(before.get(name, ())), Counter(now[name])
        print(name, *(f"  - {each}" for each in old - new), *(f"  + {each}" for each in new - old), sep="\n")
    nothing = sum(not readings for readings in now.values())
    print(f"{len(now):,} faces; {nothing:,} read as nothing; {len(moved):,} moved since the last snapshot.")


if __name__ == "__main__":
    main()
