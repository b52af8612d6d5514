"""The stored index of names: built with the library, and held in memory while serving."""

from collections import defaultdict
from typing import Any

import numpy as np
import orjson

from bot.cards import Kind
from bot.library import Library
from bot.search.names.foreign import write_foreign
from bot.search.names.keys import initials, sound, trigrams
from bot.search.names.postings import Numbers, Postings
from bot.search.names.spellings import DECK_KINDS, Form, Spelt, spelt_cards

# Any three or four letters are the initials of some card, so only those of a well-known one count.
_POPULARITY_FOR_INITIALS = {3: 4.0, 4: 3.0}
_KINDS = list(Kind)
HEAD = 6


def write_index(library: Library) -> None:
    cards = spelt_cards(library)
    spellings = [(key, number, form) for number, card in enumerate(cards) for key, form in card.forms.items()]
    keys = [key for key, _, _ in spellings]
    parts: dict[str, Any] = {
        "oracle_ids": [card.oracle_id for card in cards],
        "kinds": [_KINDS.index(card.kind) for card in cards],
        "popularities": [round(card.popularity, 2) for card in cards],
        "keys": keys,
        "cards": [number for _, number, _ in spellings],
        "forms": [form for _, _, form in spellings],
        "shared": _shared(cards, spellings),
        "labels": {card.oracle_id: card.label for card in cards if card.label != card.name},
    }
    for name, terms in {
        "words": (set(key.split()) for key in keys),
        "trigrams": map(trigrams, keys),
        "sounds": ([sound(key)] for key in keys),
        "initials": (_initials(key, cards[number], form) for key, number, form in spellings),
    }.items():
        postings = Postings.of(terms)
        parts |= {
            name: postings.terms,
            f"{name} starts": postings.starts,
            f"{name} numbers": postings.numbers,
        }
    write_foreign(library, cards)
    library.db.execute("CREATE TABLE name_index (part TEXT PRIMARY KEY, data BLOB NOT NULL)")
    library.db.executemany(
        "INSERT INTO name_index VALUES (?, ?)",
        (
            (name, part.tobytes() if isinstance(part, np.ndarray) else orjson.dumps(part))
            for name, part in parts.items()
        ),
    )


def _initials(key: str, card: Spelt, form: Form) -> list[str]:
    if form > Form.FACE or card.kind not in DECK_KINDS:
        return []
    return [
        letters
        for letters in initials(key)
        if card.popularity >= _POPULARITY_FOR_INITIALS.get(len(letters), 0)
    ]


def _shared(cards: list[Spelt], spellings: list[tuple[str, int, Form]]) -> dict[str, list[int]]:
    """For each key that several spellings have, those spellings, the strongest claim first."""

    def claim(spelling: int) -> tuple[int, Form]:
        _, number, form = spellings[spelling]
        return _KINDS.index(cards[number].kind), form

    owners = defaultdict(list)
    for spelling, (key, _, _) in enumerate(spellings):
        owners[key].append(spelling)
    return {key: sorted(each, key=claim) for key, each in owners.items() if len(each) > 1}


class Index:
    """Cards and spellings are known by number. The lower its number, the likelier either is to be meant."""

    def __init__(self, library: Library) -> None:
        def stored(part: str) -> bytes:
            (data,) = library.db.execute("SELECT data FROM name_index WHERE part = ?", (part,)).fetchone()
            return bytes(data)

        def values(part: str) -> Any:
            return orjson.loads(stored(part))

        def postings(name: str) -> Postings:
            starts, numbers = (
                np.frombuffer(stored(f"{name} {part}"), np.int32) for part in ("starts", "numbers")
            )
            return Postings(values(name), starts, numbers)

        # By card.
        self.oracle_ids: list[str] = values("oracle_ids")
        self.kinds = [_KINDS[kind] for kind in values("kinds")]
        self.popularities: list[float] = values("popularities")
        self.labels: dict[str, str] = values("labels")

        # By spelling.
        self.keys: list[str] = values("keys")
        self.cards: Numbers = np.array(values("cards"), np.int32)
        self.forms = bytes(values("forms"))
        forms = np.frombuffer(self.forms, np.uint8)
        self.names: Numbers = np.flatnonzero(forms == Form.NAME)
        self.nicknames: Numbers = np.flatnonzero(forms == Form.NICKNAME)

        self.words = postings("words")
        self.trigrams = postings("trigrams")
        self.sounds = postings("sounds")
        self.initials = postings("initials")
        self.lengths = np.fromiter(map(len, self.keys), np.int32)
        # Each key's first bytes.
        self.heads = (
            np.array([key.encode() for key in self.keys], f"S{HEAD}").view(np.uint8).reshape(-1, HEAD)
        )
        self._of_length: dict[int, dict[int, str]] = {}
        self._shared: dict[str, list[int]] = values("shared")
        self._spellings = {key: number for number, key in enumerate(self.keys)}

    def of_length(self, length: int) -> dict[int, str]:
        """The keys of this length, by spelling."""
        if length not in self._of_length:
            spellings = np.flatnonzero(self.lengths == length).tolist()
            self._of_length[length] = {spelling: self.keys[spelling] for spelling in spellings}
        return self._of_length[length]

    def spelt(self, key: str) -> list[int]:
        """The spellings that are exactly `key`, the strongest claim first."""
        if key not in self._spellings:
            return []
        return self._shared.get(key) or [self._spellings[key]]
