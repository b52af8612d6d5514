import pytest

from tests.rows import card_row

OX = card_row("Tin Ox")
PRINTINGS = [
    OX
    | {"set": "new", "set_name": "New", "released_at": "2022-01-01", "prices": {"usd": "10.00", "eur": "8"}},
    OX
    | {"set": "old", "set_name": "Old", "released_at": "1999-01-01", "prices": {"usd": "9.50", "tix": None}},
    OX | {"set": "wc", "set_name": "Worlds", "border_color": "gold", "prices": {"usd": "1.00"}},
    OX | {"set": "me", "set_name": "Online", "released_at": "2007-01-01", "digital": True, "rarity": "rare"},
]


@pytest.fixture
def ox_chat(chat_in, catalog_of):
    return chat_in(catalog_of(OX, printings=PRINTINGS))


async def test_printings_are_listed_newest_first(ox_chat):
    reply = await ox_chat("/prints Tin Ox")
    assert [line.text for line in reply.body] == [
        "New (NEW) #1 · 2022 · $10.00",
        "Worlds (WC) #1 · 2020 · not for tournaments · $1.00",
        "Online (ME) #1 · 2007 · rare · digital",
        "Old (OLD) #1 · 1999 · $9.50",
    ]
    assert reply.related.options[3].call.arguments == {"name": "Tin Ox", "set": "OLD", "number": "1"}


async def test_the_cheapest_playable_printing_leads_with_the_date_of_the_prices(ox_chat):
    reply = await ox_chat("/price Tin Ox")
    assert [reply.title, *map(str, reply.body)] == [
        "Tin Ox: from $9.50",
        "Old (OLD) #1: $9.50",
        "New (NEW) #1: $10.00 · €8.00",
        "Worlds (WC) #1 (not for tournaments): $1.00",
    ]
    assert reply.source.endswith(ox_chat.context.library.facts["prices_date"])


@pytest.mark.parametrize(
    ("code", "title"), [("new", "Tin Ox: $10.00"), ("me", "Tin Ox has no price in this printing")]
)
async def test_a_chosen_printing_leads(ox_chat, code, title):
    reply = await ox_chat(f"/price Tin Ox set:{code}")
    assert (reply.title, code.upper() in reply.source, "$9.50" in reply.text) == (title, True, True)


async def test_a_card_without_prices_says_so(chat):
    assert (await chat("/price Herald of Next Season")).title.startswith("The library has no prices")
