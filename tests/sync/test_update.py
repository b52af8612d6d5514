import json
import os
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.failure import Failure
from bot.library import Library
from bot.library.readers.plain import read_text
from bot.resources import DATA
from bot.sync import sources
from bot.sync.sources import Source
from bot.sync.update import add_notes, repair, sync_from
from tests.sync.files import (
    card_lines,
    facts_in,
    herd,
    listing,
    names_in,
    packed,
    policy_pdf,
    rules_text,
    snapshot,
)

OX = {"oracle-cards.jsonl": card_lines("Tin Ox")}


def editions_in(data_dir):
    stored = sources.find(data_dir / "sources")
    return stored.files[Source.RULES].name, stored.previous_rules and stored.previous_rules.name


@pytest.mark.parametrize(
    "name", ["Oracle-Cards-20250304090000.JSONL.GZ", "oracle_cards.jsonl.gz", "oracle-cards (1).jsonl.gz"]
)
def test_cards_alone_make_a_library_under_any_of_their_names(name, data_dir, folder_of):
    folder = folder_of({name: packed(card_lines("Tin Ox")), f"._{name}": b"\0", f"{name}.part": b"\0"})
    assert sync_from(data_dir, folder) == []
    assert names_in(data_dir) == ["Tin Ox"]


def test_newer_bulk_file_wins_by_its_timestamp(data_dir, folder_of):
    files = {
        "oracle-cards-20250304090000.jsonl": card_lines("New Ox"),
        "oracle-cards-20250304080000.jsonl": card_lines("Old Ox"),
    }
    sync_from(data_dir, folder_of(files))
    assert names_in(data_dir) == ["New Ox"]


def test_newer_edition_wins_by_its_own_date_not_its_name_or_time(data_dir, folder_of):
    files = {
        "a-comprules-2001-01-01.txt": rules_text("March 1, 2025"),
        "a-mtr-2001-01-01.pdf": policy_pdf("March 1, 2025"),
        "z-CompRules-2030-01-01.txt": rules_text("December 1, 2024"),
        "z-MTR-2030-01-01.pdf": policy_pdf("December 1, 2024"),
    }
    sync_from(data_dir, folder_of(OX | files))
    assert facts_in(data_dir)["rules_date"] == "2025-03-01"
    assert editions_in(data_dir) == ("a-comprules-2001-01-01.txt", "z-CompRules-2030-01-01.txt")
    assert sources.find(data_dir / "sources").files[Source.MTR].name == "a-mtr-2001-01-01.pdf"


def test_previous_edition_is_kept_until_a_different_one_arrives(synced, folder_of):
    def sync(name, effective):
        sync_from(synced, folder_of({name: rules_text(effective)}))
        return editions_in(synced)

    assert sync("CompRules-a.txt", "May 1, 2023") == ("CompRules-a.txt", None)
    assert sync("CompRules-b.txt", "May 1, 2024") == ("CompRules-b.txt", "CompRules-a.txt")
    assert sync("CompRules-c.txt", "May 1, 2024") == ("CompRules-c.txt", "CompRules-a.txt")
    assert sync("CompRules-c.txt", "May 1, 2025") == ("CompRules-c.txt", "CompRules-c.txt")
    assert b"May 1, 2024" in (synced / "sources/previous/CompRules-c.txt").read_bytes()


def test_step_back_to_an_older_edition_is_obeyed_and_pointed_out(synced, folder_of):
    sync_from(synced, folder_of({"CompRules-b.txt": rules_text("May 1, 2025", 50)}))
    warnings = sync_from(synced, folder_of({"CompRules-a.txt": rules_text("May 1, 2013")}))
    assert warnings == ["CompRules-a.txt (2013-05-01) is older than the copy it replaces (2025-05-01)."]
    assert editions_in(synced) == ("CompRules-a.txt", "CompRules-b.txt")


def test_source_that_the_folder_lacks_keeps_its_last_good_copy(data_dir, folder_of):
    sync_from(data_dir, folder_of(OX | {"CompRules.txt": rules_text("May 1, 2025")}))
    sync_from(data_dir, folder_of({"oracle-cards.jsonl.gz": packed(card_lines("Tin Elk"))}))
    assert (names_in(data_dir), facts_in(data_dir)["rules_date"]) == (["Tin Elk"], "2025-05-01")
    assert listing(data_dir / "sources") == {"oracle-cards.jsonl.gz", "CompRules.txt", "records.json"}


