import logging

import pytest

from bot.client.controls import Control
from bot.client.rates import MOST_BY_A_MEMBER, Rates
from tests.cogs.reading import buttons, choose, menu, shown
from tests.rows import card_row


async def test_a_lookup_is_answered_with_a_reply_in_the_cards_colour(club):
    reply = await club.say("is [[cloudfin raptor]] any good?")
    assert reply.embeds[0].title == "Cloudfin Raptor {U}"
    assert reply.embeds[0].color.value == 0x2E86D4
    assert reply.reference.message_id == club.message.id


async def test_plain_chat_gets_no_reply_and_touches_no_database(club):
    statements = []
    await club.env.bot.store._db.db.set_trace_callback(statements.append)
    assert await club.say("anyone up for a game?") is None
    assert await club.say(f"{club.other.mention} `[[code]]`") is None
    assert statements == []


async def test_other_bots_are_ignored(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    await robot.send(club.channel, "[[Grizzly Bears]]")
    assert [reply.author.name for reply in club.replies()] == ["robot"]


async def test_the_bot_does_not_answer_the_lookups_in_its_own_help(club):
    channel = club.channel_without(embed_links=True)
    assert "[[aradara express]]" in (await club.say(club.env.bot.user.mention, channel)).content
    assert len(club.replies(channel)) == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_editing_and_deleting_a_message_edits_and_deletes_the_reply(club, new_bot, restart):
    first = await club.say("[[Grizzly Bears]]")
    if restart:
        await club.env.restart_bot(await new_bot())
    await club.asker.edit(club.message, "[[Hill Giant]]")
    assert [(reply.id, reply.embeds[0].title) for reply in club.replies()] == [
        (first.id, "Hill Giant {3}{R}")
    ]
    await club.asker.delete(club.message)
    assert club.replies() == []


async def test_an_edit_that_adds_a_first_lookup_is_answered_and_one_that_removes_it_is_unanswered(club):
    await club.say("what about the bears")
    await club.asker.edit(club.message, "what about [[Grizzly Bears]]")
    assert "Grizzly Bears" in shown(club.replies()[0])
    await club.asker.edit(club.message, "never mind")
    assert club.replies() == []


async def test_a_link_preview_or_an_edit_of_other_words_changes_nothing(club):
    await club.say("[[Grizzly Bears]] https://example.com")
    requests = len(club.env.http_requests)
    club.env.backend.edit_message(club.channel.id, club.message.id, {"embeds": [{"title": "Example"}]})
    await club.env.settle()
    await club.asker.edit(club.message, "I like [[Grizzly Bears]]")
    assert len(club.env.http_requests) == requests


async def test_purging_messages_deletes_their_replies(club):
    asked = []
    for name in ("Grizzly Bears", "Hill Giant"):
        await club.say(f"[[{name}]]")
        asked.append(club.message.id)
    club.env.backend.bulk_delete_messages(club.channel.id, asked)
    await club.env.settle()
    assert club.replies() == []


async def test_a_dismissed_reply_comes_back_only_for_a_new_lookup(club):
    await club.asker.click(await club.say("[[Grizzly Bears]]"), label="✕")
    await club.asker.edit(club.message, "[[Grizzly Bears]]!")
    assert club.replies() == []
    await club.asker.edit(club.message, "[[Hill Giant]]")
    assert "Hill Giant" in shown(club.replies()[0])


async def test_several_lookups_make_one_reply_that_says_what_it_left_out(club):
    names = (
        "Memnite,Ornithopter,Plains,Island,Swamp,Mountain,Forest,Watchwolf,Craw Wurm,Storm Crow,Hill Giant"
    )
    reply = await club.say(" ".join(f"[[{name}]]" for name in names.split(",")))
    assert len(club.replies()) == 1
    assert [embed.title.split(" {")[0] for embed in reply.embeds] == names.split(",")[:10]
    assert reply.content == "I answer 10 lookups a message, and left out “Hill Giant”."
    opened = await choose(club.asker, reply, "Watchwolf")
    assert opened.ephemeral and "Rulings" in buttons(opened.response)


async def test_a_lookup_in_a_spoiler_is_answered_in_a_spoiler(club):
    reply = await club.say("it was ||[[Cloudfin Raptor]]||")
    (embed,) = reply.embeds
    assert embed.description.startswith("||**Cloudfin Raptor") and embed.description.count("||") == 2
    assert (embed.title, embed.color, buttons(reply)) == (None, None, ["Show me", "✕"])
    opened = await club.other.click(reply, label="Show me")
    assert opened.ephemeral and opened.response.embeds[0].title == "Cloudfin Raptor {U}"


async def test_a_menu_does_not_give_a_spoiler_away(club):
    reply = await club.say("[[Memnite]] and ||[[Cloudfin Raptor]]||")
    assert [option.label for option in menu(reply, "Open in full").options] == ["Memnite {0}", "Spoiler 2"]


async def test_a_mention_with_a_question_is_answered_from_the_rules(club):
    reply = await club.say(f"{club.env.bot.user.mention} can a creature I just played crew a vehicle?")
    assert "702.122a" in shown(reply)


async def test_a_direct_message_needs_no_mention(club):
    user = club.env.create_user("visitor")
    await user.send_dm("[[Memnite]]")
    assert user.dm_channel.last_message.embeds[0].title == "Memnite {0}"
    await user.send_dm("can a creature I just played crew a vehicle?")
    assert "702.122a" in shown(user.dm_channel.last_message)


async def test_without_the_message_content_intent_mentions_and_slash_commands_work(club, new_bot):
    await club.env.restart_bot(await new_bot(message_content=False))
    assert not club.env.bot.intents.message_content
    assert await club.say("[[Memnite]]") is None
    assert "Memnite" in shown(await club.say(f"{club.env.bot.user.mention} [[Memnite]]"))
    assert "Memnite" in shown(await club.slash("card", name="memnite"))


async def test_lookups_work_in_threads_and_forum_posts(club):
    assert "Memnite" in shown(await club.say("[[Memnite]]", await club.thread()))
    forum = club.guild.create_forum_channel("questions")
    await club.env.bot.get_channel(forum.id).create_thread(name="a question", content="hello")
    await club.env.settle()
    assert "Memnite" in shown(await club.say("[[Memnite]]", forum.threads[0]))
    assert "Memnite" in shown((await club.asker.slash(forum.threads[0], "card", name="memnite")).response)


async def test_where_it_may_not_embed_it_answers_in_plain_text(club):
    channel = club.channel_without(embed_links=True, read_message_history=True)
    reply = await club.say("[[Cloudfin Raptor]]", channel)
    assert (reply.embeds, reply.reference) == ([], None)
    assert reply.content.startswith("**Cloudfin Raptor {U}**\n") and "Evolve" in reply.content
    assert (await club.asker.slash(channel, "card", name="memnite")).response.embeds


async def test_where_it_may_not_speak_it_stays_quiet_and_logs_once(club, caplog):
    channel = club.channel_without(send_messages=True)
    requests = len(club.env.http_requests)
    for _ in range(3):
        assert await club.say("[[Memnite]]", channel) is None
    assert len(club.env.http_requests) == requests
    assert [record.channel for record in caplog.records if record.levelno == logging.WARNING] == [channel.id]


@pytest.mark.parametrize("status", [403, 503])
async def test_a_refusal_by_discord_is_logged_and_the_next_lookup_is_answered(club, caplog, status):
    club.env.inject_error("POST", "/channels/*/messages", status=status)
    assert await club.say("[[Memnite]]") is None
    assert len([record for record in caplog.records if record.name.startswith("bot.client")]) == 1
    assert "Memnite" in shown(await club.say("[[Memnite]]"))


async def test_nothing_that_the_bot_sends_or_edits_can_ping(club):
    channel = club.channel_without(embed_links=True)
    await club.say(f"[[@everyone {club.other.mention} qzxv]]", channel)
    await club.asker.edit(club.message, "[[@here qzxv]]")
    await club.slash("card", name="@everyone qzxv")
    bodies = [request.json for request in club.env.http_requests if isinstance(request.json, dict)]
    assert [body.get("data", body)["allowed_mentions"]["parse"] for body in bodies] == [[], [], []]
    assert not any(body.get("allowed_mentions", {}).get("replied_user") for body in bodies)


async def test_a_flood_is_refused_once_and_other_members_are_still_answered(club):
    for _ in range(MOST_BY_A_MEMBER + 5):
        await club.say("[[Memnite]]")
    assert len(club.replies()) == MOST_BY_A_MEMBER + 1
    assert "more than 20 requests in 10 seconds from you" in shown(club.replies()[-1])
    assert (await club.slash("card", name="memnite")).ephemeral
    assert "Memnite" in shown((await club.other.slash(club.channel, "card", name="memnite")).response)


async def test_a_card_links_to_scryfall(club, catalog_of):
    address = "https://scryfall.com/card/tst/1/tin-ox"
    club.env.bot.catalog = catalog_of(card_row("Tin Ox", scryfall_uri=address))
    assert (await club.say("[[Tin Ox]]")).embeds[0].url == address


async def test_a_channel_that_is_not_in_the_cache_is_looked_up(club):
    guild = club.env.bot.get_guild(club.guild.id)
    guild._remove_channel(guild.get_channel(club.channel.id))
    assert "Memnite" in shown(await club.say("[[Memnite]]"))


async def test_an_edit_past_the_rate_limit_is_applied_when_the_limit_allows(club):
    await club.say("[[Memnite]]")
    for _ in range(MOST_BY_A_MEMBER):
        club.env.bot.rates.count(club.asker.id, club.channel.id)
    await club.asker.edit(club.message, "||[[Memnite]]||")
    assert club.replies()[0].embeds[0].title == "Memnite {0}"
    club.env.bot.rates = Rates()
    await club.env.advance_time(11)
    assert club.replies()[0].embeds[0].description.startswith("||")


async def test_a_kept_reply_is_each_askers_own_and_follows_the_servers_changes(club):
    first = await club.say("[[Aradara Express]]")
    await club.other.send(club.channel, "[[Aradara Express]]")
    second = club.replies()[-1]
    assert first.embeds[0].to_dict() == second.embeds[0].to_dict()
    askers = [Control.read(each.components[-1].children[-1].custom_id).asker for each in (first, second)]
    assert askers == [club.asker.id, club.other.id]
    for card in ("Memnite", "Hill Giant"):
        await club.moderate("alias add", alias="zzz", card=card)
        assert (await club.say("[[zzz]]")).embeds[0].title.startswith(card)


async def test_a_random_card_is_not_kept(club):
    assert len({(await club.say("[[random: t:creature]]")).embeds[0].title for _ in range(8)}) > 1
