"""Tables of phrase and meaning."""

import pytest

from bot.calculators.oracle.amounts import AMOUNT
from bot.calculators.oracle.conditions import CONDITION
from bot.calculators.oracle.phrases import GROUP
from bot.calculators.oracle.terms import UNCLEAR, Among, Bound, Compare, Happened, Is, Joined, Link, Not


def shown(group):
    """Each description as its words: "theirs other creature !black"."""
    return " | ".join(map(_filter, group))


def _filter(each):
    side = {True: "yours", False: "theirs"}.get(each.yours)
    zone = each.zone.name.lower() if each.zone and each.zone.name != "BATTLEFIELD" else None
    anchor = (
        f"target({shown(each.target.group)})" if each.target else each.anchor and each.anchor.name.lower()
    )
    words = (
        anchor,
        side,
        "other" if each.other else None,
        zone,
        *map(_test, each.tests),
        "?" if each.unsure else None,
    )
    return " ".join(filter(None, words))


def _test(test):
    if isinstance(test, Bound):
        return f"{test.measure}{test.limit.compare}{amount(test.limit.amount)}"
    if isinstance(test, Link):
        return f"{test.relation.name.lower()}({shown(test.group)})"
    word = f"({shown(test.group)})" if isinstance(test, Among) else test.word
    return word if test.has else f"!{word}"


def amount(each):
    measured = f"{each.measure}({shown(each.group)})" if each.group else each.measure
    own = str(each.factor) if not measured else measured if each.factor == 1 else f"{each.factor}*{measured}"
    return f"{own}+{amount(each.plus)}" if each.plus else own


def condition(each):
    match each:
        case Compare(left, limit):
            return f"{amount(left)}{limit.compare}{amount(limit.amount)}"
        case Is(subject, description):
            return f"{shown(subject)} is {shown(description)}"
        case Not(inner):
            return f"not {condition(inner)}"
        case Joined(parts, either):
            return (" or " if either else " and ").join(map(condition, parts))
        case Happened(name):
            return f"happened {name}"
    return "?" if each == UNCLEAR else type(each).__name__


@pytest.mark.parametrize(
    ("phrase", "meaning"),
    [
        ("Other Elves you control", "yours other Elf"),
        ("Wolves and Oxen", "Wolf | Ox"),
        ("a Shaman or another Ally you control", "yours Shaman | yours other Ally"),
        ("a blue instant or sorcery spell", "stack blue instant | stack blue sorcery"),
        ("you or a creature you control", "yours players | yours creature"),
        ("creatures with reach your opponents control", "theirs creature reach"),
        ("each spell you cast that's red or white", "yours stack ((red | white))"),
        ("target land or enchantment", "target(land | enchantment)"),
        ("target nonland, nongreen permanent", "target(!land !green)"),
        ("target land or creature with reach", "target(land | creature reach)"),
        ("up to one other target Ox with power 7 or less", "target(other Ox power<=7)"),
        ("Ox cards in your graveyard", "yours graveyard Ox card"),
        ("Oxen, spells, and lands", "Ox | stack | land"),
        ("Oxen that sing", "Ox ?"),
    ],
)
def test_a_noun_phrase_says_whom(phrase, meaning):
    assert shown(GROUP.read(phrase)) == meaning


@pytest.mark.parametrize(
    ("phrase", "meaning"),
    [
        ("seven", "7"),
        ("twice X", "2*x"),
        ("the number of Oxen you control plus 3", "number(yours Ox)+3"),
        ("9 minus your life total", "9+-1*life(yours players)"),
        ("the greatest toughness among Walls", "toughness(Wall)"),
        ("the number of wax counters on ~", "wax counter(self)"),
        ("your shoe size", "unread"),
    ],
)
def test_an_amount_says_what_it_counts(phrase, meaning):
    assert amount(AMOUNT.read(phrase)) == meaning


@pytest.mark.parametrize(
    ("phrase", "meaning"),
    [
        ("you control five or more Oxen", "number(yours Ox)>=5"),
        ("you control an Ox and a Desert", "number(yours Ox)>=1 and number(yours Desert)>=1"),
        ("an opponent has 3 or less life", "life(theirs players)<=3"),
        ("~ isn't tapped", "not self is tapped"),
        ("three or more Auras are attached to ~", "number(Aura attached_to(self))>=3"),
        ("a creature died this turn", "happened morbid"),
        ("you are humming", "?"),
    ],
)
def test_a_condition_says_what_must_be_so(phrase, meaning):
    assert condition(CONDITION.read(phrase)) == meaning
