import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.search.query import BadQuery, Results
from tests.rows import card_row


def found(catalog, query):
    """Each card by the name of its front."""
    return [card.front.name for card, _ in catalog.query.search(query, 200).hits]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("dread nought", "Consulate Dreadnought; Dusk Legion Dreadnought"),
        ("ferryman’s", "Ferryman's Boathook"),
        ("hither // yon", "Hither"),
        ("!yon", "Hither"),
        ('!"hill giant"', "Hill Giant"),
        ("!giant", ""),
        ("sneeze", "Ember Dart"),
        ("t:rat", "Typhoid Rats"),
        ("TYPE:legend t:dwarf", "Korvath, Cinder Reeve"),
        ("t:land t:sorcery", "Fenlight Ritual"),
        ("o:“extra turn”", "Forbidden Hourglass"),
        ("o:'extra turn'", "Forbidden Hourglass"),
        ('o:"-2: tap"', "Ilsabet, Tide Scholar"),
        ('o:"~ deals 3"', "Hither"),
        ('o:"transform ~"', "Moonlit Miller"),
        ('o:"melds with"', ""),
        ('fo:"melds with"', "Belfry Automaton"),
        ("kw:evolve", "Adaptive Snapjaw; Cloudfin Raptor"),
        ("c:gw", "Hedgerow Duelist; Watchwolf"),
        ("c=izzet", "Hither"),
        ("c>r", "Boggart Ram-Gang; Hither; Rampart Sergeant"),
        ("c:m t:goblin", "Boggart Ram-Gang"),
        ("c=2 t:instant", "Hither"),
        ("c:c t:myr", "Darksteel Myr"),
        ("c:c t:bird", ""),
        ("c:b t:land", "Fenlight Ritual"),
        ("id:b t:land", "Crossroads Inn; Fenlight Ritual; Swamp"),
        ("id=g t:land", "Dryad Arbor; Forest"),
        ("m:{W/G}", "Hedgerow Duelist"),
        ("m:xr", "Rolling Cinders"),
        ("m=3ww", "Serra Angel"),
        ("m>4gg", "Siege Wurm"),
        ("m={2}{R} t:instant", "Hither"),
        ("m:0", "Memnite; Ornithopter"),
        ("mv=5 t:instant", "Hither"),
        ("cmc ≥ 7", "Jedit Ojanen; Siege Wurm"),
        ("manavalue:odd t:wurm", "Siege Wurm"),
        ("pow=*", "Thicket Colossus"),
        ("pow=0 t:elemental", "Thicket Colossus"),
        ("power>toughness t:wurm", "Craw Wurm"),
        ("pow=4 t:werewolf", "Moonlit Miller"),
        ("pt>=18", "Consulate Dreadnought; Gigantosaurus"),
        ("loy=4", "Ilsabet, Tide Scholar"),
        ("r>rare c:r", "Bellows of Ruin"),
        ("dart r:c s:smp", "Ember Dart"),
        ("dart r:c s:sm2", ""),
        ('set:"Sample Promos" cn>2', "Crossroads Inn"),
        ("banned:modern", "Forbidden Hourglass; Reckless Windfall"),
        ("f:vintage hourglass", "Forbidden Hourglass"),
        ("f:edh hourglass", ""),
        ("restricted:vintage", "Forbidden Hourglass"),
        ("year>2030", "Herald of Next Season"),
        ("date=2025-03-07", "Ember Dart"),
        ("usd>10 t:planeswalker", "Ilsabet, Tide Scholar"),
        ("is:commander -is:vanilla", "Korvath, Cinder Reeve"),
        ("is:mdfc", "Fenlight Ritual"),
        ("t:wurm not:vanilla", "Siege Wurm"),
        ("t: wurm -kw: convoke", "Craw Wurm"),
        ("t:rat or t:wurm mv=7", "Siege Wurm; Typhoid Rats"),
        ("(t:rat OR t:wurm) and mv=7", "Siege Wurm"),
        ("t:wurm -(mv=7 or t:rat)", "Craw Wurm"),
        ("orchard or ornithopter", "Orchard Giant; Ornithopter"),
        ("t:thopter", "Ornithopter"),
        ("t:thopter include:extras", "Ornithopter; Thopter"),
        ("t:thopter (t:token or mv=0)", "Ornithopter; Thopter"),
        ("t:servo", "Servo"),
        ("ilsabet -t:token", "Ilsabet, Tide Scholar"),
    ],
)
def test_a_query_finds_these_cards(sample, query, names):
    assert "; ".join(found(sample, query)) == names


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ("", ["Cat", "Bat", "Ant"]),
        ("order:name direction:desc", ["Cat", "Bat", "Ant"]),
        ("order:power", ["Bat", "Ant", "Cat"]),
        ("sort:pow dir:desc", ["Ant", "Bat", "Cat"]),
        ("order:usd", ["Ant", "Bat", "Cat"]),
        ("order:usd direction:desc", ["Bat", "Ant", "Cat"]),
        ("order:rarity", ["Cat", "Ant", "Bat"]),
        ("order:released", ["Bat", "Ant", "Cat"]),
    ],
)
def test_results_are_ordered_with_the_unranked_last(catalog_of, settings, names):
    ant = card_row("Ant", size="10/1", rarity="rare", prices={"usd": "50.00"}, artist="Zoë Roe")
    bat = card_row("Bat", size="9/1", rarity="mythic", prices={"usd": "10.00"}, released_at="2021-01-01")
    cat = card_row("Cat", rarity="common", edhrec_rank=9, artist="Zoe Roe")
    printings = [ant, ant | {"set": "two", "prices": {"usd": "9.00"}}, bat, cat]
    catalog = catalog_of(ant, bat | {"edhrec_rank": 10}, cat, printings=printings)
    assert found(catalog, f"a:zoe or bat {settings}") == names


