"""Give each note to its card or general heading, and say what could not be placed."""

import re
import sqlite3
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz, process

from bot.cards import REMINDER, Card, Kind
from bot.library.cards import Cards
from bot.library.notes.strays import Stray, find_stray
from bot.library.readers.notes import NoteGroup, ReleaseNotes, without_bullet
from bot.text import counted, fold, quoted

_ABILITY = re.compile(r"[-+−\[\]{}/\dWUBRGCXTE]*(?:, [^.:]{1,60})?: |Choose [a-z ]+—|[A-Z][a-z ]{2,20} — ")
_LONGEST_KEYWORDS = 60
_ALIKE_NAMES = 85
_ALIKE_TEXT = 70


@dataclass(frozen=True, slots=True)
class PlacedNote:
    oracle_id: str  # empty for a general note
    heading: str
    text: str


@dataclass(slots=True)
class Placed:
    set_name: str
    notes: list[PlacedNote] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def give(self, card: Card, texts: Iterable[str]) -> None:
        self.notes += (PlacedNote(card.oracle_id, card.name, text) for text in texts)


class CardIndex:
    """The library's cards by name and by set. Nothing is loaded until there are notes to place."""

    def __init__(self, db: sqlite3.Connection, cards: Cards) -> None:
        self._db = db
        self.cards = cards

    def named(self, name: str) -> Card | None:
        cards = filter(None, map(self.cards.get, self._ids.get(fold(name), ())))
        return min(cards, key=lambda card: list(Kind).index(card.kind), default=None)

    def misspelt(self, entry: NoteGroup) -> Card | None:
        """A card of nearly this name, if it has this text too: it may be newer than the library."""
        printed = fold(" ".join(each.text for each in entry.paragraphs[:4]))
        near = process.extract(
            fold(entry.card or ""), self._ids.keys(), scorer=fuzz.ratio, score_cutoff=_ALIKE_NAMES
        )
        for card in filter(None, (self.named(name) for name, _, _ in near)):
            same_type = any(fold(face.type_line) == fold(entry.type_line) for face in card.faces)
            if same_type and fuzz.token_set_ratio(" ".join(_abilities(card)), printed) >= _ALIKE_TEXT:
                return card
        return None

    def set_of(self, cards: Iterable[Card]) -> tuple[str, list[Card]]:
        """The set that holds the most of these cards, with all of its cards in alphabetical order."""
        ids = {card.oracle_id for card in cards}
        shared = Counter({name: len(ids & members) for name, members in self._sets.items()})
        if not ids or not +shared:
            return "", []
        name = shared.most_common(1)[0][0]
        return name, sorted(filter(None, map(self.cards.get, self._sets[name])), key=_alphabetical)

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for oracle_id, name in self._db.execute("SELECT oracle_id, name FROM cards"):
            for key in {fold(name), *map(fold, name.split(" // "))}:
                ids[key].append(oracle_id)
        return ids

    @cached_property
    def _sets(self) -> dict[str, set[str]]:
        sets = defaultdict(set)
        for printing in self.cards.all_printings():
            sets[printing.set_name].add(printing.oracle_id)
        return sets


def place(document: ReleaseNotes, index: CardIndex) -> Placed:
    placed = Placed(document.set_name)
    cards = [_card_of(entry, index, placed) for entry in document.entries]
    listed = [card for entry, card in zip(document.entries, cards, strict=True) if card and not entry.heading]
    likeliest_set, members = index.set_of(listed)
    placed.set_name = placed.set_name or likeliest_set
    headed = {card.oracle_id for card in listed}
    for position, (entry, card) in enumerate(zip(document.entries, cards, strict=True)):
        following = next((each for each in cards[position + 1 :] if each), None)
        # A face that another face follows has only its printed text: the notes come after both.
        front = card is not None and cards[position + 1 : position + 2] == [card] and len(card.faces) > 1
        texts = [] if front and not any(p.apart for p in entry.paragraphs) else _notes(entry, card)
        if entry.heading:
            heading = re.sub(r":(?=\S)", ": ", entry.heading)
            placed.notes += (PlacedNote("", heading, text) for text in texts)
        elif card:
            skipped = [each for each in _between(members, card, following) if each.oracle_id not in headed]
            stray = find_stray(texts, card, skipped, index.cards)
            placed.give(card, texts[: stray.start] if stray else texts)
            if stray:
                _rehome(placed, card, stray, texts[stray.start :])
        elif texts:
            why = f"no card is called {quoted(entry.card)}" if entry.card else "their card’s name is missing"
            placed.remarks.append(_not_placed(texts, why))
    return placed


