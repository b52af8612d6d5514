import pytest

from bot.answers.dispatch import answer, suggest
from bot.answers.reply import Call, Status
from bot.answers.shown import Shown
from tests.rows import card_row

SIDES = [
    {
        "name": name,
        "type_line": "Creature",
        "oracle_text": text,
        "image_uris": {"normal": f"https://i/{name}"},
    }
    for name, text in (("Day Ox", "Vigilance (It stays untapped.)"), ("Night Ox", "Menace"))
]
TWO_FACED = card_row("Day Ox // Night Ox", layout="transform", card_faces=SIDES)


def button(reply, label):
    return next(action.call for action in reply.buttons if action.label == label)


async def test_a_card_shows_its_text_printing_buttons_and_keywords(chat):
    reply = await chat("/card Aradara Express")
    assert reply.text.splitlines()[:5] == [
        "Aradara Express {5}",
        "Artifact — Vehicle",
        "Menace",
        "Crew 4",
        "8/6",
    ]
    assert reply.source.startswith("Kaladesh (KLD) #195 · common · $0.12")
    assert (reply.url, reply.colors) == ("https://scryfall.com/card/kld/195", "")
    assert button(reply, "Image") == Call("image", {"name": "Aradara Express", "set": "KLD", "number": "195"})
    assert [action.label for action in reply.buttons] == ["Rulings", "Legality", "Prices", "Image"]
    assert Call("define", {"term": "Menace"}) in [action.call for action in reply.related.options]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Yon", ["Hither // Yon", "Hither {1}{U}", "Yon {2}{R}", "Sorcery"]),
        ("Lantern Novice", ["1/2", "Oshiro, Lantern Master", "3/4"]),
        ("Millrace Howler", ["Moonlit Miller {1}{G}", "Creature — Werewolf · green", "4/4"]),
        ("Fenlight Hollow", ["Fenlight Ritual {2}{B}", "{T}: Add {B}."]),
        ("Shake the Boughs", ["Orchard Giant {4}{G}", "Sorcery — Adventure"]),
        ("Invasion of Harrowmere", ["Defense 4", "4/3"]),
        ("Ilsabet, Tide Scholar", ["Loyalty 4"]),
        ("Thicket Colossus", ["*/*"]),
        ("The Walking Clocktower", ["Melded from Belfry Automaton and Clocktower Keeper."]),
        ("Belfry Automaton", ["Melds with Clocktower Keeper into The Walking Clocktower."]),
        ("Dragon Sneeze", ["Ember Dart {R}", "Printed here as Dragon Sneeze."]),
    ],
)
async def test_every_layout_shows_all_its_faces(chat, name, lines):
    assert set(lines) <= set((await chat(f"/card {name}")).text.splitlines())


async def test_an_unknown_layout_shows_its_faces(chat_in, catalog_of):
    reply = await chat_in(catalog_of(TWO_FACED | {"layout": "folding"}))("/card Night Ox")
    assert {"Day Ox", "Night Ox", "Menace"} <= set(reply.text.splitlines())


async def test_a_flavour_word_is_not_offered_as_a_keyword(chat_in, catalog_of):
    reply = await chat_in(catalog_of(card_row("Tin Ox", keywords=["Mighty Moo", "Crew"])))("/card Tin Ox")
    assert [action.label for action in reply.related.options] == ["Crew"]


async def test_missing_text_is_said_to_be_missing_and_blank_text_is_not(chat_in, catalog_of):
    chat = chat_in(catalog_of(card_row("Lost Ox", oracle_text=None), card_row("Plain Elk")))
    assert "text is missing" in (await chat("/card Lost Ox")).text
    assert "missing" not in (await chat("/card Plain Elk")).text


@pytest.mark.parametrize(
    ("options", "place"),
    [
        ("", "Sample Masters (SM2) #12"),
        ("set:smp", "Sample Set (SMP) #24"),
        ("set:sample set", "Sample Set (SMP) #24"),
        ("set:Sample Promos (PSM)", "Sample Promos (PSM) #2"),
        ("set:promos number:#001", "Sample Promos (PSM) #1"),
        ("number:24/250", "Sample Set (SMP) #24"),
    ],
)
async def test_a_printing_is_picked_by_its_sets_code_or_name_and_its_number(chat, options, place):
    assert (await chat(f"/card name:Ember Dart {options}")).source.startswith(place)


