import re

import pytest

from bot.answers.commands import COMMANDS
from tests.rows import card_row


@pytest.mark.parametrize(
    ("line", "section"),
    [
        ("/ipg 2.5", "IPG 2.5"),
        ("/ipg IPG 2.5.", "IPG 2.5"),
        ("/ipg GPE-GRV", "IPG 2.5"),
        ("/ipg missed triggers", "IPG 2.1"),
        ("/mtr proxies", "MTR 3.4"),
        ("/mtr app. b", "MTR Appendix B"),
        ("/jar SERIOUS PROBLEMS", "JAR Serious Problems"),
    ],
)
async def test_a_section_is_found_by_number_title_or_abbreviation(chat, line, section):
    reply = await chat(line)
    assert reply.rules == (section,)
    assert "guess" not in reply.text


@pytest.mark.parametrize(("line", "section"), [("/ipg mised triger", "IPG 2.1"), ("/mtr foil", "MTR 3.4")])
async def test_a_typo_or_words_from_the_text_are_said_to_be_a_guess(chat, line, section):
    reply = await chat(line)
    assert reply.rules == (section,)
    assert reply.body[0].text.startswith("My best guess")


async def test_an_infraction_shows_its_penalty_first(chat):
    body = (await chat("/ipg mt")).body
    assert [str(body[0]), str(body[1]), body[-1].label] == ["Penalty: No Penalty", "Definition", "Upgrade:"]


async def test_a_subheading_shows_only_its_own_paragraphs(chat):
    text = (await chat("/jar missed trigger")).text
    assert "forgets a triggered ability" in text and "in-game error" not in text


async def test_a_chapter_lists_its_sections(chat):
    assert (await chat("/ipg 2")).rules == ("IPG 2", "IPG 2.1", "IPG 2.5")


async def test_a_digit_before_other_words_is_a_chapter_only_with_that_chapters_title(chat):
    assert (await chat("/mtr 4 Communication")).rules[0] == "MTR 4"
    assert (await chat("/mtr 4 player playoff")).status == "not_found"


async def test_a_missing_section_names_those_near_it_or_the_document_that_has_it(chat):
    assert (await chat("/mtr 3.9")).body[0].text == "It has 3.4 Proxy Cards; 3.16 Sideboard."
    reply = await chat("/mtr GRV")
    assert (reply.status, reply.body[-1].text) == ("not_found", "/ipg GRV")


async def test_a_document_that_is_absent_is_said_to_be(chat_in, catalog_of):
    reply = await chat_in(catalog_of(card_row("Ox")))("/jar serious problems")
    assert (reply.status, reply.title[:27]) == ("not_found", "This library has no copy of")


def test_titles_are_completed(chat):
    suggest = COMMANDS["ipg"].options["query"].suggest
    assert suggest(chat.context, "slo") == ["3.3 Tournament Error — Slow Play"]


async def test_every_real_section_comes_out_whole_by_its_number_and_its_title(full_chat, full):
    policies = full.library.documents.policies
    assert {name: len(each.sections) for name, each in policies.items()} == {"MTR": 104, "IPG": 35, "JAR": 5}
    for name, policy in policies.items():
        for section in policy.sections:
            reply = await full_chat(f"/{name} {section.number or section.title}")
            assert all(text in reply.text for _, text in section.paragraphs)
            assert not re.search(r"(?m)^\d+$|^[a-z]|\.{5}|trademarks", reply.text), section.title
            by_title = await full_chat(f"/{name} {section.title}")
            assert by_title.title == reply.title or f"{section.number} {section.title}" in by_title.text


async def test_every_real_infraction_has_the_penalty_of_the_quick_reference(full_chat, full):
    table = (await full_chat("/ipg appendix a")).text.replace("None", "No Penalty")
    infractions = [each for each in full.library.documents.policies["IPG"].sections if "—" in each.title]
    assert len(infractions) == 23
    for each in infractions:
        assert f"{each.title.rpartition('— ')[2]} | {each.penalty}" in table
        order = ["Definition", "Examples", "Philosophy", "Additional Remedy"]
        parts = [text for shape, text in each.paragraphs if shape == "heading"]
        assert parts == [part for part in order if part in parts] and parts[0] == "Definition"


@pytest.mark.parametrize(
    ("line", "closest"), [("/mtr phones", "/mtr 2.12"), ("/ipg forgot to reveal", "/ipg 2.3")]
)
async def test_a_players_words_that_no_section_has_point_to_the_closest(full_chat, line, closest):
    reply = await full_chat(line)
    assert reply.status == "not_found" and f"Try {closest}" in reply.text


async def test_an_infraction_with_a_topic_gives_just_that_part(chat):
    whole, part = await chat("[[IPG GRV]]"), await chat("/ipg grv examples")
    assert whole.rules == part.rules == ("IPG 2.5",)
    assert "Definition" in whole.text and "Examples" in part.text and "Definition" not in part.text
    assert "nothing under “Downgrade”" in (await chat("/ipg 2.5 downgrade")).text
