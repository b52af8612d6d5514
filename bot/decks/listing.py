"""A list as it was written, before any format's rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.cards import Card, Face
from bot.text import fold

MOST_BYTES = 256 * 1024
MOST_LINES = 2000
TOO_LARGE = f"A list can be at most {MOST_BYTES // 1024} KB and {MOST_LINES:,} lines."

# The card or token that has just this name. It never guesses.
Find = Callable[[str], Card | None]


class BadList(Exception):
    """Its text is for the member."""


class DeckZone(Enum):
    MAIN = auto()
    SIDE = auto()
    COMMANDER = auto()
    COMPANION = auto()
    OUT = auto()  # maybeboards, tokens and the like


@dataclass(frozen=True, slots=True)
class ListedCard:
    count: int
    name: str  # as written
    card: Card | None
    zone: DeckZone = DeckZone.MAIN
    line: int = 0
    block: int = 0  # between blank lines


@dataclass(slots=True)
class Listing:
    entries: list[ListedCard] = field(default_factory=list)
    unread: list[tuple[int, str]] = field(default_factory=list)  # with their line numbers
    has_headings: bool = False  # up to its end. Then blank lines mean nothing
    formats: list[str] = field(default_factory=list)  # words above the list that may name its format


# With Arena's headers in its other languages.
_HEADINGS = {
    DeckZone.MAIN: "deck,main,mainboard,maindeck,main deck,main board,decklist,the 99,"
    "mazo,mazzo,デッキ,덱,колода,套牌",
    DeckZone.SIDE: "sideboard,side,side board,sb,"
    "reserve,reserva,banquillo,サイドボード,사이드보드,сайдборд,备牌",
    DeckZone.COMMANDER: "commander,commanders,cmdr,general,command zone,partner,partners,oathbreaker,"
    "signature spell,commandant,comandante,kommandeur,統率者,커맨더,командир,指挥官",
    DeckZone.COMPANION: "companion,compagnon,companero,companheiro,compagno,gefahrte,相棒,단짝,спутник,行侣",
    DeckZone.OUT: "maybe,maybeboard,maybe board,considering,scratchpad,acquireboard,wishlist,"
    "cuts,cut,upgrades,token,tokens,"
    "tokens extras,avatar,planes,schemes,conspiracy,dungeon,attractions,stickers,contraptions",
}
_ZONES = {fold(word): zone for zone, words in _HEADINGS.items() for word in words.split(",")}


def zone_called(heading: str) -> DeckZone | None:
    return _ZONES.get(fold(heading))


def total(entries: Sequence[ListedCard]) -> int:
    return sum(each.count for each in entries)


def copies_of(entries: Sequence[ListedCard]) -> Counter[Card]:
    """Of the known cards, in the list's order."""
    copies: Counter[Card] = Counter()
    for each in entries:
        if each.card:
            copies[each.card] += each.count
    return copies


def cards_of(entries: Sequence[ListedCard]) -> list[Card]:
    return list(copies_of(entries))


def counting_faces(card: Card) -> Sequence[Face]:
    """Those that count in a deck: a split card's halves, and any other's front."""
    return card.faces if card.layout == "split" else card.faces[:1]
