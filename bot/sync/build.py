"""Source files in, one SQLite file out."""

import filecmp
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial
from pathlib import Path
from uuid import uuid4

from bot.languages import LANGUAGES
from bot.library import Library, cards, documents, rules, translations
from bot.library.readers.policy import read_policy
from bot.policy import Policy
from bot.resources import DATA
from bot.search import write_indexes
from bot.sync import child
from bot.sync.rows import refuse_if_too_many
from bot.sync.seal import stamp
from bot.sync.sources import POLICY, Source, Sources
from bot.text import counted

_SAMPLE_CARDS = DATA / "sample" / "oracle-cards.jsonl"
# In bytes. Less is read before another process could start.
_WORTH_A_PROCESS = 50_000


def build(sources: Sources, target: Path, *, sample: bool = False, strict: bool = False) -> list[str]:
    """Write a new library to `target`. Returns what the operator should know about it.

    With `strict`, too many unreadable rows are a `Failure`.
    """
    files = sources.files
    facts = {
        "build": uuid4().hex,
        "cards_date": sources.date_of(Source.CARDS),
        "prices_date": sources.date_of(Source.PRINTINGS if Source.PRINTINGS in files else Source.CARDS),
    }
    if sample or filecmp.cmp(files[Source.CARDS], _SAMPLE_CARDS, shallow=False):
        facts["sample"] = "yes"
    with _reading_policies(files) as policies, closing(sqlite3.connect(target)) as db:
        db.executescript(
            f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = {stamp()};
            PRAGMA page_size = 8192; PRAGMA cache_size = -32000;
            CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
            """
        )
        db.executemany("INSERT INTO facts VALUES (?, ?)", facts.items())
        unreadable = cards.write(
            db, files[Source.CARDS], files.get(Source.PRINTINGS), files.get(Source.RULINGS)
        )
        unreadable += translations.write(db, files.get(Source.TRANSLATIONS))
        kept = {language for (language,) in db.execute("SELECT DISTINCT language FROM translations")}
        db.execute(
            "INSERT INTO facts VALUES ('languages', ?)", (" ".join(filter(kept.__contains__, LANGUAGES)),)
        )
        for path in files.values():
            if strict and unreadable[path.name]:
                refuse_if_too_many(path, unreadable[path.name])
        rules.write(db, files.get(Source.RULES), sources.previous_rules)
        warnings = documents.write(db, policies(), sources.notes)
        write_indexes(Library(db))
        db.commit()
    return [
        f"{name}: skipped {counted(rows, 'unreadable row')}." for name, rows in unreadable.items()
    ] + warnings


def _reading_policies(files: dict[Source, Path]) -> AbstractContextManager[Callable[[], list[Policy]]]:
    """PDFs take seconds, so another core reads them while this one reads the cards."""
    paths = {each.name: files[each] for each in POLICY if each in files}
    job = partial(_read_policies, paths)
    size = sum(path.stat().st_size for path in paths.values())
    return child.started(job) if size > _WORTH_A_PROCESS else nullcontext(job)


def _read_policies(paths: dict[str, Path]) -> list[Policy]:
    return [read_policy(path, name) for name, path in paths.items()]
