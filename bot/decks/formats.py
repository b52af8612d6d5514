"""Each format's rules for building a deck, as one row."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import inf


class Leader(Enum):
    LEGEND = auto()
    LEGEND_OR_PLANESWALKER = auto()
    PLANESWALKER_AND_SPELL = auto()
    UNCOMMON = auto()


class Restricted(Enum):
    """What Scryfall's "restricted" means there."""

    ONE_COPY = "a deck and its sideboard may have one copy"
    NOT_AS_COMMANDER = "it may be in the deck, but not as its commander"
    ONLY_AS_COMMANDER = "it may only be the commander"


@dataclass(frozen=True, slots=True)
class Format:
    size: int = 60
    exact: bool = False
    copies: float = 4
    side: float = 15
    leader: Leader | None = None
    restricted: Restricted = Restricted.ONE_COPY
    has_pool: bool = True
    # By kind of problem: a rule's number, or the name of rules that the library doesn't hold.
    rules: Mapping[str, str] = field(default_factory=dict, hash=False)


_CONSTRUCTED = Format(
    rules={"size": "100.2a", "copies": "100.2a", "sideboard": "100.4a", "companion": "702.139a"}
)
_COMMANDER = Format(
    100,
    exact=True,
    copies=1,
    side=0,
    leader=Leader.LEGEND,
    rules={
        "size": "903.5a",
        "copies": "903.5b",
        "identity": "903.5c",
        "sideboard": "903.5e",
        "commander": "903.3",
        "companion": "702.139a",
    },
)
_BRAWL = replace(
    _COMMANDER,
    leader=Leader.LEGEND_OR_PLANESWALKER,
    rules={**_COMMANDER.rules, "commander": "903.12c", "size": ""},
)
_SIXTY = (
    "standard pauper pioneer modern legacy vintage alchemy explorer historic timeless premodern oldschool"
)

# Of those with one shape, the likelier first.
FORMATS = dict.fromkeys((*_SIXTY.split(), "penny", "future"), _CONSTRUCTED) | {
    "limited": Format(
        40, copies=inf, side=inf, has_pool=False, rules={"size": "100.2b", "companion": "702.139a"}
    ),
    "commander": _COMMANDER,
    "duel": replace(_COMMANDER, restricted=Restricted.NOT_AS_COMMANDER),
    "predh": _COMMANDER,
    "paupercommander": replace(
        _COMMANDER,
        leader=Leader.UNCOMMON,
        restricted=Restricted.ONLY_AS_COMMANDER,
        rules={**_COMMANDER.rules, "commander": ""},
    ),
    "brawl": _BRAWL,
    "competitivebrawl": _BRAWL,
    "standardbrawl": replace(_BRAWL, size=60, rules={**_BRAWL.rules, "size": "903.12d"}),
    "oathbreaker": replace(_COMMANDER, size=60, leader=Leader.PLANESWALKER_AND_SPELL, rules={}),
}
