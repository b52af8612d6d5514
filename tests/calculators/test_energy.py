import pytest

from bot.calculators.energy import energy
from bot.calculators.working import Problem
from tests.calculators.table import Table, card, creature, doubted, enchantment, figures, instant

TABLE = Table(
    creature("Lynx", "1/1", "When Lynx enters, you get {E}{E}{E}.\nPay {E}{E}: Scry 1."),
    creature(
        "Sprinter",
        "1/1",
        "Whenever Sprinter attacks, you get {E}, then you may pay {E}{E}{E}. If you do, scry 1.",
    ),
    creature("Leech", "1/1", "At the beginning of your upkeep, tap Leech unless you pay {E}."),
    creature("Swarm", "1/1", "When Swarm enters, you get {E} for each Insect you control."),
    card("Tower", "Artifact", "{T}, Pay seven {E}: Scry 7.\n{T}, Pay {E}{E}: Scry 1."),
    card("Flask", "Artifact", "Pay {E}, Sacrifice this artifact: Scry 1."),
    instant("Zap", "You get {E}{E}, then you may pay any amount of {E}."),
    instant("Bribe", "You may pay an amount of {E} equal to your life total."),
    enchantment("Coil", "If you would get one or more {E}, you get that many plus two {E} instead."),
    enchantment("Rust", "Activated abilities of artifacts can't be activated."),
    enchantment("Vigil", "Whenever a Beast you control enters, you get {E}."),
)


def ask(have, pay, gain=None, board=""):
    pay, gain = (TABLE.one(each) if isinstance(each, str) else each for each in (pay, gain))
    return energy(have, pay, gain, TABLE.board(board))


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ((7, 3), (7, 3, True, 0, 2, 1)),
        ((1, 3), (1, 3, False, 2, 0, 1)),
        ((5, "Lynx"), (5, 2, True, 0, 2, 1)),
        ((9, "Sprinter"), (10, 3, True, 0, 1, 7)),
        ((9, "Leech"), (9, 1, True, 0, 1, 8)),
        ((9, "Tower"), (9, 2, True, 0, 1, 7)),
        ((9, "Tower (tapped)"), (9, 2, False, 0, 0, 9)),
        ((9, "Flask"), (9, 1, True, 0, 1, 8)),
        ((9, "Flask", None, "Rust"), (9, 1, False, 0, 0, 9)),
        ((1, "Zap", "Lynx", "Coil"), (10, None, True, 0, 1, 10)),
        ((1, 1, 0, "Coil"), (1, 1, True, 0, 1, 0)),
        ((0, 9, 1, "Coil, double, Coil (theirs)"), (6, 9, False, 3, 0, 6)),
        ((9, "Bribe (X=4)"), (9, 4, True, 0, 1, 5)),
        ((0, 2, "Swarm (x=3)", "Coil"), (5, 2, True, 0, 2, 1)),
        ((0, 1, 4, "Vigil"), (4, 1, True, 0, 4, 0)),
    ],
)
def test_what_is_available_and_how_often_it_pays(question, expected):
    assert figures(ask(*question), "available", "cost", "can_pay", "short", "times", "left") == expected


def test_every_cost_of_a_card_is_listed():
    assert ask(0, "Tower").result["costs"] == [2, 7]


def test_a_doubled_trigger_is_replaced_each_time():
    table = Table(creature("Lynx", "1/1", "When Lynx enters, you get {E}."))
    assert energy(0, 1, table.one("Lynx"), table.board("extra trigger, plus 2")).result["available"] == 6


@pytest.mark.parametrize(("question", "card"), [((5, "Bribe"), "Bribe"), ((0, 1, "Lynx", "Vigil"), "Vigil")])
def test_a_cost_or_gain_that_could_be_otherwise_is_doubted(question, card):
    assert doubted(ask(*question)) == [card]


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ((1, "Swarm"), "no energy cost"),
        ((1, 1, "Swarm"), "How much"),
        ((1, 1, "Tower"), "gives energy"),
        ((-1, 1), "have must"),
        ((1, 0), "pay must"),
    ],
)
def test_it_asks_rather_than_guess(question, complaint):
    with pytest.raises(Problem, match=complaint):
        ask(*question)


@pytest.mark.parametrize(
    ("have", "pay", "times", "expected"),
    [(9, "Lynx", 2, (True, 2, 5, 0)), (5, "Lynx", 3, (False, 0, 5, 1)), (9, "Tower", 2, (False, 0, 9, 0))],
)
def test_a_cost_is_paid_as_often_as_is_asked_or_not_at_all(have, pay, times, expected):
    result = energy(have, TABLE.one(pay), None, [], times=times).result
    assert (result["can_pay"], result["times"], result["left"], result["short"]) == expected


def test_several_cards_each_give_and_one_that_watches_the_next_is_doubted():
    assert energy(1, None, TABLE.board("Lynx, Zap"), TABLE.board("Coil")).result["available"] == 10
    assert doubted(energy(0, None, TABLE.board("Vigil, Lynx"), [])) == ["Vigil"]
