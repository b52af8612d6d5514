import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.found import Found
from tests.rows import card_row

LEGEND = "Legendary Creature — Human"


def token(name, size=None, colors=(), **fields):
    return card_row(name, f"Token — {name} {size}", size=size, layout="token", colors=colors, **fields)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Smuglers Ketle", "Smuggler's Kettle"),
        ("smuggler kettle", "Smuggler's Kettle"),
        ("kettle smugglers", "Smuggler's Kettle"),
        ("the smugglers kettle", "Smuggler's Kettle"),
        ("smug ket", "Smuggler's Kettle"),
        ("sotar", "Sword of Tin and Rust"),
        ("sotr", "Sword of Tin and Rust"),
        ("sword tin rust", "Sword of Tin and Rust"),
        ("horn", "Thunderhorn Behemoth"),
        ("thunder horn", "Thunderhorn Behemoth"),
        ("lastwing", "Boros Last-Wing"),
        ("fantazmagorik", "Phantasmagoric"),
        ("orlla", "Orla, Kettle Witch"),
        ("rnk", "Ink"),
        ("atpiir", "Tapir"),
    ],
)
def test_a_part_a_slip_or_the_initials_give_a_guess(names_of, outcome, typed, name):
    names = names_of(
        *map(card_row, ("Smuggler's Kettle", "Thunderhorn Behemoth", "Boros Last-Wing", "Phantasmagoric")),
        *map(card_row, ("Ink", "Tapir")),
        card_row("Sword of Tin and Rust", edhrec_rank=50),
        card_row("Orla, Kettle Witch", LEGEND),
    )
    assert outcome(names, typed)[:2] == ("guess", name)


@pytest.mark.parametrize("typed", ["Orla, Kettle Witch", "orla", "orlakettlewitch"])
def test_a_name_that_can_mean_nothing_else_is_no_guess(names_of, outcome, typed):
    assert outcome(names_of(card_row("Orla, Kettle Witch", LEGEND)), typed) == ("sure", "Orla, Kettle Witch")


@pytest.mark.parametrize(
    "played",
    [
        {"edhrec_rank": 100},
        {"penny_rank": 100},
        {"legalities": {"vintage": "restricted", "legacy": "banned"}},
    ],
)
def test_the_more_played_card_wins_and_the_other_is_offered(names_of, outcome, played):
    names = names_of(card_row("Tin Ox"), card_row("Wax Ox", **played))
    assert outcome(names, "ox") == ("guess", "Wax Ox", "Tin Ox")


def test_reprints_count_as_play(names_of, outcome):
    tin, wax = card_row("Tin Ox"), card_row("Wax Ox")
    printings = [tin, *(wax | {"collector_number": str(number)} for number in range(4))]
    assert outcome(names_of(tin, wax, printings=printings), "ox") == ("guess", "Wax Ox", "Tin Ox")


def test_a_ban_for_ante_does_not_count_as_play(names_of, outcome):
    names = names_of(
        card_row("Tin Ox"), card_row("Wax Ox", legalities={"vintage": "banned", "legacy": "banned"})
    )
    assert outcome(names, "ox") == ("ask", "Tin Ox", "Wax Ox")


def test_one_slip_from_an_obscure_card_beats_two_from_a_famous_one(names_of, outcome):
    names = names_of(card_row("Marsh Heron", edhrec_rank=25000), card_row("Harsh Baron", edhrec_rank=1))
    assert outcome(names, "marsh haron")[:2] == ("guess", "Marsh Heron")


def test_a_legends_short_name_beats_a_word_in_a_better_known_card(names_of, outcome):
    names = names_of(card_row("Orla, Kettle Witch", LEGEND), card_row("Oath of Orla", edhrec_rank=4000))
    assert outcome(names, "orla") == ("guess", "Orla, Kettle Witch", "Oath of Orla")


def test_the_best_of_a_crowd_is_not_taken(names_of, outcome):
    crowd = [card_row(f"Gnome Number{number}") for number in range(40)]
    word, first, *others = outcome(names_of(card_row("Gnome Chief", edhrec_rank=1000), *crowd), "gnome")
    assert (word, first, len(others)) == ("ask", "Gnome Chief", 9)


def test_an_obscure_card_has_no_short_initials(names_of, outcome):
    assert outcome(names_of(card_row("Quiet Zebra Keeper")), "qzk") == ("none",)


