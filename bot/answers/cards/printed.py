"""A card's name and text as they were printed in another language."""

from collections.abc import Iterator

from bot.answers.context import Context
from bot.answers.reply import Line, Reply, Status, Style, refusal
from bot.cards import Translation
from bot.languages import ENGLISH, LANGUAGES, language_name, without_reading_aids, word_key
from bot.text import listed, quoted


def suggest_languages(context: Context, typed: str) -> list[str]:
    names = {"English": ENGLISH} | {each.name: f"{code} {each.own_name}" for code, each in LANGUAGES.items()}
    return [name for name, also in names.items() if word_key(typed) in word_key(name + also)]


def no_such_language(typed: str, example: str) -> Reply:
    known = listed([language_name(code) for code in (ENGLISH, *LANGUAGES)], "or")
    return refusal(Status.INVALID, f"I have no cards in {quoted(typed)}.", example, f"Choose from {known}.")


def printed_lines(context: Context, printed: Translation, back: bool) -> Iterator[Line]:
    """Ends with the heading that the Oracle text goes under."""
    for face in printed.faces[::-1] if back else printed.faces:
        yield Line(without_reading_aids(face.name), style=Style.HEADING)
        yield from (Line(text) for text in (face.type_line, *face.text.split("\n")) if text.strip())
    language = language_name(printed.language)
    where = f" in {context.library.cards.sets.label(printed.set_code)}" if printed.set_code else ""
    has_text = any(face.text for face in printed.faces)
    note = f"{language}, as printed{where}." if has_text else f"The library has no {language} text for it."
    yield Line(note, style=Style.ASIDE)
    yield Line("Oracle text, which is the one that rules", style=Style.HEADING)
