import pytest

from bot.client.markup import Markup
from bot.search import Catalog
from tests.rows import card_row, library_of, ruling_row

OX, ELK = card_row("Tin Ox", edhrec_rank=9), card_row("Tin Elk", edhrec_rank=5)
LONG = "Nothing here matters. " * 30 + "A gizmo gets +2/+2 at last."
RULINGS = [
    ruling_row(OX, "Tin Ox ignores summoning sickness."),
    ruling_row(ELK, "Tin Elk ignores summoning sickness."),
    ruling_row(OX, "Sickness ends before summoning a gizmo with +1/+1."),
    ruling_row(ELK, LONG),
]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return Catalog(library_of(tmp_path_factory.mktemp("find"), OX, ELK, rulings=RULINGS))


@pytest.fixture
def find(chat_in, catalog):
    return lambda query: chat_in(catalog)(f"/find {query}")


async def test_a_phrase_is_found_in_rules_and_rulings_and_a_shared_ruling_once(find):
    reply = await find("“Summoning Sickness”")
    assert "302.6" in reply.rules and reply.rulings == ("Tin Elk ignores summoning sickness.",)
    assert reply.body[0].text.endswith("Rulings 1")
    ruling = next(line for line in reply.body if line.text == reply.rulings[0])
    assert (
        Markup().line(ruling)
        == "**Tin Elk (2020-01-01) and 1 more card** Tin Elk ignores __summoning sickness__."
    )


async def test_words_may_stand_anywhere_and_a_source_narrows_them(find):
    reply = await find("sickness summoned in:rulings")
    assert (reply.rules, len(reply.rulings)) == ((), 2)
    assert len((await find("sickness -gizmo in:rulings")).rulings) == 1
    assert (await find("gizmo -in:rulings")).status == "not_found"


async def test_a_long_text_is_cut_round_its_match_and_a_bonus_is_matched_exactly(find):
    reply = await find("+2/+2 gizmo")
    assert reply.rulings == (LONG,)
    assert reply.body[-1].text == "[…] A gizmo gets +2/+2 at last." and reply.body[-1].marked == (
        "gizmo",
        "+2/+2",
    )


async def test_policy_and_notes_are_searched_too(chat):
    assert (await chat("/find warning in:policy")).rules[0].startswith(("IPG", "MTR"))
    assert (await chat("/find crew in:notes")).body[0].text.startswith("Release notes")


async def test_a_sections_title_and_penalty_are_found_and_its_document_is_the_source(chat):
    reply = await chat('/find "game rule violation" warning in:ipg')
    assert reply.rules == ("IPG 2.5",)
    assert reply.source.startswith("Infraction Procedure Guide") and "Comprehensive" not in reply.source


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ('"gizmo', "never closed"),
        ("gizmo in:cards", "no text"),
        ("in:rules", "Give a word"),
        ("a " * 21, "20 words"),
    ],
)
async def test_a_bad_query_is_named(find, query, problem):
    reply = await find(query)
    assert (reply.status, problem in reply.title) == ("invalid", True)


@pytest.mark.parametrize("query", ["gizmo OR tin", "gizmo* NEAR(a b)", "words:gizmo ^x", "{T} gizmo"])
async def test_the_indexs_own_syntax_is_only_words(find, query):
    assert (await find(query)).status == "not_found"
