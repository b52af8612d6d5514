"""The handbook's own files."""

import tomllib
from collections import Counter
from dataclasses import fields

from bot.handbook.entries import Principle, files, principles
from bot.handbook.seals import read_seals
from bot.words import stemmed, words

STATEMENTS = [each for each in principles() if each.says]


def test_there_are_over_800_statements_of_at_most_400_characters():
    assert len(STATEMENTS) > 800
    assert [each.says for each in STATEMENTS if len(each.says) > 400] == []


def test_a_statement_has_at_least_three_asks():
    assert [each.says for each in STATEMENTS if len(each.asks) < 3] == []


def test_a_statement_has_rules_or_a_basis():
    assert [each.says for each in STATEMENTS if not (each.rules or each.basis)] == []


def test_no_entry_has_a_misspelt_key():
    rows = (row for path in files() for row in tomllib.loads(path.read_text("utf-8"))["entry"])
    assert {key for row in rows for key in row} <= {field.name for field in fields(Principle)}


def test_no_statement_answers_just_one_way_of_asking():
    assert [each.says for each in STATEMENTS if each.says.startswith(("Yes", "No,", "No.", "No:"))] == []


def test_every_rule_that_is_cited_is_sealed():
    """If this fails, run `judgecall handbook --write`."""
    assert {number for each in principles() for number in each.rules} - read_seals().keys() == set()


def test_a_term_is_defined_once():
    terms = Counter(term for each in STATEMENTS for term in set(map(stemmed, each.defines)))
    assert [term for term, count in terms.items() if count > 1] == []


def test_every_card_that_is_named_exists(full):
    names = {name for each in principles() for name in each.cards}
    assert [name for name in names if not full.names.exact(name)] == []


def test_nothing_is_withheld_under_the_edition_that_it_was_checked_against(full):
    tally = full.questions.handbook.tally()
    assert (tally.shown, tally.withheld) == (len(STATEMENTS), 0)


def test_no_statement_copies_the_rules(full):
    def runs(text):
        own = words(text)
        return {tuple(own[at : at + 14]) for at in range(len(own) - 13)}

    official = set().union(*(runs(rule.text) for rule in full.library.rules))
    assert [each.says for each in STATEMENTS if runs(each.says) & official] == []
