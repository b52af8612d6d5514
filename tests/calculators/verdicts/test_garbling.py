"""Garble a word in a clause that changes a figure, and the reply must warn."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.calculators.working import Problem
from tests.calculators.table import Table, doubted
from tests.calculators.verdicts.cards import CARDS, block, counter, layers, removal, target

# A card, and a question whose answer rests on its text.
QUESTIONS = [
    ("Zap", removal, ("Zap", "Cub")),
    ("Flare", removal, ("Flare", "5/5")),
    ("Scorch", removal, ("Scorch", "Cub")),
    ("Bury", removal, ("Bury", "Cub (regenerated)")),
    ("Shoo", removal, ("Shoo", "Cub (hexproof)")),
    ("Wilt", removal, ("Wilt", "Cub")),
    ("Toll", removal, ("Toll", "Cub")),
    ("Quake", removal, ("Quake", "Cub")),
    ("Brawl", removal, ("Brawl", "Cub", "Bully")),
    ("Archer", removal, ("Archer", "Cub")),
    ("Tyrant", removal, ("Tyrant", "Cub")),
    ("Elder", removal, ("Zap", "Cub", "Elder (theirs)")),
    ("Husk", removal, ("Slay", "Cub (Husk)")),
    ("Void", removal, ("Slay", "Cub", "Void")),
    ("Crab", removal, ("Wilt", "Crab")),
    ("Mirage", removal, ("Swell", "Mirage")),
    ("Hush", removal, ("Archer", "Cub", "Hush")),
    ("Hide", removal, ("Slay", "Cub", "", "", "Hide")),
    ("Blink", removal, ("Slay", "Cub", "", "", "Blink")),
    ("Slay", target, ("Slay", "Crab")),
    ("Banish", target, ("Banish", "9/9")),
    ("Tax", counter, ("Tax", "Cub")),
    ("Grub", counter, ("Deny", "Grub")),
    ("Sure", counter, ("Deny", "Sure")),
    ("Bully", block, ("Bully", "Cub")),
    ("Chains", block, ("Cub", "Cub (Chains)")),
    ("Gate", block, ("Cub", "3x Cub", "Gate")),
    ("Ape", layers, ("Ape", "Dune")),
    ("Meek", layers, ("Cub (reach)", "Meek")),
    ("Flood", layers, ("Ape", "Dune, Flood")),
    ("Den", layers, ("Den (3/1)",)),
]
BY_NAME = {card.name: card for card in CARDS}


def garblings(name, word):
    """The card, with each of its words in turn put out of recognition."""
    card = BY_NAME[name]
    text = card.front.oracle_text
    for found in re.finditer(r"[A-Za-z']{2,}", text):
        garbled = text[: found.start()] + word + text[found.end() :]
        yield garbled, Table(*CARDS, replace(card, faces=(replace(card.front, oracle_text=garbled),)))


def unwarned_changes(name, ask, arguments, word):
    before = ask(*arguments)
    assert doubted(before) == []
    for text, table in garblings(name, word):
        try:
            after = ask(*arguments, table=table)
        except Problem:
            continue
        if after.result != before.result and name not in doubted(after):
            yield text


@pytest.mark.parametrize(("name", "ask", "arguments"), QUESTIONS, ids=[each[0] for each in QUESTIONS])
def test_no_garbled_word_changes_a_figure_without_a_warning(name, ask, arguments):
    assert list(unwarned_changes(name, ask, arguments, "zorp")) == []


@settings(max_examples=30)
@given(st.sampled_from(QUESTIONS), st.from_regex(r"[qxz][a-z]{2,5}q", fullmatch=True))
def test_it_holds_for_any_word(question, word):
    assert list(unwarned_changes(*question, word)) == []
