"""A data directory that holds an operator's own files, rotten ones, or ones that another process has open."""

import json
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.library import Library
from bot.resources import DATA
from bot.sync import seal, store
from bot.sync.opening import open_library
from bot.sync.update import add_notes, repair, sync_from
from tests.sync.files import AT_REST, card_lines, facts_in, listing, names_in, policy_pdf, rules_text

OX, ELK = ({"oracle-cards.jsonl": card_lines(name)} for name in ("Tin Ox", "Tin Elk"))


def write(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"my {name}")


def test_an_operators_own_files_outlive_every_command(data_dir, folder_of):
    own = [
        *("staging/plan.txt", "ready/library.db", "ready/sources/a.txt", "library-2020.db"),
        *("sources/project/main.c", "sources/README", "sources/.hidden", "sources/jar-labels.txt"),
        *("sources/notes/old/b.txt", "sources/previous/diary.txt"),
    ]
    write(data_dir, own)
    assert open_library(data_dir) is None
    for year, cards in ((2023, OX), (2024, ELK), (2025, OX)):
        sync_from(data_dir, folder_of(cards | {f"CompRules-{year}.txt": rules_text(f"May 1, {year}")}))
    add_notes(data_dir, [next((DATA / "sample" / "notes").iterdir())])
    (data_dir / "library.db").unlink()
    open_library(data_dir).close()
    assert [(data_dir / name).read_text() for name in own] == [f"my {name}" for name in own]
    assert sorted(path.name for path in data_dir.rglob("CompRules*")) == [
        "CompRules-2024.txt",
        "CompRules-2025.txt",
    ]


def test_an_operators_file_that_has_one_of_our_names_is_set_aside(data_dir, folder_of):
    own = ["library.db", "sources/oracle-cards.jsonl", "sources/records.json"]
    write(data_dir, own)
    assert len(sync_from(data_dir, folder_of(OX))) == 3
    assert sorted(path.read_text() for path in data_dir.glob("set-aside/*/*")) == [
        f"my {name}" for name in own
    ]
    assert names_in(data_dir) == ["Tin Ox"]


def test_the_first_releases_sources_are_known_by_their_checksums(synced, folder_of):
    records = json.loads((synced / "sources/records.json").read_text())
    del records["CARDS"]["name"]
    (synced / "sources/records.json").write_text(json.dumps(records))
    assert sync_from(synced, folder_of({"oracle-cards-2.jsonl": card_lines("Tin Elk")})) == []
    assert listing(synced / "sources") == {"oracle-cards-2.jsonl", "records.json"}


def test_a_commit_that_the_first_release_left_half_done_keeps_its_sources(synced):
    (synced / "ready").mkdir()
    for name in ("sources", "library.db"):
        (synced / name).rename(synced / "ready" / name)
    open_library(synced).close()
    assert names_in(synced) == ["Tin Ox"]


@pytest.mark.parametrize("name", ["IPG.pdf", "CompRules-b.txt", "previous/CompRules-a.txt", "rulings.jsonl"])
@pytest.mark.parametrize("by_sync", [True, False])
def test_a_stored_file_that_has_rotted_is_gone_without(name, by_sync, synced, folder_of):
    editions = {
        f"CompRules-{letter}.txt": rules_text(f"May 1, {year}") for letter, year in (("a", 2024), ("b", 2025))
    }
    sync_from(synced, folder_of(editions | {"IPG.pdf": policy_pdf("May 1, 2025"), "rulings.jsonl": b""}))
    (synced / "sources" / name).write_bytes(b"rot\n")
    (synced / "library.db").unlink()
    (warning,) = sync_from(synced, folder_of(OX)) if by_sync else repair(synced)
    assert Path(name).name in warning and "goes without it" in warning
    assert names_in(synced) == ["Tin Ox"]
    assert ("rules_date" in facts_in(synced)) == (name != "CompRules-b.txt")


def test_a_release_that_changes_its_data_rebuilds_the_library(synced, tmp_path, monkeypatch):
    monkeypatch.setattr(seal, "DATA", shutil.copytree(DATA, tmp_path / "release"))
    monkeypatch.setattr(seal, "stamp", seal.stamp.__wrapped__)
    assert seal.fault_in(synced / "library.db") is None
    with (seal.DATA / "nicknames.toml").open("a") as file:
        file.write('"Tin Ox" = ["moo"]\n')
    assert seal.fault_in(synced / "library.db") is seal.Fault.OTHER_FORMAT


@pytest.fixture
def as_on_windows(monkeypatch):
    """A file that this process has open can't be replaced, renamed or deleted."""

    def refusing(change):
        def refuse(*paths, **options):
            opened = {os.path.realpath(link) for link in os.scandir("/dev/fd")}
            if opened & {os.path.realpath(path) for path in paths}:
                raise PermissionError(13, "The file is being used by another process")
            return change(*paths, **options)

        return refuse

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))


def test_a_library_that_is_open_is_never_replaced(as_on_windows, synced, folder_of):
    def names(library):
        return [card.name for card in library.cards]

    with closing(Library.open(synced / "library.db")) as first:
        sync_from(synced, folder_of(ELK))
        with closing(open_library(synced)) as second:
            sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Yak")}))
            with closing(open_library(synced)) as third:
                assert [*names(first), *names(second), *names(third)] == ["Tin Ox", "Tin Elk", "Tin Yak"]
    store.tidy(synced)
    assert (listing(synced), names_in(synced)) == (AT_REST, ["Tin Yak"])
