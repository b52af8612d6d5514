"""A permanent, spell, card or player: where it is, how it stands, and what the layers have made of it."""

from dataclasses import dataclass, field

from bot.calculators.board.characteristics import Characteristics, Held
from bot.calculators.board.entry import Entry
from bot.calculators.oracle.abilities import Keyword
from bot.calculators.oracle.terms import Aspect, Zone
from bot.calculators.oracle.words import CARD_TYPES
from bot.calculators.working import Doubt, Reason, repeated
from bot.cards import Face

# In a thing's doubts, these stand for whichever ability asks about it.
UNTOLD = Doubt("", "")  # the question doesn't say
UNCOLORED = Doubt("", "", "What colour is the spell? Note it like this: 3 damage (red).")
UNLISTED = Doubt("", "", "Which cards are they? List them: state:graveyard: Opt, Forest.")


@dataclass(slots=True, eq=False)
class Thing:
    """`count` objects that are alike."""

    entry: Entry
    copiable: Characteristics  # after layer 1
    zone: Zone = Zone.BATTLEFIELD
    count: int = 1
    owned_by_them: bool = False
    stamp: int = 0
    host: "Thing | None" = None
    status: set[str] = field(default_factory=set)  # tapped, attacking, token, commander, kicked
    counters: dict[str, int] = field(default_factory=dict)
    uncounted: dict[str, Doubt] = field(default_factory=dict)  # kinds that it has an untold number of
    chosen: dict[Aspect, str] = field(default_factory=dict)
    x: int | None = None
    damage: int = 0
    blocks: "Thing | None" = None
    targets: tuple["Thing", ...] | None = None  # of a spell, where they are known
    damaged_by: list["Thing"] = field(default_factory=list)

    # Written by the layers.
    now: Characteristics = field(init=False)
    theirs: bool = field(init=False)
    silenced_by: "Thing | None" = None  # what last took all its abilities
    history: list[str] = field(default_factory=list)  # what made its size what it is

    # Written as spells resolve.
    story: list[Reason] = field(default_factory=list)
    risks: list[Doubt] = field(default_factory=list)  # on what became of it

    def __post_init__(self) -> None:
        self.now, self.theirs = self.copiable, self.owned_by_them

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def card_name(self) -> str:
        """Whose text it has."""
        entry = self.entry.copying or self.entry
        return entry.named.card.name if entry.named else entry.name

    @property
    def label(self) -> str:
        return repeated(self.name, self.count)

    @property
    def power(self) -> int | None:
        return self.now.power.value if self.now.power else None

    @property
    def toughness(self) -> int | None:
        return self.now.toughness.value if self.now.toughness else None

    @property
    def size(self) -> str:
        return f"{self.power}/{self.toughness}"

    @property
    def sizing(self) -> str:
        """How it came to be this size, if it is not as printed."""
        known = self.history and self.power is not None and self.toughness is not None
        return f"{self.name} is {self.size}: {', '.join(self.history)}." if known else ""

    def has(self, word: str) -> bool:
        """A card type, a status or a keyword, whatever the doubts. For a figure, ask `Board.has`."""
        if word in CARD_TYPES:
            return word in self.now.types
        return word in self.status or bool(self.now.has(Aspect.KEYWORD, word))

    def keywords(self, name: str) -> list[tuple[Keyword, Held]]:
        """Its instances of one, the doubtful among them."""
        found = ((held.ability.keyword, held) for held in self.now.keywords)
        return [(keyword, held) for keyword, held in found if keyword and keyword.name == name]

    def lacks(self, what: str) -> str:
        if self.entry.face.oracle_text is None:
            return f"The library lacks the text of {self.name}, so I can't find its {what}."
        if self.silenced_by:
            return f"{self.name} has no {what}: it lost its abilities to {self.silenced_by.name}."
        return f"{self.name} has no {what}."


def stand_in(name: str, type_line: str, colors: str = "", *qualities: str, theirs: bool = False) -> Entry:
    """What a question supposes without naming a card: "your creature", "your red spell".

    With the quality "generic", it may be of any colour and creature type.
    """
    face = Face(name, type_line, oracle_text="", colors=colors)
    return Entry(face, theirs=theirs, qualities=frozenset({"supposed", *qualities}))
