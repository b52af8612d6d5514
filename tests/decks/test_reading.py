import csv
import io
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.answers.dispatch import answer
from bot.answers.reply import Call, Status
from tests.rows import card_row

MAIN = [(4, "Zoë’s Ox, the Tinned"), (4, "Hither // Yon"), (52, "Forest")]
SIDE = [(2, "Tin Commander"), (1, "Ox 2099 Reborn")]
READ = {"main": 60, "side": 3, "unknown": [], "unread": [], "legal": True}


@pytest.fixture
def shop(chat_in, catalog_of):
    halves = [{"name": name, "type_line": "Instant"} for name in ("Hither", "Yon")]
    return chat_in(
        catalog_of(
            card_row("Zoë's Ox, the Tinned"),
            card_row("Hither // Yon", "Instant // Instant", layout="split", card_faces=halves),
            card_row("Forest", "Basic Land — Forest"),
            card_row("Tin Commander"),
            card_row("Ox 2099 Reborn"),
            card_row("Clue", "Token Artifact — Clue", layout="token", legalities={}),
        )
    )


async def check(chat, text):
    return await answer(chat.context, Call("deck", {"list": text, "format": "vintage"}))


def figures(reply):
    return {key: reply.result[key] for key in READ}


def lines(line, top="", between="Sideboard", side_line=None, end=""):
    main, side = (
        [form.format(*each) for each in part] for form, part in ((line, MAIN), (side_line or line, SIDE))
    )
    return "\n".join((top, *main, between, *side, end))


def table(separator):
    rows = [
        ("Section", "Count", "Name"),
        *(("main", *each) for each in MAIN),
        (),
        *(("side", *each) for each in SIDE),
    ]
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(
        [("My deck",), *rows, ("main", 3, "Clue")]
    )
    return text.getvalue()


def elements(form, part):
    return "".join(form.format(count, quoteattr(name)) for count, name in part)