@pytest.mark.parametrize(
    ("options", "title", "offered"),
    [
        ("set:KLD", "Ember Dart is not in Kaladesh (KLD).", "Sample Masters (SM2), Sample Set (SMP)"),
        ("set:zzz", "I know no set “zzz”.", "Sample Masters (SM2)"),
        ("set:psm number:9", "Ember Dart is not number “9” in Sample Promos (PSM).", "(PSM) #1"),
    ],
)
async def test_a_printing_that_does_not_exist_lists_those_that_do(chat, options, title, offered):
    reply = await chat(f"/image name:Ember Dart {options}")
    assert (reply.status, reply.title, reply.cards) == (Status.NOT_FOUND, title, ("Ember Dart",))
    assert offered in reply.text
    assert (await answer(chat.context, reply.choices.options[0].call)).status is Status.OK


async def test_a_tokens_set_finds_it_and_its_buttons_stay_with_it(chat_in, catalog_of):
    token = card_row("Tin Ox", "Token Creature — Zombie Ox", layout="token", set="ttst", legalities={})
    chat = chat_in(catalog_of(card_row("Tin Ox"), token))
    assert "Token" not in (await chat("/card Tin Ox")).text
    rulings = await answer(chat.context, button(await chat("/card name:Tin Ox set:ttst"), "Rulings"))
    assert "Token Creature" in (await answer(chat.context, button(rulings, "Card"))).text


async def test_sets_complete_by_code_or_name(chat):
    assert suggest(chat.context, "card", "set", "kl") == ["Kaladesh (KLD)"]
    assert suggest(chat.context, "card", "set", "mast")[0] == "Masters 25 (A25)"


async def test_the_other_face_button_turns_the_card_over_and_back(chat_in, catalog_of):
    chat = chat_in(catalog_of(TWO_FACED))
    front = await chat("/card Day Ox")
    back = await answer(chat.context, button(front, "Other face"))
    assert (front.thumbnail, back.thumbnail) == ("https://i/Day Ox", "https://i/Night Ox")
    assert back.body[0].text == "Night Ox"
    assert (await answer(chat.context, button(back, "Other face"))).text == front.text


async def test_image_shows_both_faces(chat_in, catalog_of):
    reply = await chat_in(catalog_of(TWO_FACED))("/image Night Ox")
    assert (reply.images, reply.body) == (("https://i/Day Ox", "https://i/Night Ox"), ())


async def test_without_an_image_the_text_stands_in(chat):
    reply = await chat("/image Sudden Bulk")
    assert (reply.images, "no image" in reply.text, "+3/+3" in reply.text) == ((), True, True)


async def test_moderators_choose_compact_or_image_cards(chat_in, catalog_of):
    catalog = catalog_of(TWO_FACED)
    compact = await chat_in(catalog, cards="compact")("/card Day Ox")
    image = await chat_in(catalog, cards="image")("/card Day Ox")
    assert (compact.body[2].text, compact.thumbnail) == ("Vigilance", "")
    assert (image.body, len(image.images)) == ((), 2)


async def test_the_default_format_shows_on_the_card(chat_in, sample):
    assert "is banned in Modern" in (await chat_in(sample, format="modern")("/card Reckless Windfall")).text


@pytest.mark.parametrize(
    "line", ["/card Memnite", "/image Memnite", "/prints Memnite", "/price Memnite", "/search usd>0"]
)
async def test_hidden_prices_show_nowhere(chat_in, sample, line):
    assert "$" in (await chat_in(sample)(line)).text
    reply = await chat_in(sample, prices=False)(line)
    assert "$" not in reply.text
    assert "Prices" not in [action.label for action in reply.buttons]


@pytest.mark.parametrize("command", ["card", "image", "rulings", "search", "random"])
async def test_an_unreleased_card_is_a_spoiler_where_moderators_ask(chat_in, sample, command):
    hiding, line = chat_in(sample, spoilers=True), f"/{command} Herald of Next Season"
    assert (await hiding(line)).spoiler
    assert not (await hiding(f"/{command} Storm Crow")).spoiler
    assert not (await chat_in(sample)(line)).spoiler


async def test_every_card_and_its_rulings_are_shown_whole(full_chat):
    context, cards = full_chat.context, full_chat.context.library.cards
    for card in cards:
        name = Shown(context, card, cards.default_printing(card)).card_call("card").arguments
        reply = await answer(context, Call("card", name))
        assert (reply.status, reply.cards) == (Status.OK, (card.name,))
        text = reply.text
        for face in card.faces:
            printed = [*(face.oracle_text or "").split("\n"), face.type_line, face.power or ""]
            assert all(part in text for part in printed), card.name
        if rulings := cards.rulings(card):
            text = (await answer(context, Call("rulings", name))).text
            assert all(f"{ruling.date} {ruling.text}" in text for ruling in rulings), card.name