@pytest.mark.parametrize("typed", ["qzxv wkjp", "asdf", "12345", "", "  ", "!!!", "闪电击", "x" * 5000])
def test_gibberish_finds_nothing(sample, outcome, typed):
    assert outcome(sample.names, typed) == ("none",)


def test_a_name_among_other_words_is_offered_but_not_taken(names_of, outcome):
    assert outcome(names_of(card_row("Copper Heron")), "foil copper heron please") == ("none", "Copper Heron")


def test_a_flavour_name_finds_its_card_even_misspelt(names_of, outcome):
    ox = card_row("Tin Ox")
    names = names_of(ox, printings=[ox | {"flavor_name": "Mecha Bull"}])
    assert [outcome(names, typed) for typed in ("Mecha Bull", "meca bull")] == [
        ("sure", "Tin Ox"),
        ("guess", "Tin Ox"),
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Orla", ("guess", "Orla, Kettle Witch", "Orla token")),
        ("orla token", ("sure", "Orla token")),
        ("orla tok", ("guess", "Orla token")),
        ("gizmo", ("sure", "Gizmo token")),
        ("gizmo tokens", ("guess", "Gizmo token")),
        ("orla emblem", ("guess", "Orla, Kettle Witch Emblem")),
        ("orla kettle wich", ("guess", "Orla, Kettle Witch")),
        ("A-Orla", ("guess", "A-Orla, Kettle Witch")),
        ("alchemy orla", ("guess", "A-Orla, Kettle Witch")),
        ("orla art", ("guess", "Orla, Kettle Witch (art)")),
    ],
)
def test_tokens_and_other_extras_come_when_asked_for_or_when_nothing_else_fits(
    names_of, outcome, typed, expected
):
    names = names_of(
        token("Orla"),
        token("Gizmo"),
        card_row("Orla, Kettle Witch Emblem", "Emblem", layout="emblem"),
        card_row("Orla, Kettle Witch", "Card", layout="art_series"),
        card_row("A-Orla, Kettle Witch", LEGEND),
        card_row("Orla, Kettle Witch", LEGEND),
    )
    assert outcome(names, typed)[: len(expected)] == expected


def test_tokens_of_one_name_are_told_apart_by_size_and_colour(names_of, outcome):
    names = names_of(token("Gnome", "1/1", ["R"]), token("Gnome", "3/3", ["G", "W"]))
    assert outcome(names, "gnome token") == (
        "guess",
        "Gnome token (1/1 red)",
        "Gnome token (3/3 white and green)",
    )
    assert outcome(names, "3/3 gnome token")[1] == "Gnome token (3/3 white and green)"


def test_a_token_without_a_size_is_told_from_those_with_one(names_of, outcome):
    names = names_of(token("Gnome", "1/1", edhrec_rank=1), token("Gnome"))
    assert outcome(names, "gnome token") == ("guess", "Gnome token (1/1 colorless)", "Gnome token (2)")


def test_a_nickname_beats_a_word_but_never_an_exact_name(names_of, outcome):
    confidant = card_row("Dark Confidant")
    assert outcome(names_of(confidant, card_row("Bob and Weave", edhrec_rank=1)), "Bob") == (
        "guess",
        "Dark Confidant",
        "Bob and Weave",
    )
    assert outcome(names_of(confidant, card_row("Bob")), "bob") == ("sure", "Bob")


def test_a_nickname_beats_a_name_without_its_space(names_of, outcome):
    names = names_of(card_row("Dark Confidant"), card_row("Bo B", edhrec_rank=1))
    assert outcome(names, "bob") == ("guess", "Dark Confidant", "Bo B")


def test_a_nickname_whose_card_is_missing_is_ignored(names_of, outcome):
    assert outcome(names_of(card_row("Tin Ox")), "bob") == ("none",)


