from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.calculators.board.entry import UnclearName
from bot.calculators.board.layers import evaluate
from bot.calculators.working import Problem
from bot.cards import Card, Face
from tests.calculators.table import Table, aura, card, creature

TABLE = Table(
    creature("Tam and Rook", "3/3"),
    creature("Tam", "1/1"),
    creature("Orla, Reeve of Marl", "2/1"),
    creature("Two Towers", "0/9"),
    creature("Glob (Not That One)", "1/1"),
    card("+3 Spoon", "Artifact — Equipment", "Equipped creature gets +3/+3."),
    aura("Moss, Everlasting", "Enchanted creature gets +1/+2."),
    Card(
        "x",
        "Pup // Hound",
        (Face("Pup", "Creature", "", "", "1", "1"), Face("Hound", "Creature", "", "", "4", "4")),
    ),
)


def listed(text):
    return [(entry.count, entry.name) for entry in TABLE.board(text)]


@pytest.mark.parametrize(
    "text",
    ["Cub, 3/2", "Cub; 3/2", "cub and 3/2", "Cub+3/2", "CUB, and 3 / 2.", " Cub ,, 3/2 ,", "Cub & 3/2"],
)
def test_any_separator_parts_things(text):
    assert listed(text) == [(1, "Cub"), (1, "3/2")]


@pytest.mark.parametrize(
    "text", ["2x Cub", "2 x cub", "Cub x2", "Cub ×2", "x2 Cub", "two Cubs", "2 Cub", "Cub (x2)", "Cub 2x"]
)
def test_a_count_goes_before_or_after(text):
    assert listed(text) == [(2, "Cub")]


def test_the_longest_name_wins():
    assert listed("Tam and Rook and Tam, Orla, Reeve of Marl x2") == [
        (1, "Tam and Rook"),
        (1, "Tam"),
        (2, "Orla, Reeve of Marl"),
    ]


def test_numbers_signs_and_brackets_in_a_name_are_part_of_it():
    assert listed("Two Towers, two Two Towers, Glob (Not That One) (tapped) + +3 Spoon") == [
        (1, "Two Towers"),
        (2, "Two Towers"),
        (1, "Glob (Not That One)"),
        (1, "+3 Spoon"),
    ]


def test_a_misspelt_name_with_a_separator_is_one_guess():
    entries = TABLE.board("orla, reve of marl, tam and rok")
    assert [(entry.name, entry.named.guessed) for entry in entries] == [
        ("Orla, Reeve of Marl", True),
        ("Tam and Rook", True),
    ]


def test_a_back_face_is_that_face():
    assert listed("hound, Pup // Hound") == [(1, "Hound"), (1, "Pup")]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Cub (+2/+0)", "4/2"),
        ("Cub (−1/−1)", "1/1"),
        ("Cub (2 +1/+1 counters)", "4/4"),
        ("Cub (a -1/-1 counter, +1/+1)", "2/2"),
        ("Cub (4/4) (+1/+1 counter)", "5/5"),
        ("Cub (Moss, Everlasting, +3 Spoon)", "6/7"),
        ("Cub (2x +3 Spoon)", "8/8"),
        ("5/5 Cub", "5/5"),
        ("Cub 5/6", "5/6"),
        ("Cub +1/+0", "3/2"),
        ("2/2 with two +1/+1 counters", "4/4"),
        ("Servo", "1/1"),
        ("4/4 Zombie tokens", "4/4"),
    ],
)
def test_notes_change_a_size(text, size):
    assert evaluate(TABLE.board(text)).creatures()[0].size == size


@pytest.mark.parametrize(
    "text", ["2x Cub (tapped)", "Cub (Tapped) x2", "Cub x2 [tapped]", "two tapped Cubs", "2 Cub tapped"]
)
def test_tapped_can_be_said_in_many_ways(text):
    (entry,) = TABLE.board(text)
    assert (entry.count, "tapped" in entry.qualities) == (2, True)


