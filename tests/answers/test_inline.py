import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.answers.inline import Lookup, find_lookups, read_lookup
from bot.answers.reply import Call
from tests.rows import card_row


@pytest.mark.parametrize(
    ("message", "texts"),
    [
        ("[[a]] then [[ b  c ]] and [[A]]", ["a", "b c"]),
        ("[[]] [[ ]] [[a\nb]] [[open", []),
        ("[[[a]]]", ["a"]),
        ("`[[a]]` ``x ` [[b]]`` ```py\n[[c]]\n``` [[d]]", ["d"]),
        ("a lone ` before [[a]]", ["a"]),
        ("\\`[[a]]\\`", ["a"]),
        ("> [[a]]\n[[b]]", ["b"]),
        ("[[a]]\n>>> [[b]]\n[[c]]", ["a"]),
        (">.< [[a]] > [[b]]", ["a", "b"]),
        ("[[Hill`s]] and [[Ox`s]]", ["Hill`s", "Ox`s"]),
    ],
)
def test_lookups_are_found_outside_code_and_quotes(message, texts):
    assert [lookup.text for lookup in find_lookups(message)] == texts


def test_only_a_closed_pair_of_bars_is_a_spoiler():
    assert find_lookups("[[a]] ||x [[b|SET]]|| [[c||1]] || [[d]]") == [
        Lookup("a"),
        Lookup("b|SET", spoiler=True),
        Lookup("c||1"),
        Lookup("d"),
    ]


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("!Memnite", Call("image", {"name": "Memnite"})),
        ("? Memnite|SOM", Call("rulings", {"name": "Memnite", "set": "SOM"})),
        ("#Memnite", Call("legal", {"name": "Memnite"})),
        ("$Memnite | som | 174", Call("price", {"name": "Memnite", "set": "som", "number": "174"})),
        ("CR 702.122A.", Call("rule", {"query": "CR 702.122A."})),
        ("IPG 2.1", Call("ipg", {"query": "2.1"})),
        ("Define : evolve", Call("define", {"term": "evolve"})),
        ("config inline: false", Call("card", {"name": "config inline: false"})),
        ("track life: 5", Call("card", {"name": "track life: 5"})),
    ],
)
async def test_a_lookup_is_read_as_a_call(chat, text, call):
    assert read_lookup(chat.context, text) == call


@pytest.mark.parametrize("name", ["Crew: The Musical", "$100 Bill", "?Who Me", "404"])
async def test_an_exact_name_is_that_card_whatever_it_looks_like(chat_in, catalog_of, name):
    assert (await chat_in(catalog_of(card_row(name)))(f"[[{name.lower()}]]")).cards == (name,)


@given(
    st.lists(st.sampled_from(["[[", "]]", "[", "|", "||", "`", "```", "> ", "\n", "\\", "a", " "])).map(
        "".join
    )
)
def test_any_message_gives_lookups_that_are_in_it(message):
    for lookup in find_lookups(message):
        assert lookup.text in " ".join(message.split())


@pytest.mark.parametrize("message", ["||[[a]]\n> he said||", "[[||a||]]", "> ||he said\n[[a]]||"])
def test_a_spoiler_holds_across_a_quote_and_inside_the_brackets(message):
    assert find_lookups(message) == [Lookup("a", spoiler=True)]
