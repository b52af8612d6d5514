import pytest

from bot.calculators.combat import combat
from bot.calculators.replacement import damage
from tests.calculators.table import Table, creature, doubted, figures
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


@pytest.mark.parametrize(
    ("attacker", "blockers", "dies", "kills"),
    [
        ("Hulk", "Cub", False, 1),
        ("Blight", "Cub", False, 1),
        ("Cub (haste)", "Netter", True, 0),
        ("Cub", "Netter", False, 0),
    ],
)
def test_text_about_who_blocks_whom_is_applied(attacker, blockers, dies, kills):
    assert figures(fought(attacker, blockers), "attacker_dies", "kills") == (dies, kills)


def test_unread_text_that_may_lift_a_restriction_is_doubted():
    assert doubted(block("Cub (flying)", "Tracker")) == ["Tracker"]


@pytest.mark.parametrize("subject", ["Only creatures with flying", "Only Walls", "Just red creatures"])
def test_unread_text_whose_subject_is_a_guess_is_doubted_for_any_blocker(subject):
    table = Table(creature("Imp", "2/2", f"{subject} can block Imp."))
    assert doubted(block("Imp", "Cub", table=table)) == ["Imp"]


def test_a_cap_on_damage_waits_until_there_is_enough_to_cap():
    assert figures(damage(4, TABLE.board("Cap, double")), "most", "least") == (5, 5)
