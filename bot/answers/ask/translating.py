"""Put into English the foreign names of cards in a question, so that every reader of it knows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.answers.context import Context
from bot.answers.reply import Line, Style
from bot.found import Ambiguous, Found
from bot.languages import EAST_ASIAN
from bot.text import fold, listed, quoted

# East Asian scripts put no space before a name or after it, so each of their letters counts as a word.
_WORD = re.compile(rf"{EAST_ASIAN.pattern[:-1]}|(?:(?!{EAST_ASIAN.pattern[:-1]})[^\W_])+")
_BREAK = re.compile(r"[.?!;\n\[\]。？]")
_MOST_WORDS, _MOST_LETTERS = 7, 20
_MOST_STRETCHES = 3000

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class InEnglish:
    text: str
    notes: tuple[Line, ...] = ()


def in_english(context: Context, question: str) -> InEnglish:
    if not context.library.translations.any:
        return InEnglish(question)
    spans = sorted(_stretches(context, question), key=lambda span: span[0] - span[1])[-_MOST_STRETCHES:]
    texts = [question[start:end] for start, end in spans]
    known = context.catalog.names.foreign_among(texts, context.languages, legends=True)
    taken: dict[Span, Found | Ambiguous] = {}
    for (start, end), text in zip(spans, texts, strict=True):
        is_free = text in known and all(end <= first or last <= start for first, last in taken)
        # A basic land's name in another language is as likely to be a person's.
        if is_free and _is_foreign(context, text) and not _is_basic(known[text]):
            taken[start, end] = known[text]
    text, notes = question, []
    for (start, end), found in sorted(taken.items(), key=lambda each: each[0], reverse=True):
        typed = quoted(question[start:end])
        if isinstance(found, Ambiguous):
            cards = listed([card.name for card in found.candidates[:3]], "or")
            notes.append(Line(f"{typed} may be {cards}. Use its English name.", style=Style.WARNING))
            continue
        name, inside = (
            found.card.faces[found.face].name,
            text.count("[[", 0, start) > text.count("]]", 0, start),
        )
        text = text[:start] + (name if inside else f"[[{name}]]") + text[end:]
        notes.append(Line(f"I took {typed} as {name}.", style=Style.ASIDE))
    return InEnglish(text, tuple(dict.fromkeys(reversed(notes))))


def _stretches(context: Context, question: str) -> Iterator[Span]:
    """Those with a word that is not English. One in brackets counts only as a whole."""
    words = list(_WORD.finditer(question))
    strange = [not _is_english(context, word[0]) for word in words]
    brackets = [found.span(1) for found in re.finditer(r"\[\[[!?#$]?([^\[\]|]*)", question)]
    yield from brackets
    for first, word in enumerate(words if any(strange) else ()):
        if any(start <= word.start() < end for start, end in brackets):
            continue
        most = _MOST_LETTERS if EAST_ASIAN.match(word[0]) else _MOST_WORDS
        for last in range(first, min(first + most, len(words))):
            start, end = word.start(), words[last].end()
            if _BREAK.search(question, start, end):
                break
            if any(strange[first : last + 1]) and end - start > 1:
                yield start, end


def _is_basic(found: Found | Ambiguous) -> bool:
    return isinstance(found, Found) and found.card.is_basic


def _is_english(context: Context, word: str) -> bool:
    plain = word.lower()
    return word.isascii() and (plain.isdigit() or context.catalog.questions.vocabulary.is_word(plain))


def _is_foreign(context: Context, text: str) -> bool:
    """Not an English name, nor a word of one, nor an English word."""
    names, key = context.catalog.names, fold(text)
    if context.aliased(text) or names.known(text):
        return False
    if not text.isascii():
        return True
    if " " in key:
        return not all(_is_english(context, word) for word in key.split())
    if names.stretches.cards_with(key) or _is_english(context, key):
        return False
    return text[0].isupper() or len(key) > 3
