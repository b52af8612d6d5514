import pytest

from bot.calculators.combat import combat
from tests.calculators.table import doubted, figures
from tests.calculators.verdicts.cards import TABLE, block


@pytest.mark.parametrize(
    ("attacker", "blockers", "board", "legal"),
    [
        ("Cub (flying)", "Cub", "", False),
        ("Cub (flying)", "Cub (reach)", "", True),
        ("Cub (flying)", "Cub", "Meek", True),
        ("Cub (menace)", "Cub", "", False),
        ("Cub (menace)", "2x Cub", "", True),
        ("Cub (menace)", "3x Cub", "Gate", False),
        ("Cub (shadow)", "Cub", "", False),
        ("Cub", "Cub (shadow)", "", False),
        ("Cub (horsemanship)", "Cub (flying)", "", False),
        ("Cub (fear)", "Cub", "", False),
        ("Cub (fear)", "Servo", "", True),
        ("Cub (intimidate)", "Cub", "", True),
        ("Cub (intimidate)", "Crab", "", False),
        ("Cub (skulk)", "Bully", "", False),
        ("Cub (skulk)", "Cub", "", True),
        ("Cub (protection from green)", "Cub", "", False),
        ("Cub", "Cub (protection from green)", "", True),
        ("Cub (swampwalk)", "Cub", "Marsh (theirs)", False),
        ("Cub (swampwalk)", "Cub", "Marsh", True),
        ("Cub (swampwalk)", "Cub", "Bog, Dune (theirs)", False),
        ("Bully", "Cub", "", False),
        ("Bully", "3/1", "", True),
        ("Cub", "Cub (tapped)", "", False),
        ("Cub", "Cub (summoning sick)", "", True),
        ("Cub", "Cub (Chains)", "", False),
        ("Cub", "Den", "", False),
        ("Cub", "Den (3/1)", "", True),
        ("Cub", "Cart", "", False),
        ("Cub", "Cart (crewed)", "", True),
    ],
)
def test_a_block_is_legal_or_not(attacker, blockers, board, legal):
    assert figures(block(attacker, blockers, board), "legal") == (legal,)


def fought(attacker, blockers, board=""):
    return combat(TABLE.board(attacker), TABLE.board(blockers), TABLE.board(board))


def test_combat_judges_blocks_the_same_way():
    assert figures(fought("Cub (swampwalk)", "Cub", "Marsh (theirs)"), "illegal_block") == (True,)


def test_an_umbra_saves_an_attacker():
    assert figures(fought("Cub (Husk)", "5/5"), "attacker_dies") == (False,)


def test_a_trigger_on_the_creature_that_was_damaged_is_doubted():
    assert doubted(fought("Mirage", "Stinger")) == ["Stinger"]


def test_a_lord_that_the_attacker_could_kill_is_doubted():
    assert doubted(fought("6/9", "2x Cub, Elder")) == ["Elder"]
