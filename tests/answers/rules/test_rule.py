import pytest

from bot.answers.rules.rule import suggest_rules
from bot.library.readers.plain import read_lines
from bot.rules import rule_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("CR 702.122A.", "702.122a"),
        ("rule 702.15", "702.15"),
        ("cr702.122 a", "702.122a"),
        ("702,122(b)", "702.122b"),
        ("704.5aa", "704.5aa"),
        ("section 613.", "613"),
        ("7", "7"),
        ("702.122 · Crew", "702.122"),
        ("1996 World Champion", None),
        ("2.5", None),
        ("crew", None),
    ],
)
def test_a_number_is_read_however_it_is_typed(typed, number):
    assert rule_number(typed) == number


async def test_a_rule_comes_with_its_subrules_examples_and_the_rules_that_cite_it(chat):
    reply = await chat("/rule 702.122")
    assert reply.title == "Rule 702.122 · Crew"
    assert [line.label for line in reply.body] == ["702.122a", "Example:", "702.122b", "702.122d", "Cited by"]
    assert reply.rules == ("702.122", "702.122a", "702.122b", "702.122d", "301.7", "302.6")


async def test_a_later_paragraph_is_shown(chat):
    assert (await chat("/rule 302.6")).body[1].text.startswith("Such a creature can still block")


async def test_a_rule_inside_a_cited_range_is_cited(chat):
    assert str((await chat("/rule 613.4b")).body[-1]) == "Cited by 613.1g"


async def test_a_rule_leads_to_its_neighbours_parent_and_citations(chat):
    reply = await chat("/rule 702.2b")
    assert [action.label for action in reply.buttons] == ["◀ 702.2a", "▲ 702.2", "702.2c ▶"]
    assert [action.call.arguments["query"] for action in reply.related.options] == ["704.5h"]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("4", ("4", "405")),
        ("614", ("614", "614.1", "614.5", "614.7")),
        ("613.4b-d", ("613.4b", "613.4c", "613.4d")),
        ("is it 101.1 or 101.2?", ("101.1", "101.2")),
        ("TRAMPLE", ("702.19", "702.19a")),
        ("keyword counter", ("122.1b",)),
    ],
)
async def test_chapters_sections_ranges_titles_and_words_are_found(chat, query, first):
    assert (await chat(f"/rule {query}")).rules[: len(first)] == first


async def test_an_unknown_number_offers_what_is_near(chat):
    reply = await chat("/rule 704.5l")
    assert (reply.status, reply.title) == ("not_found", "There is no rule 704.5l.")
    assert [action.call.arguments["query"] for action in reply.choices.options] == [
        "704.5j",
        "704.5q",
        "704.5",
    ]


@pytest.mark.parametrize("query", ["999", "0", "2.5", "zzzzzz", '"', "702.9-702.999"])
async def test_what_is_not_there_is_not_found(chat, query):
    assert (await chat(f"/rule {query}")).status == "not_found"


async def test_a_suggestion_can_be_sent_as_it_stands(chat):
    suggestions = suggest_rules(chat.context, "702.12")
    assert suggestions[:2] == ["702.12 · Indestructible", "702.122 · Crew"]
    assert suggest_rules(chat.context, "fabr") == ["702.123 · Fabricate"]
    assert (await chat(f"/rule {suggestions[1]}")).rules[0] == "702.122"


async def test_every_line_of_the_real_rules_is_shown_under_its_number(full_chat, full_data):
    lines = read_lines(next((full_data / "mirror").glob("*CompRules*")))
    start = next(at for at, line in enumerate(lines) if line.startswith("100.1."))
    numbered, text = 0, ""
    for line in filter(None, lines[start : lines.index("Glossary", start)]):
        if line[0].isdigit():
            number, _, line = line.partition(" ")
            text = (await full_chat(f"/rule {number}")).text
            numbered += "." in number.rstrip(".")
        assert line in text
    assert numbered == 3162
