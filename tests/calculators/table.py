"""Invented cards, and boards typed with their names."""

from difflib import get_close_matches

from bot.calculators.board.entry import Lookup, UnclearName
from bot.calculators.board.parse import Parser
from bot.cards import Card, Face
from bot.found import Found
from bot.text import fold


def card(name, type_line, text="", size=None, cost=""):
    power, toughness = size.split("/") if size else (None, None)
    return Card(name, name, (Face(name, type_line, cost, text, power, toughness),))


def creature(name, size, text="", types="Beast", cost="{1}{G}"):
    return card(name, f"Creature — {types}", text, size, cost)


def enchantment(name, text):
    return card(name, "Enchantment", text, cost="{2}")


def aura(name, text):
    return card(name, "Enchantment — Aura", f"Enchant creature\n{text}", cost="{W}")


def instant(name, text="", cost="{R}"):
    return card(name, "Instant", text, cost=cost)


class Table:
    """`Table(cards).board("2x Cub")`. Every table also has Cub, a green 2/2, and Cart, which has crew 3."""

    def __init__(self, *cards):
        common = (creature("Cub", "2/2"), card("Cart", "Artifact — Vehicle", "Crew 3", "4/4", "{3}"))
        self._cards = {
            fold(name): each
            for each in (*common, *cards)
            for name in (each.name, *(f.name for f in each.faces))
        }

    def parser(self):
        return Parser(Lookup(lambda typed: self._cards.get(fold(typed)), self._search))

    def board(self, text):
        return self.parser().board(text)

    def one(self, text):
        return self.parser().one(text)

    def _search(self, typed, prefer):
        starting = [name for name in self._cards if name.startswith(f"{fold(typed)} ")]
        near = starting or get_close_matches(fold(typed), self._cards, 1, 0.8)
        if len(near) != 1:
            raise UnclearName(typed, tuple(self._cards[name] for name in near), ambiguous=bool(near))
        return Found(self._cards[near[0]], guessed=True, typed=typed)


def doubted(working):
    return sorted({doubt.card for doubt in working.doubts})


def figures(working, *keys):
    """Those of a working that doubts nothing."""
    assert doubted(working) == []
    return tuple(working.result[key] for key in keys)