def test_a_size_may_be_described():
    (thing,) = evaluate(TABLE.board("2/2 red Goblin with first strike (pro-blue)")).creatures()
    assert (thing.now.colors, thing.now.subtypes) == ({"red"}, {"Goblin"})
    assert [held.ability.keyword.name for held in thing.now.keywords] == ["first strike", "protection"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Cub (tapped", "Put each note in brackets"),
        ("Cub (wobbly)", "A note is"),
        ("Cub (Tam)", "A note is"),
        ("Cub, tapped", "I can't read"),
        ("0x Cub", "from 1 to 1,000"),
        ("1001x Cub", "from 1 to 1,000"),
        ("9999999/1", "1,000,000"),
        ("Cub (" + "reach, " * 41 + ")", "note 40"),
        ("Kraken token", "What size"),
        (", ".join(["1/1"] * 31), "30 things"),
        ("Cub" + "(" * 400 + ")" * 400, "30 things"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(text, complaint):
    with pytest.raises(Problem, match=complaint):
        TABLE.board(text)


def test_a_letter_that_only_folds_to_ascii_makes_no_number():
    with pytest.raises(UnclearName):
        TABLE.board("ſix Cubs")


def test_an_unknown_name_is_reported_as_typed():
    with pytest.raises(UnclearName) as raised:
        TABLE.board("Cub, 2x Xyzzy (tapped)")
    assert raised.value.typed == "Xyzzy"


BITS = [
    *"(),;+-/x ×[]²٣",
    "and",
    "Cub",
    "Tam",
    "2",
    "0",
    "1/1",
    "+1/+1",
    "counter",
    "tapped",
    "two",
    "token",
    "Servo",
]
BITS += ["+3 Spoon", "theirs", "crew 2", "protection from", "set", "switch", "damage", "plus 1", "İ", "ſix"]


@given(st.lists(st.sampled_from(BITS), max_size=14), st.sampled_from(["", " "]))
def test_any_text_is_a_board_or_a_refusal(bits, gap):
    with suppress(Problem, UnclearName):
        assert all(thing.count >= 1 for thing in evaluate(TABLE.board(gap.join(bits))).things)


TERMS = Table(
    aura("Blocking", "Enchanted creature gets -1/-1."),
    aura("Red Ward", "Enchanted creature gets +0/+5."),
    aura("Shocking Touch", ""),
    aura("Exile", ""),
)


def test_a_game_term_in_brackets_is_never_a_card():
    (entry,) = TERMS.board("Cub (blocking)")
    assert (entry.attached, entry.qualities) == ((), {"blocking"})
    with pytest.raises(Problem, match="no note that I know"):
        TERMS.board("Cub (exile)")


def test_a_name_that_is_made_of_terms_is_still_a_card():
    assert [each.name for each in TERMS.one("Cub (red ward)").attached] == ["Red Ward"]


def test_a_guess_in_brackets_must_be_close_or_it_is_asked_about():
    assert TERMS.one("Cub (shockng touch)").attached[0].name == "Shocking Touch"
    with pytest.raises(UnclearName) as raised:
        TERMS.one("Cub (shocking)")
    assert (raised.value.ambiguous, [card.name for card in raised.value.candidates]) == (
        True,
        ["Shocking Touch"],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,000 Cubs", [(1000, "Cub")]),
        ("1,000/1,000", [(1, "1000/1000")]),
        ("2/2,100 Cubs", [(1, "2/2"), (100, "Cub")]),
        ("3,4", [(1, "3"), (1, "4")]),
    ],
)
def test_a_comma_in_a_thousand_parts_nothing(text, expected):
    assert listed(text) == expected


def test_what_a_clone_copies_may_have_a_comma_in_its_name():
    entry = TABLE.one("Cub (copying Orla, Reeve of Marl, tapped)")
    assert (entry.copying.name, entry.qualities) == ("Orla, Reeve of Marl", {"tapped"})


def test_a_state_gives_figures_cards_and_the_turn():
    state = TABLE.parser().state(
        "Life 12, their hand 3; graveyard: Orla, Reeve of Marl, 2x Cub; their turn; revolt"
    )
    assert (state.figures, state.your_turn, state.happened) == ({("life", False): 12}, False, {"revolt"})
    assert [[(card.count, card.name) for card in cards] for cards in state.cards.values()] == [
        [(3, "card")],
        [(1, "Orla, Reeve of Marl"), (2, "Cub")],
    ]


@pytest.mark.parametrize(
    ("state", "complaint"),
    [
        ("weather fine", "I can't read"),
        ("life 3; life 4", "twice"),
        ("my turn; their turn", "Keep one"),
        ("hand -1", "from 0"),
    ],
)
def test_a_state_that_cannot_be_read_is_refused(state, complaint):
    with pytest.raises(Problem, match=complaint):
        TABLE.parser().state(state)
