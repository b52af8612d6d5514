import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.answers.reply import Call, Status, Style
from tests.rows import card_row, ruling_row

OX = card_row("Quillback Ox", text="Trample", size="4/4", keywords=["Trample"], edhrec_rank=100)
HEX = card_row("Frazzle", "Instant", "Exile target creature.", edhrec_rank=100)
BLOCK = card_row("Block", "Instant", "Draw a card.", edhrec_rank=1)
ELDER = card_row("Vorlanna, the Elder", "Legendary Creature — Elf", "Vigilance", "2/2", edhrec_rank=10)
YOUNGER = card_row("Vorlanna, Tide Caller", "Legendary Creature — Elf", "Flying", "2/2", edhrec_rank=900)
TOKENS = "If a token is sacrificed to feed it, the token counts."
COPIES = "A copy of it has none of its counters."
EXILED = "A commander exiled this way may go to the command zone."
TIDE = "Energy counters that you lose to the tide can be paid first."


@pytest.fixture
def farm(chat_in, catalog_of):
    rulings = [
        (OX, COPIES),
        (OX, TOKENS),
        (HEX, EXILED),
        (BLOCK, "A tapped creature can't."),
        (YOUNGER, TIDE),
    ]
    return chat_in(
        catalog_of(OX, HEX, BLOCK, ELDER, YOUNGER, rulings=[ruling_row(*each) for each in rulings])
    )


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("does my crew have to add up to exactly the number?", "702.122a"),
        ("can I block and then sac it?", "509.1h"),
        ("does an indestructable guy die to zero toughness", "704.5f"),
        ("DT + TRAMPLE, HOW MUCH IS LETHAL?", "702.2c"),
        ("what does my cmdr cost the second time I cast it", "903.8"),
    ],
)
async def test_a_players_words_find_the_rule(chat, question, rule):
    assert (await chat(f"/ask {question}")).rules[0] == rule


async def test_a_statement_leads_with_its_label_and_the_official_text_beneath(chat, sample):
    reply = await chat("/ask can a creature I just played crew a vehicle?")
    label, rule = reply.body[:2]
    assert reply.title.startswith("A creature that has just arrived can crew.")
    assert (label.text, reply.verdict) == ("judgecall’s summary, model-written. The official text:", None)
    assert (rule.label, rule.text) == (reply.rules[0], sample.library.rules.get(reply.rules[0]).text)
    assert reply.related.options[0].call == Call("rule", {"query": reply.rules[0]})


async def test_the_line_of_a_named_card_that_matters_is_quoted_and_no_other(chat):
    reply = await chat("/ask if sparkcoil brawler dies do I keep the energy that I got when it entered?")
    quotes = [str(line) for line in reply.body if line.style is Style.QUOTE]
    assert quotes == ["Sparkcoil Brawler: When this creature enters, you get {E}{E}{E}."]
    assert "Vigilance" not in (await chat("/ask can serra angel block the turn I cast it?")).text


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("what can you do?", "I answer Magic rules"),
        ("how do i use this bot", "I answer Magic rules"),
        ("how does /crew work", "/crew"),
        ("who made you", "judgecall "),
    ],
)
async def test_a_question_about_the_bot_gets_help(chat, question, title):
    assert (await chat(f"/ask {question}")).title.startswith(title)


async def test_a_refusal_suggests_the_card_that_was_named(chat):
    reply = await chat("/ask is Grizzly Bears any good?")
    assert (reply.status, reply.body[-1].text) == (Status.NOT_FOUND, "/card Grizzly Bears")


async def test_todays_rule_leads_where_it_overturned_a_ruling(full_chat):
    for question in ("does blood moon kill urzas saga", "what happens to urza's saga under blood moon?"):
        reply = await full_chat(f"/ask {question}")
        assert reply.rules[0] == "714.4" and "immediately be sacrificed" not in reply.text


async def test_the_layers_are_no_card(full_chat):
    reply = await full_chat("/ask what are the layers")
    assert (reply.cards, reply.rules[0][:5]) == ((), "613.1")
    assert reply.body[0].text.startswith("Continuous effects apply in seven layers")


async def test_a_tournament_situation_gets_its_penalty_first(full_chat):
    reply = await full_chat("/ask drew an extra card at comp")
    assert (reply.rules[0], reply.title[:26]) == ("IPG 2.3", "Hidden Card Error: Warning")


async def test_a_rule_that_the_question_cites_comes_first(chat):
    assert (await chat("/ask does 509.1H matter for trample?")).rules[:2] == ("509.1h", "702.19b")


@pytest.mark.parametrize(
    "chatter",
    ["what's for dinner?", "anyone up for commander tonight?", "is Cloudfin Raptor any good?", "???"],
)
async def test_chat_is_not_answered(chat, chatter):
    assert (await chat(f"/ask {chatter}")).status is Status.NOT_FOUND


async def test_release_notes_are_dated_and_stand_below_the_rules(chat):
    text = (await chat("/ask do my energy counters go away at end of turn?")).text
    assert text.index("107.14") < text.index("release notes, 20")


@pytest.mark.parametrize("name", ["Quillback Ox", "quillback ox's", "[[quilback ox]]", "my quillback"])
async def test_a_named_cards_ruling_on_the_point_comes_before_the_rules(farm, name):
    reply = await farm(f"/ask if I sac a token to {name}, does the token count?")
    assert (reply.cards, reply.rulings[0]) == (("Quillback Ox",), TOKENS)
    assert COPIES not in [line.text for line in reply.body]
    assert reply.text.index(TOKENS) < reply.text.index(reply.rules[0])


