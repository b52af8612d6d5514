import pytest

from bot.calculators.working import Cite, Problem
from tests.calculators.table import doubted, figures
from tests.calculators.verdicts.cards import removal


@pytest.mark.parametrize(
    ("source", "target", "board", "fate"),
    [
        ("Zap", "Cub", "", "dies"),
        ("Zap", "Cub", "Elder (theirs)", "survives"),
        ("Zap", "Cub (1 damage)", "Elder (theirs)", "dies"),
        ("Zap", "Cub (indestructible)", "", "survives"),
        ("Zap", "Cub (shield counter)", "", "survives"),
        ("Zap", "9/9", "", "survives"),
        ("Zap (deathtouch)", "9/9", "", "dies"),
        ("Zap", "Sage (2 loyalty)", "", "dies"),
        ("Zap", "Sage (3 loyalty)", "", "survives"),
        ("Zap", "Cub (indestructible)", "Scars", "dies"),
        ("Zap", "Cub (hexproof)", "", "illegal"),
        ("Zap", "Cub (yours, hexproof)", "", "dies"),
        ("Zap", "Cub", "Void", "exiled"),
        ("Zap", "Cub", "Void (theirs)", "dies"),
        ("Zap", "Cub (finality counter)", "", "exiled"),
        ("Scorch", "Cub (undying)", "", "exiled"),
        ("Slay", "Crab", "", "illegal"),
        ("Slay", "Cub (Husk)", "", "survives"),
        ("Slay", "Cub (regenerated)", "", "survives"),
        ("Bury", "Cub (regenerated)", "", "dies"),
        ("Wilt", "Cub (Husk, indestructible)", "", "dies"),
        ("Banish", "Cub (indestructible)", "", "exiled"),
        ("Tuck", "Cub", "", "library"),
        ("Swell", "Mirage", "", "dies"),
        ("Strip", "Catapult (4 +1/+1 counters)", "", "dies"),
        ("Strip", "Catapult (5 +1/+1 counters)", "", "survives"),
        ("Remorse", "Cub", "", "dies"),
        ("Quake", "Cub (hexproof)", "", "dies"),
        ("Quake", "Cub (reach)", "", "survives"),
        ("Quake", "Cub (protection from red)", "", "survives"),
        ("Quake", "Cub (protection from red)", "Fury", "dies"),
        ("Toll", "Cub (hexproof, indestructible)", "", "dies"),
        ("Toll", "Cub", "Ape (theirs)", "survives"),
        ("Toll", "Cub", "Beast token (theirs)", "dies"),
        ("Toll", "Cub", "Haven (theirs)", "illegal"),
        ("Brawl", "3/3", "Cub", "survives"),
        ("Brawl", "9/9", "Bully, Cub (deathtouch)", "dies"),
        ("Archer", "Cub", "", "dies"),
        ("Archer", "Cub", "Hush (theirs)", "survives"),
        ("Tyrant", "Cub (hexproof)", "", "dies"),
        ("Chains", "Cub (shroud)", "", "illegal"),
        ("Recoil", "Cub (reach)", "", "dies"),
        ("Zap", "Cub (Rouse)", "", "survives"),
        ("Pick", "Servo", "", "dies"),
        ("3 damage", "Cub", "Elder (theirs)", "dies"),
        ("bounce spell", "Cub", "", "hand"),
    ],
)
def test_what_becomes_of_the_target(source, target, board, fate):
    assert figures(removal(source, target, board), "fate") == (fate,)


@pytest.mark.parametrize(
    ("source", "target", "fate", "said"),
    [
        ("Flare", "5/5", "dies", "when kicked"),
        ("Shoo", "Cub (hexproof)", "hand", "when overloaded"),
        ("Either", "1/1", "dies", "with the mode “Either deals 1"),
        ("Tremors", "Mirage", "dies", "with the modes"),
        ("Sage (9 loyalty)", "Cub", "exiled", "by its ability “-9”"),
        ("Catapult (X=2)", "Cub", "dies", "by its ability"),
    ],
)
def test_you_take_the_choice_that_does_most_and_are_told_which(source, target, fate, said):
    working = removal(source, target)
    assert figures(working, "fate") == (fate,)
    assert any(said in step for step in working.steps)


@pytest.mark.parametrize(("source", "target"), [("Flare (unkicked)", "5/5"), ("Sage (8 loyalty)", "Cub")])
def test_a_cost_that_is_ruled_out_is_not_paid(source, target):
    assert figures(removal(source, target), "fate") == ("survives",)


@pytest.mark.parametrize(
    ("target", "returns"),
    [
        ("Cub (undying)", True),
        ("1/1 (undying, +1/+1 counter)", False),
        ("Cub (persist)", True),
        ("Beast token (persist)", False),
    ],
)
def test_undying_and_persist_bring_a_card_back_once(target, returns):
    assert figures(removal("Slay", target), "fate", "returns") == ("dies", returns)