def test_dates_are_the_datas_own_and_survive_a_rebuild(data_dir, folder_of):
    folder = folder_of(OX | {"default-cards-20250304090000.jsonl": card_lines("Tin Ox")})
    os.utime(folder / "oracle-cards.jsonl", (0, datetime(2025, 1, 2, tzinfo=UTC).timestamp()))
    sync_from(data_dir, folder)
    (data_dir / "sources/oracle-cards.jsonl").touch()
    (data_dir / "library.db").unlink()
    repair(data_dir)
    assert (facts_in(data_dir)["cards_date"], facts_in(data_dir)["prices_date"]) == (
        "2025-01-02",
        "2025-03-04",
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("oracle-cards.jsonl.gz", packed(herd(50))[:-20], "cut off"),
        ("oracle-cards.jsonl", herd(50)[:-20], "cut off"),
        ("oracle-cards.jsonl", b"", "no cards"),
        ("oracle-cards.jsonl", herd(50) + b"{}\n" * 11, "too many unreadable rows: 11 of 61"),
        ("default-cards.jsonl.gz", b"<html>Error</html>", "damaged"),
        ("rulings.jsonl", b"<html>Error</html>\n", "damaged"),
        ("rulings.jsonl.gz", b"", "empty"),
        ("MagicCompRules.txt", rules_text("May 1, 2025")[:-30], "cut off"),
        ("MTR.pdf", policy_pdf("May 1, 2025")[:-200], "not a whole PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_file_is_named_and_changes_nothing(name, data, cause, synced, folder_of):
    before = snapshot(synced)
    with pytest.raises(Failure, match=f"{name}.*{cause}"):
        sync_from(synced, folder_of({"IPG.pdf": policy_pdf("May 1, 2025"), name: data}))
    assert snapshot(synced) == before


def test_a_few_unreadable_rows_are_counted_and_skipped(data_dir, folder_of):
    rows = b"not JSON\n" + card_lines("Tin Ox") + b"{}\n"
    warnings = sync_from(data_dir, folder_of({"oracle-cards.jsonl": rows}))
    assert (warnings, names_in(data_dir)) == (["oracle-cards.jsonl: skipped 2 unreadable rows."], ["Tin Ox"])


@pytest.mark.parametrize(
    ("name", "whole", "shrunk", "figures"),
    [
        ("oracle-cards.jsonl", herd(60), herd(30), "60 rows to 30"),
        ("CompRules.txt", rules_text("May 1, 2024", 58), rules_text("May 1, 2025", 28), "60 rules to 30"),
    ],
    ids=["cards", "rules"],
)
def test_shrunk_file_is_refused_unless_it_is_meant(name, whole, shrunk, figures, synced, folder_of):
    sync_from(synced, folder_of({name: whole}))
    folder = folder_of({name: shrunk})
    with pytest.raises(Failure, match=f"shrunk implausibly, from {figures}.\n.*--allow-shrink"):
        sync_from(synced, folder)
    assert (synced / "sources" / name).read_bytes() == whole
    sync_from(synced, folder, allow_shrink=True)
    assert (synced / "sources" / name).read_bytes() == shrunk


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "holds no source files"),
        ({"CompRules.txt": rules_text("May 1, 2025")}, "holds no card file"),
        ({"oracle-cards.zip": b"PK"}, "oracle-cards.zip was not read: it has to be a .jsonl.gz file"),
    ],
)
def test_folder_without_cards_says_what_it_lacks(files, cause, data_dir, folder_of):
    with pytest.raises(Failure, match=cause):
        sync_from(data_dir, folder_of(files))
    assert listing(data_dir) <= {"sync.lock"}


def test_read_only_folder_leaves_a_writable_copy(data_dir, folder_of):
    folder = folder_of(OX)
    (folder / "oracle-cards.jsonl").chmod(0o444)
    folder.chmod(0o555)
    sync_from(data_dir, folder)
    assert all(path.stat().st_mode & 0o200 for path in data_dir.rglob("*"))


def test_sources_can_be_synced_from_themselves(synced):
    sync_from(synced, synced / "sources")
    assert names_in(synced) == ["Tin Ox"]


def test_notes_outlive_a_sync(synced, folder_of):
    note = next((DATA / "sample" / "notes").iterdir())
    add_notes(synced, [note])
    sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Elk")}))
    assert (synced / "sources/notes" / note.name).read_bytes() == note.read_bytes()
    with closing(Library.open(synced / "library.db")) as library:
        assert library.documents.general_notes()


ARRAYS = {
    "on one line": lambda rows: json.dumps(rows),
    "indented": lambda rows: json.dumps(rows, indent=2),
    "a row a line": lambda rows: "\ufeff[\r\n" + ",\r\n".join(map(json.dumps, rows)) + "\r\n]\r\n",
}


@pytest.mark.parametrize("written", ARRAYS.values(), ids=ARRAYS)
@pytest.mark.parametrize(("name", "pack"), [("oracle-cards.json", bytes), ("oracle-cards.json.gz", packed)])
def test_a_json_array_is_read_and_one_cut_between_rows_is_refused(written, name, pack, data_dir, folder_of):
    text = written([json.loads(line) for line in card_lines("Tin Elk", "Tin Ox").splitlines()])
    assert sync_from(data_dir, folder_of({name: pack(text.encode())})) == []
    assert names_in(data_dir) == ["Tin Elk", "Tin Ox"]
    with pytest.raises(Failure, match="cut off"):
        sync_from(data_dir, folder_of({name: pack(text.rpartition("]")[0].encode())}))


def test_utf8_with_a_trademark_and_a_dash_is_not_taken_for_another_encoding(tmp_path):
    text = "Magic: The Gathering®—Tin Set Release Notes\n" + "Plain words. " * 50
    (tmp_path / "notes.txt").write_bytes(text.encode())
    assert read_text(tmp_path / "notes.txt") == text
