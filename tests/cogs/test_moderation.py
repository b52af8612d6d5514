import json
from datetime import UTC, datetime

import pytest

from bot.client.incoming import may_ask
from bot.client.upkeep import tidy
from bot.servers import retention
from bot.servers.store import now
from tests.cogs.reading import buttons, shown

DAY = 86400


async def test_the_narrowest_setting_wins_and_show_names_it(club):
    thread = await club.thread()
    elsewhere = club.guild.create_text_channel("elsewhere")
    steps = [(None, "server"), (club.category, "category"), (club.channel, "channel"), (thread, "thread")]
    for enabled, (scope, kind) in zip((False, True, False, True), steps, strict=True):
        await club.moderate("config inline", enabled=enabled, **({"channel": scope} if scope else {}))
        assert bool(await club.say("[[Memnite]]", thread)) is enabled
        settings = shown((await club.moderator.slash(thread, "config show")).response)
        assert f"**Inline lookups:** {'on' if enabled else 'off'} (set for this {kind})" in settings
    assert await club.say("[[Memnite]]", elsewhere) is None


async def test_settings_outlive_a_restart_and_reset_clears_them(club, new_bot):
    await club.moderate("config inline", enabled=False, channel=club.channel)
    await club.env.restart_bot(await new_bot())
    assert await club.say("[[Memnite]]") is None
    await club.moderate("config reset")
    assert await club.say("[[Memnite]]")


async def test_a_private_server_keeps_slash_answers_private(club):
    await club.moderate("config private", enabled=True)
    assert (await club.slash("card", name="Memnite", private=False)).ephemeral


async def test_cards_can_be_compact_or_images(club):
    full = await club.say("[[Aradara Express]]")
    await club.moderate("config cards", style="Compact")
    assert len(shown(await club.say("[[Aradara Express]]"))) < len(shown(full))
    await club.moderate("config cards", style="image")
    (picture,) = (await club.say("[[Aradara Express]]")).embeds
    assert picture.image.url == full.embeds[0].thumbnail.url and not picture.description
    assert "must be compact, full or image" in shown(await club.moderate("config cards", style="huge"))


async def test_prices_can_be_hidden(club):
    await club.moderate("config prices", enabled=False)
    assert "Prices" not in buttons(await club.say("[[Aradara Express]]"))
    assert "$" not in shown(await club.say("[[$Aradara Express]]"))


async def test_unreleased_cards_can_go_behind_spoilers(club):
    assert not (await club.say("[[Herald of Next Season]]")).embeds[0].description.startswith("||")
    await club.moderate("config spoilers", enabled=True)
    assert (await club.say("[[Herald of Next Season]]")).embeds[0].description.startswith("||")
    assert (await club.say("[[Memnite]]")).embeds[0].title == "Memnite {0}"
    assert (await club.say("[[herald of nxt season|XXX]]")).embeds[0].description.startswith("||")
    assert (
        (await club.slash("calc cost", spell="Herald of Next Season")).embeds[0].description.startswith("||")
    )


async def test_the_default_format_leads_legality(club):
    await club.moderate("config format", format="Pauper")
    assert "Pauper" in (await club.say("[[#Aradara Express]]")).embeds[0].title
    assert "I know no format" in shown(await club.moderate("config format", format="chess"))


async def test_a_help_channel_answers_questions_and_leaves_chat_alone(club):
    question = "can a creature I just played crew a vehicle?"
    await club.moderate("config helpdesk", enabled=True)
    assert "702.122a" in shown(await club.say(question))
    assert await club.say("thanks, crew makes sense now") is None
    assert await club.say("who wants pizza?") is None
    assert await club.say(f"> {question}\nyes it can") is None
    assert await club.say(question, club.guild.create_text_channel("elsewhere")) is None


async def test_show_names_the_permissions_that_the_bot_lacks(club):
    channel = club.channel_without(embed_links=True, send_messages_in_threads=True)
    settings = shown((await club.moderator.slash(channel, "config show")).response)
    assert "I lack Embed Links and Send Messages In Threads here." in settings


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("config inline", {"enabled": False}),
        ("config export", {}),
        ("alias add", {"alias": "train", "card": "Aradara Express"}),
        ("house add", {"topic": "crew", "text": "No."}),
    ],
)
async def test_the_bot_checks_manage_server_even_where_an_administrator_shows_the_command(
    club, name, options
):
    (command,) = (each for each in await club.env.bot.tree.fetch_commands() if each.name == name.split()[0])
    club.guild.set_command_permissions(command, {club.asker: True})
    assert f"/{name} needs the Manage Server permission." in shown(await club.slash(name, **options))


async def test_forget_waits_for_a_moderators_confirmation(club):
    await club.moderate("alias add", alias="train", card="Aradara Express")
    question = await club.moderate("config forget", private=False)
    refused = await club.other.click(question, label="Delete everything")
    assert refused.ephemeral and "Manage Server" in shown(refused.response)
    assert "Aradara Express" in shown(await club.say("[[train]]"))
    await club.moderator.click(question, label="Delete everything")
    assert "no aliases" in shown(await club.moderate("alias list"))


async def test_export_is_a_private_file_that_records_who_changed_what(club):
    await club.moderate("config prices", enabled=False)
    await club.moderate("house add", topic="mulligan", text="The first is free.")
    response = await club.moderate("config export")
    data = json.loads(await response.message.attachments[0].read())
    assert response.ephemeral
    assert data["settings"] == {str(club.guild.id): {"prices": False}}
    assert [(each["what"], each["author_id"]) for each in data["changes"]] == [
        ("House ruling on mulligan added", str(club.moderator.id)),
        ("Prices: off for the whole server", str(club.moderator.id)),
    ]


