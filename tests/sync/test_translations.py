import gzip
import json
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.failure import Failure
from bot.library import Library
from bot.settings import load_settings
from bot.sync import schedule, translations
from bot.sync.update import sync_from
from tests.rows import card_row, printed_row
from tests.sync.files import card_lines, listing, names_in, packed
from tests.sync.publishers import Answer

OX = card_row("Tin Ox")
ROWS = b"".join(
    json.dumps(row).encode() + b"\n"
    for row in (
        OX,
        printed_row(OX, "de", "Zinnochse", "Alt.", released_at="2001-01-01"),
        printed_row(OX, "de", "Zinnochse", "Neu.", released_at="2011-01-01"),
        printed_row(OX, "de", "Zinnochse", "", released_at="2021-01-01"),
        printed_row(OX, "ja", "錫の雄牛"),
        printed_row(OX, "ph", "Ox"),
    )
)


def held(data_dir):
    with closing(Library.open(data_dir / "library.db")) as library:
        return [(each.language, each.faces[0].text) for each in library.translations]


def test_only_what_is_used_is_stored_and_it_outlasts_the_next_sync(synced, folder_of):
    assert sync_from(synced, folder_of({"all-cards.jsonl": ROWS})) == []
    sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Ox", "Tin Elk")}))
    assert held(synced) == [("de", "Neu."), ("ja", "")]
    (stored,) = (synced / "sources").glob("all-cards*")
    assert len(gzip.decompress(stored.read_bytes())) < len(ROWS) / 4


def test_a_language_that_is_no_longer_listed_goes_at_the_next_sync(synced, folder_of):
    sync_from(synced, folder_of({"all-cards.jsonl": ROWS}))
    for languages, left in ((["ja", "fr"], [("ja", "")]), ([], [])):
        sync_from(synced, folder_of({"oracle-cards.jsonl": card_lines("Tin Ox")}), languages=languages)
        assert held(synced) == left


def test_a_damaged_file_holds_up_no_other_and_alone_fails(synced, folder_of):
    cut = {"all-cards.jsonl.gz": packed(ROWS)[:-20]}
    (warning,) = sync_from(synced, folder_of(cut | {"oracle-cards.jsonl": card_lines("Tin Elk")}))
    assert ("Other languages were not updated" in warning, names_in(synced)) == (True, ["Tin Elk"])
    with pytest.raises(Failure, match="cut off"):
        sync_from(synced, folder_of(cut))


def test_it_is_fetched_last_then_weekly_or_for_a_new_language(publishers, data_dir, monkeypatch):
    path = publishers.publish("all_cards", ROWS)
    monkeypatch.setenv("JUDGECALL_LANGUAGES", "DE")
    assert not translations.is_due(load_settings())
    for _ in range(2):
        assert CliRunner().invoke(app, ["sync"]).exit_code == 0
    assert (publishers.sent.count(path), held(data_dir)) == (1, [("de", "Neu.")])
    assert publishers.sent.index(path) > publishers.sent.index("/media/MTG_JAR_5Aug24_EN.pdf")
    assert not any(name.startswith(".judgecall") for name in listing(data_dir))
    with monkeypatch.context() as later:
        later.setattr(schedule, "TRANSLATIONS_SECONDS", 0)
        assert translations.is_due(load_settings())
        later.setenv("JUDGECALL_LANGUAGES", "en")
        assert not translations.is_due(load_settings())
    monkeypatch.setenv("JUDGECALL_LANGUAGES", "de, Japanese")
    assert translations.is_due(load_settings())


def test_a_failed_download_is_a_warning_and_is_not_tried_again_that_day(publishers, data_dir):
    publishers.answers[publishers.publish("all_cards", ROWS)] = Answer(status=404)
    done = CliRunner().invoke(app, ["sync"])
    assert (done.exit_code, names_in(data_dir)) == (0, ["Tin Ox"])
    assert "Other languages were not updated" in done.stderr
    assert not translations.is_due(load_settings())


def test_an_unknown_language_is_named(monkeypatch):
    monkeypatch.setenv("JUDGECALL_LANGUAGES", "de,elvish")
    with pytest.raises(Failure, match="JUDGECALL_LANGUAGES has a bad value"):
        load_settings()
