import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.failure import Failure
from bot.library.readers.comprules import read_edition
from bot.library.readers.plain import read_text
from bot.resources import DATA
from bot.rules import GlossaryEntry, Rule
from tests.documents import rules_text, write_rules

SAMPLE = DATA / "sample" / "SampleCompRules-2026-08-07.txt"


def test_a_rule_keeps_its_later_paragraphs_and_examples(tmp_path):
    path = write_rules(tmp_path / "r.txt", "100.1. One.\n     Two.\nExample: Three.\nExample: Four.")
    assert read_edition(path).rules == (Rule("100.1", "One.\nTwo.", ("Three.", "Four.")),)


def test_slips_in_a_numbers_punctuation_are_read(tmp_path):
    path = write_rules(tmp_path / "r.txt", "119.1d. A.", "606.5 B.", "901.4.C c.", "704.5aa D.")
    assert [rule.number for rule in read_edition(path).rules] == ["119.1d", "606.5", "901.4", "704.5aa"]


def test_a_number_used_twice_loses_neither_text(tmp_path):
    path = write_rules(tmp_path / "r.txt", "100.1. One.", "100.1. Two.")
    assert read_edition(path).rules == (Rule("100.1", "One.\n100.1. Two."),)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_encoding_and_line_ends_change_nothing(tmp_path, encoding, line_end):
    path = tmp_path / "r.txt"
    path.write_bytes(SAMPLE.read_text("utf-8").replace("\n", line_end).encode(encoding))
    assert read_edition(path) == read_edition(SAMPLE)


def test_the_glossary_is_read_without_its_blank_lines(tmp_path):
    path = tmp_path / "r.txt"
    text = rules_text("100.1. A.", glossary=("Ant\n1. Small.\n2. Busy.", "Bee\nSee Ant."))
    path.write_text(text.replace("\n\n", "\n"))
    assert read_edition(path).glossary == (
        GlossaryEntry("Ant", "1. Small.\n2. Busy."),
        GlossaryEntry("Bee", "See Ant."),
    )


@pytest.mark.parametrize("share", [0.02, 0.06, 0.5, 0.95])
def test_a_cut_off_file_fails(tmp_path, share):
    text = SAMPLE.read_text("utf-8")
    path = tmp_path / "r.txt"
    path.write_text(text[: int(len(text) * share)], "utf-8")
    with pytest.raises(Failure, match="is cut off"):
        read_edition(path)


def test_a_file_with_a_hole_in_it_fails(tmp_path):
    text = SAMPLE.read_text("utf-8")
    path = tmp_path / "r.txt"
    path.write_text(text[: text.rindex("405. Stack")] + text[text.index("510.2.") :], "utf-8")
    with pytest.raises(Failure, match="lists section 405"):
        read_edition(path)


@pytest.mark.parametrize("text", ["", "<html>Not found</html>", "effective as of Smarch 45, 2020"])
def test_another_kind_of_file_fails(tmp_path, text):
    (tmp_path / "r.txt").write_text(text)
    with pytest.raises(Failure, match="no effective date"):
        read_edition(tmp_path / "r.txt")


LINES = st.sampled_from(["Glossary", "Credits", "100.1. A.", "100.1a", "100. B", "1. C", "Example:", "", "D"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.lists(LINES | st.text("Aa1.: —“(é<&{\t", max_size=12), max_size=25))
def test_any_lines_give_rules_with_text_or_a_failure(tmp_path, lines):
    path = tmp_path / "r.txt"
    path.write_text("\n".join(["effective as of May 1, 2020", *lines]), "utf-8")
    with suppress(Failure):
        assert all(rule.text for rule in read_edition(path).rules)


@pytest.mark.parametrize(
    ("date", "count", "evolve"),
    [
        ("2013-02-01", 1922, "702.98"),
        ("2016-09-30", 2153, "702.99"),
        ("2019-10-04", 2386, "702.99"),
        ("2022-10-07", 2760, "702.100"),
        ("2022-11-18", 2791, "702.100"),
        ("2024-11-08", 3007, "702.100"),
        ("2025-11-14", 3109, "702.100"),
        ("2026-01-16", 3114, "702.100"),
    ],
)
def test_each_published_edition_loads_with_its_own_numbers(full_data, date, count, evolve):
    path = full_data / "editions" / f"MagicCompRules-{date}.txt"
    edition = read_edition(path)
    titles = {rule.text: rule.number for rule in edition.rules}
    assert (edition.effective, titles["Evolve"]) == (date, evolve)
    assert sum("." in rule.number for rule in edition.rules) == count
    assert not re.search(r"[^\n\r -~®™©‘’“”–—−∞âáúûò]", read_text(path))
