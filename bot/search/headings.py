"""From a few words to the general headings of release notes."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from bot.library.documents import Documents
from bot.words import stemmed

_LETTERS_A_SLIP = 5


def headings_about(documents: Documents, typed: str) -> list[str]:
    """Those that are about just this."""
    words = stemmed(typed)
    return [
        heading
        for heading, notes in documents.general_topics.items()
        if words == stemmed(heading)
        or words in _subjects(heading)
        # "Hybrid Cards" is about hybrid mana, since its notes speak of that.
        or (
            any(words.startswith(f"{subject} ") for subject in _subjects(heading))
            and any(words in stemmed(note.text) for note in notes)
        )
    ]


def headings_near(documents: Documents, typed: str) -> list[str]:
    """Those that have these words among others, or with a slip."""
    words = stemmed(typed)
    return [
        heading
        for heading in documents.general_topics
        if (words and set(words.split()) <= set(stemmed(heading).split()))
        # "Fastlands" for "Fast Lands", and "gates" for "Guildgates".
        or (words and len(typed) > 3 and stemmed(heading).replace(" ", "").endswith(words))
        or any(
            OSA.distance(words, subject) <= len(subject) // _LETTERS_A_SLIP for subject in _subjects(heading)
        )
    ]


@lru_cache(4096)
def _subjects(heading: str) -> frozenset[str]:
    """What "New Mechanic: Vehicles and Crew" is about: vehicle, crew, and both."""
    topics = [part.rpartition(":")[2] for part in heading.split(" / ")]
    parts = [part for topic in topics for part in (topic, *re.split(r",| and | & ", topic))]
    subjects = {stemmed(part) for part in parts}
    return frozenset(subjects | {subject.removesuffix(" card") for subject in subjects}) - {""}
