"""Find a rule by its own words."""

from bot.library import Library
from bot.rules import Rule
from bot.text import fold

_MOST_WORDS = 40


def write_wording(library: Library) -> None:
    columns = "number UNINDEXED, title, heading, text"
    library.db.execute(f"CREATE VIRTUAL TABLE rule_words USING fts5 ({columns}, tokenize = porter)")
    rules = library.rules
    library.db.executemany(
        "INSERT INTO rule_words VALUES (?, ?, ?, ?)",
        (
            (rule.number, fold(rule.text), "", "")
            if rule.is_title
            else (rule.number, "", fold(rules.heading(rule.number)), fold(rule.text))
            for rule in rules
        ),
    )


def rules_with(library: Library, typed: str, limit: int) -> list[Rule]:
    """The title that is these words, the rules that open with them, that hold them in a row, or at all."""
    words = fold(typed).split()[:_MOST_WORDS]
    if not words:
        return []
    phrase = " ".join(words)
    opening = " OR ".join(f'text: ^ "{lead}{phrase}"' for lead in ("", "a ", "an ", "the "))
    defined = (
        number
        for entry in library.rules.glossary()
        if entry.term.lower() == phrase
        for number in library.rules.cited_in(entry.text)[:1]
        if "." in number
    )
    numbers = dict.fromkeys(
        (
            *(title.number for title in library.rules.titles() if title.text.lower() == phrase),
            *defined,
            *_matching(library, opening, limit),
            *_matching(library, f'"{phrase}"', limit),
            *_matching(library, " ".join(f'"{word}"' for word in words), limit),
        )
    )
    return [rule for number in list(numbers)[:limit] if (rule := library.rules.get(number))]


def _matching(library: Library, query: str, limit: int) -> list[str]:
    rows = library.db.execute("SELECT number FROM rule_words(?) ORDER BY rank LIMIT ?", (query, limit))
    return [number for (number,) in rows]