def test_a_legends_short_name_is_a_tilde(catalog_of):
    legend = card_row("Ox, the Bold", "Legendary Creature — Ox", "Whenever Ox attacks, Oxen get +1/+0.")
    assert found(catalog_of(legend), 'o:"whenever ~ attacks, oxen"') == ["Ox, the Bold"]


def test_a_row_without_keywords_is_read_from_its_text(catalog_of):
    texts = {"Bat": "Ward {2}, flying", "Net": "Destroy target creature with flying."}
    catalog = catalog_of(
        card_row("Ant", keywords=["Flying"]), *(card_row(n, text=t) for n, t in texts.items())
    )
    assert found(catalog, "kw:flying") == ["Ant", "Bat"]
    assert found(catalog, "kw:ward") == ["Bat"]


def test_an_empty_library_has_no_results(catalog_of):
    assert found(catalog_of(), "t:elf order:usd") == []


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("smell:good", "no search key “smell”"),
        ("t:elf (pow>1", "bracket that is never closed"),
        ("t:elf)", "never opened"),
        ('o:"draw', "quotation mark"),
        ("t:elf or", "ends where a term should follow"),
        ("()", "needs a term before “)”"),
        ("pow> t:elf", "“pow>” needs a value"),
        ('o:""', "needs a value"),
        (">=3", "no key to compare"),
        ("pow>big", "“pow>big” needs a number"),
        ("usd<nan", "needs a number"),
        ("t>elf", "can't be compared"),
        ("c:purple", "“c:purple” names no colour"),
        ("m:{Q}", "not a mana cost"),
        ("m:{G", "not a mana cost"),
        ("r:epic", "“r:epic”"),
        ("s:zzz", "no set “zzz”"),
        ("f:ancient", "no format “ancient”"),
        ("is:tasty", "“is:tasty”"),
        ("year>old", "needs a year"),
        ("order:taste", "“order:taste”"),
        ("order:usd order:cmc", "only one order"),
        ("-order:usd", "can't be negated"),
        ("a " * 21, "at most 20 terms"),
        ("(" * 11 + "a" + ")" * 11, "at most 10 levels"),
        ("-(" * 330 + "a" + ")" * 330, "at most 10 levels"),
    ],
)
def test_a_broken_query_is_named(sample, query, problem):
    assert problem in sample.query.search(query, 25).problem


KEYS = "t o fo kw c id m mv pow pt r s f a usd year is cn order layout name zz".split()  # noqa: SIM905
VALUES = st.sampled_from(["2", "*", "wu", "m", "tou", "{G}", "²", "٣", "9" * 400, '"a b"', "~", "\\", "%"])
TERMS = st.tuples(st.sampled_from(KEYS), st.sampled_from([":", "=", "!=", "<", ">="]), VALUES).map("".join)
PIECES = TERMS | st.sampled_from(["(", ")", "-", "or", '"', "'", "!"]) | st.text(max_size=3)


@given(pieces=st.lists(PIECES, max_size=4), gap=st.sampled_from([" ", ""]))
def test_any_query_gets_results_or_a_reason(sample, pieces, gap):
    assert isinstance(sample.query.search(gap.join(pieces), 25), Results | BadQuery)


@pytest.mark.parametrize(("first", "second"), [("c:g", "t:creature"), ("mv<3", "o:draw"), ("id:wu", "pow>2")])
def test_terms_combine_as_sets_do(sample, first, second):
    def cards(query):
        return set(found(sample, f"({query}) -t:token include:extras"))

    assert cards(f"{first} or {second}") == cards(first) | cards(second)
    assert cards(f"{first} -{second}") == cards(first) - cards(second)
