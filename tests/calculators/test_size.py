import pytest

from bot.calculators.size import size
from bot.calculators.working import Problem
from tests.calculators.table import Table, card, creature, doubted, enchantment, figures, instant

TABLE = Table(
    creature("Blob", "*/*"),
    creature("Sprout", "0/0", "Sprout enters with two +1/+1 counters on it."),
    creature("Monk", "1/1", "Prowess"),
    instant("Swell", "Target creature you control gets +4/+1 and gains reach until end of turn. Scry 1."),
    instant("Surge", "Target creature gets +X/+0 until end of turn."),
    instant("Hex", "Until end of turn, creatures target player controls have base power and toughness 0/3."),
    instant("Tumble", "Switch target creature's power and toughness until end of turn. Scry 3."),
    instant(
        "Rally", "Put two +1/+1 counters on target Beast creature. Other creatures you control get +5/+5."
    ),
    instant("Either", "Choose one —\n• Target creature gets +1/+1 until end of turn.\n• Scry 2."),
    instant("Both", "Target creature gets +1/+0. Another target creature gets +0/+1."),
    instant("Charge", "Attacking creatures get +1/+0 until end of turn."),
    card("Whip", "Artifact", "{T}: Target creature gets +1/+0 until end of turn."),
    instant("Twice", "Double target Beast's power until end of turn."),
    instant("Crown", "Create a Monster Role token attached to target Beast."),
    card("Spear", "Artifact — Equipment", "Equipped creature gets +5/+0."),
    enchantment("Smog", "Creatures your opponents control get -3/-3."),
)


def ask(creature, effects, x=None):
    return size(TABLE.one(creature), TABLE.parser().effects(effects), x)


@pytest.mark.parametrize(
    ("creature", "effects", "expected"),
    [
        ("Cub", "+1/+2, set 5/5, set 0/1", (1, 3)),
        ("1/4", "switch, Swell, 2 +1/+1 counters", (7, 7)),
        ("1/4", "Tumble, 3x switch", (1, 4)),
        ("Cub", "-6/-0, +1/+0", (-3, 2)),
        ("Cub", "2x -1/-1 counter + +0/+1", (0, 1)),
        ("Blob (+1/+1 counter)", "Hex", (1, 4)),
        ("Cub", "Rally", (4, 4)),
        ("Cub", "Smog (theirs), Smog", (-1, -1)),
        ("Sprout", "+1/+1 counter", (3, 3)),
        ("Cub", "Surge (X=2)", (4, 2)),
        ("Cart", "Swell", (8, 5)),
        ("Cub", "Twice, Spear", (9, 2)),
        ("Cub", "Spear, 2x Twice", (28, 2)),
        ("Cub", "Crown", (3, 3)),
        ("Cub (Monster Role)", "", (3, 3)),
    ],
)
def test_layers_apply_in_their_order_whenever_each_effect_began(creature, effects, expected):
    assert figures(ask(creature, effects), "power", "toughness") == expected


def test_x_is_asked_for_and_then_used():
    with pytest.raises(Problem, match="What is X"):
        ask("Cub", "Surge")
    assert figures(ask("Cub", "Surge", x=3), "power") == (5,)


def test_a_star_that_matters_is_asked_for():
    with pytest.raises(Problem, match="How big is Blob"):
        ask("Blob", "Swell")


@pytest.mark.parametrize("card", ["Both", "Charge", "Whip"])
def test_a_card_that_may_or_may_not_change_it_is_doubted(card):
    assert doubted(ask("Cub", card)) == [card]


def test_of_a_modal_spell_the_one_mode_that_changes_the_board_is_taken():
    working = ask("Cub", "Either")
    assert figures(working, "power") == (3,)
    assert "the one mode" in working.assumptions[0]


def test_a_spell_may_set_off_the_creatures_own_trigger():
    assert (doubted(ask("Monk", "Swell")), doubted(ask("Monk", "+1/+1"))) == (["Monk"], [])


def test_a_card_may_be_named_after_its_own_type():
    text = "Ooze's power and toughness are each equal to the number of cards in exile."
    table = Table(creature("Ooze", "*/*", text, types="Ooze"))
    assert figures(size(table.one("Ooze (3/3)"), table.parser().effects("+1/+0")), "power") == (4,)