async def test_one_server_never_sees_or_changes_anothers_data(club, new_club):
    rivals = new_club()
    await club.moderate("alias add", alias="choo choo", card="Aradara Express")
    await club.moderate("house add", topic="crew", text="Only on Tuesdays.")
    assert (await rivals.say("[[choo choo]]")).embeds[0].title.startswith("No card")
    assert "Tuesdays" not in shown(await rivals.slash("define", term="crew"))
    assert "no such ruling" in shown(await rivals.moderate("house remove", topic="crew"))
    await rivals.moderate("config forget", confirm=True)
    assert (await club.say("[[choo choo]]")).embeds[0].title == "Aradara Express {5}"
    assert "Tuesdays" in shown(await club.slash("define", term="crew"))


async def test_a_house_ruling_stays_one_labelled_quote_whatever_it_holds(club):
    text = "@everyone\n**702.122z** [official](x) <@1>"
    await club.moderate("house add", topic="Aradara Express", text=text)
    rows = (await club.say("[[?Aradara Express]]")).embeds[0].description.splitlines()
    label, _, text = rows[0].partition(":** ")
    today = datetime.now(UTC).date()
    assert label == f"> **This server's house ruling, not official (Aradara Express; moderator, {today})"
    assert text == "@\u200beveryone \\*\\*702.122z\\*\\* \\[official\\](x) \\<@1>"
    assert rows[2] == "**Official text**"


async def test_a_house_ruling_keeps_its_label_on_every_page_and_when_it_is_cut(club):
    for letter in "ab":
        await club.moderate("house add", topic="Memnite", text=f"702.19z {letter * 4} " * 70)
    page = await club.say("[[?Memnite]]")
    second = (await club.other.click(page, label="More")).response
    grouped = await club.say("[[?Memnite]] [[Island]]")
    for message in (page, second, grouped):
        rows = [row for row in shown(message).splitlines() if "702.19z" in row]
        assert rows and all(row.startswith("> **This server's house ruling, not official") for row in rows)


async def test_house_rulings_and_aliases_can_be_removed_and_the_log_says_who_and_when(club):
    question = "can a creature I just played crew a vehicle?"
    await club.moderate("house add", topic="crew", text="Only on Tuesdays.")
    await club.moderate("alias add", alias="choo choo", card="Aradara Express")
    assert "Tuesdays" in shown(await club.slash("ask", question=question))
    await club.moderate("house remove", topic="crew")
    await club.moderate("alias remove", alias="choo choo")
    assert "Tuesdays" not in shown(await club.slash("ask", question=question))
    assert "No card is called" in shown(await club.say("[[choo choo]]"))
    newest = (await club.moderate("config log")).embeds[0].description.splitlines()[0]
    assert newest == f"• Alias “choo choo” removed (moderator, {datetime.now(UTC).date()})"


async def test_switching_inline_off_leaves_earlier_replies_alone(club):
    await club.say("[[Memnite]]")
    await club.moderate("config inline", enabled=False)
    await club.asker.edit(club.message, "[[Memnite]] is free")
    assert len(club.replies()) == 1


async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(club, new_club):
    staying, store = new_club(), club.env.bot.store
    for each in (club, staying):
        await each.moderate("alias add", alias="train", card="Aradara Express")
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await tidy(club.env.bot)
    await retention.expire(store, now() + 29 * DAY)
    assert list(store.server(club.guild.id).aliases) == ["train"]
    await retention.expire(store, now() + 31 * DAY)
    assert await store.run("SELECT server FROM aliases UNION SELECT server FROM changes") == [
        (staying.guild.id,)
    ]


async def test_brackets_and_mentions_are_switched_separately_and_inline_switches_both(club):
    async def answered():
        mention = f"<@{club.env.bot.user.id}> what does crew do?"
        return [bool(await club.say(text)) for text in ("[[Memnite]]", mention)]

    await club.moderate("config brackets", enabled=False)
    assert await answered() == [False, True]
    assert await club.say(f"<@{club.env.bot.user.id}> [[Memnite]]")
    await club.moderate("config inline", enabled=True)
    await club.moderate("config mentions", enabled=False)
    assert await answered() == [True, False]
    await club.moderate("config inline", enabled=True, channel=club.channel)
    assert await answered() == [True, True]
    await club.moderate("config inline", enabled=False, channel=club.channel)
    assert await answered() == [False, False]


@pytest.mark.parametrize("style", ["<<name>>", "{{ }}", "(("])
async def test_other_brackets_leave_the_usual_ones_to_another_bot(club, style):
    await club.moderate("config brackets", style=style)
    opening, closing = style[:2], style[:2].translate(str.maketrans("<{(", ">})"))
    assert await club.say("[[Memnite]]") is None
    assert await club.say(f"`{opening}Memnite{closing}`") is None
    assert "Memnite" in shown(await club.say(f"is {opening}Memnite (SOM){closing} good"))
    assert "Memnite" in shown(await club.say(f"<@{club.env.bot.user.id}> [[Memnite]]"))
    server = club.env.bot.store.server(club.guild.id)
    assert may_ask(server, f"{opening}Memnite{closing}", addressed=False, replies_to_me=False)


@pytest.mark.parametrize(
    ("change", "setting"),
    [("brackets enabled:false style:<<name>>", "brackets"), ("brackets enabled:false", "inline")],
)
async def test_a_reset_undoes_all_that_the_settings_command_did(chat, change, setting):
    await chat(f"/config {change}")
    assert await chat.all("[[Memnite]]") == []
    await chat(f"/config reset {setting}")
    assert (await chat("[[Memnite]]")).cards == ("Memnite",)
