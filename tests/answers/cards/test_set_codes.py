"""A name with its set, in every way that people write one."""

import pytest

from bot.cards import Card, Face
from bot.search import Catalog
from bot.search.tokens import tokens_made
from tests.rows import card_row, library_of

OLD = card_row("Orvath, Root of Mana", "Legendary Creature — Elemental", edhrec_rank=9000)
NEW = card_row("Orvath, Root of Rage", "Legendary Creature — Elemental", edhrec_rank=20)
PET = card_row("Orvath's Pet", edhrec_rank=1)
PEEK = card_row("Peek Ahead", "Instant", flavor_text="Look *twice*.")
SMITH = card_row(
    "Coin Smith", text="When this creature enters, create a Coin token and a 1/1 red Imp creature token."
)
COIN = card_row("Coin", "Token Artifact — Coin", layout="token")
RED_IMP = card_row("Imp", "Token Creature — Imp", "", "1/1", layout="token", colors=["R"], oracle_id="red")
BLACK_IMP = RED_IMP | {"colors": ["B"], "oracle_id": "black"}
AVATAR = card_row("Selna", "Vanguard", layout="vanguard", hand_modifier="+1", life_modifier="-3")
SETS = {"dom": "Dominion", "wwk": "Wake", "twwk": "Wake Tokens", "xln": "Isles"}


def printed(card, code, number, **fields):
    return card | {"set": code, "set_name": SETS[code], "collector_number": number} | fields


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    printings = [
        printed(OLD, "wwk", "109"),
        printed(PET, "wwk", "7"),
        printed(NEW, "xln", "3"),
        printed(PEEK, "dom", "60", released_at="2021-01-01"),
        printed(PEEK, "xln", "65", flavor_text="Or not."),
        printed(PEEK, "xln", "98a"),
        printed(SMITH, "wwk", "8"),
        printed(COIN, "twwk", "1"),
    ]
    cards = (OLD, NEW, PET, PEEK, SMITH, COIN, BLACK_IMP, RED_IMP, AVATAR)
    return Catalog(library_of(tmp_path_factory.mktemp("sets"), *cards, printings=printings))


@pytest.fixture
def chat(chat_in, catalog):
    return chat_in(catalog)


@pytest.mark.parametrize("prefix", ["", "!", "?", "#", "$"])
async def test_a_set_narrows_the_name_for_every_prefix(chat, prefix):
    assert (await chat(f"[[{prefix}Orvath]]")).cards == ("Orvath, Root of Rage",)
    assert (await chat(f"[[{prefix}Orvath|WWK]]")).cards == ("Orvath, Root of Mana",)


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("1 Peek Ahead (XLN) 65", "(XLN) #65"),
        ("4x peek ahead (xln) 65 *F*", "(XLN) #65"),
        ("Peek Ahead (Isles)", "(XLN) #65"),
        ("peek e:xln", "(XLN) #65"),
        ("Peek Ahead set:xln cn:98", "(XLN) #98a"),
        ("peek ahead xln", "(XLN) #65"),
        ("SB: 1x Peek Ahead (xln) 65 *F* [Draw]", "(XLN) #65"),
        ("Peek Ahead XLN", "(XLN) #65"),
        ("XLN 65", "(XLN) #65"),
        ("xln#98a", "(XLN) #98a"),
        ("|XLN|65", "(XLN) #65"),
        ("Peek Ahead|DAR", "(DOM) #60"),
        ("4 Peek Ahead", "(DOM) #60"),
        ("Peek t:instant", "(DOM) #60"),
    ],
)
async def test_a_printing_is_read_from_the_text(chat, typed, place):
    reply = await chat(f"[[{typed}]]")
    assert (reply.cards, place in reply.source) == (("Peek Ahead",), True)


@pytest.mark.parametrize("code", ["TWWK", "WWK"])
async def test_a_token_is_found_in_its_own_set_and_in_that_of_its_cards(chat, code):
    reply = await chat(f"[[Coin|{code}]]")
    assert (reply.cards, "(TWWK) #1" in reply.source) == (("Coin",), True)


async def test_what_a_set_lacks_is_named_and_no_other_card_is_shown(chat):
    assert (await chat("[[Orvath, Root of Rage|WWK]]")).title == "Orvath, Root of Rage is not in Wake (WWK)."
    assert (await chat("[[XLN 999]]")).title == "I have no card number “999” in Isles (XLN)."


async def test_a_token_that_the_set_lacks_is_not_swapped_for_a_card(chat):
    assert (await chat("/card coin|xln")).title == "Coin is not in Isles (XLN)."


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("If you would create a token, you create three of those tokens instead.", []),
        (
            """It gains "{T}: Create an Ox token with 'Oxen fly.'" Draw.""",
            ['an Ox token with "Oxen fly."'],
        ),
        ("Draw a card, then amass Oxen 2.", ["an Army token, if you have none (amass Oxen 2)"]),
        ("If you would create tokens, those tokens plus a Coin token are created instead.", ["a Coin token"]),
        ('It gains "{T}: Create a Coin token." Draw a card.', ["a Coin token"]),
        ('You get an emblem with "Oxen fly."', ['an emblem with "Oxen fly."']),
    ],
)
def test_only_the_tokens_that_a_card_itself_makes_are_described(catalog, text, made):
    card = Card("id", "Mint", (Face("Mint", oracle_text=text),))
    assert tokens_made(catalog.library.cards, card).described == made


async def test_a_vanguard_shows_its_modifiers(chat):
    assert "Hand size +1, Starting life -3" in (await chat("[[Selna vanguard]]")).text


async def test_a_button_shows_each_flavour_text_once(chat):
    assert "Flavour" in [each.label for each in (await chat("[[Peek Ahead]]")).buttons]
    lines = [line.text for line in (await chat("/flavor Peek Ahead")).body]
    assert lines == ["Look twice.", "Dominion (DOM) #60", "Or not.", "Isles (XLN) #65"]


async def test_a_button_shows_the_tokens_as_the_text_describes_them(chat):
    assert "Tokens" in [each.label for each in (await chat("[[Coin Smith]]")).buttons]
    reply = await chat("/makes Coin Smith")
    assert [each.call.arguments["name"] for each in reply.related.options] == [COIN["oracle_id"], "red"]
