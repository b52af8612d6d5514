import pytest

from tests.documents import write_notes
from tests.rows import card_row


async def test_a_cards_notes_come_with_their_set_and_year(chat):
    reply = await chat("/notes cloudfin raptor")
    assert reply.cards == ("Cloudfin Raptor",)
    assert reply.body[0].text.startswith("A 1/1 creature is enough")
    assert reply.source.startswith("Sample Set release notes, 2019")


@pytest.mark.parametrize("name", ["crew", "Vehicle", "vehicles and crew", "vehicels"])
async def test_a_general_heading_is_found_by_its_subject(chat, name):
    assert (await chat(f"/notes {name}")).title == "New Mechanic: Vehicles and Crew"


@pytest.mark.parametrize(("name", "end"), [("fastlands", "“Fast Lands”"), ("gates", "Guildgates")])
async def test_a_heading_is_found_by_its_end_however_that_is_spaced(full_chat, name, end):
    assert (await full_chat(f"/notes {name}")).title.endswith(end)


async def test_words_that_several_headings_share_ask_which(chat):
    reply = await chat("/notes new mechanic")
    assert (reply.status, len(reply.choices.options)) == ("ambiguous", 2)


async def test_an_old_rule_is_followed_by_its_title_or_text_to_todays_number(chat):
    reply = await chat("/notes crew")
    assert [line.label for line in reply.body[:2]] == ["702.121 [now 702.122]", "702.121c [now 702.122d]"]
    assert reply.rules == ("702.122", "702.122d")


@pytest.fixture
def noted(chat_in, catalog_of, tmp_path):
    async def reply_to(*notes):
        path = write_notes(tmp_path / "n.txt", general=("New Keyword: Rust", *notes))
        return await chat_in(catalog_of(card_row("Ox"), notes=[path]))("/notes rust")

    return reply_to


async def test_a_bare_number_is_not_taken_for_todays_rule_of_that_number(noted):
    reply = await noted("See rule 702.122.", "702.100a Rust spreads to every artifact.")
    assert [str(line) for line in reply.body[:2]] == [
        "See rule 702.122 [today’s number unknown].",
        "702.100a [today’s number unknown] Rust spreads to every artifact.",
    ]
    assert reply.rules == ()


async def test_a_gap_where_a_symbol_was_is_pointed_out(noted):
    assert "lost its mana symbols" in (await noted("You may pay . If you do, it rusts.")).text
    assert "lost its mana symbols" not in (await noted("You may pay {1}. If you do, it rusts.")).text


async def test_a_card_without_notes_offers_those_of_its_keywords(chat):
    reply = await chat("/notes sky skiff")
    assert reply.title == "Sky Skiff has no release notes here"
    assert [action.label for action in reply.buttons] == ["Today’s rulings", "Notes on Crew"]


async def test_a_library_without_notes_says_how_to_add_them(chat_in, catalog_of):
    reply = await chat_in(catalog_of(card_row("Ox")))("/notes ox")
    assert reply.status == "not_found" and "import-notes" in reply.text


async def test_every_rule_that_the_real_notes_cite_has_its_number_of_today(full_chat):
    cited = {name: (await full_chat(f"/notes {name}")).rules for name in ("extort", "evolve", "crew")}
    assert cited == {
        "extort": ("702.101", "702.101a", "702.101b"),
        "evolve": ("702.100", "702.100a", "702.100d"),
        "crew": ("301.7", "702.122", "301.7a", "208.3", "301.7b", "702.122a", "702.122b", "702.122d"),
    }
