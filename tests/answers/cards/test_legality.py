import pytest

from bot.answers.reply import Status
from tests.rows import card_row


async def test_formats_are_grouped_by_status(chat):
    assert list(map(str, (await chat("/legal Forbidden Hourglass")).body)) == [
        "Restricted in Vintage: a deck and its sideboard may have one copy.",
        "Restricted: Vintage",
        "Banned: Modern, Legacy, Commander",
        "Not legal: Standard, Pioneer, Pauper",
    ]


@pytest.mark.parametrize(
    ("option", "verdict"),
    [
        ("", "is restricted in Vintage"),
        ("format:EDH", "is banned in Commander"),
        ("format:duel commander", "is not legal in Duel Commander"),
    ],
)
async def test_the_format_asked_for_leads_or_else_the_servers(chat_in, sample, option, verdict):
    reply = await chat_in(sample, format="vintage")(f"/legal Forbidden Hourglass {option}")
    assert reply.title == f"Forbidden Hourglass {verdict}"


async def test_an_unknown_format_is_named(chat):
    reply = await chat("/legal Memnite format:ancient")
    assert (reply.status, reply.title) == (Status.INVALID, "There is no format “ancient”.")


async def test_a_format_that_scryfall_adds_is_known(chat_in, catalog_of):
    chat = chat_in(catalog_of(card_row("Tin Ox", legalities={"horizon": "banned"})))
    assert (await chat("/legal Tin Ox format:horizon")).title == "Tin Ox is banned in Horizon"


async def test_missing_legalities_are_not_taken_for_not_legal(chat, chat_in, catalog_of):
    unknown = chat_in(catalog_of(card_row("Tin Ox", legalities={})))
    assert (await unknown("/legal Tin Ox")).title == "The library has no legalities for Tin Ox"
    assert "not legal" not in (await unknown("/legal Tin Ox format:modern")).text
    assert (await chat("/legal Juggling Walrus")).title == "Juggling Walrus is not legal in any format"
