import pytest

from bot.answers.reply import Style
from bot.servers import moderation
from tests.rows import card_row

pytestmark = pytest.mark.both_databases

LABEL = "This server's house ruling, not official"


@pytest.mark.parametrize(
    ("topic", "line", "official"),
    [
        ("aradara express", "/rulings aradara", "tapped to crew it"),
        ("Crew", "/define crew", "702.122a"),
        ("crew", "/ask what does crew do?", "702.122a"),
        ("Aradara Express", "/ask can a creature I just played crew Aradara Express?", "702.122a"),
        ("Grizzly Bears", "[[?Grizzly Bears]]", ""),
    ],
)
async def test_a_house_ruling_stands_once_above_the_official_text(chat, topic, line, official):
    await chat(f"/house add topic:{topic} text:Ask first.")
    reply = await chat(line)
    assert reply.text.count("Ask first.") == 1
    first = next(line for line in reply.body if line.style is not Style.ASIDE)
    assert first.label.startswith(LABEL) and first.text == "Ask first."
    assert official in reply.text.partition("Ask first.")[2]
    assert "Ask first." not in reply.rulings


async def test_a_term_that_only_the_server_knows_is_answered_as_its_own(chat):
    await chat("/house add topic:pizza break text:Ten minutes.")
    for line in ("/define pizza breaks", "/ask how long is a pizza break?"):
        reply = await chat(line)
        assert (
            reply.title == "I found no official text, only this server's own" and "Ten minutes." in reply.text
        )


async def test_a_ruling_on_one_card_is_not_shown_for_a_longer_name(chat_in, catalog_of):
    chat = chat_in(catalog_of(card_row("Zap"), card_row("Zap Troops")))
    await chat("/house add topic:zap text:Ask first.")
    assert LABEL not in (await chat("/rulings Zap Troops")).text


async def test_removing_one_of_several_asks_which(chat):
    for text in ("Red sleeves.", "Blue sleeves.", "Blue sleeves."):
        await chat(f"/house add topic:sleeves text:{text}")
    assert (await chat("/house remove Sleeves")).status == "ambiguous"
    await chat("/house remove sleeves text:blue")
    assert [line.text for line in (await chat("/house list")).body] == ["Red sleeves."]
    assert "House ruling on sleeves removed: Blue sleeves. (You" in (await chat("/config log")).text


async def test_past_the_limit_a_ruling_is_refused(chat, monkeypatch):
    monkeypatch.setattr(moderation, "MOST_HOUSE_RULINGS", 1)
    assert [(await chat(f"/house add crew text:{text}")).status for text in "ab"] == ["ok", "invalid"]
