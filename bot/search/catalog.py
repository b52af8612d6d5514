"""A library with its indexes: how they are loaded, and how they are written."""

from functools import cached_property

from bot.library import Library
from bot.search import foreign_keywords, names, passages, query, questions, terms


class Catalog:
    """One library with its indexes. A sync replaces the whole of it at once."""

    def __init__(self, library: Library) -> None:
        self.library = library

    @cached_property
    def names(self) -> names.Names:
        return names.Names(self.library)

    @cached_property
    def query(self) -> query.CardSearch:
        return query.CardSearch(self.library)

    @cached_property
    def questions(self) -> questions.Questions:
        return questions.Questions(self.library, self.names)

    @cached_property
    def terms(self) -> terms.Terms:
        return terms.Terms(self.library)

    def warm(self) -> None:
        """Load the indexes now, so that no request pays for it.

        The search's large columns wait for their first use: at a swap, the old library's are still held.
        """
        _ = self.names, self.questions, self.terms
        self.query.search("t:a c:w f:modern", 1)


def write_indexes(library: Library) -> None:
    """Add the search tables to a library that is being built."""
    names.write_index(library)
    query.write_index(library)
    questions.write_index(library)
    foreign_keywords.write_index(library, terms.Terms(library).keywords())
    passages.write_index(library)
