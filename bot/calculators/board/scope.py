"""An ability where it stands: on a board, with a source, and perhaps with targets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.board.thing import Thing
from bot.calculators.board.truth import YES, Doubts, Quantity, Truth
from bot.calculators.oracle.abilities import Ability, Topic
from bot.calculators.oracle.terms import Condition, Target
from bot.calculators.working import Doubt, Meter, credit

E = TypeVar("E", covariant=True)


@dataclass(slots=True, eq=False)
class Game:
    """All that a query may look at."""

    things: list[Thing]  # on the battlefield and the stack, oldest first
    you: Thing
    opponent: Thing
    # Whether the question lists all that its players control, so that what is not listed is not there.
    whole: bool = True
    x: int | None = None
    situation: Situation = UNSTATED
    cards: list[Thing] = field(default_factory=list)  # in hands and graveyards
    gone: list[Thing] = field(default_factory=list)
    spent: list[Thing] = field(default_factory=list)  # the spells and notes that have resolved
    # What resolving text has changed by an amount that was not followed, for you or for them.
    blurred: dict[tuple[Topic, bool], Doubts] = field(default_factory=dict)
    supposed: Mapping[Condition, bool] = field(default_factory=dict)  # to see whether they matter
    meter: Meter = field(default_factory=Meter)

    @property
    def everything(self) -> list[Thing]:
        return [*self.things, *self.cards, self.you, self.opponent]

    def player(self, theirs: bool) -> Thing:
        return self.opponent if theirs else self.you


@dataclass(frozen=True, slots=True)
class Choices:
    """What was settled as a spell or an ability went on the stack."""

    targets: Mapping[Target, tuple[Thing, ...]] = field(default_factory=dict)  # one that is absent is open
    cause: Thing | None = None
    player: Thing | None = None  # "that player"
    subject: Thing | None = None  # what is picked, where a step says "a creature"
    color: str = ""  # "the color of your choice"


NO_CHOICES = Choices()


@dataclass(slots=True, eq=False)
class Applied(Generic[E]):
    """An ability of `source`, of which there are `times`."""

    game: Game
    source: Thing
    ability: Ability
    effect: E
    times: int = 1
    truth: Truth = YES  # that the source has it
    stamp: int = 0
    choices: Choices = NO_CHOICES
    giver: str = ""
    # Of an effect that has begun: whom it affects, and by how much, no longer change (611.2c, 613.6).
    locked: Mapping[Thing, tuple[Truth, int]] | None = None
    values: Mapping[Thing, tuple[Quantity | None, ...]] | None = None

    @property
    def step(self) -> str:
        return credit(self.giver or self.source.name, self.ability.text, self.times)

    @property
    def doubt(self) -> Doubt:
        source = self.source.host if "note" in self.source.status and self.source.host else self.source
        return Doubt(self.giver or source.card_name, " ".join(self.ability.text.split()))

    def asking(self, ask: str = "") -> Doubts:
        doubt = self.doubt
        return frozenset({Doubt(doubt.card, doubt.text, ask)})
