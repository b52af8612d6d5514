"""Keys that ask about printings, regular expressions, and the `is:` words that are read from text."""

import pytest

from bot.search import Catalog
from bot.search.query import BadQuery, patterns
from tests.rows import card_row, library_of

OX = card_row("Tin Ox", "Legendary Creature — Ox", "{T}: Add {G} or {C}.", "2/2", mana_cost="{G}{G/U}", cmc=2)
JOKE = card_row(
    "Old Joke", "Summon — Legend", legalities={"vintage": "not_legal"}, set_type="funny", set="unh"
)
SPREE = card_row("Wild Spree", "Instant", "Spree\n+ {1} — Target creature gets +2/+2.\n+ {2} — Draw a card.")
PLOT = card_row("Quiet Plot", "Conspiracy", color_indicator=["U"])
BIRD = card_row("Plain Bird", "Creature — Bird Wizard", "Flying\nWard—Pay 2 life.", "1/1")
LANDS = {
    "dual": ("Land — Plains Island", "({T}: Add {W} or {U}.)"),
    "painland": ("Land", "{T}: Add {C}.\n{T}: Add {W} or {U}. This land deals 1 damage to you."),
    "scryland": (
        "Land",
        "Scryland enters the battlefield tapped.\nWhen Scryland enters, scry 1.\n{T}: Add {W} or {U}.",
    ),
    "manland": ("Land", "{1}: This land becomes a 2/2 Elk creature until end of turn."),
}


def printed(card, code, number, day, **fields):
    return card | {"set": code, "set_name": code, "collector_number": number, "released_at": day} | fields


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    lands = [card_row(name.capitalize(), *rest) for name, rest in LANDS.items()]
    first = {
        "rarity": "rare",
        "illustration_id": "a",
        "frame": "1997",
        "games": ["paper"],
        "set_type": "core",
    }
    printings = [
        printed(
            OX, "zen", "10", "2009-10-02", **first, prices={"usd": "3.00"}, flavor_text="It *never* runs."
        ),
        printed(SPREE, "zen", "9b", "2009-10-02", **first, watermark="orzhov", artist="Ann & Bo"),
        printed(
            OX,
            "ori",
            "2",
            "2015-07-17",
            rarity="common",
            illustration_id="b",
            frame="2015",
            reprint=True,
            border_color="white",
            prices={"usd": "1.00"},
            promo_types=["judgegift"],
            set_type="duel_deck",
        ),
        printed(OX, "ori", "3", "2015-07-17", rarity="common", illustration_id="b", finishes=["etched"]),
        printed(BIRD, "wwk", "1", "2010-02-05"),
    ]
    cards = (OX, JOKE, SPREE, PLOT, BIRD, *lands)
    return Catalog(library_of(tmp_path_factory.mktemp("search"), *cards, printings=printings))


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("t:legend -is:funny", "Tin Ox"),
        ("is:modal", "Wild Spree"),
        ("is:spell plot", ""),
        ("is:bear", "Tin Ox"),
        ("is:frenchvanilla", "Plain Bird"),
        ("is:party", "Plain Bird"),
        ("has:indicator", "Quiet Plot"),
        *((f"is:{name}", name.capitalize()) for name in LANDS),
        ("produces:gc", "Tin Ox"),
        ("produces=wu", "Dual; Scryland"),
        ("devotion:gg", "Tin Ox"),
        ("devotion:uu", ""),
        ("devotion={g/u}{g/u}", "Tin Ox"),
        ('ft:"never runs"', "Tin Ox"),
        ("has:watermark", "Wild Spree"),
        ("wm:orzhov", "Wild Spree"),
        ("artists>1", "Wild Spree"),
        ("in:zen in:ori", "Tin Ox"),
        ("in:rare r:common", "Tin Ox"),
        ("-in:paper t:creature", "Plain Bird"),
        ("st:duel_deck", "Tin Ox"),
        ("b:roe", "Plain Bird; Tin Ox; Wild Spree"),
        ("date>wwk date<=ori", "Tin Ox"),
        ("cn:9", "Wild Spree"),
        ("e:zen order:cn", "Wild Spree; Tin Ox"),
        ("b:zen order:set", "Plain Bird; Wild Spree; Tin Ox"),
        ("prints=3 sets=2 papersets=1 illustrations=2", "Tin Ox"),
        ("e:zen is:unique", "Wild Spree"),
        ("o:/^{T}: add {g}/", "Tin Ox"),
        (r"o:/\spp/", "Wild Spree"),
        (r"o:/\+2\/\+2\.$/", "Wild Spree"),
        (r"name:/\bOX$/", "Tin Ox"),
        ("o:/^~ enters/", "Scryland"),
        ("t:/— bird/ -o:/haste|reach/", "Plain Bird"),
        ("/^tin /", "Tin Ox"),
        ("ft:/n.ver/", "Tin Ox"),
    ],
)
def test_a_query_finds_these_cards(catalog, query, found):
    assert "; ".join(card.name for card, _ in catalog.query.search(query, 25).hits) == found


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("ox ++ order:cn", "2 3 10"),
        ("ox unique:art order:cn", "2 10"),
        ("ox border:white", "2"),
        ("ox is:old", "10"),
        ("ox frame:2015", "2"),
        ("ox is:etched", "3"),
        ("ox is:judge_gift", "2"),
        ("ox cheapest:usd", "2"),
        ("ox new:rarity ++ order:cn", "2 3"),
        ("ox is:reprint new:art", "2"),
        ("ox is:firstprint", "10"),
    ],
)
def test_a_query_finds_these_printings(catalog, query, numbers):
    assert [printing.number for _, printing in catalog.query.search(query, 25).hits] == numbers.split()


def test_display_keys_are_ignored_with_a_note(catalog):
    results = catalog.query.search("ox prefer:newest display:grid", 25)
    assert (results.total, len(results.warnings), "prefer:newest" in results.warnings[0]) == (1, 2, True)


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("otag:ramp", "otag: needs the tags"),
        ("cube:vintage", "cube: needs"),
        ("o:/(?!a)b/", "looks ahead"),
        ("o:/(a/", "missing )"),
        ("o:/draw", "never closed"),
        ("o:/.{900}/", "too large"),
        ("mv:/1/", "takes no regular"),
        ("devotion:gu", "one symbol"),
        ("b:ori", "no block"),
    ],
)
def test_what_cannot_be_answered_is_refused_by_name(catalog, query, problem):
    assert problem in catalog.query.search(query, 25).problem


def test_regular_expressions_share_one_allowance_of_time(catalog, monkeypatch):
    monkeypatch.setattr(patterns, "MOST_SECONDS", -1)
    refused = catalog.query.search("o:/a/", 25)
    assert isinstance(refused, BadQuery) and "too long" in refused.problem
