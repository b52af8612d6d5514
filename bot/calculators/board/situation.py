"""What is not on the battlefield: life, hands, graveyards, whose turn it is, and what has happened in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.calculators.board.entry import Entry
from bot.calculators.oracle.terms import Zone


@dataclass(frozen=True, slots=True)
class Situation:
    # Without it nothing is known. With it, a hand or a graveyard that is left out is empty.
    stated: bool = False
    # By what they count and whether they are the opponent's: ("life", False), ("poison counter", True).
    figures: Mapping[tuple[str, bool], int] = field(default_factory=dict)
    cards: Mapping[tuple[Zone, bool], tuple[Entry, ...]] = field(default_factory=dict)
    your_turn: bool | None = None
    happened: frozenset[str] = frozenset()


UNSTATED = Situation()
