import pytest

from bot.answers.dispatch import answer
from bot.answers.reply import Call
from bot.decks.formats import FORMATS
from tests.rows import card_row

EVERYWHERE = dict.fromkeys(FORMATS, "legal")
LEGEND = "Legendary Creature — Elf"


def row(name, type_line="Creature — Bear", text="", colors="", cost=1, legal=(), **fields):
    legalities = {} if legal is None else EVERYWHERE | dict(legal)
    return card_row(
        name, type_line, text, color_identity=list(colors), cmc=cost, legalities=legalities, **fields
    )


def companion(name, words):
    return row(name, LEGEND, f"Companion — {words}", cost=2)


CARDS = [
    row("Forest", "Basic Land — Forest", colors="G", cost=0),
    row("Island", "Basic Land — Island", colors="U", cost=0),
    row(
        "Bear",
        colors="G",
        cost=2,
        mana_cost="{G}{G}",
        rarity="uncommon",
        legal={"paupercommander": "restricted"},
    ),
    row("Kitten", "Creature — Cat", "{T}: Draw a card.", cost=3, mana_cost="{3}"),
    row("Swarm", text="A deck can have up to seven cards named Swarm."),
    row(
        "Spark",
        "Instant",
        colors="U",
        legal={"vintage": "restricted", "modern": "banned", "standard": "not_legal"},
    ),
    row("Mystery", legal=None),
    row("Ann", LEGEND, "Partner", "G", legal={"duel": "restricted"}),
    row("Bob", LEGEND, "Partner", "U", game_changer=True),
    row("Cy", LEGEND, "Choose a Background", "G"),
    row("Hermit", "Legendary Enchantment — Background", colors="U"),
    row("Walker", "Legendary Planeswalker — Walker", colors="GU"),
    row("Golem", "Legendary Artifact Creature — Golem"),
    row("Again", "Sorcery", "Take an extra turn after this one."),
    row("Quake", "Sorcery", "Destroy all lands."),
    row("Sweep", "Sorcery", "Destroy all nonland permanents."),
    companion("Evens", "Bring only even mana values."),
    companion("Odds", "Bring odd mana values, and lands."),
    companion("Bigs", "Bring mana value 3 or greater, and lands."),
    companion("Smalls", "Permanents have mana value 2 or less."),
    companion("Doers", "Permanents have an activated ability."),
    companion("Mixed", "No cost has the same mana symbol twice."),
    companion("Cats", "Each creature card is a Cat."),
    companion("Ones", "Each spell has a different name."),
    companion("Alike", "Each spell shares a card type."),
    companion("Many", "Bring twenty cards more."),
    companion("Strange", "Bring only shiny cards."),
]


@pytest.fixture
def club(chat_in, catalog_of):
    return chat_in(catalog_of(*CARDS))


async def test_each_format_has_its_own_rules(club):
    cases = {
        "modern list:4 Bear 56 Forest Sideboard 15 Island": ([], []),
        "modern list:3 Bear 56 Forest Sideboard 2 Bear 14 Island": (
            ["copies", "sideboard", "size"],
            ["Bear"],
        ),
        "modern list:7 Swarm 53 Forest": ([], []),
        "modern list:60 Forest Sideboard 1 Spark": (["banned"], ["Spark"]),
        "standard list:59 Forest 1 Spark": (["banned"], ["Spark"]),
        "vintage list:58 Forest 2 Spark": (["copies"], ["Spark"]),
        "limited list:20 Spark 20 Forest Sideboard 40 Mystery": ([], []),
        "commander commander:Ann list:98 Forest 1 Spark": (["identity"], ["Spark"]),
        "commander commander:Ann list:99 Forest 1 Ann": ([], []),
        "commander commander:Ann list:99 Forest Sideboard 3 Forest": (["sideboard"], []),
        "commander commander:Ann + Bob list:97 Forest 1 Spark": ([], []),
        "commander commander:Cy + Hermit list:98 Island": ([], []),
        "commander commander:Ann + Hermit list:98 Island": (["commander"], []),
        "commander commander:Walker list:99 Forest": (["commander"], []),
        "duel commander:Ann list:99 Forest": (["banned"], ["Ann"]),
        "duel commander:Cy list:98 Forest 1 Ann": ([], []),
        "standardbrawl commander:Walker list:59 Forest": ([], []),
        "brawl commander:Golem list:99 Forest": ([], []),
        "brawl commander:Golem list:98 Forest 1 Island": (["identity"], ["Island"]),
        "oathbreaker commander:Walker + Spark list:58 Forest": ([], []),
        "oathbreaker commander:Walker list:59 Forest": (["commander"], []),
        "pdh commander:Bear list:99 Forest": ([], []),
        "pdh commander:Cy list:98 Forest 1 Bear": (["banned", "commander"], ["Bear"]),
    }
    results = {line: (await club(f"/deck format:{line}")).result for line in cases}
    assert {line: (each["problems"], each["at_fault"]) for line, each in results.items()} == cases
    assert all(each["legal"] == (not each["problems"]) for each in results.values())


