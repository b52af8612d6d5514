import pytest

from bot.calculators.cost import cost
from bot.calculators.working import Problem
from tests.calculators.table import Table, card, creature, enchantment, figures, instant

TABLE = Table(
    instant(
        "Shoo",
        "Tap target Beast.\nOverload {7}{U}\nFlashback {3}{G}\nKicker {R}\nBuyback {5}\nPlot {9}",
        "{U}",
    ),
    instant("Torch", "Scry X.\nMadness {R}{R}", "{X}{R}"),
    card("Titan", "Artifact Creature — Golem", "Prototype {2}{G} — 1/1", "9/9", "{9}"),
    creature("Lurker", "5/5", "Morph {G}"),
    enchantment("Toll", "Spells cost {1} more to cast."),
    enchantment("Grove", "Green spells you cast cost {2} less to cast."),
    enchantment("Crypt", "Spells you cast from your graveyard or from exile cost {1} less to cast."),
    enchantment("Curfew", "Each spell costs {4} more to cast except during its controller's turn."),
)


def asked(spell, board="", state=""):
    read = TABLE.parser()
    return cost(read.one(spell), read.board(board), None, 0, False, 0, read.state(state))


@pytest.mark.parametrize(
    ("spell", "board", "pay", "value"),
    [
        ("Shoo (overload)", "Toll", "{8}{U}", 1),
        ("Shoo (flashback)", "Grove", "{3}{G}", 1),
        ("Shoo (flashback)", "Crypt", "{2}{G}", 1),
        ("Shoo (kicked, buyback)", "Crypt", "{5}{U}{R}", 1),
        ("Shoo (plotted)", "Toll", "{1}", 1),
        ("Torch (madness)", "", "{R}{R}", 1),
        ("Titan (prototype)", "Grove", "{G}", 3),
        ("Lurker (morph)", "Grove", "{3}", 0),
    ],
)
def test_a_way_of_casting_changes_the_cost_and_seldom_the_mana_value(spell, board, pay, value):
    assert figures(asked(spell, board), "pay", "mana_value") == (pay, value)


@pytest.mark.parametrize(("state", "pay"), [("my turn", "{U}"), ("their turn", "{4}{U}")])
def test_a_tax_may_rest_on_whose_turn_it_is(state, pay):
    assert figures(asked("Shoo", "Curfew", state), "pay") == (pay,)


@pytest.mark.parametrize(
    ("spell", "complaint"), [("Shoo (evoke)", "no evoke"), ("Shoo (overload, flashback)", "Only one")]
)
def test_a_way_that_is_not_open_is_refused(spell, complaint):
    with pytest.raises(Problem, match=complaint):
        asked(spell)
