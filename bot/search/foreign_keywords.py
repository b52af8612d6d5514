"""Keywords' names in other languages, learnt by laying each card's printed text beside its Oracle text."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.languages import EAST_ASIAN, word_key
from bot.library import Library
from bot.text import fold

_REMINDER = re.compile(r"[(（][^()（）]*[)）]")
_COMMA = re.compile("[,;、，；]")
# Where a keyword ends, and its cost, its number or its ability begins.
_END = re.compile(r"[—―–～~{\d:：]| - |[XＸ](?![a-z])")
_LONGEST = 30
_QUALIFIERS = ("from ", "for ", "creature")
_LEAST_OPENINGS = 3
# Old printings order their lines differently, so a few cards vote for the wrong keyword.
_LEAST_AGREEMENT = 0.7
_LEAST_SHARE_OF_ONE_CARD = 0.2


def write_index(library: Library, keywords: Collection[str]) -> None:
    """`keywords` are folded."""
    votes: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    openings: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    uses: Counter[tuple[str, str]] = Counter()

    @lru_cache(maxsize=4096)
    def keyword_of(part: str) -> tuple[str, str]:
        """With the words that go on, as in "protection from red"."""
        words = fold(part).split()
        starts = (" ".join(words[:length]) for length in range(len(words) if len(words) < 5 else 0, 0, -1))
        keyword = next((start for start in starts if start in keywords), "")
        return keyword, " ".join(words).removeprefix(keyword).strip()

    for oracle_id, printings in groupby(library.translations, lambda each: each.oracle_id):
        card = library.cards.get(oracle_id)
        oracle = [_lines(face.oracle_text or "") for face in card.faces] if card else []
        if not any(keyword_of(line[0])[0] for lines in oracle for line in lines):
            continue
        for printed in printings:
            for lines, face in zip(oracle, printed.faces, strict=False):
                for english, foreign in _side_by_side(lines, _lines(face.text)):
                    keyword, rest = keyword_of(english)
                    if not (keyword and foreign) or len(foreign) > _LONGEST:
                        continue
                    uses[printed.language, keyword] += 1
                    if not rest or rest.startswith(_QUALIFIERS):
                        votes[word_key(foreign), printed.language][keyword] += 1
                    if rest and " " in foreign:
                        openings[word_key(foreign.split()[0]), printed.language][keyword] += 1
    # "Schutz" opens most lines of protection, and "Zerstöre" most that destroy.
    for (key, language), counts in openings.items():
        ((keyword, cards),) = counts.most_common(1)
        if cards >= max(_LEAST_OPENINGS, uses[language, keyword] / 2):
            votes[key, language] += counts
    library.db.execute("CREATE TABLE foreign_keywords (key TEXT, language TEXT, keyword TEXT, cards INTEGER)")
    for (key, language), counts in votes.items():
        ((keyword, cards),) = counts.most_common(1)
        common = cards > 1 or cards >= _LEAST_SHARE_OF_ONE_CARD * uses[language, keyword]
        if key and common and cards >= _LEAST_AGREEMENT * counts.total():
            library.db.execute(
                "INSERT INTO foreign_keywords VALUES (?, ?, ?, ?)", (key, language, keyword, cards)
            )
    library.db.execute("CREATE INDEX foreign_keywords_by_key ON foreign_keywords (key)")


def foreign_keyword(library: Library, typed: str, languages: Sequence[str] = ()) -> tuple[str, str] | None:
    """The English keyword, and the language that it was typed in."""
    key = word_key(_END.split(typed)[0])
    if len(key) > 5 and not EAST_ASIAN.search(key):
        alike = library.db.execute(
            "SELECT key FROM foreign_keywords WHERE key BETWEEN ?1 AND ?1 || char(1114111)", (key[0],)
        )
        near = process.extractOne(key, [each for (each,) in alike], scorer=OSA.distance, score_cutoff=1)
        key = near[0] if near else key
    sql = "SELECT keyword, language FROM foreign_keywords WHERE key = ? ORDER BY cards DESC"
    rows: list[tuple[str, str]] = library.db.execute(sql, (key,)).fetchall()
    return min(rows, key=lambda row: row[1] not in languages, default=None)


def _lines(text: str) -> list[list[str]]:
    """Each line's parts between commas, cut to what may be a keyword. After a dash comes no list."""
    lines = (line.strip(" .。") for line in _REMINDER.sub("", text).split("\n"))
    listed = (_COMMA.split(re.split("[—―–～~:：]| - ", line)[0]) for line in lines if line)
    return [[_END.split(part)[0].strip() for part in parts] for parts in listed]


def _side_by_side(english: list[list[str]], foreign: list[list[str]]) -> Iterator[tuple[str, str]]:
    for ours, theirs in zip(english, foreign, strict=True) if len(english) == len(foreign) else ():
        if len(ours) == len(theirs):
            yield from zip(ours, theirs, strict=True)
