"""What a card's text comes to: whom it affects, under what condition, and what it does."""

from dataclasses import dataclass, replace
from enum import Enum, Flag, auto

from bot.calculators.oracle.terms import ANYTHING, NONE, SELF, Amount, Aspect, Condition, Group, Zone


class Topic(Flag):
    """What a piece of text could change."""

    SIZE = auto()
    BEING = auto()  # types, colours and control
    ABILITIES = auto()
    CREW = auto()
    ENERGY = auto()
    COMBAT = auto()
    BLOCKING = auto()
    TARGETING = auto()
    COUNTERING = auto()
    HARM = auto()  # it deals damage, shrinks or removes
    FATE = auto()  # it saves, brings back, or changes where something goes
    DAMAGE = auto()  # it changes damage that something else deals
    COST = auto()
    COUNTERS = auto()
    TOKENS = auto()  # it makes tokens, or puts cards onto the battlefield
    LIFE = auto()
    CARDS = auto()  # in hands and graveyards
    TRIGGERS = auto()
    ENTERING = auto()  # the counters that a creature enters with


NO_TOPIC = Topic(0)
EVERY_TOPIC = ~NO_TOPIC


class Event(Enum):
    ENTERS = auto()
    DIES = auto()
    ATTACKS = auto()
    BLOCKS = auto()
    IS_BLOCKED = auto()
    COMBAT_BEGINS = auto()
    COMBAT_ENDS = auto()
    HITS_PLAYER = auto()
    DAMAGE = auto()
    CAST = auto()
    COUNTERS = auto()
    TOKENS = auto()
    GAIN_LIFE = auto()
    LOSE_LIFE = auto()
    OTHER = auto()
    IS_DAMAGED = auto()
    LEAVES = auto()
    TARGETED = auto()
    UNREAD = auto()  # it could be any


# Effects on characteristics, in the order of their layers.


@dataclass(frozen=True, slots=True)
class Copy:
    """It enters as a copy, but for these."""

    exceptions: tuple["Ability", ...] = ()


@dataclass(frozen=True, slots=True)
class Control:
    pass


@dataclass(frozen=True, slots=True)
class SetTypes:
    supertypes: frozenset[str] = frozenset()
    types: frozenset[str] = frozenset()
    subtypes: frozenset[str] = frozenset()
    keeps_types: bool = True
    keeps_subtypes: bool = True


@dataclass(frozen=True, slots=True)
class LoseTypes:
    words: frozenset[str] = frozenset()  # card types and supertypes
    family: str = ""  # "creature" or "land": all of those subtypes


@dataclass(frozen=True, slots=True)
class SetColors:
    colors: frozenset[str]
    adds: bool = False


@dataclass(frozen=True, slots=True)
class Keyword:
    name: str
    number: int = 0
    detail: str = ""  # its cost; what protection is from, or affinity for


@dataclass(frozen=True, slots=True)
class Grant:
    words: str  # the quoted ability


@dataclass(frozen=True, slots=True)
class Lose:
    keyword: str | None  # None: all abilities
    for_good: bool = False  # "can't have or gain"


@dataclass(frozen=True, slots=True)
class SetSize:
    power: Amount | None
    toughness: Amount | None


@dataclass(frozen=True, slots=True)
class Pump:
    power: Amount
    toughness: Amount
    counters: bool = False


@dataclass(frozen=True, slots=True)
class Switch:
    pass


# Effects on the rules.


class Trait(Enum):
    CANT_CREW = auto()
    CANT_ACTIVATE = auto()
    CANT_BE_CAST = auto()
    CANT_ATTACK = auto()
    CANT_BLOCK_ALONE = auto()
    MUST_BLOCK = auto()
    LURES = auto()
    ASSIGNS_TOUGHNESS = auto()
    ASSIGNS_AS_UNBLOCKED = auto()
    CANT_BE_COUNTERED = auto()
    CANT_REGENERATE = auto()
    CANT_BE_SACRIFICED = auto()
    CANT_BE_MADE_TO_SACRIFICE = auto()
    CANT_ENTER = auto()
    REGENERATES = auto()
    STAYS_ATTACHED = auto()  # in spite of the protection that it gives


