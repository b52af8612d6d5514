"""Who uses each word: the official texts, players with a rules question, or people who are only chatting."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log, log1p

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.library import Library
from bot.search.questions.examples import small_talk
from bot.search.questions.words import SMALL_WORDS, is_slang, telling, without_slang
from bot.words import LOWER_CASE, stem, stems

# About as many as the real rules and rulings have, so that a count means the same in a smaller library.
_OFFICIAL_WORDS = 800_000
_SHORTEST_CORRECTED = 6
_COMMON = 1e-4  # of all the words of official text
_OFFICIAL_SHARE = 0.3
# What a word that was never seen counts as. Chat is about anything, so a strange word leans that way.
_RARE_IN_CHAT = 1e-4
_RARE_IN_QUESTIONS = 3e-5
_MOST_LEAN = 3.0


def write_vocabulary(
    library: Library, official: Iterable[str], asked: Iterable[list[str]], stories: Counter[str]
) -> None:
    written = _stemmed(Counter(word for text in official for word in LOWER_CASE.findall(text)))
    prose = _stemmed(dict(library.db.execute("SELECT word, count FROM flavour_words")))
    questions = Counter(each for phrasing in asked for each in phrasing)
    chat = Counter(each for line in small_talk() for each in without_slang(stems(line)))
    columns = (written, questions, chat, stories, prose)
    library.db.execute(
        "CREATE TABLE vocabulary (stem TEXT PRIMARY KEY, official INT, asked INT, chat INT, told "
        "INT, prose INT)"
    )
    library.db.executemany(
        "INSERT INTO vocabulary VALUES (?, ?, ?, ?, ?, ?)",
        ((each, *(column[each] for column in columns)) for each in sorted(set().union(*columns))),
    )


def _stemmed(words: Mapping[str, int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in words.items():
        counts[stem(word)] += count
    return counts


class Vocabulary:
    def __init__(self, library: Library) -> None:
        rows = library.db.execute("SELECT * FROM vocabulary").fetchall()
        self._official, self._asked, self._chat, self.told, self._prose = (
            Counter({row[0]: row[column] for row in rows if row[column]}) for column in range(1, 6)
        )
        self._totals = [counts.total() or 1 for counts in (self._official, self._asked, self._chat)]
        self._spellings = [each for each, count in self._asked.most_common() if count > 1]

    def uses(self, stemmed: str) -> tuple[float, float, float]:
        """The log of its uses as an ordinary word: in official text, players' talk and flavour text."""
        official = self._official[stemmed] * _OFFICIAL_WORDS / self._totals[0]
        return log1p(official), log1p(self.told[stemmed] + self._chat[stemmed]), log1p(self._prose[stemmed])

    def is_word(self, word: str) -> bool:
        """Whether it is English, or players' slang, and so no slip."""
        stemmed = stem(word)
        return self.is_plain(stemmed) or is_slang(stemmed) or self.told[stemmed] > 1 or stemmed in self._prose

    def is_plain(self, stemmed: str) -> bool:
        """Whether the rules, the rulings or small talk use it as an ordinary word."""
        return stemmed in SMALL_WORDS or self._official[stemmed] > 1 or stemmed in self._chat

    def is_known(self, stemmed: str) -> bool:
        return self.is_plain(stemmed) or stemmed in self._asked or is_slang(stemmed)

    def is_common(self, stemmed: str) -> bool:
        return self._official[stemmed] > _COMMON * self._totals[0] or stemmed in self._chat

    def has_game_word(self, text: str) -> bool:
        """Whether any word of it is common in official text."""
        least = _COMMON * self._totals[0]
        return any(self._official[each] > least for each in telling(without_slang(stems(text))))

    def corrected(self, stemmed: Iterable[str]) -> list[str]:
        """With each long unknown word as the word of the game that is one slip away, if there is one."""
        return [self._corrected(each) for each in stemmed]

    def _corrected(self, stemmed: str) -> str:
        if len(stemmed) < _SHORTEST_CORRECTED or self.is_known(stemmed) or stemmed in self._prose:
            return stemmed
        near = process.extractOne(stemmed, self._spellings, scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and near[0][0] == stemmed[0] else stemmed

    def lean(self, text: str) -> float:
        """Naive Bayes log odds that this is a rules question, and not chat."""
        official, asked, chat = self._totals

        def odds(word: str) -> float:
            in_questions = (
                _OFFICIAL_SHARE * self._official[word] / official
                + (1 - _OFFICIAL_SHARE) * self._asked[word] / asked
            )
            return log((in_questions + _RARE_IN_QUESTIONS) / (self._chat[word] / chat + _RARE_IN_CHAT))

        stemmed = without_slang(self.corrected(stems(text)))
        return sum(max(-_MOST_LEAN, min(_MOST_LEAN, odds(word))) for word in set(stemmed))
