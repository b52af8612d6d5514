import pytest

from bot.answers.rules.define import suggest_terms
from tests.rows import card_row


@pytest.mark.parametrize(
    ("term", "title", "lead"),
    [
        ("crew", "Crew", "702.122a"),
        ("LIFELINK", "Lifelink", "702.15b"),
        ("scry 2", "Scry", "701.22a"),
        ("ward {2}", "Ward", "702.21a"),
        ("protection from red", "Protection", "702.16b"),
        ("forestwalk", "Forestwalk", "702.14c"),
        ("energy", "Energy Symbol", "107.14"),
        ("summoning sickness", "Summoning Sickness Rule", "302.6"),
        ("the stack", "Stack", "405.1"),
        ("cmc", "Mana Value", "202.3"),
    ],
)
async def test_a_definition_leads_with_the_rule_that_says_what_it_does(chat, term, title, lead):
    reply = await chat(f"/define {term}")
    assert (reply.title[: len(title)], reply.rules[0]) == (title, lead)
    assert "guess" not in reply.text


@pytest.mark.parametrize(
    ("term", "lead"),
    [("lifelnk", "702.15b"), ("scrying", "701.22a"), ("sacrificed", "701.21a"), ("desertwalk", "702.14c")],
)
async def test_a_typo_or_another_form_is_said_to_be_a_guess(chat, term, lead):
    reply = await chat(f"/define {term}")
    assert (reply.rules[0], reply.body[-1].text) == (lead, f"My best guess for “{term}”.")


@pytest.mark.parametrize("term", ["zzzzzz", "!!!", "double team", "crew of the old ship"])
async def test_an_unknown_term_is_not_found(chat, term):
    assert (await chat(f"/define {term}")).status == "not_found"


async def test_a_card_is_not_defined_as_the_keyword_that_it_starts_with(chat_in, catalog_of):
    reply = await chat_in(catalog_of(card_row("Ward Stone")))("/define ward stone")
    assert (reply.status, reply.body[-1].text) == ("not_found", "/card Ward Stone")


async def test_an_ability_word_is_explained_by_what_its_cards_share(chat_in, catalog_of):
    cards = [
        card_row(name, text=f"Metalcraft — {before} you control three tin cans, {name} {after}.")
        for name, before, after in [("Ox", "If", "lows"), ("Rat", "While", "hides"), ("Yak", "When", "runs")]
    ]
    reply = await chat_in(catalog_of(*cards))("/define metalcraft")
    assert (reply.title, reply.rules) == ("Metalcraft · ability word", ("207.2c",))
    assert reply.body[0].text == "All 3 cards with it say “you control three tin cans”. For example:"
    assert reply.cards == ("Ox", "Rat", "Yak")


async def test_a_label_that_the_rules_lack_is_not_called_an_ability_word(chat_in, catalog_of):
    reply = await chat_in(catalog_of(card_row("Ox", text="Big Moo — Draw a card.")))("/define big moo")
    assert (reply.title, reply.cards) == ("Big Moo · label on cards", ("Ox",))


async def test_release_notes_come_dated_after_todays_rules(chat):
    reply = await chat("/define crew")
    assert "release notes" not in " ".join(map(str, reply.body))
    assert "New Mechanic: Vehicles and Crew (Sample Set release notes, 2019)" in map(str, reply.more)


async def test_an_obsolete_term_says_so_and_leads_to_todays(chat):
    reply = await chat("/define Converted Mana Cost (Obsolete)")
    assert (reply.title, [action.label for action in reply.buttons]) == (
        "Converted Mana Cost (obsolete)",
        ["Mana Value"],
    )


def test_terms_are_completed_despite_typos(chat):
    assert suggest_terms(chat.context, "fl") == ["Flash", "Flying"]
    assert suggest_terms(chat.context, "vigilence") == ["Vigilance"]


async def test_every_real_keyword_is_led_by_more_than_its_kind(full_chat, full):
    keywords = full.library.rules.keywords()
    assert len(keywords) == 263
    for keyword in keywords:
        reply = await full_chat(f"/define {keyword.text}")
        assert reply.title.startswith(keyword.text)
        assert {rule.number for rule in full.library.rules.children(keyword.number)} <= set(reply.rules)
        assert not reply.body[0].text.endswith((" is a static ability.", " is an evasion ability."))


async def test_every_real_glossary_entry_is_shown(full_chat, full):
    for entry in full.library.rules.glossary():
        reply = await full_chat(f"/define {entry.term}")
        assert reply.status == "ok" and "best guess" not in reply.text, entry.term
        assert entry.text in reply.text or ": see " in reply.title, entry.term


async def test_every_real_ability_word_is_called_one(full_chat, full):
    words = full.library.rules.get("207.2c").text.rpartition(" are ")[2].rstrip(".").split(", ")
    assert len(words) > 60
    for word in words:
        assert (await full_chat(f"/define {word.removeprefix('and ')}")).title.endswith(" · ability word")


@pytest.mark.parametrize(
    ("term", "lead"),
    [
        ("toxic 2", "702.164c"),
        ("nightbound", "702.145e"),
        ("untap", "701.26b"),
        ("hexproof from blue", "702.11d"),
        ("venture into the dungeon", "701.49a"),
        ("multikicker", "702.33c"),
        ("treasure", "111.10a"),
        ("regeneration", "701.19a"),
        ("hybrid mana", "107.4e"),
        ("phyrexian mana", "107.4f"),
        ("generic mana", "107.4b"),
        ("poison counter", "122.1f"),
        ("blocked creature", "509.1h"),
        ("triggered ability", "113.3c"),
        ("mana ability", "605.1"),
        ("additional cost", "118.8"),
        ("timestamp", "613.7"),
        ("resolve", "608.1"),
    ],
)
async def test_real_variants_lead_with_their_own_subrule(full_chat, term, lead):
    assert (await full_chat(f"/define {term}")).rules[0] == lead


@pytest.mark.parametrize(("term", "line"), [("outlaw", "/rule outlaw"), ("chump", "/ask chump")])
async def test_what_the_glossary_lacks_is_sent_to_a_command_that_finds_it(full_chat, term, line):
    assert (await full_chat(f"/define {term}")).text.endswith(f"Try {line}")


async def test_a_definition_leads_with_the_handbooks_statement_and_labels_it(chat):
    statement, label, rule = (await chat("/define trample")).body[:3]
    assert statement.text.startswith("Trample lets a blocked attacker")
    assert (label.text, rule.label) == ("judgecall’s summary, model-written. The official text:", "702.19b")


async def test_slang_that_the_glossary_lacks_is_defined(full_chat):
    reply = await full_chat("/define fizzle")
    assert (reply.title[:37], reply.rules) == ("If every target of a spell or ability", ("608.2b",))


@pytest.mark.parametrize(("symbol", "rule"), [("{e}", "107.14"), ("{W/B}", "107.4e"), ("{G/P}", "107.4f")])
async def test_a_symbol_is_defined_by_its_own_rule(chat, symbol, rule):
    assert (await chat(f"/define {symbol}")).rules == (rule,)
