from tests.rows import card_row, ruling_row

OX = card_row("Tin Ox")


async def test_rulings_are_dated_and_scryfalls_own_are_marked(chat_in, catalog_of):
    rulings = [
        ruling_row(OX, "It is */*."),
        ruling_row(OX, "A_note_.", "2021-02-03") | {"source": "scryfall"},
    ]
    reply = await chat_in(catalog_of(OX, rulings=rulings))("/rulings Tin Ox")
    assert list(map(str, reply.body)) == ["2021-02-03 (Scryfall's note) A_note_.", "2020-01-01 It is */*."]
    assert (reply.title, reply.rulings) == ("Tin Ox: 2 rulings", ("A_note_.", "It is */*."))


async def test_a_card_without_rulings_says_so(chat):
    reply = await chat("/rulings Grizzly Bears")
    assert (reply.title, reply.body) == ("Grizzly Bears has no rulings", ())


async def test_a_library_without_rulings_admits_it(chat_in, catalog_of):
    assert "built without rulings" in (await chat_in(catalog_of(OX))("/rulings Tin Ox")).text


async def test_rulings_about_a_point_come_first_and_the_rest_later(chat):
    reply = await chat("/rulings Hall of Echoing Bells about:entering tapped")
    assert reply.body[0].text.startswith("Entering tapped")
    assert (len(reply.rulings), reply.more[-1].text[:17]) == (2, "With two of these")


async def test_when_no_ruling_is_about_the_point_all_are_shown(chat):
    reply = await chat("/rulings Hall of Echoing Bells about:zebras")
    assert (reply.body[0].text, len(reply.body)) == ("I found none about “zebras”, so these are all.", 3)