async def test_each_companion_has_its_condition(club):
    cases = {
        "Evens": ("4 Bear", "4 Kitten"),
        "Odds": ("4 Kitten", "4 Bear"),
        "Bigs": ("4 Kitten", "4 Bear"),
        "Smalls": ("4 Bear", "4 Kitten"),
        "Doers": ("3 Kitten 1 Quake", "4 Bear"),
        "Mixed": ("4 Kitten", "4 Bear"),
        "Cats": ("3 Kitten 1 Quake", "4 Bear"),
        "Ones": ("1 Bear 3 Island", "2 Bear 2 Island"),
        "Alike": ("3 Bear 1 Golem", "3 Bear 1 Quake"),
        "Many": ("24 Island", "23 Island"),
    }
    for name, lists in cases.items():
        replies = [
            await club(f"/deck format:modern companion:{name} list:56 Forest {each}") for each in lists
        ]
        assert [(each.result["problems"], each.result["side"]) for each in replies] == [
            ([], 1),
            (["companion"], 1),
        ], name


@pytest.mark.parametrize("rest", ["list:59 Forest 1 Mystery", "companion:Strange list:60 Forest"])
async def test_what_is_unknown_gets_no_verdict(club, rest):
    assert (await club(f"/deck format:modern {rest}")).result["legal"] is None


async def test_an_unmarked_commander_is_found_by_its_place_or_asked_for(club):
    for text, leaders in {
        "1 Ann; 1 Bob; 98 Forest": ["Ann", "Bob"],
        "99 Forest; Sideboard; 1 Evens; 1 Cy": ["Cy"],
        "99 Forest  1 Cy": ["Cy"],
    }.items():
        result = (await club(f"/deck {text}")).result
        assert (result["format"], result["commanders"], result["main"]) == ("commander", leaders, 100)
    asked = await club("/deck 98 Forest; 1 Golem; 1 Cy")
    assert (asked.result["legal"], [each.label for each in asked.choices.options]) == (None, ["Cy", "Golem"])


async def test_without_a_format_it_says_which_it_took_and_where_the_deck_is_legal(club):
    reply = await club("/deck 1 Spark 59 Forest")
    assert reply.title == "Legal in Pauper" and "I took it for Pauper" in reply.text
    assert "Legal in: Pauper, Pioneer, Legacy, Vintage" in reply.text


async def test_the_bracket_counts_game_changers_and_notes_the_rest(club):
    reply = await club("/deck commander:Bob list:1 Again 1 Quake 1 Sweep 96 Island")
    assert (reply.result["game_changers"], reply.result["bracket"]) == (["Bob"], 3)
    assert "needs bracket 4: Quake." in reply.text and "if chained: Again." in reply.text


async def test_single_questions(club):
    asked = ["/commander Ann", "/commander Ann partner:Cy", "/commander Ann partner:Bob card:Spark"]
    asked += ["/ask is [[Bob]] a game changer?", "/ask is [[Ann]] on the game changers list"]
    assert [(await club(line)).verdict for line in asked] == ["yes", "no", "yes", "yes", "no"]
    assert "A Game Changer" in (await club("[[Bob]]")).text
    assert "not as its commander" in (await club("/legal Ann format:duel")).text


async def test_old_school_goes_by_the_printings(chat_in, catalog_of):
    card = card_row("Zap", legalities={"vintage": "legal", "oldschool": "not_legal"})
    chat = chat_in(catalog_of(card, printings=[card | {"legalities": {"oldschool": "legal"}}, card]))
    assert (await chat("/legal Zap format:old school")).title == "Zap is legal in Old School"


async def test_lists_as_people_head_and_annotate_them(club):
    cases = {
        "4 Bear/52 Forest//Sideboard (WIP)/4 Kitten": (56, 4, []),
        "4 Bear/54 Forest/Sideboard: 2 Kitten/2 Island": (58, 4, []),
        "Commander/1 Ann//Quake (1)/1 Bear//Lands (98)/98 Forest": (100, 0, ["Ann"]),
        "Commander/Ann//Ramp/Bear/Kitten//Wincons/Quake//Lands/96 Forest": (100, 0, ["Ann"]),
        "Commander/1 Ann//Tokens (1)/1 Bear//Lands (98)/98 Forest": (100, 0, ["Ann"]),
        "Commander: Ann + Bob/1 Bear/97 Forest": (100, 0, ["Ann", "Bob"]),
        "Commander/1 Ann/1 Bear/1 Cy/97 Forest": (100, 0, ["Ann"]),
        "2024 Bear/4 Bear/56 Forest//Cuts:/1 Kitten": (60, 0, []),
        "4 Bear/56 Forest//Sideboard/4 Kitten//vs Tron/-4 Kitten": (60, 4, []),
        "Creatures (4)/4 Bear//Lands (56)/56 Forest//4 Kitten/12 Island": (60, 16, []),
        "Bear (4)/Forest (56)": (60, 0, []),
    }
    results = {
        text: (await answer(club.context, Call("deck", {"list": text.replace("/", "\n")}))).result
        for text in cases
    }
    assert {text: (each["main"], each["side"], each["commanders"]) for text, each in results.items()} == cases


@pytest.mark.parametrize("top", ["Format: Standard;", "is this legal in standard?"])
async def test_a_format_that_the_list_states_is_the_one_checked(club, top):
    assert (await club(f"/deck list:{top} 1 Spark 59 Forest")).title.startswith("Not legal in Standard")
