"""/notes: what a set's release notes said of a card or a mechanic."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from rapidfuzz.distance import OSA

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import about_card, suggest_cards
from bot.answers.reply import MENU_SIZE, Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.answers.rules import rules_menu
from bot.cards import Card
from bot.library.notes import Note
from bot.library.notes.symbols import lacks_symbols
from bot.text import fold, listed, quoted, shorten
from bot.words import stemmed

_HISTORY = "Release notes are history: today’s rules and rulings outrank them."
_QUOTED_RULE = re.compile(r"(\d{3}\.\d+[a-z]{0,2} \[[^\]]+\])\.? (.*)")
_LETTERS_A_SLIP = 5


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
        if headings := _headings_about(context, name):
            return _general_reply(context, headings)
        if not card and (headings := _headings_near(context, name)):
            return _general_reply(context, headings) if len(headings) == 1 else _which_heading(name, headings)
    return about_card(context, call(notes, name), lambda card: _card_reply(context, card))


def notes_about(context: Context, term: str) -> list[Note]:
    """The general notes whose heading is about just this term."""
    topics = context.library.documents.general_topics
    return [note for heading in _headings_about(context, term) for note in topics[heading]]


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


def _headings_about(context: Context, typed: str) -> list[str]:
    words = stemmed(typed)
    return [
        heading
        for heading, notes in context.library.documents.general_topics.items()
        if words == stemmed(heading)
        or words in _subjects(heading)
        # "Hybrid Cards" is about hybrid mana, since its notes speak of that.
        or (
            any(words.startswith(f"{subject} ") for subject in _subjects(heading))
            and any(words in stemmed(note.text) for note in notes)
        )
    ]


def _headings_near(context: Context, typed: str) -> list[str]:
    words = stemmed(typed)
    return [
        heading
        for heading in context.library.documents.general_topics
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
    mechanics = [keyword for keyword in card.keywords if _headings_about(context, keyword)]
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
