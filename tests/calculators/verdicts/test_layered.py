import pytest

from bot.calculators.working import Cite
from tests.calculators.table import figures
from tests.calculators.verdicts.cards import layers

KEYS = ("power", "toughness", "types", "subtypes", "colors", "keywords")


@pytest.mark.parametrize(
    ("permanent", "board", "expected"),
    [
        ("Mimic (copying Cub)", "Elder", (3, 3, ["Creature"], ["Beast"], ["G"], ["haste"])),
        ("Crab (face down)", "Elder", (2, 2, ["Creature"], [], [], [])),
        ("Pup (transformed)", "", (4, 4, ["Creature"], [], ["R"], ["reach"])),
        ("Cub (theirs, Charm (yours))", "Elder", (3, 3, ["Creature"], ["Beast"], ["G"], [])),
        ("Den (3/1)", "", (3, 1, ["Creature", "Land"], ["Ox"], ["R"], ["menace"])),
        ("Dune", "Bog", (None, None, ["Land"], ["Desert", "Swamp"], [], [])),
        ("Dune", "Flood", (None, None, ["Land"], ["Island"], [], [])),
        ("Ape", "Dune", (3, 3, ["Creature"], ["Beast"], ["G"], [])),
        ("Ape", "Dune, Flood", (1, 1, ["Creature"], ["Beast"], ["G"], [])),
        ("Cub (reach, +1/+1 counter)", "Meek, Dye (red)", (2, 3, ["Creature"], ["Beast"], ["R"], [])),
        ("Meek", "Waking", (6, 6, ["Creature", "Enchantment"], [], [], [])),
        ("Meek", "Waking, Meek", (1, 2, ["Creature", "Enchantment"], [], [], [])),
    ],
)
def test_the_layers_give_each_characteristic(permanent, board, expected):
    assert figures(layers(permanent, board), *KEYS) == expected


@pytest.mark.parametrize("board", ["Bog, Flood", "Flood, Bog"])
def test_an_effect_waits_for_one_that_would_end_it(board):
    assert figures(layers("Marsh (Desert)", board), "subtypes") == (["Desert", "Swamp"],)
    assert figures(layers("Dune", board), "subtypes") == (["Island"],)


def test_the_reply_shows_each_layer_and_any_dependency():
    working = layers("Dune", "Bog, Flood")
    assert working.steps[:2] == [
        "Layer 4, types: Bog depends on Flood, and so waits for it.",
        "Layer 4, types: it is now Land — Island, from Flood: “Nonbasic lands are Islands.”",
    ]
    assert working.cites == [Cite.LAYERS, Cite.DEPENDENCY, Cite.LAND_TYPES]


def test_a_noted_size_goes_with_the_ability_that_defines_it():
    assert figures(layers("Hoard (4/4)", "Elder"), "power") == (5,)


@pytest.mark.parametrize(
    "state",
    [
        "graveyard: Cub, Zap; their graveyard: Marsh",
        "Graveyard: Cub and Zap, their graveyard: Marsh",
        "my gy: creature, 2 instants; opp's graveyard: land; life 1,000; their turn",
    ],
)
def test_a_size_comes_from_the_state(state):
    assert figures(layers("Hoard", state=state), "power") == (3,)
