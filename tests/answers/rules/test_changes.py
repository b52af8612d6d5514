import pytest

from tests.documents import write_rules
from tests.rows import card_row

OLD = (
    "702. Keyword Abilities",
    '702.1. It\'s "plain" -- in _Magic_(R).',
    "702.2. Moo",
    "702.2a A creature with moo gets +1/+1 for as long as it stands in a field of green grass.",
    "702.2b Barns are never built at night.",
    "702.3. Rust",
    "702.3a Rust spreads to every artifact. See rule 702.2.",
    "703. Actions",
    "703.1. For cattle, see rule 702.2.",
)
NEW = (
    "702. Keyword Abilities",
    "702.1. It’s “plain” — in Magic®.",
    "702.2. Bark",
    "702.2a Dogs frighten each opponent.",
    "702.3. Moo",
    "702.3a A creature with moo gets -1/-1 for as long as it stands in a field of green grass.",
    "702.4. Rust",
    "702.4a Rust spreads to every artifact. See rule 702.3.",
    "703. Actions",
    "703.1. For cattle, see rule 702.3.",
)


@pytest.fixture
def compared(chat_in, catalog_of, tmp_path):
    old = write_rules(tmp_path / "old.txt", *OLD, date="May 1, 2020")
    return chat_in(
        catalog_of(card_row("Ox"), rules=write_rules(tmp_path / "new.txt", *NEW), previous_rules=old)
    )


async def test_the_edition_is_compared_by_text_and_not_by_number_or_typography(compared):
    reply = await compared("/changes")
    assert reply.text.splitlines() == [
        "Rules changes: 2 added, 1 removed, 1 reworded, 3 renumbered, 1 with references renumbered",
        "Added",
        "702.2 Bark",
        "702.2a Dogs frighten each opponent.",
        "Removed",
        "Formerly 702.2b Barns are never built at night.",
        "Reworded",
        "702.3a (was 702.2a) " + NEW[5].removeprefix("702.3a "),
        "Was: …with moo gets +1/+1 for as long…",
        "Now: …with moo gets -1/-1 for as long…",
        "Only renumbered",
        "702.2 → 702.3, 702.3 → 702.4, 702.3a → 702.4a",
        "Only its references renumbered",
        "703.1 For cattle, see rule 702.3.",
        "Was: …cattle, see rule 702.2.",
        "Now: …cattle, see rule 702.3.",
        "Comprehensive Rules, 2024-03-01 against 2020-05-01",
    ]


@pytest.mark.parametrize(
    ("rule", "title"),
    [
        ("moo", "702.3 (Moo): 1 removed, 1 reworded, 1 renumbered"),
        ("CR 702.4a", "702.4a (Rust): 1 renumbered"),
        ("702.1", "702.1 (Keyword Abilities): no change"),
        ("702.2b", "The former 702.2b: 1 removed"),
        ("702.9", "There is no rule 702.9."),
        ("quack", "“quack” is not a rule’s number or title."),
    ],
)
async def test_one_rule_is_compared_with_its_subrules(compared, rule, title):
    assert (await compared(f"/changes {rule}")).title == title


async def test_a_number_that_has_changed_hands_says_where_its_old_rule_went(compared):
    assert (await compared("/changes 702.2")).body[-1].text == "The rule that used to be 702.2 is now 702.3."


async def test_one_edition_alone_has_nothing_to_compare_with(chat_in, catalog_of):
    reply = await chat_in(catalog_of(card_row("Ox")))("/changes")
    assert reply.title == "There is no earlier edition of the rules to compare with."


async def test_the_sample_has_changes_to_try(chat):
    assert "Now: …you may tap other untapped creatures of…" in (await chat("/changes 702.122")).text


async def test_a_term_stands_for_the_rule_that_the_glossary_gives(chat):
    assert (await chat("/changes summoning sickness")).rules[0] == "302.6"
