"""Read a board as people type it: "2x Grizzly Bears (tapped), Pia and Kiran Nalaar + 3/2"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from rapidfuzz import fuzz

from bot.calculators.board import bracket_notes as notes
from bot.calculators.board.entry import Entry, Lookup, UnclearName
from bot.calculators.board.listing import Item, Span, peelings, pieces, read_count, tidy
from bot.calculators.board.situation import Situation
from bot.calculators.board.stating import read_state, unlisted
from bot.calculators.board.tokens import token
from bot.calculators.oracle.keywords import read_keyword
from bot.calculators.oracle.words import CARD_TYPES, NUMBER, stem
from bot.calculators.working import Problem, check_number, unreadable
from bot.cards import Card, Face
from bot.found import Found, Wanted
from bot.text import fold, quoted
from bot.words import is_misspelling, resembles

MOST_ENTRIES = 30
MOST_NOTES = 40  # bonuses, keywords and attached cards
MOST_COPIES = 1000
MOST_SEARCHES = 12

_MOST_PIECES_IN_A_NAME = 5
_NOTHING = ("none", "nothing", "no one", "nobody", "unblocked", "empty", "no blockers", "-")
_LOOSE_NOTE = re.compile(rf"(.+?) (?:with (.+)|((?:{NUMBER} )?[+-]?\d+/[+-]?\d.*|copying .+))", re.I)
_NO_CARD = Face("a face-down creature", "Creature", oracle_text="")
_THINGS = "List cards, tokens or sizes, such as 2x Grizzly Bears (tapped), Servo, 3/2."


class Parser:
    """Reads the boards of one question, whose limits they share."""

    def __init__(self, lookup: Lookup) -> None:
        self._exact = cache(lookup.exact)
        self._search = cache(lookup.search)
        self._translated = cache(lookup.translated)
        self._searched: set[str] = set()
        self._entries = self._notes = 0
        self.met: list[Entry] = []  # every card and token, to show what each name became

    def board(self, text: str | None, prefer: Wanted | None = None) -> list[Entry]:
        if not text or tidy(text).lower() in _NOTHING:
            return []
        return [self._entry(typed, item, prefer) for typed, item in self._items(text, prefer)]

    def one(self, text: str, prefer: Wanted | None = None) -> Entry:
        entries = self.board(text, prefer)
        if len(entries) != 1 or entries[0].count != 1:
            raise Problem(f"Name just one thing there, not {quoted(text)}.")
        return entries[0]

    def source(self, text: str, prefer: Wanted | None = None) -> Entry:
        """A card, or an effect without its card: "3 damage (red)"."""
        name, bracket, rest = tidy(text).partition("(")
        if entry := notes.read_source(name.strip()):
            return self._with_notes(entry, rest.removesuffix(")")) if bracket else entry
        return self.one(text, prefer)

    def effects(self, text: str) -> list[Entry]:
        """As a board, with effects that are no card: "+3/+3", "set 1/1", "switch", "+1/+1 counter"."""
        return [self._effect(typed, item) for typed, item in self._items(text)]

    def state(self, text: str | None) -> Situation:
        return read_state(
            text, lambda cards: [self._unplayed(typed, item) for typed, item in self._items(cards)]
        )

    def _items(
        self, text: str, prefer: Wanted | None = None, in_note: bool = False
    ) -> Iterator[tuple[str, Item]]:
        """From left to right, each as typed and taken apart. The longest name wins."""
        text = tidy(text)
        spans = pieces(text)
        if text.count("(") + text.count("[") > MOST_ENTRIES * 2 or len(spans) > MOST_ENTRIES * 3:
            raise _too_long()
        while spans:
            length = self._pieces_of_exact_name(text, spans, in_note)
            while spans[length:] and self._goes_on(
                text, (spans[0][0], spans[length - 1][1]), spans[length:], prefer, in_note
            ):
                length += 1
            typed = text[spans[0][0] : spans[length - 1][1]].strip()
            yield typed, self._item(typed, in_note)
            spans = spans[length:]

    def _item(self, text: str, in_note: bool = False) -> Item:
        """Peeled only until it is a name. Spelling ignores brackets, but "Giant (Growth)" is no card."""
        for item in peelings(text, in_note):
            card = self._card(item.name)
            if card and (not item.name.endswith((")", "]")) or card.name.endswith(")")):
                break
        return item

    def _pieces_of_exact_name(self, text: str, spans: list[Span], in_note: bool) -> int:
        length = 1
        for count, (_, end) in enumerate(spans[1:_MOST_PIECES_IN_A_NAME], 2):
            if ";" in text[spans[0][0] : end]:
                break
            name = self._item(text[spans[0][0] : end], in_note).name
            card = self._card(name)
            # Spelling ignores punctuation, so without this "Fire, Ice" would pass for one card.
            has_pieces = card and any(pieces(face.name) != [(0, len(face.name))] for face in card.faces)
            if has_pieces or (card and len(card.faces) == 1 and self._translated(name)):
                length = count
        return length

    def _goes_on(
        self, text: str, left: Span, later: list[Span], prefer: Wanted | None, in_note: bool
    ) -> bool:
        """Whether the next piece is more of one misspelt name, as in "thalia, gaurdian of thraben"."""
        right = later[0]
        joint, rest = text[left[1] : right[0]].strip(), text[right[0] : right[1]].strip()
        first, second = (self._item(text[start:end], in_note) for start, end in (left, right))
        if joint in ";+" or first.notes or not rest.startswith(second.name):
            return False
        if self._card(second.name) or not all(map(_could_be_name, (first.name, second.name))):
            return False
        if self._pieces_of_exact_name(text, later, in_note) > 1:
            return False
        with suppress(UnclearName):
            # Most commas part two names, which a search that is due anyway can show.
            if joint == "," and len(pieces(self._find(first.name, prefer).card.name)) == 1:
                return False
        typed = self._item(text[left[0] : right[1]], in_note).name
        try:
            name = self._find(typed, prefer).card.name
        except UnclearName:
            return False
        start_of_name = fold(name)[: len(fold(typed)) + 2]
        return len(pieces(name)) >= len(pieces(typed)) and is_misspelling(typed, start_of_name)

    def _card(self, name: str) -> Card | None:
        if card := self._exact(name) or (self._exact(name[:-1]) if name.endswith("s") else None):
            return card
        # One plain word may be a token's name or a note. If it is neither, the search will find it.
        named = None if name.isascii() and name.isalpha() else self._translated(name)
        return named.card if named else None

    def _find(self, name: str, prefer: Wanted | None) -> Found:
        if card := self._card(name):
            return (not self._exact(name) and self._translated(name)) or Found(card, typed=name)
        self._searched.add(name)
        if len(self._searched) > MOST_SEARCHES:
            raise Problem("Too many of these names are short or misspelt. Type more of them in full.")
        return self._search(name, prefer)

    def _entry(self, text: str, item: Item, prefer: Wanted | None = None) -> Entry:
        return self._finish(self._thing(item.name, text, prefer), item)

    def _unplayed(self, text: str, item: Item) -> Entry:
        """A card in a hand or a graveyard, which its types may stand for: "2 lands"."""
        types = [word for word in map(stem, item.name.split()) if word != "card"]
        if item.name and CARD_TYPES.issuperset(types):
            return self._finish(unlisted(" ".join(types).title()), item)
        return self._entry(text, item)

    def _effect(self, text: str, item: Item) -> Entry:
        item = Item(text) if notes.read_counters(text) else item
        if counters := notes.read_counters(item.name):
            kind, count = counters
            return self._finish(Entry(Face(kind, oracle_text=""), counters={kind: count}), item)
        if spell := notes.read_effect(item.name):
            return self._finish(spell, item)
        if not self._card(item.name) and _plain(item.name) and not re.search("[a-zA-Z]", item.name):
            raise unreadable(text, "Write a bonus as +1/+1, and a new base size as set 1/1.")
        return self._entry(text, item)

    def _thing(self, name: str, text: str, prefer: Wanted | None) -> Entry:
        if not self._card(name):
            if entry := _plain(name):
                if "Token" in entry.face.type_line:
                    self.met.append(entry)
                return entry
            if loose := self._loose_note(name):
                return self._with_notes(self._thing(loose[0], text, prefer), loose[1])
            if sized := re.fullmatch(rf"{notes.SIZE} (.+)", name):
                size = notes.bounded(sized[1]), notes.bounded(sized[2])
                return replace(self._thing(sized[3], text, prefer), size=size)
            if re.search(r"[()\[\]]", name):
                raise unreadable(text, "Put each note in brackets, after its thing: Grizzly Bears (tapped).")
            if re.search(r"\btokens?$", name, re.I):
                raise Problem(f"What size is {quoted(name)}? Type it as 2/2 {name[:40]}.")
            if not _could_be_name(name):
                raise unreadable(text, _THINGS)
        named = self._find(name, prefer)
        self.met.append(Entry(_face(named), named=named))
        return self.met[-1]

    def _loose_note(self, name: str) -> tuple[str, str] | None:
        """The halves of "Tarmogoyf 4/5" or "Cub with flying", which a search would take for one name."""
        found = _LOOSE_NOTE.fullmatch(name)
        if not found:
            return None
        note = found[2] or found[3]
        card = self._card(self._item(note).name)
        return (
            (found[1], note)
            if found[3] or notes.noted(Entry(Face("")), note) or (card and _attaches(card))
            else None
        )

    def _finish(self, entry: Entry, item: Item) -> Entry:
        self._entries += 1
        if self._entries > MOST_ENTRIES:
            raise _too_long()
        entry = replace(entry, count=1 if item.count is None else item.count)
        for bracket in item.notes:
            entry = self._with_notes(entry, bracket)
        check_number("A count", entry.count, 1, MOST_COPIES)
        self._notes += len(entry.attached)
        if self._notes > MOST_NOTES:
            raise Problem(f"A question may note {MOST_NOTES} bonuses, keywords and attached cards.")
        return entry

    def _with_notes(self, entry: Entry, bracket: str) -> Entry:
        for note, item in self._items(bracket, _attaches, in_note=True):
            if (count := read_count(note)) and not count[0]:
                entry = replace(entry, count=entry.count * count[1])
            elif not self._is_card_of_terms(note) and (noted := notes.noted(entry, note)):
                entry = noted
            elif item.role == "copying":
                entry = replace(entry, copying=self._entry(note, item))
            elif item.role == "naming":
                entry = replace(entry, naming=self._entry(note, item).name)
            else:
                entry = replace(entry, attached=(*entry.attached, self._attachment(note, item)))
        return entry

    def _is_card_of_terms(self, note: str) -> bool:
        """A game term is never a card, but "Red Ward" is one, though each of its words is a term."""
        card = self._exact(note) if " " in note else None
        return bool(
            card and _attaches(card) and not (read_keyword(note) or notes.state(Entry(Face("")), note))
        )

    def _attachment(self, note: str, item: Item) -> Entry:
        notes.refuse_game_term(item.name)
        hint = "A note is a state, a size, a bonus, counters, damage, a keyword or an attached card."
        if not re.search("[a-zA-Z]{3}", item.name):
            raise unreadable(note, hint)
        try:
            entry = self._entry(note, item, _attaches)
        except UnclearName as unclear:
            if unclear.ambiguous:
                raise
            raise unreadable(note, hint) from None
        if "Role" in entry.face.type_line:
            return entry
        if not entry.named or not _attaches(entry.named.card):
            raise unreadable(note, hint)
        if entry.named.guessed and not _is_close(entry.named.typed, entry.name):
            self.met.pop()
            raise UnclearName(entry.named.typed, (entry.named.card,), ambiguous=True)
        return entry


def _is_close(typed: str, name: str) -> bool:
    """A note may be any word at all, so a guess must be the name with a slip, or words of it."""
    # A lone word must be what the card is, "greaves", and not what it is like, "lightning".
    meant = name if " " in typed else name.split()[0 if "," in name else -1]
    return is_misspelling(typed, name) or resembles(typed, meant)


def _attaches(card: Card) -> bool:
    return any(
        re.search("Aura|Equipment|Instant|Sorcery", face.type_line)
        or "nchanted creature" in (face.oracle_text or "")
        for face in card.faces
    )


def _too_long() -> Problem:
    return Problem(f"A question may list {MOST_ENTRIES} things. Give copies a count instead: 12x Servo.")


def _could_be_name(text: str) -> bool:
    """Whether it is worth a search: it has letters, and is no size, token, note or effect."""
    return (
        bool(re.search(r"[^\W\d_]{2}", text)) and not _plain(text) and not notes.noted(Entry(Face("")), text)
    )


def _plain(name: str) -> Entry | None:
    """A thing that is no card: "3", "3/2", "Servo", "2/2 red Goblin token with haste"."""
    if found := re.fullmatch(r"(-?[0-9]{1,15})(?: power)?", name):
        return _sized(found[1], (notes.bounded(found[1]), None))
    found = re.fullmatch(rf"(?:{notes.SIZE}(?:'?s)?(?: |$))?(.*?)( ?\btokens?)?", name, re.I)
    if not found:
        return None
    size = (notes.bounded(found[1]), notes.bounded(found[2])) if found[1] else None
    if face := token(found[3]):
        return Entry(face, size=size)
    if (
        not size
        and (hidden := notes.state(Entry(_NO_CARD), name.removesuffix(" creature")))
        and "face-down" in hidden.qualities
    ):
        return hidden
    if not size:
        return notes.read_replacement(name)
    entry = _sized(name if found[3] else f"{size[0]}/{size[1]}", size)
    return notes.described(entry, found[3] + (found[4] or ""), any_type="token" in name.lower())


def _sized(name: str, size: tuple[int, int | None]) -> Entry:
    return Entry(Face(name, "Creature", oracle_text=""), size=size, qualities=frozenset({"bare"}))


def _face(named: Found) -> Face:
    """The face whose name was typed; for the whole card's name, the first."""
    if named.language:
        return named.card.faces[named.face]
    typed = fold(named.typed)
    best = max(named.card.faces, key=lambda face: fuzz.ratio(typed, fold(face.name)))
    whole = typed.startswith(fold(named.card.front.name)) and typed != fold(best.name)
    return named.card.front if whole or fuzz.partial_ratio(typed, fold(best.name)) < 80 else best
