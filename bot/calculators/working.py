"""What a calculator hands back: its working, or why it has none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.text import quoted

LARGEST_NUMBER = 1_000_000
LARGEST_RESULT = 10**15
MOST_CHECKS = 8_000


class Cite(Enum):
    """A rule by its subject. Its number depends on the edition."""

    CREW = auto()
    SADDLE = auto()
    SUMMONING_SICKNESS = auto()
    CANT_ACTIVATE = auto()
    ENERGY = auto()
    PAYING_IN_FULL = auto()
    SIZE_LAYERS = auto()
    NO_TOUGHNESS = auto()
    COMBAT_DAMAGE = auto()
    LEGAL_BLOCKS = auto()
    FIRST_STRIKE = auto()
    DOUBLE_STRIKE = auto()
    TRAMPLE = auto()
    DEATHTOUCH = auto()
    LIFELINK = auto()
    INDESTRUCTIBLE = auto()
    PROTECTION = auto()
    INFECT = auto()
    WITHER = auto()
    TOTAL_COST = auto()
    ALTERNATIVE_COST = auto()
    COMMANDER_TAX = auto()
    HYBRID = auto()
    PHYREXIAN = auto()
    KICKER = auto()
    CONVOKE = auto()
    IMPROVISE = auto()
    REPLACEMENT_ORDER = auto()
    NOTHING_TO_REPLACE = auto()
    EXTRA_TRIGGERS = auto()
    INTERVENING_IF = auto()
    FABRICATE = auto()
    EVOLVE = auto()
    EXTORT = auto()
    MULLIGAN = auto()
    TARGETS = auto()
    ILLEGAL_TARGETS = auto()
    HEXPROOF = auto()
    SHROUD = auto()
    WARD = auto()
    PROTECTION_TARGETS = auto()
    PROTECTION_DAMAGE = auto()
    PROTECTION_BLOCKS = auto()
    DESTROY = auto()
    EXILE = auto()
    SACRIFICE = auto()
    FIGHT = auto()
    COUNTER = auto()
    REGENERATE = auto()
    UMBRA_ARMOR = auto()
    SHIELD_COUNTER = auto()
    FINALITY_COUNTER = auto()
    UNDYING = auto()
    PERSIST = auto()
    LETHAL_DAMAGE = auto()
    NO_LOYALTY = auto()
    ILLEGAL_AURA = auto()
    PREVENTION = auto()
    REPLACEMENT = auto()
    NEW_OBJECT = auto()
    PHASING = auto()
    INSTRUCTIONS = auto()
    CANT_WINS = auto()
    FLYING = auto()
    MENACE = auto()
    SHADOW = auto()
    HORSEMANSHIP = auto()
    FEAR = auto()
    INTIMIDATE = auto()
    SKULK = auto()
    LANDWALK = auto()
    UNTAPPED_BLOCKERS = auto()
    LAYERS = auto()
    DEPENDENCY = auto()
    LAND_TYPES = auto()
    FACE_DOWN = auto()
    DIES = auto()
    SPLIT_SECOND = auto()
    COMMANDER = auto()
    PARTNER = auto()
    COLOR_IDENTITY = auto()
    SINGLETON = auto()


@dataclass(frozen=True, slots=True, order=True)
class Doubt:
    """Text that could change the figures, and is not in them."""

    card: str
    text: str
    ask: str = ""  # what the player could add that would settle it


@dataclass(frozen=True, slots=True)
class Reason:
    """Why something came about: in our words, in a card's, and by which rule."""

    words: str
    quote: str = ""
    cite: Cite | None = None


@dataclass(frozen=True, slots=True)
class Working:
    verdict: str
    result: Mapping[str, object]
    steps: Sequence[str]
    cites: Sequence[Cite]
    doubts: Sequence[Doubt] = ()
    warnings: Sequence[str] = ()  # the figures stand, but something is amiss
    assumptions: Sequence[str] = ()

    def __post_init__(self) -> None:
        for figure in self.result.values():
            if isinstance(figure, int):
                check_result(figure)


class Problem(Exception):
    """The question has no answer as it stands. The message says what to give instead."""


class TooMuch(Problem):
    """The question as a whole is past the limit of work, so no other way to answer it is tried."""


@dataclass(slots=True)
class Meter:
    """Counts each time that an effect is held against a thing. Boards of one question share it."""

    spent: int = 0

    def spend(self, checks: int) -> None:
        self.spent += checks
        if self.spent > MOST_CHECKS:
            raise TooMuch("Too many of these cards bear on each other. Leave out some that don't matter.")


def check_number(name: str, value: int | None, least: int = 0, most: int = LARGEST_NUMBER) -> None:
    if value is not None and not least <= value <= most:
        raise Problem(f"{name} must be from {least:,} to {most:,}, not {value:,}.")


def check_result(value: int) -> None:
    if abs(value) > LARGEST_RESULT:
        raise Problem(f"That comes to more than {LARGEST_RESULT:,}, where I stop counting.")


def credit(name: str, text: str, times: int = 1) -> str:
    """A step that rests on a card's words."""
    return f"{repeated(name, times)}: “{' '.join(text.split())}”"


def repeated(name: str, times: int) -> str:
    return f"{name} ×{times}" if times > 1 else name


def unreadable(typed: str, hint: str) -> Problem:
    return Problem(f"I can't read {quoted(typed)}. {hint}")
