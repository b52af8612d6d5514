import pytest

from bot.search.questions.words import related, terms, without_slang
from bot.words import stem, stems


@pytest.mark.parametrize(
    "forms",
    [
        "tap taps tapped tapping",
        "die dies died dying",
        "copy copies copied",
        "control controls controlled",
        "sacrifice sacrificed sacrificing",
        "add adds added",
        "deal dealt",
        "+1/+1 +3/+0 +X/+X",
    ],
)
def test_the_forms_of_a_word_are_one_term(forms):
    assert len(set(stems(forms))) == 1


@pytest.mark.parametrize(
    "pair",
    ["commander command", "activate active", "counter countered", "+1/+1 -1/-1", "0/0 2/2", "plains plane"],
)
def test_words_that_differ_in_the_game_stay_apart(pair):
    one, other = stems(pair)
    assert one != other


def test_case_accents_and_a_phones_quotes_change_nothing():
    assert terms("It CAN’T blöck a −1/−1") == terms("it can't block a -1/-1") == ["cant", "block", "-n/-n"]


@pytest.mark.parametrize(
    ("slang", "meaning"),
    [
        ("opp sacs", "opponent sacrifice"),
        ("pro red", "protection red"),
        ("etbs", "enters battlefield"),
        ("sac outlet", "sacrifice outlet cost activate ability"),
        ("{T}", "tap symbol"),
    ],
)
def test_slang_becomes_the_rules_words(slang, meaning):
    assert without_slang(stems(slang)) == stems(meaning)


def test_an_everyday_word_suggests_the_official_one():
    assert stem("divide") in related(stems("can I split it"))
