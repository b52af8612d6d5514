import pytest


@pytest.mark.parametrize(
    ("after", "question", "verdict"),
    [
        ("does ember dart kill grizzly bears?", "what if it has indestructible?", "no"),
        ("does ember dart kill hill giant", "and if it's kicked?", "yes"),
        ("does ember dart kill grizzly bears", "what about [[serra angel]]?", "no"),
        ("can grizzly bears block serra angel", "what if it has reach?", "yes"),
        ("[[Serra Angel]]", "does ember dart kill it?", "no"),
        ("does ember dart kill hill giant", "can giant spider block storm crow?", "yes"),
        ("does ember dart kill grizzly bears", "what if they regenerate it?", None),
    ],
)
async def test_a_follow_up_is_read_with_the_earlier_question(chat, after, question, verdict):
    assert (await chat(f"/ask question:{question} after:{after}")).verdict == verdict


async def test_it_is_tried_on_both_creatures_where_it_could_be_either(chat):
    reply = await chat("/ask question:what if it has flying? after:can grizzly bears block hill giant")
    assert reply.verdict is None
    assert "attacker:Hill Giant (flying)" in reply.text and "blockers:Grizzly Bears (flying)" in reply.text


async def test_a_follow_up_that_is_searched_keeps_the_cards(chat):
    reply = await chat("/ask question:can it attack the turn that I cast it? after:[[Serra Angel]]")
    assert (reply.cards, reply.rules[0]) == (("Serra Angel",), "302.6")
