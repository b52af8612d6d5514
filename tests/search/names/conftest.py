import pytest

from bot.found import Ambiguous, Found, Unknown


@pytest.fixture
def names_of(catalog_of):
    return lambda *rows, **files: catalog_of(*rows, **files).names


@pytest.fixture
def outcome():
    """What a text resolves to, as a word and the labels of the cards offered."""

    def resolve(names, typed, **options):
        match names.resolve(typed, **options):
            case Found(card, guessed, runners_up):
                word, cards = "guess" if guessed else "sure", (card, *runners_up)
            case Ambiguous(cards):
                word = "ask"
            case Unknown(cards):
                word = "none"
        return word, *map(names.label, cards)

    return resolve
