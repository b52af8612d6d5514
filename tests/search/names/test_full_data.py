import random
from collections import Counter

import pytest

from benchmarks.names import misspell
from bot.cards import Kind
from bot.found import Found


def test_every_playable_name_finds_its_card_and_every_label_leads_back(full):
    names, astray = full.names, []
    for card in full.library.cards:
        label = names.label(card)
        if len(label) > 100 or getattr(names.resolve(label), "card", None) != card:
            astray.append(label)
        if card.kind is Kind.PLAYABLE and names.exact(card.name).name != card.name:
            astray.append(card.name)
    assert astray == []


def test_one_or_two_random_edits_seldom_lose_a_card_and_hardly_ever_find_another(full):
    rng = random.Random(2)
    cards = [(card.front.name, card.name) for card in full.library.cards if card.kind is Kind.PLAYABLE]
    verdicts = Counter()
    for front, name in rng.sample(cards, 3000):
        if isinstance(found := full.names.resolve(misspell(front, rng)), Found):
            verdicts[found.card.name == name] += 1
    assert verdicts[True] >= 0.97 * 3000
    assert verdicts[False] <= 0.01 * 3000


def test_random_letters_hardly_ever_find_a_card(full):
    rng = random.Random(3)
    texts = ("".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(6, 20))) for _ in range(1000))
    assert sum(isinstance(full.names.resolve(text), Found) for text in texts) <= 10


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("goyf", "Tarmogoyf"),
        ("teferi hero", "Teferi, Hero of Dominaria"),
        ("Smuglers Coptor", "Smuggler's Copter"),
        ("emrakool", "Emrakul, the Aeons Torn"),
        ("ragavan", "Ragavan, Nimble Pilferer"),
        ("servo token", "Servo token"),
    ],
)
def test_players_shorthand_finds_the_famous_card(full, typed, label):
    assert full.names.label(full.names.resolve(typed).card) == label
