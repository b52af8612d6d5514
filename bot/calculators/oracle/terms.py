"""The parts that recur in abilities: whom, how many, and on what condition."""

from dataclasses import dataclass, replace
from enum import Enum, auto


class Zone(Enum):
    BATTLEFIELD = auto()
    STACK = auto()
    GRAVEYARD = auto()
    HAND = auto()
    EXILE = auto()
    LIBRARY = auto()
    PLAYERS = auto()  # no zone, but where the players are


class Anchor(Enum):
    SELF = auto()
    HOST = auto()  # what an Aura or Equipment is attached to
    TARGET = auto()
    IT = auto()  # whichever thing the ability is affecting
    THAT = auto()  # what an earlier clause spoke of
    CAUSE = auto()  # what set a trigger off
    THAT_PLAYER = auto()


class Aspect(Enum):
    TYPE = auto()
    SUPERTYPE = auto()
    SUBTYPE = auto()
    COLOR = auto()
    KEYWORD = auto()
    NAME = auto()
    STATUS = auto()  # what is no characteristic: tapped, token, commander

    __hash__ = object.__hash__  # Enum's own is slow, and these are keys in the innermost loop


CHOSEN = "chosen"  # in place of a type, colour or name: the one that was chosen for the source
EVERY = "every"  # in place of a subtype: every creature type


@dataclass(frozen=True, slots=True)
class Quality:
    aspect: Aspect
    word: str
    has: bool = True


@dataclass(frozen=True, slots=True)
class Amount:
    """`factor` alone, or times a `measure` of `group`; then `plus`, and then perhaps halved."""

    factor: int
    measure: str = ""  # `board/measures.py` has them all
    group: "Group | None" = None
    greatest: bool = False  # else the total
    plus: "Amount | None" = None
    halved: str = ""  # "up" or "down"
    words: str = ""  # what it counts, where the board doesn't show that

    def times(self, factor: int) -> "Amount":
        if not factor:
            return Amount(0)
        if self.halved and factor != 1:
            return UNREAD_AMOUNT
        return replace(self, factor=self.factor * factor, plus=self.plus and self.plus.times(factor))

    def added(self, other: "Amount") -> "Amount":
        return replace(self, plus=self.plus.added(other) if self.plus else other)


NONE, ONE = Amount(0), Amount(1)
UNREAD_AMOUNT = Amount(1, "unread")


@dataclass(frozen=True, slots=True)
class Limit:
    compare: str  # "<", "<=", "==", ">=", ">"; or "%", where the amount is the remainder of halving
    amount: Amount


SIZE_MEASURES = ("power", "toughness", "total power and toughness", "toughness less its power")


@dataclass(frozen=True, slots=True)
class Bound:
    measure: str  # one of `SIZE_MEASURES`, "mana value", or a kind of counter: "level counter"
    limit: Limit


class Relation(Enum):
    ATTACHED_TO = auto()
    WEARING = auto()
    BLOCKING = auto()
    BLOCKED_BY = auto()
    TARGETING = auto()
    DAMAGED_BY = auto()
    CONTROLLED_BY = auto()
    CONTROLLING = auto()
    SHARES_NAME = auto()
    SHARES_COLOR = auto()
    SHARES_CREATURE_TYPE = auto()
    SHARES_CARD_TYPE = auto()


@dataclass(frozen=True, slots=True)
class Link:
    relation: Relation
    group: "Group"


@dataclass(frozen=True, slots=True)
class Among:
    """That it is, or is not, in another group: "that's red or green", "except for Krakens"."""

    group: "Group"
    has: bool = True


Test = Quality | Bound | Link | Among


@dataclass(frozen=True, slots=True, eq=False)
class Target:
    """One use of the word "target"."""

    group: "Group"
    optional: bool = False
    several: bool = False


@dataclass(frozen=True, slots=True)
class Filter:
    """One description, such as "other tapped Elves you control"."""

    zone: Zone | None = None
    tests: tuple[Test, ...] = ()
    yours: bool | None = None  # as the ability's controller sees it
    anchor: Anchor | None = None
    target: Target | None = None
    other: bool = False
    unsure: bool = False  # it says more, which was not understood: whatever fits the rest may or may not fit
    one: bool = False  # "a creature": where something is done to it, a player picks which

    def narrowed(self, more: "Filter") -> "Filter":
        return Filter(
            more.zone or self.zone,
            self.tests + more.tests,
            self.yours if more.yours is None else more.yours,
            self.anchor,
            self.target,
            self.other or more.other,
            self.unsure or more.unsure,
            self.one or more.one,
        )


Group = tuple[Filter, ...]  # whatever fits any one of them
ANYTHING: Group = (Filter(),)
MAYBE_ANYTHING: Group = (Filter(unsure=True),)
SELF: Group = (Filter(anchor=Anchor.SELF),)
HOST: Group = (Filter(anchor=Anchor.HOST),)
IT: Group = (Filter(anchor=Anchor.IT),)
ITSELF: Group = (Filter(anchor=Anchor.IT, one=True),)  # each of the affected, for itself
THAT_OF_YOURS: Group = (Filter(anchor=Anchor.THAT, yours=True),)
THAT_PLAYER_OR_PLANESWALKER: Group = (Filter(anchor=Anchor.THAT, one=True),)
EACH_OTHER: Group = (Filter(anchor=Anchor.THAT, other=True),)
THAT: Group = (Filter(anchor=Anchor.THAT),)
CAUSE: Group = (Filter(anchor=Anchor.CAUSE),)
ELSEWHERE: Group = (Filter(Zone.LIBRARY),)  # a card or a new token, which is not on the board
PLAYERS: Group = (Filter(Zone.PLAYERS),)
YOU: Group = (Filter(Zone.PLAYERS, yours=True),)
OPPONENT: Group = (Filter(Zone.PLAYERS, yours=False),)
THAT_PLAYER: Group = (Filter(Zone.PLAYERS, anchor=Anchor.THAT_PLAYER),)


def having(*tests: Test) -> Filter:
    return Filter(tests=tests)


def status(word: str, has: bool = True) -> Filter:
    return having(Quality(Aspect.STATUS, word, has))


def is_itself(group: Group) -> bool:
    return all(each.anchor is Anchor.SELF for each in group)


def narrowed(group: Group, more: Filter) -> Group:
    return tuple(each.narrowed(more) for each in group)


CREATURES: Group = (Filter(Zone.BATTLEFIELD, (Quality(Aspect.TYPE, "creature"),)),)


@dataclass(frozen=True, slots=True)
class Compare:
    amount: Amount
    limit: Limit


@dataclass(frozen=True, slots=True)
class Is:
    subject: Group
    description: Group


@dataclass(frozen=True, slots=True)
class Paid:
    """That a cost was paid which a player may choose: "kicked", "bargained"."""

    way: str


@dataclass(frozen=True, slots=True)
class Happened:
    """An event of this turn, or a designation. It is so only if the state lists its `name`."""

    name: str
    words: str


@dataclass(frozen=True, slots=True)
class Assumed:
    """It holds, and the reply says so: that nobody pays, or that you do what you may."""

    words: str
    cost: str = ""  # that nobody pays


@dataclass(frozen=True, slots=True)
class Not:
    condition: "Condition"


@dataclass(frozen=True, slots=True)
class Joined:
    conditions: tuple["Condition", ...]
    either: bool = False  # else all of them


@dataclass(frozen=True, slots=True)
class Unclear:
    """One that was not understood, or that no board can show."""


UNCLEAR = Unclear()
Condition = Compare | Is | Paid | Happened | Assumed | Not | Joined | Unclear
