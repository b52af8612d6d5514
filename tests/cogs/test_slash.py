import discord
import pytest
from discord import app_commands

from bot.answers.commands import COMMANDS
from bot.answers.reply import Call
from bot.answers.slash import read_slash
from bot.client import interactions
from bot.client.emojis import load_emojis
from bot.client.symbols import SYMBOLS
from tests.cogs.reading import shown
from tests.rows import card_row

_TYPES = {
    "string": str,
    "integer": int,
    "boolean": bool,
    "channel": str,
    "user": str,
    "role": str,
    "attachment": str,
}


def declared(bot):
    return {
        each.qualified_name: each
        for each in bot.tree.walk_commands()
        if isinstance(each, app_commands.Command)
    }


async def test_every_cog_declares_its_answers_options_and_private(club):
    commands = declared(club.env.bot)
    assert not COMMANDS.keys() ^ commands.keys(), "Declare it in a cog that cogs/__init__.py lists in ALL."
    for name, command in commands.items():
        options = [(p.name, _TYPES[p.type.name], p.required, p.autocomplete) for p in command.parameters]
        wanted = [(o.name, o.type, o.required, bool(o.suggest)) for o in COMMANDS[name].options.values()]
        assert options == [*wanted, ("private", bool, False, False)], name
        assert all(
            1 < len(text) <= 100
            for text in (command.description, *(p.description for p in command.parameters))
        )


async def test_every_cog_passes_each_option_to_its_own_answer(club, monkeypatch):
    calls = []

    async def record(context, call):
        calls.append(call)
        return interactions.Reply("Recorded")

    monkeypatch.setattr(interactions.dispatch, "answer", record)
    for name, command in COMMANDS.items():
        club.env.bot.rates = type(club.env.bot.rates)()
        values = {
            option.name: {str: option.name, int: number, bool: True}[option.type]
            for number, option in enumerate(command.options.values(), 1)
            if option.name not in ("channel", "player", "role", "file")
        }
        await club.moderator.slash(club.channel, name, **values)
        assert calls.pop() == Call(name, values)


async def test_every_commands_example_is_answered_on_the_sample(club):
    for command in (each for each in COMMANDS.values() if not each.slow):
        club.env.bot.rates = type(club.env.bot.rates)()
        call = read_slash(command.example)
        role = {"role": club.guild.create_role("Judges")} if "role" in call.arguments else {}
        response = await club.moderate(call.command, **{**call.arguments, **role})
        assert response.embeds[0].color.value != 0x80848E, (command.example, shown(response))


async def test_private_hides_the_answer_from_others(club):
    assert (await club.slash("card", name="Memnite", private=True)).ephemeral
    assert club.replies() == []
    assert not (await club.slash("card", name="Memnite")).ephemeral


async def test_commands_work_in_direct_messages_but_for_the_moderators(club):
    result = await club.env.create_user("visitor").slash("card", name="memnite")
    assert result.response.embeds[0].title == "Memnite {0}"
    (upload,) = (request.json for request in club.env.http_requests if request.method == "PUT")
    where = {each["name"]: (each["integration_types"], each["contexts"]) for each in upload}
    assert where["card"] == where["track"] == where["Look up cards"] == ([0], [0, 1])
    assert where["config"] == where["alias"] == where["house"] == ([0], [0])


async def test_autocomplete_tolerates_typos_and_keeps_to_25_choices(club):
    choices = await club.asker.autocomplete(club.channel, "card", "name", "aradra expr")
    assert choices[0]["value"] == "Aradara Express"
    assert len(await club.asker.autocomplete(club.channel, "help", "command", "")) == 25
    styles = await club.moderator.autocomplete(club.channel, "config cards", "style", "com")
    assert [choice["value"] for choice in styles] == ["compact"]


async def test_autocomplete_cuts_a_long_name_to_one_that_still_finds_the_card(club, catalog_of):
    name = "An Invented Creature Whose Name Goes On " + "and On " * 13 + "Forever"
    club.env.bot.catalog = catalog_of(card_row(name, text="Reach"))
    (choice,) = await club.asker.autocomplete(club.channel, "card", "name", "an invented")
    assert len(choice["name"]) == len(choice["value"]) == 100
    assert name in shown(await club.slash("card", name=choice["value"]))


@pytest.mark.parametrize("text", ["> [[Hill Giant]] beats `it`", "would Hill Giant beat it?"])
async def test_the_context_menu_looks_up_the_cards_in_a_message(club, text):
    await club.say(text)
    result = await club.other.context_menu(club.channel, "Look up cards", club.message)
    assert result.ephemeral and result.response.embeds[0].title == "Hill Giant {3}{R}"


async def test_an_unknown_name_gets_a_line_that_works(club):
    assert "`/card Aradara Express`" in shown(await club.slash("card", name="qzxv wkjp"))


@pytest.mark.crashes
async def test_a_fault_in_an_answer_is_a_reply_not_silence(club, catalog_of):
    club.env.bot.catalog = catalog_of(card_row("Tin Ox"))
    club.env.bot.catalog.library.close()
    assert "my side" in shown(await club.slash("card", name="Tin Ox"))


async def test_an_expired_interaction_is_logged_and_nothing_else(club, caplog):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    assert not (await club.asker.slash(club.channel, "card", name="Memnite")).acknowledged
    assert [record.code for record in caplog.records if record.name.startswith("bot.")] == [10062]


async def test_symbols_are_text_until_their_emojis_are_uploaded_once(club, new_bot):
    assert (await club.slash("card", name="Cloudfin Raptor")).embeds[0].title == "Cloudfin Raptor {U}"
    assert await load_emojis(club.env.bot)
    await club.env.restart_bot(await new_bot())
    assert await load_emojis(club.env.bot)
    uploads = [
        request for request in club.env.http_requests if request.method == "POST" and "emojis" in request.path
    ]
    assert len(uploads) == len(SYMBOLS)
    title = (await club.slash("card", name="Cloudfin Raptor")).embeds[0].title
    assert discord.PartialEmoji.from_str(title.removeprefix("Cloudfin Raptor ")).name == "mU"


async def test_an_answer_that_discord_rejects_is_sent_as_plain_text(club):
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert (await club.slash("card", name="Memnite")).content.startswith("Memnite {0}\n")
