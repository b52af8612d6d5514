"""Follow-ups, forwarded messages and calls for a judge."""

import pytest

from bot.client import rates
from tests.cogs.reading import buttons, shown

QUESTION = "can a creature I just played crew a vehicle?"


async def follow(club, answer, text):
    before = len(club.replies())
    await club.other.send(club.channel, text, reply_to=answer)
    return next(iter(club.replies()[before:]), None)


async def test_a_reply_to_an_answer_keeps_its_cards_through_a_chain(club):
    first = await club.say(f"{club.env.bot.user.mention} does [[Ember Dart]] kill [[Grizzly Bears]]?")
    second = await follow(club, first, "what if it has indestructible?")
    third = await follow(club, second, "what if it has flying")
    assert [shown(each)[:27] for each in (second, third)] == [
        "No: Grizzly Bears survives,",
        "Yes: Grizzly Bears dies, as",
    ]


async def test_a_reply_to_a_card_asks_about_that_card(club):
    answer = await follow(club, await club.say("[[Hill Giant]]"), "can it block storm crow?")
    assert shown(answer).startswith("No: Hill Giant can't block Storm Crow")


async def test_a_reply_to_two_cards_keeps_both(club):
    answer = await follow(
        club, await club.say("[[Hill Giant]] [[Memnite]]"), "can they crew aradara express?"
    )
    assert shown(answer).startswith("Yes: tap")


@pytest.mark.parametrize("text", ["thanks!", "told you so", "anyone up for pizza?"])
async def test_a_reply_that_asks_nothing_of_the_rules_gets_silence(club, text):
    assert await follow(club, await club.say("[[Hill Giant]]"), text) is None


async def test_a_reply_to_a_member_is_no_follow_up(club):
    await club.say("[[Hill Giant]]")
    assert await follow(club, club.message, "can it block storm crow?") is None


async def test_look_up_cards_reads_a_forwarded_message(club):
    await club.say("would Hill Giant beat it?")
    forwarded = await club.other.forward(club.message, club.channel)
    result = await club.other.context_menu(club.channel, "Look up cards", forwarded)
    assert result.response.embeds[0].title == "Hill Giant {3}{R}"


@pytest.fixture
async def court(club):
    club.role = club.guild.create_role("Judges")
    club.judge = club.guild.add_member(club.env.create_user("judge"), roles=[club.role])
    await club.moderate("config judges", role=club.role)
    return club


async def call(club, member=None, question=QUESTION):
    answer = await club.slash("ask", question=question)
    return await (member or club.asker).click(answer, label="Call a judge")


async def test_the_button_is_only_on_public_rules_answers_of_a_server_with_judges(court):
    assert "Call a judge" in buttons(await court.slash("ask", question=QUESTION))
    assert "Call a judge" not in buttons(await court.slash("ask", question=QUESTION, private=True))
    assert "Call a judge" not in buttons(await court.slash("card", name="Memnite"))
    await court.moderate("config judges")
    assert "Call a judge" not in buttons(await court.slash("ask", question=QUESTION))


async def test_a_call_pings_the_role_and_nothing_else(court):
    result = await call(court, question=f"@everyone <@{court.other.id}> {QUESTION}")
    assert result.response.content.startswith(
        f"<@&{court.role.id}>: <@{court.asker.id}> asks for a judge at "
    )
    assert not result.ephemeral and "everyone" not in result.response.content
    sent = [request.json["data"] for request in court.env.http_requests if request.path.endswith("callback")]
    assert sent[-1]["allowed_mentions"] == {"parse": [], "roles": [court.role.id]}


async def test_everyone_cannot_be_the_judges(club):
    assert "would ping everyone" in shown(await club.moderate("config judges", role=club.guild.default_role))


async def test_calls_are_limited_for_an_answer_a_member_and_a_server(court, monkeypatch):
    monkeypatch.setattr(rates, "MOST_CALLS_IN_A_SERVER", 3)
    answer = await court.slash("ask", question=QUESTION)
    await court.asker.click(answer, label="Call a judge")
    again = await court.other.click(answer, label="Call a judge")
    results = [
        again,
        await call(court),
        await call(court),
        await call(court, court.other),
        await call(court, court.judge),
    ]
    assert [shown(each.response)[:22] if each.ephemeral else "sent" for each in results] == [
        "The judges have just b",
        "sent",
        "You can call the judge",
        "sent",
        "The judges have had 3 ",
    ]


async def test_a_judge_saves_their_answer_as_a_house_ruling(court):
    ping = (await call(court, question="can Grizzly Bears block Storm Crow?")).response
    refused = await court.asker.click(ping, label="Save my answer as a house ruling")
    assert refused.ephemeral and "Only a member of the judges" in shown(refused.response)
    form = await court.judge.click(ping, label="Save my answer as a house ruling")
    saved = await court.judge.submit_modal(
        form, {"topic": "Storm Crow", "text": "It may not be blocked here."}
    )
    assert not saved.ephemeral and "House ruling on Storm Crow added" in shown(saved.response)
    assert "It may not be blocked here." in shown(await court.slash("rulings", name="Storm Crow"))


async def test_a_form_that_is_sent_after_the_role_was_changed_saves_nothing(court):
    form = await court.judge.click((await call(court)).response, label="Save my answer as a house ruling")
    await court.moderate("config judges")
    await court.judge.submit_modal(form, {"topic": "crew", "text": "Never."})
    assert "no house rulings" in shown(await court.moderate("house list"))
