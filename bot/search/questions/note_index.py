"""The general release notes that bear on a question."""

from bot.library import Library
from bot.library.notes.tables import Note
from bot.search.questions.bm25 import Weights
from bot.search.questions.rulings import RulingRanker
from bot.search.questions.words import terms

# Words of a heading that don't say what it is about.
_FILLER = frozenset(
    terms(
        "new returning mechanic keyword ability word action theme cycle card general note counter token mana"
    )
)
_LEAST_SCORE = 9.0


class NoteRanker:
    def __init__(self, library: Library, rulings: RulingRanker) -> None:
        self._rulings = rulings
        self._topics = [
            (set(terms(heading)) - _FILLER, notes)
            for heading, notes in library.documents.general_topics.items()
        ]

    def rank(self, query: Weights, count: int) -> list[Note]:
        """Only notes whose heading the question names: the rest would be history for its own sake."""
        notes = [
            note
            for subjects, notes in self._topics
            if any(query.get(subject, 0) >= 0.5 for subject in subjects)
            for note in notes
        ]
        scores = dict(
            zip(notes, self._rulings.scores([terms(note.text) for note in notes], query), strict=True)
        )
        bearing = (note for note in scores if scores[note] >= _LEAST_SCORE)
        return sorted(bearing, key=lambda note: -scores[note])[:count]
