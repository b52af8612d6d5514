"""Invented cards, with invented names in other languages."""

from dataclasses import replace

import pytest

from bot.answers.chat import answer_line
from bot.answers.dispatch import suggest
from bot.search import Catalog
from tests.rows import card_row, library_of, printed_row

OX = card_row("Tin Ox", "Artifact Creature — Ox", "Deathtouch, protection from red", "2/4", edhrec_rank=9000)
ELK = card_row("Tin Elk", "Creature — Elk", "Deathtouch\nWard {2}", "1/1", edhrec_rank=50)
ZAP = card_row("Zap Flash", "Instant", "Zap Flash deals 4 damage to any target.", mana_cost="{R}")
LEGEND = card_row("Korvia, Ash Warden", "Legendary Creature — Dwarf", "", "3/3")
CART = card_row("Sky Cart", "Artifact — Vehicle", "Crew 3", "4/4")
FACES = [
    {
        "name": "Moth Keeper",
        "type_line": "Creature — Human",
        "oracle_text": "",
        "power": "1",
        "toughness": "1",
    },
    {
        "name": "Moth Horror",
        "type_line": "Creature — Horror",
        "oracle_text": "",
        "power": "5",
        "toughness": "5",
    },
]
MOTH = card_row("Moth Keeper // Moth Horror", layout="transform", card_faces=FACES)
WIZARD = card_row("Funkenstein the Wise", edhrec_rank=10)
PACT = card_row("Pact of Eruption", "Instant", edhrec_rank=5)
PRINTED = [
    printed_row(OX, "de", "Großer Zinnöchse", "Todeshauch, Schutz vor Rot", image_uris={"normal": "de.jpg"}),
    printed_row(OX, "de", "Alter Ochse", released_at="1999-01-01"),
    printed_row(OX, "fr", "Bœuf de l'étain"),
    printed_row(OX, "es", "Toro", "Toque letal, protección contra rojo."),
    printed_row(OX, "ru", "Жёлтый Бык"),
    printed_row(OX, "ja", "錫（すず）の雄（お）牛（うし）", "必殺、プロテクション（赤）"),
    printed_row(OX, "ko", "주석 황소"),
    printed_row(ELK, "it", "Toro"),
    printed_row(ELK, "de", "Zinnelch", "Todeshauch\nAbschirmung {2}"),
    printed_row(ELK, "fr", "Sky Cart"),
    printed_row(ZAP, "de", "Funke", "Der Funke fügt 3 Schaden zu."),
    printed_row(ZAP, "fr", "Éruption"),
    printed_row(ZAP, "ja", "ザップ・フラッシュ"),
    printed_row(LEGEND, "de", "Korwija, Hüterin der Asche"),
    printed_row(LEGEND, "ja", "灰の番人、コルヴィア"),
    printed_row(LEGEND, "zhs", "灰烬护卫柯薇雅"),
    printed_row(CART, "pt", "Carroça, a do Céu"),
    printed_row(MOTH, "es", ["Guardián de polillas", "Horror alado"]),
]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    cards = (OX, ELK, ZAP, LEGEND, CART, MOTH, WIZARD, PACT)
    return Catalog(library_of(tmp_path_factory.mktemp("languages"), *cards, translations=PRINTED))


@pytest.fixture
def chat(chat_in, catalog):
    return chat_in(catalog)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("Großer Zinnöchse", OX), ("grosser zinnochse", OX), ("grosser zinnoechse", OX), ("alter ochse", OX),
        ("grosser zinnöhcse", OX), ("boeuf de l’etain", OX), ("boeuf etain", OX), ("желтый бык", OX),
        ("錫の雄牛", OX), ("錫（すず）の雄（お）牛（うし）", OX), ("주석황소", OX), ("ｻﾞｯﾌﾟ ﾌﾗｯｼｭ", ZAP),
        ("ざっぷふらっしゅ", ZAP), ("korwija", LEGEND), ("コルヴィア", LEGEND), ("コルビア", LEGEND),
        ("柯薇雅", LEGEND), ("horror alado", MOTH), ("Guardián de polillas // Horror alado", MOTH),
        ("Funke", ZAP), ("《ザップ/Zap Flash》", ZAP),
        ("Funken", WIZARD), ("Sky Cart", CART), ("eruption", PACT), ("éruption", ZAP),
    ],
)  # fmt: skip
async def test_a_card_is_found_by_its_printed_name_as_people_type_it(chat, typed, card):
    reply = await chat(f"[[{typed}]]")
    assert (reply.status, reply.cards) == ("ok", (card["name"],))


async def test_east_asian_letters_are_not_read_by_their_sound(chat_in, catalog_of):
    assert (await chat_in(catalog_of(card_row("Mori")))("[[もり]]")).status == "not_found"