LINES = {
    "arena": lines("{} {} (TST) 12", "About\nName Oxen\n\nDeck", "\nSideboard"),
    "mtgo": lines("{} {}", between=""),
    "moxfield": lines("{} {} (PLST) EMA-195 *F* #!Ramp #big stuff", between="\nSIDEBOARD:"),
    "archidekt": lines(
        "{}x {} (tst) 1 [Ramp,Draw]", between="1x Forest [Maybeboard{noDeck}]", side_line="{}x {} [Sideboard]"
    ),
    "deckstats": lines(
        "{} [TST] {} <cost=5;>", "//NAME: Oxen\n//Main", "//Sideboard", "SB: {} [TST] {} # why"
    ),
    "forge": lines(
        "{} {}|TST|2", "[metadata]\nName=Oxen\n[Main]", "[Sideboard]", end="[Planes]\n1 Somewhere"
    ),
    "xmage": lines(
        "{} [TST:12] {}", "NAME:Oxen", "", "SB: {} [TST:1] {}", "LAYOUT MAIN:(1,1)(NONE,false,50)|([TST:12])"
    ),
    "by hand": lines(
        "- {1} x{0}", "My oxen!\n\nCreatures (8)\n", "Sideboard (3)", end="Maybeboard\n- Forest x9"
    ),
}
FORMS = LINES | {
    **{f"csv {each!r}": table(each) for each in ",;\t"},
    "dek": '<?xml version="1.0" encoding="utf-8"?>\n<Deck>'
    + elements('<Cards Quantity="{}" Sideboard="false" Name={}/>\n', MAIN)
    + elements('<Cards Quantity="{}" Sideboard="true" Name={}/>\n', SIDE)
    + "</Deck>",
    "cod": "<cockatrice_deck>"
    + "".join(
        f'<zone name="{zone}">' + elements('<card number="{}" name={}/>\n', part) + "</zone>"
        for zone, part in (("main", MAIN), ("side", SIDE), ("tokens", [(1, "Forest")]))
    )
    + "</cockatrice_deck>",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
async def test_every_form_is_read_however_it_was_saved(shop, text, tmp_path):
    savings = [
        ("utf-8", "\n", str),
        ("utf-8-sig", "\r\n", str.lower),
        ("utf-16", "\r", str.upper),
        ("cp1252", "\r\n", str),
    ]
    for encoding, line_end, case in savings:
        saved = (
            case(text).replace("<?XML", "<?xml").replace("VERSION", "version").replace("ENCODING", "encoding")
        )
        (tmp_path / "my deck").write_bytes(saved.replace("\n", line_end).encode(encoding))
        assert figures(await shop(f"/deck file:{tmp_path / 'my deck'} format:vintage")) == READ, encoding


@pytest.mark.parametrize(
    "line", ["{} {}", "{}x {},", "{} {} (TST) 65", "{} {};", "{1} x{0}", "{} [TST] {} *F*"]
)
async def test_a_list_whose_line_ends_became_spaces(shop, line):
    assert figures(await check(shop, lines(line, "Deck").replace("\n", " "))) == READ


async def test_counts_may_stand_before_some_names_and_after_others(shop):
    text = "4x zoe's ox, the tinned 4 hither/yon forest x52 sideboard tin commander x2, ox 2099 reborn x1"
    assert figures(await check(shop, text)) == READ


async def test_a_card_that_has_a_headings_name_is_a_card(chat_in, catalog_of):
    chat = chat_in(catalog_of(card_row("Conspiracy"), card_row("Forest", "Basic Land — Forest")))
    assert (await check(chat, "4 Conspiracy\n56 Lands\n56 Forest")).result["main"] == 60


async def test_a_pasted_name_may_start_with_a_sign_or_a_quotation_mark(chat_in, catalog_of):
    chat = chat_in(catalog_of(card_row("+3 Spoon"), card_row('"Big" Ox'), card_row("Tin Ox")))
    reply = await check(chat, '1x Tin Ox (TST) 12 4x +3 Spoon (TST) 13 2 "Big" Ox')
    assert (reply.result["main"], reply.result["unknown"]) == (7, [])


async def test_a_pasted_sideboard_may_be_marked_on_each_line(shop):
    text = lines("{} {}", between="", side_line="SB: {} {}").replace("\n", " ")
    assert figures(await check(shop, text)) == READ


async def test_blank_lines_in_a_list_typed_by_hand_start_no_sideboard(shop):
    reply = await check(shop, "4 Tin Commander\n\n4 Ox 2099 Reborn\n\n40 Forest\n\n12 Forest")
    assert (reply.result["main"], reply.result["side"]) == (60, 0)


async def test_a_name_is_never_guessed_and_no_line_is_skipped(shop):
    reply = await check(shop, "56 Forest\n4 Tin Comander\nplease be kind\n1 2/2")
    assert figures(reply) == {
        "main": 60,
        "side": 0,
        "unknown": ["Tin Comander"],
        "unread": ["please be kind", "1 2/2"],
        "legal": None,
    }
    assert "Line 2: I know no card called “Tin Comander”. Did you mean Tin Commander?" in reply.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE d [<!ENTITY e "Forest">]><Deck><Cards Quantity="60" Name="&e;"/></Deck>', "entities"),
        ('<Deck><Cards Quantity="60" Name="Forest"/>', "cut off"),
        ("1 Forest\n" * 2001, "2,000 lines"),
        ("1 Forest;" * 2001, "2,000 lines"),
        ("https://www.moxfield.com/decks/abc", "On Moxfield"),
        ("hello there", "no decklist"),
    ],
    ids=range(6),
)
async def test_what_is_no_list_is_refused_with_the_cause(shop, text, cause):
    reply = await check(shop, text)
    assert reply.status is Status.INVALID and cause in reply.text


WORDS = "4 x 1x x2 ( ) [ ] { } , ; : # // * | - < > ² ٣ Forest Sideboard SB: Commander Name Count"
PIECES = [*WORDS.split(), *' \n\t"\0']


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES) | st.sampled_from([*FORMS.values()]) | st.text(max_size=5), max_size=25),
    st.sampled_from([None, "commander", "oathbreaker", "limited"]),
)
async def test_no_text_breaks_the_reader(chat, pieces, format):
    reply = await answer(chat.context, Call("deck", {"list": " ".join(pieces), "format": format}))
    assert "went wrong" not in reply.title
