import pytest

from bot.answers.calculators import citations
from bot.answers.commands import COMMANDS
from bot.answers.dispatch import answer, suggest
from bot.answers.reply import Status, Style
from bot.calculators.working import Cite
from tests.rows import card_row

CALCULATORS = [each for each in COMMANDS.values() if ".calculators." in each.answer.__module__]
CART = card_row("Cart", "Artifact — Vehicle", "Crew 3", "4/4")


@pytest.mark.parametrize("command", CALCULATORS, ids=lambda command: command.name)
async def test_each_example_works_on_the_sample(chat, command):
    reply = await chat(command.example)
    assert (reply.status, reply.result["unmodelled"]) == (Status.OK, [])


async def test_a_reply_gives_the_verdict_the_cards_and_the_rule(chat):
    reply = await chat("/crew vehicle:aradara express creatures:Hill Giant, 2x Servo")
    assert reply.title == "Yes: tap Hill Giant and Servo token to crew Aradara Express"
    assert (reply.cards, reply.rules) == (("Aradara Express", "Hill Giant"), ("702.122a",))
    assert "Servo token (1/1)" in reply.text


async def test_a_guess_is_shown_as_a_guess(chat):
    reply = await chat("/crew vehicle:Sky Skiff creatures:grizly bears")
    assert str(reply.body[0]) == "Best guess: Grizzly Bears for “grizly bears”."


async def test_unread_text_is_quoted_beside_the_verdict(chat_in, catalog_of):
    chat = chat_in(catalog_of(CART, card_row("Toll", "Enchantment", "Crew abilities need a permit.")))
    reply = await chat("/crew vehicle:Cart creatures:3/3, Toll")
    assert reply.result["unmodelled"] == ["Toll"]
    assert "may be wrong" in reply.title
    assert (reply.body[0].text, reply.body[0].style) == (
        "Toll: “Crew abilities need a permit.”",
        Style.WARNING,
    )


async def test_an_ambiguous_name_is_asked_about_and_the_choice_fills_it_in(chat_in, catalog_of):
    chat = chat_in(catalog_of(CART, card_row("Oxen of Ash", size="3/3"), card_row("Oxen of Elm", size="1/1")))
    asked = await chat("/crew vehicle:Cart creatures:1/1, 2x oxen of (summoning sick)")
    assert (asked.status, sorted(asked.cards)) == (Status.AMBIGUOUS, ["Oxen of Ash", "Oxen of Elm"])
    (choice,) = (option for option in asked.choices.options if option.label == "Oxen of Ash")
    assert (await answer(chat.context, choice.call)).result["power"] == 7


async def test_an_unknown_name_is_not_found(chat):
    reply = await chat("/calc combat attacker:Qqqzzzx")
    assert (reply.status, reply.result) == (Status.NOT_FOUND, None)


async def test_a_refusal_shows_a_line_that_works(chat):
    reply = await chat("/crew vehicle:Hill Giant creatures:3/3")
    assert (reply.status, reply.body[-1].text) == (Status.INVALID, COMMANDS["crew"].example)


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("[[crew: Sky Skiff with 2x Memnite]]", "power", 2),
        ("[[crew: vehicle:Sky Skiff creatures:3/3 with flying]]", "power", 3),
        ("[[energy: 9 for EE plus 1]]", "times", 5),
        ("[[energy: 9 for 2 gain:3]]", "times", 6),
        ("[[pt: Hill Giant with +1/+0, switch]]", "toughness", 4),
        ("[[calc combat: 5/5 (trample) vs Hill Giant]]", "to_player", 2),
        ("[[cost: Hill Giant commander:1]]", "pay", "{5}{R}"),
        ("[[tokens: 3 with triple]]", "most", 9),
        ("[[evolve: Cloudfin Raptor with 2x Hill Giant]]", "counters", 2),
        ("[[extort: Syndic of Tithes vs 3]]", "you_gain", 3),
        ("[[removal: ember dart vs Hill Giant]]", "fate", "dies"),
        ("[[removal: ember dart on Hill Giant in response Sudden Bulk]]", "fate", "survives"),
        ("[[removal: 3 damage vs Hill Giant with Banner of the Long March (theirs)]]", "fate", "survives"),
        ("[[target: Ember Dart vs Gladecover Scout]]", "legal", False),
        ("[[counter: counter spell vs Hill Giant]]", "countered", True),
        ("[[block: Serra Angel by Giant Spider]]", "legal", True),
        ("[[layers: Hill Giant under Creeping Gloom (theirs)]]", "power", 2),
        ("[[tokens: 1,000 with double]]", "most", 2000),
        ("[[energy: 3,000 for 1,000]]", "times", 3),
        ("[[odds: 1 in 10 draw 5]]", "chance", 0.5),
    ],
)
async def test_each_has_a_natural_inline_form(chat, line, key, value):
    assert (await chat(line)).result[key] == value


