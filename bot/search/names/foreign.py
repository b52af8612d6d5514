"""Cards' names in other languages. There are six times as many as in English, so they stay on disk."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bot.cards import Card, Kind, Translation
from bot.languages import EAST_ASIAN, without_reading_aids, word_key
from bot.library import Library
from bot.search.names import fit
from bot.search.names.spellings import DECK_KINDS, Form, Spelt

_SCHEMA = """
CREATE TABLE foreign_names (
    key TEXT, card INTEGER, language TEXT, name TEXT, face INTEGER, short INTEGER, legend INTEGER,
    PRIMARY KEY (key, card, language)
) WITHOUT ROWID;
CREATE TABLE foreign_endings (backwards TEXT PRIMARY KEY) WITHOUT ROWID;
"""
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "ae", "Ö": "oe", "Ü": "ue"})
# Articles and the like, which people leave out.
_SMALL_WORD = re.compile(
    r"\b(?:(?:de[rsmnl]?|die|das|vo[nm]|el|l[aeo]s?|il|i|gli|[oa]s?|d[uiao]|dos|dei|degli|dell[aeo]"
    r"|aux?|à|al) |(?:l|d|dell)['’])",
    re.IGNORECASE,
)
_LAST = "\U0010ffff"
_MOST = 60
_LONGEST_END = 5

# On the scale of `fit`.
SHORT = fit.EDIT - 1
PART = fit.EDIT + 3


class ForeignName(NamedTuple):
    key: str
    card: int
    language: str
    name: str
    face: int
    short: bool  # or otherwise not all of the name
    legend: bool


def write_foreign(library: Library, cards: Sequence[Spelt]) -> None:
    numbers = {card.oracle_id: number for number, card in enumerate(cards)}

    def rows() -> Iterator[ForeignName]:
        for oracle_id, printings in groupby(library.translations, lambda each: each.oracle_id):
            number = numbers.get(oracle_id)
            if number is not None and cards[number].kind in (*DECK_KINDS, Kind.CASUAL):
                card, has_given_name = library.cards[oracle_id], Form.SHORT in cards[number].forms.values()
                for printed in printings:
                    yield from _spellings(number, card, printed, has_given_name)

    library.db.executescript(_SCHEMA)
    library.db.executemany("INSERT OR IGNORE INTO foreign_names VALUES (?, ?, ?, ?, ?, ?, ?)", rows())
    library.db.create_function("reversed", 1, lambda key: key[::-1])
    library.db.execute(
        "INSERT OR IGNORE INTO foreign_endings SELECT reversed(key) FROM foreign_names ORDER BY 1"
    )


def _spellings(number: int, card: Card, printed: Translation, has_given_name: bool) -> Iterator[ForeignName]:
    names = [without_reading_aids(face.name) for face in printed.faces][: len(card.faces)]
    legends = ["Legendary" in face.type_line for face in card.faces]
    # Some cards were printed abroad under their English names.
    if " // ".join(names) == card.name:
        return
    spellings = [(name, name, face, False) for face, name in enumerate(names)]
    if len(names) > 1:
        spellings.append((" // ".join(names), " // ".join(names), 0, False))
    for face, name in enumerate(names):
        parts = [without_small_words(name), *(_short_names(name, has_given_name) if legends[face] else ())]
        spellings += [(part, name, face, True) for part in parts if part != name]
    for spelling, name, face, short in spellings:
        # Without umlauts, Germans write "ae".
        ways = {spelling, spelling.translate(_UMLAUTS)} if printed.language == "de" else {spelling}
        for key in filter(None, map(word_key, ways)):
            yield ForeignName(key, number, printed.language, name, face, short, legends[face])


def without_small_words(name: str) -> str:
    return _SMALL_WORD.sub("", name)


def _short_names(name: str, has_given_name: bool) -> list[str]:
    """In East Asia a legend's own name comes last."""
    parts = re.split("[,、，]", name)
    if EAST_ASIAN.search(name):
        return parts[1:][-1:]
    return (
        parts[:1] if parts[1:] else name.split()[:1] if has_given_name and not _SMALL_WORD.match(name) else []
    )


class ForeignNames:
    def __init__(self, library: Library) -> None:
        self._db = library.db

    def spelt(self, keys: Iterable[str]) -> list[ForeignName]:
        """The most played card's first."""
        keys = list(keys)
        return self._where(f"key IN ({', '.join('?' * len(keys))}) ORDER BY card", *keys)

    def starting(self, key: str, language: str = "", limit: int = _MOST) -> list[ForeignName]:
        condition = "key BETWEEN ?1 AND ?2 AND ?3 IN ('', language) ORDER BY card LIMIT ?4"
        return self._where(condition, key, key + _LAST, language, limit)

    def near(self, key: str) -> Iterator[tuple[ForeignName, float]]:
        """Each name that `key` is a part of or a slip for, with the cost of reading it so."""
        east_asian = bool(EAST_ASIAN.search(key))
        if east_asian and len(key) > 1:
            ending = self.spelt(self._ending(key, len(key), len(key) + 20)[: 4 * _MOST])
            yield from ((each, SHORT if each.legend else PART) for each in ending)
        if len(key) >= (2 if east_asian else 6):
            yield from ((each, PART) for each in self.starting(key))
        if not (allowed := _slips_allowed(len(key), east_asian)):
            return
        # A slip leaves one end of a name as it is.
        end, lengths = min((len(key) - 1) // 2, _LONGEST_END), (len(key) - allowed, len(key) + allowed)
        alike = self._keys("key", "foreign_names", key[:end], *lengths) + self._ending(key[-end:], *lengths)
        slips = {each: count for each in set(alike) if (count := OSA.distance(key, each)) <= allowed}
        for each in self.spelt(sorted(slips, key=lambda each: (slips[each], each))[:_MOST]):
            yield each, fit.EDIT * slips[each.key] + (2 if each.short else 0)

    def _ending(self, end: str, shortest: int, longest: int) -> list[str]:
        return [key[::-1] for key in self._keys("backwards", "foreign_endings", end[::-1], shortest, longest)]

    def _keys(self, column: str, table: str, start: str, shortest: int, longest: int) -> list[str]:
        fits = f"{column} BETWEEN ? AND ? AND length({column}) BETWEEN ? AND ?"
        sql = f"SELECT {column} FROM {table} WHERE {fits}"
        return [key for (key,) in self._db.execute(sql, (start, start + _LAST, shortest, longest))]

    def _where(self, condition: str, *values: str | int) -> list[ForeignName]:
        rows = self._db.execute(f"SELECT * FROM foreign_names WHERE {condition}", values)
        return list(map(ForeignName._make, rows))


def _slips_allowed(letters: int, east_asian: bool) -> int:
    """Fewer than in English, for so many names are near each other by chance."""
    return sum(letters >= least for least in ((3, 7) if east_asian else (5, 10, 16)))
