import pytest

from tests.rows import card_row

LEGAL = {"commander": "legal"}


def row(name, type_line, text, colors, size="2/2", legalities=LEGAL):
    return card_row(name, type_line, text, size, color_identity=list(colors), legalities=legalities)


def legend(name, text, colors, **more):
    return row(name, "Legendary Creature — Elf", text, colors, **more)


CARDS = (
    legend("Vorlanna", "Partner", "GU"),
    legend("Brannoch", "Partner", "R"),
    legend("Quillon", "Partner with Tessaly", "W"),
    legend("Tessaly", "Partner with Quillon", "B"),
    legend("Wendrick", "Choose a Background", "G"),
    legend("Morgrath", "Flying", "B", legalities={"commander": "banned"}),
    row("Ferry Orphan", "Legendary Enchantment — Background", "Scry 1.", "U", None),
    row("Ysolde", "Legendary Planeswalker — Ysolde", "Ysolde can be your commander.", "U", None),
    row("Zandrik", "Legendary Planeswalker — Zandrik", "+1: Scry 1.", "R", None),
    row("Skybarge", "Legendary Artifact — Vehicle", "Crew 2", ""),
    row("Quillback Ox", "Creature — Ox", "{W}: Scry 1.", "GW"),
    row("Tidepool Newt", "Creature — Salamander", "Scry 1.", "U"),
    row("Cellar Gnats", "Creature — Insect", "A deck can have up to five cards named Cellar Gnats.", "B"),
)


@pytest.fixture
def pod(chat_in, catalog_of):
    return chat_in(catalog_of(*CARDS))


async def test_commander_questions_get_their_verdicts(pod):
    expected = {
        "can vorlanna be my commander": "yes",
        "can quillback ox lead my edh deck": "no",
        "could i use ysolde as my general": "yes",
        "can zandrik be a commander": "no",
        "can skybarge be my commander": "yes",
        "can morgrath be my commander": "no",
        "can vorlanna and brannoch be partners": "yes",
        "does quillon partner with vorlanna": "no",
        "can quillon and tessaly both be my commanders": "yes",
        "wendrick plus ferry orphan as commanders, does that work": "yes",
        "can vorlanna take ferry orphan as a background": "no",
        "can tidepool newt go in my vorlanna deck": "yes",
        "can quillback ox go in my vorlanna deck": "no",
        "is quillback ox fine in a mono green commander deck": "no",
        "is quillback ox fine in a selesnya commander deck": "yes",
        "can i have 2 tidepool newt in my commander deck": "no",
        "can i play 5 cellar gnats in edh": "yes",
        "can i play 6 cellar gnats in edh": "no",
        "is morgrath banned in commander": "yes",
        "can zandrik be my commander in brawl": None,
        "can tidepool newt go in my vorlanna deck as a companion": None,
    }
    assert {question: (await pod(f"/ask {question}")).verdict for question in expected} == expected


async def test_the_reason_names_the_colour_at_fault(pod):
    reply = await pod("/ask can quillback ox go in my vorlanna deck")
    assert (
        reply.title == "No: Quillback Ox can’t go in a deck led by Vorlanna, as its colour identity has white"
    )
