import pytest

from tests.calculators.table import figures
from tests.calculators.verdicts.cards import counter, target


@pytest.mark.parametrize(
    ("source", "subject", "board", "why"),
    [
        ("Slay", "Cub", "Dye (blue)", "it is blue"),
        ("Slay", "Marsh", "", "it is not a creature"),
        ("Banish", "5/5", "Elder (theirs), Meek, Cub", ""),
        ("Banish", "Cub (Swell)", "", "its toughness is 6"),
        ("Shoo", "Cub (yours)", "", "you control it"),
        ("Zap", "Cub (yours, shroud)", "", "it has shroud"),
        ("Zap", "Cub (yours, hexproof)", "", ""),
        ("Zap", "Cub (hexproof from red)", "", "it has hexproof from red"),
        ("Slay", "Cub (hexproof from red)", "", ""),
        ("Archer", "Cub (protection from Elves)", "", "it has protection from Elves"),
        ("Chains", "Marsh", "", "it is not a creature"),
        ("Either", "Marsh", "", ""),
        ("Deny", "Cub", "", ""),
        ("Deny", "Cart", "", "it is an artifact"),
        ("Fetch", "Cub (yours)", "", ""),
        ("Quake", "Cub", "", "it targets nothing, so it needs no legal target to work"),
    ],
)
def test_a_target_is_legal_or_there_is_one_reason(source, subject, board, why):
    working = target(source, subject, board)
    assert (figures(working, "legal"), working.verdict.partition(": ")[2]) == ((not why,), why)


def test_ward_leaves_a_target_legal_and_is_named():
    assert target("Zap", "Crab").verdict == "Yes, Zap can target Crab, but it has ward: {4}"


@pytest.mark.parametrize(
    ("source", "spell", "legal", "countered"),
    [
        ("Deny", "Cub (hexproof)", True, True),
        ("Deny", "Cart", False, False),
        ("Deny", "Seed", False, False),
        ("Deny", "Grub", True, False),
        ("Tax", "Ruin", False, False),
        ("Tax", "Torch (X=2)", True, True),
        ("Tax", "Torch (X=3)", False, False),
        ("Tax", "Shoo (overload)", True, True),
        ("Delay", "Zap", True, False),
        ("Slay", "Cub", False, False),
    ],
)
def test_a_counterspell_needs_a_legal_target_that_can_be_countered(source, spell, legal, countered):
    assert figures(counter(source, spell), "legal", "countered") == (legal, countered)


def test_the_cost_that_would_save_a_spell_is_named():
    assert counter("Tax", "Cub").verdict == "Yes, Tax counters Cub, unless its controller pays {5}"
