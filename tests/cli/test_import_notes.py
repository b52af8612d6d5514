import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.failure import Failure
from bot.settings import load_settings
from bot.sync.opening import open_library
from tests.documents import notes_text, write_notes
from tests.rows import card_row, write_rows

OX = "Tin Ox\n{3}\nCreature — Ox\n2/4"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


@pytest.fixture
def synced(tmp_path):
    (tmp_path / "from").mkdir()
    write_rows(tmp_path / "from" / "oracle-cards.jsonl", [card_row("Tin Ox")])
    run("sync", "--from", tmp_path / "from")


def shown():
    library = open_library(load_settings().data_dir)
    texts = [note.text for note in library.documents.card_notes(library.cards.named("Tin Ox"))]
    library.close()
    return texts


def test_the_import_says_what_it_placed_and_what_it_could_not(synced, tmp_path):
    path = write_notes(tmp_path / "n.txt", OX, "It lows.", "Zinc Elk\nLand", "It is flat.")
    assert run("import-notes", path).splitlines() == [
        "n.txt: Tin Age, 2016. Placed 1 note on 1 card, and 0 under 0 general headings.",
        "  Could not place 1 note, from “It is flat.”: no card is called “Zinc Elk”.",
    ]


def test_another_copy_of_the_same_notes_adds_nothing(synced, tmp_path):
    run("import-notes", write_notes(tmp_path / "n.txt", OX, "It’s loud."))
    (tmp_path / "copy.txt").write_text(notes_text(OX, "It's loud."), "utf-16", newline="\r\n")
    assert run("import-notes", tmp_path / "copy.txt") == "copy.txt: already imported, so nothing was added.\n"
    assert shown() == ["It’s loud."]


def test_two_files_of_one_name_are_both_kept_and_outlive_a_sync(synced, tmp_path):
    run("import-notes", write_notes(tmp_path / "n.txt", OX, "It lows."))
    run(
        "import-notes",
        write_notes(tmp_path / "n.txt", OX, "It rusts.", title="Rust Release Notes", year=2020),
    )
    write_rows(tmp_path / "from" / "oracle-cards.jsonl", [card_row("Tin Ox"), card_row("Tin Rat")])
    run("sync", "--from", tmp_path / "from")
    assert shown() == ["It rusts.", "It lows."]


def test_a_revised_document_adds_only_its_new_notes(synced, tmp_path):
    run("import-notes", write_notes(tmp_path / "n.txt", OX, "It lows."))
    run("import-notes", write_notes(tmp_path / "n.txt", OX, "It lows.", "It rusts."))
    assert sorted(shown()) == ["It lows.", "It rusts."]


@pytest.mark.parametrize(
    ("name", "cause"), [("list.txt", "holds no release notes"), ("gone.txt", "Can't read")]
)
def test_one_bad_file_stores_none(synced, tmp_path, name, cause):
    (tmp_path / "list.txt").write_text("Eggs.")
    with pytest.raises(Failure, match=cause):
        run("import-notes", write_notes(tmp_path / "n.txt", OX, "It lows."), tmp_path / name)
    assert shown() == []


def test_notes_need_a_library(tmp_path):
    with pytest.raises(Failure, match="judgecall sync"):
        run("import-notes", write_notes(tmp_path / "n.txt", OX, "It lows."))
