import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.calculators.oracle import read, script_of
from bot.calculators.oracle.abilities import (
    EVERY_TOPIC,
    Activated,
    Beside,
    Change,
    Energy,
    Event,
    Keyword,
    Pump,
    Replacement,
    Topic,
    Unread,
    Verb,
)
from bot.calculators.oracle.terms import Amount
from bot.cards import Face


def abilities(text, name="Tin Ox", type_line="Creature — Ox"):
    return read(Face(name, type_line, oracle_text=text))


def effects(text, **face):
    return [ability.effect for ability in abilities(text, **face)]


def steps(text):
    (spell,) = abilities(text, type_line="Instant")
    return [step.effect for step in script_of(spell).steps]


def test_old_and_new_templating_read_alike():
    old = effects("When Tin Ox enters the battlefield, you get {E}{E}{E}{E}{E}{E}.")[0]
    assert old == effects("When this creature enters, you get six {E}.")[0]
    assert (type(old), old.gain) == (Energy, 6)


def test_reminder_text_adds_nothing():
    assert effects("Crew 2 (Tap creatures. They get +1/+1 and you get {E}.)") == [Keyword("crew", 2)]


@pytest.mark.parametrize("itself", ["Orla Vane, Reeve", "Orla Vane", "Orla", "This creature"])
def test_a_legend_knows_itself_by_any_of_its_names(itself):
    (ability,) = abilities(f"{itself} gets +1/+0.", "Orla Vane, Reeve", "Legendary Creature — Elf")
    assert (ability.effect, ability.whom[0].anchor.name) == (Pump(Amount(1), Amount(0)), "SELF")


def test_a_line_of_keywords_gives_each_with_its_detail():
    assert effects("Trample, bushido 2, protection from red and from Elves") == [
        Keyword("trample"),
        Keyword("bushido", 2),
        Keyword("protection", detail="red"),
        Keyword("protection", detail="Elves"),
    ]


@pytest.mark.parametrize(
    ("outcome", "change", "amount"),
    [
        ("it deals triple that damage instead", Change.TIMES, 3),
        ("it deals that much damage plus 4 instead", Change.PLUS, 4),
        ("prevent 3 of that damage", Change.MINUS, 3),
        ("prevent all but 2 of that damage", Change.AT_MOST, 2),
        ("prevent that damage. Remove a wax counter from Tin Ox", None, 0),
        ("that player sings instead", None, 0),
    ],
)
def test_a_replacement_says_how_the_number_changes(outcome, change, amount):
    effect = effects(f"If a snow source would deal damage to a player, {outcome}.")[0]
    assert isinstance(effect, Replacement)
    assert (effect.event, effect.change, effect.amount.factor) == (Event.DAMAGE, change, amount)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Vehicles are crewed only on Tuesdays.", Topic.CREW),
        ("Once during each of your upkeeps, you may cast a spell without paying its mana cost.", Topic.COST),
        ("Players can't scry or gain life.", Topic.LIFE),
        ("The third time you would create tokens each game, create none.", Topic.TOKENS),
        ("Dungeon abilities trigger twice.", Topic.TRIGGERS),
        ("Tin Ox gets +X/+Y, where X and Y are your shoe sizes.", Topic.SIZE),
        ("Bellow 2 (Whenever this creature attacks, it deals 2 damage to any target.)", EVERY_TOPIC),
        ("Flying, bellow 2", EVERY_TOPIC),
    ],
)
def test_a_wording_that_is_not_understood_knows_what_it_could_touch(text, topic):
    assert any(isinstance(effect, Unread) and topic in effect.topics for effect in effects(text))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Tin Ox enters tapped.", Beside),
        ("Players may look at their libraries.", Beside),
        ("{T}: Add {G}.", Activated),
    ],
)
def test_text_that_cannot_matter_is_known_for_what_it_is(text, kind):
    assert [type(effect) for effect in effects(text)] == [kind]


def test_one_odd_sentence_costs_only_itself():
    first, odd, last = steps("Tap target Ox. Each Ox sings. Scry 4.")
    assert (first, type(odd), type(last)) == (Verb.TAP, Unread, Beside)


def test_the_targets_of_an_unread_sentence_are_read_all_the_same():
    (spell,) = abilities("Target nonblue Ox sings.", type_line="Instant")
    ((target,),) = (mode.targets for mode in script_of(spell).modes)
    assert [(test.word, test.has) for test in target.group[0].tests] == [("blue", False), ("Ox", True)]


def test_missing_text_could_be_anything():
    assert effects(None) == [Unread(EVERY_TOPIC)]


PARTS = (
    '~|Creatures|you control|get|gets|+1/+1|-X/-0|have|flying|and|or|,|.|"|:|—|•|\n|(|)|If|to|'
    "would deal damage|Whenever|attacks|As long as|it|is|a|for each|where X is|{E}|pay|non|other|target|"
    "cost {1} less to cast|that's|with|LEVEL 1-2|3+|<0>|can't|counters|on it|enters with|two|"
    "the number of|instead|Crew|99999999|Choose one|destroy|Otherwise,|deals 2 damage|fight each other"
)


@given(
    st.lists(st.sampled_from(PARTS.split("|")), max_size=16),
    st.sampled_from(["Instant", "Legendary Creature"]),
)
def test_any_text_is_read_without_error(parts, type_line):
    for text in (" ".join(parts), " ".join(parts) + "."):
        found = abilities(text, type_line=type_line)
        assert all(each.whom for ability in found for each in (ability, *script_of(ability).steps))