@dataclass(frozen=True, slots=True)
class Chooses:
    aspect: Aspect


@dataclass(frozen=True, slots=True)
class Pilot:
    bonus: int | None  # None: it uses its toughness
    saddles: bool


@dataclass(frozen=True, slots=True)
class OtherCrew:
    """A way round the crew cost. With `needs`, a cost that any one of that group pays."""

    needs: Group | None = None


@dataclass(frozen=True, slots=True)
class Evasion:
    """Who may block it: `only` those in `blockers`, or else all but them; and how many."""

    blockers: Group = ()
    only: bool = False
    least: int = 1
    most: float = float("inf")


@dataclass(frozen=True, slots=True)
class CantBlock:
    """It can't block `attackers`, or it can block `only` those."""

    attackers: Group = ANYTHING
    only: bool = False


@dataclass(frozen=True, slots=True)
class BlockLimit:
    most: int


@dataclass(frozen=True, slots=True)
class Ignores:
    """The affected block, or are targeted or blocked, as though a keyword or state were not in the way."""

    word: str
    as_blocker: bool = False


@dataclass(frozen=True, slots=True)
class Untargetable:
    spells: Group = ()
    abilities: Group = ()  # their sources


@dataclass(frozen=True, slots=True)
class Diverts:
    """On its way from the battlefield to a graveyard, the affected goes here instead."""

    zone: Zone


@dataclass(frozen=True, slots=True)
class EntersWith:
    kind: str  # "+1/+1 counter"
    count: Amount


class Change(Enum):
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    HALF = auto()  # rounded down
    AT_MOST = auto()
    AT_LEAST = auto()
    # Of tokens: a creature token more for each token of any kind; and more tokens that are no creatures.
    MATCH = auto()
    ASIDE = auto()


@dataclass(frozen=True, slots=True)
class Replacement:
    """Changes how much of `event` the affected get. With no `change`, in a way that was not understood."""

    event: Event
    change: Change | None
    amount: Amount = NONE
    kind: str = ""  # of counter; or "combat" or "noncombat" damage
    source: Group = ANYTHING  # what deals the damage, or who puts the counters
    prevents: bool = False
    wears_out: bool = False  # it is used up, or changes the size of what it shields
    withers: bool = False  # what is left becomes -1/-1 counters, and is no damage


@dataclass(frozen=True, slots=True)
class Unpreventable:
    """Damage that the affected deal can't be prevented."""

    kind: str = ""


@dataclass(frozen=True, slots=True)
class CostChange:
    mana: str
    times: Amount
    less: bool
    colored_only: bool = False


@dataclass(frozen=True, slots=True)
class MinimumCost:
    mana: int


@dataclass(frozen=True, slots=True)
class ExtraCost:
    """An additional cost that holds no mana."""


@dataclass(frozen=True, slots=True)
class OtherCost:
    """What may be paid in place of the mana cost."""

    mana: str


@dataclass(frozen=True, slots=True)
class Retrigger:
    """The affected's abilities trigger once more, or never, when `cause` meets one of `events`, if any."""

    stops: bool
    events: tuple[Event, ...] = ()
    cause: Group = ANYTHING


# Instructions: what a spell or an ability does once, as it resolves.


class Verb(Enum):
    CHOOSE = auto()  # it only names its targets, or does nothing to them that a figure rests on
    DESTROY = auto()
    SACRIFICE = auto()
    COUNTER = auto()
    REGENERATE = auto()
    PHASE_OUT = auto()
    TAP = auto()
    UNTAP = auto()
    ATTACH = auto()
    RETURN = auto()  # to the battlefield
    RETURN_LATER = auto()


