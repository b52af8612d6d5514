import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.handbook.entries import Principle
from bot.handbook.seals import LoadedTexts, Standing, read_seals
from bot.handbook.stored import place
from bot.library import Library, rules
from bot.search import Catalog
from bot.sync.opening import open_library
from bot.sync.update import sync_from
from tests.sync.files import card_lines

WHISTLE = "A creature with whistle may summon nearby hounds during each evening unless somebody objects."
EDITION = """These rules are effective as of May 1, 2031.
Credits
7. Additional Rules
702. Keyword Abilities
702.{0}. Whistle
702.{0}a Whistle is a keyword. See rule 702.{0}b.
702.{0}b {1}
Glossary

Whistle
A keyword.

Credits
"""


def edition_of(path):
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE facts (key, value)")
    rules.write(db, path, None)
    db.execute("CREATE TABLE policy (name, data)")
    return LoadedTexts(Library(db))


@pytest.fixture
def standings(tmp_path):
    """Of rules that were sealed as 702.5a and 702.5b, in a later edition."""

    def edition(number, text):
        (tmp_path / "rules.txt").write_text(EDITION.format(number, text), "utf-8")
        return edition_of(tmp_path / "rules.txt")

    seals = {number: edition(5, WHISTLE).seal(number) for number in ("702.5a", "702.5b")}
    return lambda number, text: edition(number, text).standings(seals)


def test_a_renumbered_rule_keeps_its_statement_and_so_does_one_that_cites_it(standings):
    found = standings(6, WHISTLE.replace("somebody", "Somebody"))
    assert found == {"702.5a": Standing("702.6a", False), "702.5b": Standing("702.6b", False)}
    assert place(Principle(("702.5b",), says="It calls dogs."), found) == Principle(
        ("702.6b",), says="It calls dogs."
    )


@pytest.mark.parametrize("cited", [("702.5b",), ("702.5a", "702.5b")])
def test_one_changed_word_in_any_of_its_rules_withholds_a_statement_but_still_finds_the_rule(
    standings, cited
):
    placed = place(
        Principle(cited, ("can it?",), "It calls dogs."), standings(5, WHISTLE.replace("may", "must"))
    )
    assert placed == Principle(cited, ("can it?",))


def test_an_entry_whose_rule_is_gone_is_dropped(standings):
    assert place(Principle(("702.5b",), says="It calls dogs."), standings(5, "It is blue.")) is None


@pytest.mark.parametrize(
    ("edition", "expected"),
    [
        ("2013-02-01", {"113.7a": "112.7a", "701.21a": "701.14a", "702.122a": None}),
        ("2019-10-04", {"702.122b": "702.121b", "707.2": "706.2", "702.21a": None}),
        ("2024-11-08", {"701.21a": "701.17a", "302.6": "302.6"}),
    ],
)
def test_entries_find_their_rules_in_older_editions(full_data, edition, expected):
    found = edition_of(full_data / "editions" / f"MagicCompRules-{edition}.txt").standings(read_seals())
    assert {number: found[number].number if number in found else None for number in expected} == expected


def test_the_saga_statement_is_withheld_under_the_rule_that_it_replaced(full_data):
    found = edition_of(full_data / "editions" / "MagicCompRules-2024-11-08.txt").standings(read_seals())
    assert not found["302.6"].reworded
    assert "714.4" not in found or found["714.4"].reworded


def test_the_command_lists_what_an_edition_outdated_until_it_is_checked(tmp_path):
    def sync(number, text):
        (tmp_path / "CompRules.txt").write_text(EDITION.format(number, text).replace("2031", f"203{number}"))
        sync_from(tmp_path / "data", tmp_path)

    def handbook(*options):
        return (
            CliRunner().invoke(app, ["handbook", "--data", str(own), *options], catch_exceptions=False).output
        )

    own = tmp_path / "checkout"
    entry = own / "handbook" / "dogs.toml"
    for path, text in (
        (entry, '[[entry]]\nsays = "It calls dogs."\nrules = ["702.5b"]\n'),
        (own / "handbook" / "seals.txt", ""),
        (own / "questions" / "posts.jsonl", ""),
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (tmp_path / "oracle-cards.jsonl").write_bytes(card_lines("Tin Ox"))
    sync(5, WHISTLE)
    assert handbook("--write") == "0 statements to check.\n"
    sync(6, WHISTLE.replace("may", "must"))
    assert handbook("--write").splitlines()[::2] == [
        "702.6b: reworded, now 702.6b",
        "  We say: It calls dogs.",
    ]
    assert handbook("--checked", "702.6b") == "0 statements to check.\n"
    assert '["702.6b"]' in entry.read_text()


def test_without_the_real_rules_a_new_rule_is_pending_until_they_come(tmp_path, sample):
    def write():
        arguments = ["handbook", "--data", str(own), "--write"]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).output.splitlines()

    own = tmp_path / "checkout"
    seals, entry = own / "handbook" / "seals.txt", own / "handbook" / "dogs.toml"
    for path in (seals, entry, own / "questions" / "posts.jsonl"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    entry.write_text('[[entry]]\nsays = "It calls dogs."\nrules = ["702.5b", "702.122a"]\n')
    assert write()[:2] == [
        "702.122a is pending: its entries show only on the sample.",
        "702.5b is pending: its entries don't show, as the sample lacks it.",
    ]
    assert list(LoadedTexts(sample.library).standings(read_seals(seals))) == ["702.122a"]

    entry.write_text(entry.read_text().replace(', "702.122a"', ""))
    assert write()[0].startswith("702.5b") and list(read_seals(seals)) == ["702.5b"]

    (tmp_path / "oracle-cards.jsonl").write_bytes(card_lines("Tin Ox"))
    (tmp_path / "CompRules.txt").write_text(EDITION.format(5, WHISTLE))
    sync_from(tmp_path / "data", tmp_path)
    with closing(open_library(tmp_path / "data")) as library:
        assert LoadedTexts(library).standings(read_seals(seals)) == {}
    assert write() == ["0 statements to check."] and "pending" not in seals.read_text()


def test_the_sample_is_the_sample_even_when_it_is_synced(data):
    with closing(open_library(data)) as library:
        assert library.is_sample and Catalog(library).questions.handbook.tally().withheld == 0