async def test_the_printed_text_comes_first_and_the_oracle_text_is_marked(chat):
    assert [str(line) for line in (await chat("[[funke]]")).body] == [
        "Funke",
        "Der Funke fügt 3 Schaden zu.",
        "German, as printed in Test Set (TST).",
        "Oracle text, which is the one that rules",
        "Instant",
        "Zap Flash deals 4 damage to any target.",
    ]


async def test_a_shared_name_is_asked_about_unless_the_members_language_decides(chat):
    reply = await chat("[[toro]]")
    assert (reply.status, set(reply.cards)) == ("ambiguous", {"Tin Ox", "Tin Elk"})
    for locale, name in (("es", "Tin Ox"), ("it", "Tin Elk")):
        (reply,) = await answer_line(replace(chat.context, locale=locale), "[[toro]]")
        assert (reply.status, reply.cards) == ("ok", (name,))


async def test_the_option_outranks_the_typed_language_and_that_the_servers(chat):
    await chat("/config language Deutsch")
    reply = await chat("[[Tin Ox]]")
    assert ("Großer Zinnöchse" in reply.text, reply.thumbnail) == (True, "de.jpg")
    assert "錫の雄牛" in (await chat("/card 주석 황소 language:jp")).text
    assert "주석 황소" in (await chat("[[주석 황소]]")).text
    assert "Zinn" not in (await chat("/card Tin Ox language:English")).text
    assert "no German printing" in (await chat("[[Sky Cart]]")).text
    assert (await chat("/card Tin Ox language:Elvish")).status == "invalid"


async def test_autocomplete_offers_the_printed_name(chat):
    assert suggest(chat.context, "card", "name", "zinnel") == ["Zinnelch"]
    assert suggest(chat.context, "card", "name", "錫") == ["錫の雄牛"]
    assert suggest(replace(chat.context, locale="de"), "card", "name", "z")[:2] == ["Zap Flash", "Zinnelch"]


async def test_a_board_takes_foreign_names_with_their_commas_and_faces(chat):
    reply = await chat("/crew Carroça, a do Céu creatures:灰の番人、コルヴィア、2x zinnelch, Horror alado")
    assert (reply.result["power"], reply.result["can_crew"]) == (10, True)


async def test_a_deck_takes_foreign_names_and_guesses_none(chat):
    reply = await chat("/deck list:4 Funke; 4 錫の雄牛; 1 Zinnelhc; 1 Toro format:vintage")
    assert (reply.result["main"], reply.result["unknown"]) == (10, ["Zinnelhc", "Toro"])


@pytest.mark.parametrize(
    ("question", "verdict"),
    [
        ("does Funke kill zinnelch?", None),
        ("does funke kill korwija", "yes"),
        ("does [[ザップ・フラッシュ]] kill horror alado", "no"),
    ],
)
async def test_a_question_may_name_its_cards_in_another_language(chat, question, verdict):
    reply = await chat(f"/ask {question}")
    assert (reply.verdict, reply.cards[0]) == (verdict, "Zap Flash")
    assert "as Zap Flash." in reply.text


async def test_a_guess_in_a_questions_brackets_is_flagged(chat):
    reply = await chat("/ask does [[Funkke]] kill Korwija")
    assert str(reply.body[0]) == "Best guess: Zap Flash for “Funkke”."


async def test_the_first_word_of_a_foreign_name_is_only_offered(chat):
    reply = await chat("[[guardian]]")
    assert (reply.status, reply.cards) == ("ambiguous", (MOTH["name"],))


async def test_a_shared_name_in_a_question_gets_no_verdict(chat):
    reply = await chat("/ask does Funke kill Toro")
    assert reply.verdict is None and "“Toro” may be Tin Elk or Tin Ox" in reply.text


@pytest.mark.parametrize(
    ("typed", "keyword"),
    [
        ("Todeshauch", "Deathtouch"),
        ("todeshuach", "Deathtouch"),
        ("必殺", "Deathtouch"),
        ("toque letal", "Deathtouch"),
        ("Schutz vor Rot", "Protection"),
        ("Abschirmung {1}", "Ward"),
    ],
)
async def test_keywords_names_are_learnt_from_the_printed_text(chat, typed, keyword):
    assert (await chat(f"/define {typed}")).title == f"{keyword} · keyword ability"


async def test_a_search_can_ask_for_a_language(chat):
    assert (await chat("/search lang:korean")).body[0].text == "주석 황소"
    assert (await chat("/search in:ja -in:de")).status == "not_found"
    assert set((await chat("/search in:fr t:creature")).cards) == {"Tin Ox", "Tin Elk"}
