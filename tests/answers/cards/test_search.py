import pytest

from bot.answers.dispatch import answer
from bot.answers.reply import Status


async def test_one_result_is_shown_as_a_card_in_the_printing_that_matched(chat):
    reply = await chat("/search dart s:smp")
    assert (reply.title, reply.call.arguments["set"]) == ("Ember Dart {R}", "SMP")


async def test_several_results_are_a_list_with_a_menu(chat):
    reply = await chat("/search t:vehicle pow>=7")
    assert [reply.title, *map(str, reply.body)] == [
        "2 cards match “t:vehicle pow>=7”",
        "Aradara Express {5} · Artifact · 8/6",
        "Consulate Dreadnought {1} · Artifact · 7/11",
    ]
    assert (await answer(chat.context, reply.related.options[1].call)).cards == ("Consulate Dreadnought",)


async def test_a_long_list_states_its_cap(chat):
    reply = await chat("/search t:creature order:name")
    assert (len(reply.cards), len(reply.related.options)) == (25, 25)
    assert "Showing only the first 25, by name." in reply.text


@pytest.mark.parametrize("command", ["search", "random"])
@pytest.mark.parametrize(
    ("query", "status", "named"),
    [
        ("t:vehicle t:instant", Status.NOT_FOUND, "No card matches"),
        ("t:wombat", Status.NOT_FOUND, "No card has the type “wombat”."),
        ("t:wombat or t:bear", Status.OK, "No card has the type “wombat”."),
        ("tpye:elf", Status.INVALID, "Did you mean type?"),
    ],
)
async def test_what_finds_nothing_is_named(chat, command, query, status, named):
    reply = await chat(f"/{command} {query}")
    assert (reply.status, named in reply.text) == (status, True)


async def test_random_varies_among_the_matches_and_its_call_repeats_the_card(chat):
    replies = [await chat("/random t:vehicle pow>=7") for _ in range(40)]
    assert {reply.cards for reply in replies} == {("Aradara Express",), ("Consulate Dreadnought",)}
    assert (await answer(chat.context, replies[0].call)).text == replies[0].text


async def test_random_needs_no_query(chat):
    assert len((await chat("/random")).cards) == 1
