import asyncio

import pytest

from bot.servers.place import Member

pytestmark = pytest.mark.both_databases


async def test_changes_made_at_once_all_count(chat, chat_in, sample):
    other = chat_in(sample, member=Member(9, "Other"))
    await asyncio.gather(*(each("/track energy 1 player:Table") for each in (chat, other) * 10))
    assert "Table 20 life · 20 energy" in (await chat("/track show")).text


async def test_energy_cannot_be_spent_twice(chat):
    await chat("/track energy 3")
    replies = await asyncio.gather(chat("/track pay 2"), chat("/track pay 2"))
    assert [reply.title for reply in replies] == [
        "You: energy 3 → 1",
        "Not enough energy: You would go from 1 to -1.",
    ]


async def test_a_new_game_sets_the_starting_life_and_can_be_undone(chat):
    await chat("/track life -25")
    await chat("/track reset life:40")
    assert (await chat("/track life -1")).title == "You: life 40 → 39"
    await chat("/track undo")
    assert "You -5 life" in (await chat("/track undo")).text


async def test_an_undo_that_would_leave_negative_counters_is_refused(chat, chat_in, sample):
    other = chat_in(sample, member=Member(9, "Other"))
    await other("/track energy 3 player:You (3)")
    await chat("/track pay 3")
    assert (await other("/track undo")).title == "Later changes depend on yours, so it can't be undone."


@pytest.mark.parametrize(
    "line", ["/track life", "/track life 1 to:2", "/track life to:2000000000", "/track undo"]
)
async def test_an_unclear_or_impossible_change_is_invalid(chat, line):
    assert (await chat(line)).status == "invalid"


async def test_a_game_holds_twelve_players(chat):
    statuses = [(await chat(f"/track life 1 player:Seat {number}")).status for number in range(13)]
    assert statuses == ["ok"] * 12 + ["invalid"]


async def test_commander_damage_is_kept_for_each_commander_and_comes_off_life(chat):
    await chat("/track reset life:40")
    for source, change in (("Ann", 15), ("Bob", 10)):
        assert "loses the game" not in (await chat(f"/track commander source:{source} change:{change}")).text
    lethal = await chat("/track commander source:ann change:6")
    assert "loses the game" in lethal.text and "9 life · 21 commander damage from Ann" in lethal.text
    assert "15 life · 15 commander damage from Ann" in (await chat("/track undo")).text


async def test_commander_tax_grows_by_two(chat):
    await chat("/track tax")
    assert (await chat("/track tax")).title == "You: commander tax 2 → 4"