def test_a_long_nickname_may_be_misspelt_but_not_a_short_one(names_of, outcome):
    names = names_of(card_row("Solemn Simulacrum"), card_row("Dark Confidant"))
    assert [outcome(names, typed) for typed in ("sad robbot", "bub", "robot")] == [
        ("guess", "Solemn Simulacrum"),
        ("none",),
        ("none",),
    ]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("wagon", "Tin Wagon"),
        ("Wagon Thief", "Wagon Thief"),
        ("wagon theif", "Wagon Thief"),
        ("thief", "Wagon Thief"),
    ],
)
def test_the_wanted_sort_of_card_settles_doubt_and_nothing_more(names_of, outcome, typed, name):
    names = names_of(card_row("Wagon Thief", edhrec_rank=1), card_row("Tin Wagon", "Artifact — Vehicle"))
    assert outcome(names, typed, prefer=lambda card: "Vehicle" in card.front.type_line)[1] == name


def test_a_library_of_one_oddly_named_card_works(names_of, outcome):
    names = names_of(card_row("?"))
    assert [outcome(names, typed) for typed in ("?", "tin ox")] == [("sure", "?"), ("none",)]


@given(st.text("aeinorstk-_ /'’*%\\\n0Æû闪🙂", max_size=30))
@example("\ud800")
@example("a " * 300)
@example("\x00\x00\x00")
def test_whatever_is_typed_what_is_offered_leads_back_to_itself(sample, typed):
    names = sample.names
    for card in names.suggest(typed, 3):
        found = names.resolve(names.label(card))
        assert isinstance(found, Found) and found.card == card
    if card := names.exact(typed):
        assert names.resolve(typed) == Found(card)
    else:
        assert names.resolve(typed) == names.resolve(f" {typed} ")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("peddlerr of the", "Peddler of the Glen"),
        ("gloomvurse", "Gloomcurse Ogre"),
        ("mowhere to", "Nowhere to Hide"),
        ("peddler fo the", "Peddler of the Glen"),
        ("vow", "Silent Vow"),
        ("glommcurse ogr", "Gloomcurse Ogre"),
    ],
)
def test_a_names_start_with_a_slip_beats_a_better_known_card_initials_and_art(catalog_of, typed, meant):
    obscure = [
        card_row(name) for name in ("Peddler of the Glen", "Gloomcurse Ogre", "Nowhere to Hide", "Silent Vow")
    ]
    known = ("Grey Peddler", "Witch's Gloomcurse", "Lost to Nowhere", "Vault of Whales")
    art = card_row("Glommcurse Ogr", "Card", layout="art_series")
    names = catalog_of(*obscure, *(card_row(name, edhrec_rank=900) for name in known), art).names
    assert names.resolve(typed).card.name == meant


def test_a_start_that_names_one_card_beats_one_that_many_share(catalog_of):
    shared = (card_row("Tower of Tin", edhrec_rank=6000), card_row("Tower of Lead"))
    assert (
        catalog_of(card_row("Bower of Oaks"), *shared).names.resolve("ower of").card.name == "Bower of Oaks"
    )


def test_a_whole_name_with_a_slip_is_not_the_start_of_a_better_known_one(catalog_of):
    names = catalog_of(card_row("Undertow"), card_row("Undertow Workshop", edhrec_rank=1000)).names
    assert names.resolve("endertow").card.name == "Undertow"


def test_two_names_a_slip_away_and_about_as_much_played_are_a_question(catalog_of):
    names = catalog_of(
        card_row("Tin Basket", edhrec_rank=3000), card_row("Tin Casket", edhrec_rank=6000)
    ).names
    assert [card.name for card in names.resolve("tin asket").candidates] == ["Tin Basket", "Tin Casket"]


def test_what_everyone_calls_a_card_is_no_guess(catalog_of):
    found = catalog_of(
        card_row("Lightning Bolt", edhrec_rank=100), card_row("Tin Bolt", edhrec_rank=900)
    ).names.resolve("bolt")
    assert (found.card.name, found.guessed, found.runners_up[0].name) == ("Lightning Bolt", False, "Tin Bolt")


@pytest.mark.parametrize(
    ("typed", "meant", "better_known"),
    [
        ("tinkerign", "Tinkering", "Tinkering of the Ox"),
        ("fame of", "Frame of Tin", "Cost of Fame"),
        ("ketle song", "Kettle Song", "Songbird Kettle"),
    ],
)
def test_a_name_as_written_with_a_slip_beats_one_cut_short_or_turned_round(
    names_of, outcome, typed, meant, better_known
):
    names = names_of(card_row(meant, edhrec_rank=9000), card_row(better_known, edhrec_rank=6000))
    assert outcome(names, typed)[:2] == ("guess", meant)