def _card_of(entry: NoteGroup, index: CardIndex, placed: Placed) -> Card | None:
    if not entry.card:
        return None
    card = index.named(entry.card)
    if not card and (card := index.misspelt(entry)) and not entry.heading:
        placed.remarks.append(f"Read the heading {quoted(entry.card)} as {card.name}.")
    return card


def _rehome(placed: Placed, under: Card, stray: Stray, texts: Sequence[str]) -> None:
    if stray.certain:
        placed.give(stray.owner, texts)
        placed.remarks.append(
            f"Gave {counted(len(texts), 'note')} from under {under.name} to {stray.owner.name}, "
            "whose heading is missing."
        )
    else:
        why = f"the heading above is {under.name}, but the words are those of {stray.owner.name}"
        placed.remarks.append(_not_placed(texts, why))


def _not_placed(texts: Sequence[str], why: str) -> str:
    return f"Could not place {counted(len(texts), 'note')}, from {quoted(texts[0])}: {why}."


def _between(members: list[Card], card: Card, following: Card | None) -> list[Card]:
    """The set's cards whose headings would stand between these two."""
    start = bisect(members, _alphabetical(card), key=_alphabetical)
    end = bisect(members, _alphabetical(following), key=_alphabetical) if following else len(members)
    return members[start:end]


def _alphabetical(card: Card) -> str:
    return fold(card.name)


def _notes(entry: NoteGroup, card: Card | None) -> list[str]:
    """An entry's paragraphs, less the card's printed text."""
    paragraphs = entry.paragraphs
    printed = 0
    if entry.type_line:
        # The lines that hang together with the type line are printed, provided that something stands apart.
        block = next((at for at, each in enumerate(paragraphs) if each.apart), 0 if card else len(paragraphs))
        printed = _printed_lines([each.text for each in paragraphs], block, card)
    return [without_bullet(each.text) for each in paragraphs[printed:]]


def _printed_lines(texts: list[str], known: int, card: Card | None) -> int:
    """How many lines are the card's own: the known ones, and then those that read like its Oracle text."""
    unseen = _abilities(card) if card else []
    printed = known
    for count, text in enumerate(texts):
        twin = process.extractOne(_plain(text, card), unseen, scorer=fuzz.ratio, score_cutoff=_ALIKE_TEXT)
        if twin:
            del unseen[twin[2]]
        # Where the layout says nothing, one line whose wording has since changed doesn't end the card.
        if text.startswith("* ") or count > printed + (not known):
            break
        if twin or (count == printed and _looks_printed(text)):
            printed = max(printed, count + 1)
    return printed


def _looks_printed(text: str) -> bool:
    """Keywords and sizes are no sentences, and no note starts with a cost or a choice of modes."""
    words = REMINDER.sub("", text).strip()
    is_fragment = len(words) < _LONGEST_KEYWORDS and "." not in words and not words.endswith(":")
    return is_fragment or bool(_ABILITY.match(text))


def _abilities(card: Card) -> list[str]:
    return [_plain(line, card) for face in card.faces for line in (face.oracle_text or "").splitlines()]


def _plain(text: str, card: Card | None) -> str:
    """A line of rules text, less what differs between its printings."""
    words = fold(REMINDER.sub("", text))
    for face in card.faces if card else ():
        words = words.replace(fold(face.name), "this")
    return re.sub(r"\b(?<=this) (?:creature|artifact|land|spell)\b| the battlefield\b", "", words)
