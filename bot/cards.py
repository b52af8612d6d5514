"""Cards, printings and rulings as plain values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

# Layouts with a face on each side of the card.
TWO_SIDED = ("transform", "modal_dfc", "double_faced_token")
# Reminder text, with the space before it.
REMINDER = re.compile(r" ?\([^()]*\)")


class Kind(StrEnum):
    """What sort of object a Scryfall row is, from the most often meant to the least."""

    PLAYABLE = "playable"
    JOKE = "joke"  # silver-bordered and acorn cards
    REBALANCED = "rebalanced"  # Alchemy's "A-" versions
    CASUAL = "casual"  # planes, schemes and the like, which no deck holds
    EXTRA = "extra"  # Vanguard, playtest and other cards that only commemorate
    TOKEN = "token"
    EMBLEM = "emblem"
    ART = "art"


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    type_line: str = ""
    mana_cost: str = ""
    # None where the library lacks the text: unknown is not blank.
    oracle_text: str | None = None
    power: str | None = None
    toughness: str | None = None
    loyalty: str | None = None
    defense: str | None = None
    colors: str = ""  # letters of WUBRG
    color_indicator: str = ""
    # A Vanguard's: "+1".
    hand_modifier: str | None = None
    life_modifier: str | None = None


@dataclass(frozen=True, slots=True)
class Card:
    oracle_id: str
    name: str
    faces: tuple[Face, ...]
    layout: str = "normal"
    kind: Kind = Kind.PLAYABLE
    mana_value: float = 0
    color_identity: str = ""
    keywords: tuple[str, ...] = ()
    # Format to "legal", "restricted" or "banned"; a format that is absent is one where it is not legal.
    legalities: Mapping[str, str] = field(default_factory=dict, hash=False)
    edhrec_rank: int | None = None
    penny_rank: int | None = None
    # False where the source says nothing of formats: unknown is not "not legal".
    legalities_known: bool = True
    reserved: bool = False
    game_changer: bool = False
    # Names, the same on both parts and on the card that they meld into.
    meld_parts: tuple[str, ...] = ()
    meld_result: str = ""
    # Where the source lists them.
    tokens: tuple[str, ...] = ()
    produces: str = ""  # letters of WUBRGC

    @property
    def front(self) -> Face:
        return self.faces[0]

    @property
    def is_basic(self) -> bool:
        return "Basic" in self.front.type_line


@dataclass(frozen=True, slots=True)
class Printing:
    oracle_id: str
    set_code: str  # upper case; empty where the source gives none
    set_name: str
    number: str
    rarity: str
    released: str  # ISO date, or empty
    artist: str
    url: str
    images: tuple[str, ...]  # one for each side
    prices: Mapping[str, str] = field(hash=False)
    other_names: tuple[str, ...]  # flavour names, and English printed names
    digital: bool
    default_rank: int = 0  # how far from an English paper card in a regular frame; the least is the default
    language: str = "en"
    promo: bool = False
    memorabilia: bool = False  # gold-bordered or oversized: no tournament allows it
    games: tuple[str, ...] = ()  # "paper", "arena", "mtgo"
    flavor_texts: tuple[str, ...] = ()
    illustration: str = ""  # the start of Scryfall's id for its picture
    # What searches can ask of it, as they write it: "is:foil", "frame:2015", "watermark:orzhov".
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PrintedFace:
    name: str
    type_line: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Translation:
    """A card as it was printed in another language. Its wording is that printing's, and doesn't rule."""

    oracle_id: str
    language: str  # Scryfall's code
    faces: tuple[PrintedFace, ...]
    set_code: str = ""
    released: str = ""
    images: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " // ".join(face.name for face in self.faces)


@dataclass(frozen=True, slots=True)
class Ruling:
    oracle_id: str
    source: str  # "wotc" or "scryfall"
    date: str
    text: str