@dataclass(frozen=True, slots=True)
class Move:
    zone: Zone


@dataclass(frozen=True, slots=True)
class Edict:
    """Each affected player sacrifices `count` of `what`, or keeps that many and sacrifices the rest."""

    what: Group
    count: Amount
    keeps: bool = False
    zone: Zone = Zone.GRAVEYARD


@dataclass(frozen=True, slots=True)
class Damage:
    amount: Amount
    by: Group = SELF


@dataclass(frozen=True, slots=True)
class Fight:
    by: Group


@dataclass(frozen=True, slots=True)
class PutCounters:
    kind: str
    amount: Amount


@dataclass(frozen=True, slots=True)
class RemoveCounters:
    kind: str
    amount: Amount | None  # None: all of them


Instruction = Verb | Move | Edict | Damage | Fight | PutCounters | RemoveCounters


# Abilities that use the stack. Their `words` are read, by `scripts.py`, only if a question needs them.


@dataclass(frozen=True, slots=True)
class Spell:
    words: str


@dataclass(frozen=True, slots=True)
class Activated:
    cost: str
    words: str


@dataclass(frozen=True, slots=True)
class Trigger:
    """It triggers when one of the affected meets `event`."""

    event: Event
    words: str = ""
    once: bool = False  # each turn, whatever would double it
    by: Group = ANYTHING  # what targets it
    bonus: bool = False  # it is read as an effect too, which holds while the creature attacks or blocks


class Varies(Enum):
    ANY = auto()  # the player chooses
    DEPENDS = auto()  # on something that the text names


@dataclass(frozen=True, slots=True)
class Energy:
    gain: int | Varies = 0  # before the cost, if it has one
    cost: int | Varies | None = None
    once: str = ""  # why it can't be paid again and again
    activated: bool = False
    taps: bool = False
    trigger: Event | None = None
    cause: Group = SELF


# A clause that has none of these effects is one of the next two. None is dropped.


@dataclass(frozen=True, slots=True)
class Beside:
    """Known to be about something else. As an instruction, it may still change `topics`."""

    topics: Topic = NO_TOPIC
    mentions: bool = False  # it speaks of a card or a token, which "it" then stands for


@dataclass(frozen=True, slots=True)
class Unread:
    topics: Topic = EVERY_TOPIC


Characteristic = Control | SetTypes | LoseTypes | SetColors | Keyword | Grant | Lose | SetSize | Pump | Switch
Effect = (
    Characteristic
    | Copy
    | Trait
    | Chooses
    | Pilot
    | OtherCrew
    | Evasion
    | CantBlock
    | BlockLimit
    | Ignores
    | Untargetable
    | Diverts
    | EntersWith
    | Replacement
    | Unpreventable
    | CostChange
    | MinimumCost
    | ExtraCost
    | OtherCost
    | Retrigger
    | Instruction
    | Spell
    | Activated
    | Trigger
    | Energy
    | Beside
    | Unread
)


@dataclass(frozen=True, slots=True, eq=False)
class Ability:
    effect: Effect
    whom: Group = SELF
    conditions: tuple[Condition, ...] = ()
    text: str = ""  # the printed line, to quote
    triggered: bool = False  # a combat trigger, read as an effect that holds while its event does
    x: Amount | None = None  # "where X is"
    that: Group | None = None  # what "that creature" stands for, if not the affected
    defining: bool = False  # a characteristic-defining ability (604.3)

    @property
    def keyword(self) -> Keyword | None:
        """The keyword that this simply is, rather than gives."""
        own = isinstance(self.effect, Keyword) and self.whom is SELF and not self.conditions
        return self.effect if own and not self.triggered else None  # type: ignore[return-value]


def under(condition: Condition | None, abilities: list[Ability]) -> list[Ability]:
    if condition is None:
        return abilities
    return [replace(ability, conditions=(condition, *ability.conditions)) for ability in abilities]
