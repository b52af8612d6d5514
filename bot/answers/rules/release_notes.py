"""/notes: what a set's release notes said of a card or a mechanic."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import about_card, suggest_cards
from bot.answers.reply import MENU_SIZE, Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.answers.rules.rule import rules_menu
from bot.cards import Card
from bot.library.notes.symbols import lacks_symbols
from bot.library.notes.tables import Note
from bot.rules import NUMBER
from bot.search.headings import headings_about, headings_near
from bot.text import fold, listed, quoted, shorten

_HISTORY = "Release notes are history: today’s rules and rulings outrank them."
_QUOTED_RULE = re.compile(rf"({NUMBER} \[[^\]]+\])\.? (.*)")


def suggest_notes(context: Context, typed: str) -> list[str]:
    headings = [each for each in context.library.documents.general_topics if fold(typed) in fold(each)]
    return [*headings, *suggest_cards(context, typed)][:MENU_SIZE]


@command("notes", example="/notes crew", suggest={"name": suggest_notes}, steady=True)
async def notes(context: Context, name: str) -> Reply:
    """Show the release notes on a card or a mechanic."""
    documents = context.library.documents
    if not documents.note_files():
        return refusal(
            Status.NOT_FOUND,
            "This library has no release notes.",
            "/rulings Aradara Express",
            "Whoever runs the bot can add them with “judgecall import-notes”.",
        )
    card = context.catalog.names.exact(name)
    if not (card and documents.card_notes(card)):
        if headings := headings_about(documents, name):
            return _general_reply(context, headings)
        if not card and (headings := headings_near(documents, name)):
            return _general_reply(context, headings) if len(headings) == 1 else _which_heading(name, headings)
    return about_card(context, call(notes, name), lambda card: _card_reply(context, card))


def notes_about(context: Context, term: str) -> list[Note]:
    """The general notes whose heading is about just this term."""
    topics = context.library.documents.general_topics
    return [note for heading in headings_about(context.library.documents, term) for note in topics[heading]]


def note_lines(notes: Sequence[Note]) -> list[Line]:
    """Notes under their heading, set and year."""
    lines = []
    for (heading, origin), group in groupby(notes, lambda note: (note.heading, note.origin)):
        lines += [Line(f"{heading} ({origin})", style=Style.HEADING), *_paragraphs(list(group))]
    return lines


def _paragraphs(notes: Sequence[Note]) -> Iterator[Line]:
    for note in notes:
        quoted_rule = _QUOTED_RULE.fullmatch(note.text)
        yield Line(quoted_rule[2], quoted_rule[1], Style.QUOTE) if quoted_rule else Line(note.text)
    if any(lacks_symbols(note.text) for note in notes):
        yield Line("This copy of the notes lost its mana symbols when it was saved.", style=Style.ASIDE)


def _general_reply(context: Context, headings: Sequence[str]) -> Reply:
    found = [note for heading in headings for note in context.library.documents.general_topics[heading]]
    return _notes_reply(context, headings[0], found)


def _which_heading(typed: str, headings: Sequence[str]) -> Reply:
    options = (Action(shorten(heading, 100), call(notes, heading)) for heading in headings[:MENU_SIZE])
    return Reply(
        f"Which notes are {quoted(typed)}?",
        tuple(Line(heading, style=Style.ITEM) for heading in headings[:MENU_SIZE]),
        status=Status.AMBIGUOUS,
        choices=Menu("Pick a heading", tuple(options)),
    )


def _card_reply(context: Context, card: Card) -> Reply:
    if found := context.library.documents.card_notes(card):
        return _notes_reply(context, card.name, found, card)
    sets = sorted({file.set_name for file in context.library.documents.note_files().values()} - {""})
    mechanics = [keyword for keyword in card.keywords if headings_about(context.library.documents, keyword)]
    return Reply(
        f"{card.name} has no release notes here",
        (Line(shorten(f"This library has the notes of {listed(sets)}.", 300)),) if sets else (),
        cards=(card.name,),
        buttons=(_rulings(card), *(Action(f"Notes on {each}", call(notes, each)) for each in mechanics[:3])),
    )


def _notes_reply(context: Context, title: str, found: Sequence[Note], card: Card | None = None) -> Reply:
    origins = list(dict.fromkeys(note.origin for note in found))
    one_place = len({(note.heading, note.origin) for note in found}) == 1
    lines = _paragraphs(found) if one_place else note_lines(found)
    cited = tuple(dict.fromkeys(number for note in found for number in note.rules))
    return Reply(
        title,
        (*lines, Line(_HISTORY, style=Style.ASIDE)),
        source=shorten("; ".join(origins), 300),
        cards=(card.name,) if card else (),
        rules=cited,
        buttons=(_rulings(card),) if card else (),
        related=rules_menu(context.library.rules, "Today’s rules", cited),
    )


def _rulings(card: Card) -> Action:
    return Action("Today’s rulings", Call("rulings", {"name": card.name}))
