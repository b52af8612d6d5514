import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.answers.dispatch import answer
from bot.answers.reply import Action, Call, Line, Menu, Reply, Style
from bot.client.layout import Audience, lay_out
from bot.client.markup import Markup
from bot.client.symbols import SYMBOLS

EMOJIS = Markup({f"{{{symbol}}}": f"<:m{symbol.replace('/', '')}:{10**18}>" for symbol in SYMBOLS})


def within_limits(outgoing):
    assert len(outgoing.content) <= 2000 and (outgoing.content or outgoing.embeds)
    assert len(outgoing.embeds) <= 10 and sum(map(len, outgoing.embeds)) <= 6000
    for embed in outgoing.embeds:
        assert len(embed.title or "") <= 256 and len(embed.description or "") <= 4096
    rows = outgoing.panel.view().to_components()
    assert [row["components"] for row in rows] == outgoing.panel.rows()
    items = [item for row in rows for item in row["components"]]
    assert len(rows) <= 5 and len({item["custom_id"] for item in items}) == len(items)
    for item in items:
        assert len(item["custom_id"]) <= 100 and len(item.get("label", "")) <= 80
        assert len(item.get("options", ())) <= 25
        assert all(
            0 < len(option[key]) <= 100 for option in item.get("options", ()) for key in ("label", "value")
        )
    return outgoing


def every_page(reply, audience):
    """All that a reader sees by turning the pages."""
    texts = []
    while True:
        outgoing = within_limits(lay_out([reply], audience, len(texts)))
        embed = outgoing.embeds[0] if outgoing.embeds else None
        texts.append(f"{embed.title}\n{embed.description}" if embed else outgoing.content)
        if not {"More", "Next"} & {button.label for button in outgoing.panel.buttons.values()}:
            return "\n".join(texts)


def escaped_marks(text):
    return [mark for mark in re.findall(r"\\(.)", text) if mark in "*_"]


def test_markdown_in_a_card_or_a_users_words_stays_text():
    assert Markup().text("*/1+* __ ~~a~~ ||b|| `c` [d](e) <@1>\n# f\n> g\n1. h\n- i") == (
        r"\*/1+\* \_\_ \~\~a\~\~ \|\|b\|\| \`c\` \[d\](e) \<@1>" + "\n\\# f\n\\> g\n1\\. h\n\\- i"
    )


def test_a_heading_is_not_left_at_the_foot_of_a_page():
    lines = (Line("a" * 1300), Line("Penalty", style=Style.HEADING), Line("b" * 300))
    second = lay_out([Reply("Title", lines, call=Call("x"))], Audience(1, Markup()), page=1)
    assert second.embeds[0].description == "**Penalty**\n" + "b" * 300


def test_a_cut_reply_in_a_group_shows_that_it_is_cut():
    long = Reply("Long", (Line("word " * 300),), url="https://example.com/a", call=Call("x"))
    first, second = lay_out(
        [long, Reply("Short", (Line("All."),), url=long.url)], Audience(1, Markup())
    ).embeds
    assert first.description.endswith("\n…") and (second.description, second.url) == ("All.", None)


def texts(most):
    piece = st.sampled_from(["*", "_", "{W/U}", "{T}", "word ", ". ", "\n", "`", "x"])
    return st.lists(st.tuples(piece, st.integers(1, most)), max_size=3).map(
        lambda runs: "".join(text * times for text, times in runs)
    )


lines = st.builds(Line, texts(700), st.sampled_from(["", "702.1a"]), st.sampled_from(Style))
actions = st.builds(
    Action,
    texts(60).map("a{}".format),
    st.builds(Call, st.just("card"), st.fixed_dictionaries({"name": texts(60)})),
)
menus = st.none() | st.builds(Menu, st.just("Pick"), st.lists(actions, max_size=30).map(tuple))
replies = st.builds(
    Reply,
    title=texts(100).map("T{}".format),
    body=st.lists(lines, max_size=4).map(tuple),
    source=texts(60),
    images=st.sampled_from([(), ("https://example.com/" + "a" * 90,) * 2]),
    spoiler=st.booleans(),
    buttons=st.lists(actions, max_size=11).map(tuple),
    choices=menus,
    related=menus,
    call=st.just(Call("card")),
)


@settings(max_examples=40)
@given(st.lists(replies, min_size=1, max_size=3), st.integers(1, 11), st.booleans(), st.integers(0, 3))
def test_any_replies_fit_discords_limits(some, count, embeds, page):
    within_limits(lay_out((some * 11)[:count], Audience(2**63, EMOJIS, embeds), page, home="#home"))


@settings(max_examples=40)
@given(texts(900), st.booleans())
def test_pages_lose_no_character(text, embeds):
    reply = Reply("T", (Line(text),), call=Call("card"))
    assert escaped_marks(every_page(reply, Audience(1, EMOJIS, embeds))) == re.findall("[*_]", text)


async def test_every_card_its_rulings_and_every_rule_fit_with_asterisks_and_underscores_intact(full_chat):
    context = full_chat.context
    label = context.catalog.names.label
    calls = [Call("rule", {"query": rule.number}) for rule in context.library.rules if "." in rule.number]
    for card in context.library.cards:
        calls.append(Call("card", {"name": label(card)}))
        if context.library.cards.rulings(card):
            calls.append(Call("rulings", {"name": label(card)}))
    for number, call in enumerate(calls):
        reply = await answer(context, call)
        seen = every_page(reply, Audience(2**63, EMOJIS))
        written = re.findall("[*_]", " ".join(map(str, reply.body + reply.more)))
        if number % 20 == 0 or written:
            every_page(reply, Audience(2**63, EMOJIS, embeds=False))
            within_limits(lay_out([reply] * 10, Audience(2**63, EMOJIS)))
        assert len(escaped_marks(seen)) >= len(written), call


@pytest.mark.parametrize("style", list(Style))
@pytest.mark.parametrize(
    "link",
    [
        "discord.gg/abcdef",
        "DISCORD.com/invite/abc",
        "https://example.com/a",
        "steam://run/1",
        "https://scryfall.com.example.com/",
        "https://scryfall.com@example.com",
    ],
)
def test_no_link_in_a_text_is_live(link, style):
    written = Markup().line(Line(f"No card is called “{link}”.", style=style))
    assert link not in written and link in written.replace("\N{ZERO WIDTH SPACE}", "")


def test_a_publishers_link_stays_live():
    assert (
        Markup().text("See https://magic.wizards.com/en/rules.") == "See https://magic.wizards.com/en/rules."
    )