async def best_ruling(chat_in, catalog_of, rulings, question):
    chat = chat_in(catalog_of(OX, rulings=[ruling_row(OX, each) for each in rulings]))
    return (await chat(f"/ask {question}")).rulings[0]


async def test_a_question_about_what_is_allowed_prefers_the_ruling_that_says_so(chat_in, catalog_of):
    rulings = ["It fights a token at once.", "It can fight a token at once."]
    assert await best_ruling(chat_in, catalog_of, rulings, "can Quillback Ox fight a token") == rulings[1]
    assert await best_ruling(chat_in, catalog_of, rulings, "does Quillback Ox fight a token") == rulings[0]


async def test_a_ruling_in_the_words_of_the_rule_that_answers_comes_first(chat_in, catalog_of):
    rulings = ["With trample, it is a red Ox.", "With trample, lethal damage is assigned to each blocker."]
    assert await best_ruling(chat_in, catalog_of, rulings, "Quillback Ox with dt and trample") == rulings[1]


def test_a_name_of_several_words_needs_no_article(catalog_of):
    questions = catalog_of(card_row("The Quillback Crown", "Artifact"), OX).questions
    cards = questions.cards_in("can I sacrifice my quillback crown in response")
    assert [card.name for card in cards] == ["The Quillback Crown"]


async def test_a_name_used_as_a_verb_is_the_card(farm):
    reply = await farm("/ask they frazzled my commander, can it go to the command zone?")
    assert (reply.cards, reply.rulings[0]) == (("Frazzle",), EXILED)


async def test_an_ordinary_word_is_not_the_card_of_that_name(farm):
    reply = await farm("/ask Block with a tapped creature, can I block like that?")
    assert (reply.status, reply.cards) == (Status.OK, ())


async def test_a_shared_short_name_is_the_legend_that_the_question_fits_and_the_reply_says_so(farm):
    reply = await farm("/ask can I pay energy counters before vorlanna makes me lose them?")
    assert reply.cards == ("Vorlanna, Tide Caller",)
    assert "I took “vorlanna” as Vorlanna, Tide Caller." in reply.text


async def test_a_named_card_stands_for_its_keywords_only_where_the_question_touches_them(full_chat):
    touching = await full_chat("/ask how much damage gets past a blocker with Colossal Dreadmaw?")
    other = await full_chat("/ask can Colossal Dreadmaw attack the turn that I cast it?")
    assert (touching.rules[0], other.rules[0]) == ("702.19b", "302.6")


async def test_an_unknown_name_in_brackets_is_reported(chat):
    reply = await chat("/ask can [[Zzyzx Qwerty]] block if it is a tapped creature?")
    assert reply.body[0].text == "No card is called “Zzyzx Qwerty”."
    assert reply.rules[0] == "509.1a"


@pytest.mark.parametrize(
    ("about", "expected"), [("saccing tokens", [TOKENS]), ("clone", [COPIES]), ("pizza", [])]
)
def test_only_the_rulings_on_a_point_are_ranked(farm, about, expected):
    catalog = farm.context.catalog
    ranked = catalog.questions.rank_rulings(catalog.names.exact("Quillback Ox"), about)
    assert [ruling.text for ruling in ranked] == expected


PIECES = [
    "can",
    "is",
    "what does",
    "crew",
    "[[",
    "]]",
    "Cloudfin Raptor",
    "702.122a",
    "+1/+1",
    "-",
    "'s",
    '"',
    "中",
    "İ",
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=12))
async def test_no_question_breaks_it(chat, pieces):
    assert "went wrong" not in (await chat(f"/ask question:x {' '.join(pieces)}")).title


@pytest.mark.parametrize(
    ("question", "cards"),
    [
        ("they pathed my token, do I still search for a land?", ("Path to Exile",)),
        ("I bolted their 3/3 after it blocked, does it deal damage?", ("Lightning Bolt",)),
        ("does rhystic studdy trigger on a copy of a spell?", ("Rhystic Study",)),
        ("can I flash in a blocker and then turn it face up?", ()),
        ("he said I can't respond, is that right?", ()),
    ],
)
async def test_real_names_are_told_from_words(full_chat, question, cards):
    assert (await full_chat(f"/ask {question}")).cards == cards


async def test_a_long_rule_is_cut_to_fit_a_phone(full_chat):
    reply = await full_chat("/ask does my spell fizzle if one of two targets is illegal?")
    assert reply.rules[0] == "608.2b"
    assert "[…]" in reply.body[1].text
    assert sum(len(line.text) for line in reply.body) < 1400


async def test_a_tournament_question_finds_its_section(full_chat):
    reply = await full_chat("/ask do I have to remind my opponent of their triggers?")
    assert (reply.rules[0], reply.buttons[0].call) == ("MTR 4.5", Call("mtr", {"query": "4.5"}))


async def test_a_poor_match_says_so(full_chat):
    reply = await full_chat("/ask does the last word of a card matter when it resolves upside down?")
    assert reply.title.startswith("Nothing matches the question well")


def test_only_sure_names_are_listed_as_a_texts_cards(farm):
    cards = farm.context.catalog.questions.cards_in("block my quillback ox and get frazzled")
    assert [card.name for card in cards] == ["Quillback Ox", "Frazzle"]