@pytest.mark.parametrize(
    ("source", "target", "response", "fate"),
    [
        ("Zap", "Cub", "Swell", "survives"),
        ("Slay", "Cub", "Swell", "dies"),
        ("Banish", "Cub", "Swell", "survives"),
        ("Slay", "Cub", "Hide", "survives"),
        ("Quake", "Cub", "Hide", "dies"),
        ("Quake", "Cub", "Guard", "survives"),
        ("Slay", "Cub", "Blink", "survives"),
        ("Ruin", "Cub", "Blink", "dies"),
        ("Slay", "Cub", "Mend", "survives"),
        ("Slay", "Cub", "Deny", "survives"),
        ("Sure", "Cub", "Deny", "dies"),
        ("Zap", "Monk", "Hide", "survives"),
        ("Quake", "Monk", "Hide", "survives"),
        ("Quake", "Cub (shroud)", "Swell", "dies"),
        ("Zap (split second)", "Cub", "Swell", "dies"),
    ],
)
def test_a_response_resolves_first(source, target, response, fate):
    assert figures(removal(source, target, response=response), "fate") == (fate,)


def test_a_response_may_bring_it_back():
    assert figures(removal("Slay", "Cub", response="Encore"), "fate", "returns") == ("dies", True)


def test_nobody_pays_for_ward_and_the_reply_names_the_cost():
    working = removal("Wilt", "Crab")
    assert figures(working, "fate", "fate_if_paid") == ("survives", "dies")
    assert working.verdict == "No, Crab survives: ward counters Wilt unless you pay {4}. If you do, it dies"
    assert figures(removal("Sure", "Crab"), "fate") == ("dies",)


def test_a_sweeper_takes_the_lord_and_then_what_it_held_up():
    assert figures(removal("Quake", "Elder, Cub, Bully"), "fates") == (
        {"Elder": "dies", "Cub": "dies", "Bully": "survives"},
    )


def test_one_target_at_a_time_leaves_the_lord_standing():
    assert figures(removal("Zap", "Elder, Cub"), "fates") == ({"Elder": "dies", "Cub": "survives"},)


def test_the_spell_is_in_the_graveyard_before_damage_is_checked():
    assert figures(removal("Zap", "Hoard", state="graveyard: Cub, Marsh"), "fate") == ("survives",)
    assert figures(removal("Zap", "Hoard", state="graveyard: Cub, Slay"), "fate") == ("dies",)


def test_nothing_has_happened_this_turn_unless_it_is_listed():
    plain = removal("Nudge", "Cub")
    assert figures(plain, "fate") == ("survives",)
    assert "state:morbid" in plain.assumptions[0]
    assert figures(removal("Nudge", "Cub", state="morbid"), "fate") == ("dies",)
    assert figures(removal("Nudge (morbid)", "Cub"), "fate") == ("dies",)


def test_a_graveyard_is_asked_for_only_where_it_would_change_the_fate():
    assert figures(removal("Grudge", "Cub"), "fate") == ("dies",)
    assert figures(removal("Grudge", "9/9"), "fate") == ("survives",)
    assert figures(removal("Grudge", "5/5", state="graveyard 9"), "fate") == ("dies",)
    with pytest.raises(Problem, match="state:graveyard"):
        removal("Grudge", "5/5")


@pytest.mark.parametrize(
    ("source", "target", "complaint"),
    [
        ("Torch", "Cub", "What is X"),
        ("Brawl", "Cub", "needs a creature of yours"),
        ("Zap", "Hoard", "state:graveyard"),
        ("Zap", "Cub (2 damage)", "gone before"),
        ("3 damage", "Cub (protection from red)", "What colour"),
        ("2/2", "Cub", "Name a card"),
    ],
)
def test_what_is_missing_is_asked_for(source, target, complaint):
    with pytest.raises(Problem, match=complaint):
        removal(source, target)


def test_the_verdict_leads_with_its_reason_and_the_deciding_line_is_quoted_first():
    working = removal("Slay", "Crab")
    assert working.verdict == "No, Slay can't target Crab: it is blue"
    assert (working.steps[0], working.cites[0]) == ("Slay: “Destroy target nonblue creature.”", Cite.TARGETS)


def test_a_clone_that_does_not_say_what_it_copies_is_doubted():
    assert doubted(removal("Zap", "Cub", "Mimic (theirs)")) == ["Mimic"]


def test_damage_to_a_player_that_may_be_sent_on_is_doubted():
    assert doubted(removal("Heat", "Cub (Lure)")) == ["Lure"]


def test_a_question_past_the_limit_of_work_is_refused():
    with pytest.raises(Problem, match="Too many of these cards"):
        removal("Zap", ", ".join(["Elder"] * 29))


@pytest.mark.parametrize(("state", "fate"), [("", "survives"), ("morbid", "dies")])
def test_that_player_or_planeswalker_is_the_earlier_target_and_not_that_creature(state, fate):
    assert removal("Lash", "4/4", state=state).result["fate"] == fate