async def test_a_joining_word_inside_a_name_joins_nothing(chat_in, catalog_of):
    chat = chat_in(catalog_of(card_row("Cart with Wings", "Artifact — Vehicle", "Crew 2", "1/1")))
    assert (await chat("[[crew: Cart with Wings with 2/2]]")).result["can_crew"] is True


@pytest.mark.parametrize("pay", ["3", "three", "{E}{E}{E}", "eee", "3 energy", "3{E}"])
async def test_an_energy_cost_can_be_written_in_many_ways(chat, pay):
    assert (await chat(f"/energy have:7 pay:{pay}")).result["cost"] == 3


async def test_without_have_or_a_tracker_it_asks(chat):
    assert (await chat("/energy pay:2")).title.startswith("How much energy do you have?")


async def test_without_have_it_reads_the_tracker_and_offers_to_pay(chat):
    await chat("/track energy change:5")
    reply = await chat("/energy pay:4 gain:2")
    assert reply.result["available"] == 7
    await answer(chat.context, reply.buttons[0].call)
    assert (await chat("/energy pay:4")).result["available"] == 3


def test_autocomplete_offers_the_sort_of_card_that_an_option_takes(chat):
    assert suggest(chat.context, "crew", "vehicle", "s")[0] in ("Sky Skiff", "Sleek Schooner")
    assert "Serra Angel" not in suggest(chat.context, "crew", "vehicle", "s")
    assert "Sky Skiff, 2x Aradara Express" in suggest(chat.context, "crew", "vehicle", "Sky Skiff, 2x arad")
    assert "Dynamo Lynx" in suggest(chat.context, "energy", "pay", "")
    assert suggest(chat.context, "energy", "pay", "4") == ["4"]
    assert suggest(chat.context, "calc evolve", "creature", "cloudfn rap") == ["Cloudfin Raptor"]


async def test_rule_numbers_are_those_of_the_loaded_edition(chat_in, catalog_of, full_data):
    chat = chat_in(catalog_of(CART, rules=full_data / "editions" / "MagicCompRules-2019-10-04.txt"))
    assert (await chat("/crew vehicle:Cart creatures:3")).rules == ("702.121a",)
    assert citations.numbers(chat.context.library.rules, [Cite.SADDLE]) == ()


def test_todays_edition_has_every_rule_that_is_cited(full):
    found = {cite: citations.numbers(full.library.rules, [cite]) for cite in Cite}
    assert all(found.values())
    assert [found[cite][0] for cite in (Cite.SUMMONING_SICKNESS, Cite.REPLACEMENT_ORDER, Cite.TRAMPLE)] == [
        "302.6",
        "616.1",
        "702.19b",
    ]


@pytest.mark.parametrize("command", CALCULATORS, ids=lambda command: command.name)
async def test_each_example_works_on_real_data(full_chat, command):
    assert (await full_chat(command.example)).result["unmodelled"] == []
