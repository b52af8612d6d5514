"""/legal."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import suggest_cards
from bot.answers.reply import MENU_SIZE, Action, Line, Reply, Status, Style, refusal
from bot.answers.shown import Shown, about_printing, credit, suggest_sets
from bot.decks.formats import FORMATS
from bot.library.formats import MAIN_FORMATS, find_format
from bot.text import listed, quoted

_STATUSES = ("legal", "restricted", "banned")


def suggest_formats(context: Context, typed: str) -> list[str]:
    names = context.library.cards.formats.values()
    return [name for name in names if typed.strip().lower() in name.lower()][:MENU_SIZE]


@command(
    "legal",
    example="/legal Ornithopter",
    suggest={"name": suggest_cards, "format": suggest_formats, "set": suggest_sets},
    steady=True,
)
async def legal(context: Context, name: str, format: str | None = None, set: str | None = None) -> Reply:
    """Show where a card is legal, restricted or banned."""
    formats = context.library.cards.formats
    key = find_format(formats, format) if format else context.options.format
    if key is None:
        return refusal(
            Status.INVALID,
            f"There is no format {quoted(format or '')}.",
            "/legal name:Ornithopter format:Modern",
            f"The formats are {', '.join(formats.values())}.",
        )
    return about_printing(context, call(legal, name, format, set), lambda shown: _legal_reply(shown, key))


def verdict(shown: Shown, key: str) -> str:
    """What follows the card's name: "is banned in Modern"."""
    name = shown.context.library.cards.formats.get(key, key)
    if not shown.card.legalities_known:
        return f"has no {name} legality in the library"
    return f"is {shown.card.legalities.get(key, 'not legal')} in {name}"


def _legal_reply(shown: Shown, key: str) -> Reply:
    card = shown.card
    if key:
        title = f"{card.name} {verdict(shown, key)}"
    elif card.legalities:
        title = f"Legality of {card.name}"
    elif card.legalities_known:
        title = f"{card.name} is not legal in any format"
    else:
        title = f"The library has no legalities for {card.name}"
    source = credit(shown.context, shown.context.library.cards.formats.get(key, ""))
    reply = shown.reply(
        title,
        (*_restriction(shown, key), *_by_status(shown), *_notes(shown)),
        source,
        shown.card_call("legal", format=key),
    )
    return replace(reply, buttons=(Action("Card", shown.card_call("card")),))


def _restriction(shown: Shown, asked: str) -> Iterator[Line]:
    """ "Restricted" means something else in some formats."""
    names, meanings = shown.context.library.cards.formats, defaultdict(list)
    for key, status in shown.card.legalities.items():
        if status == "restricted" and key in FORMATS and asked in ("", key):
            meanings[FORMATS[key].restricted.value].append(names.get(key, key))
    return (Line(f"Restricted in {listed(where)}: {meaning}.") for meaning, where in meanings.items())


def _by_status(shown: Shown) -> Iterator[Line]:
    legalities, formats = shown.card.legalities, shown.context.library.cards.formats
    for status in dict.fromkeys((*_STATUSES, *legalities.values())):
        if names := [name for key, name in formats.items() if legalities.get(key) == status]:
            yield Line(", ".join(names), f"{status.capitalize()}:")
    # Naming every small format where it is not legal would fill a phone's screen.
    if legalities and (names := [formats[key] for key in MAIN_FORMATS if key not in legalities]):
        yield Line(", ".join(names), "Not legal:")


def _notes(shown: Shown) -> Iterator[Line]:
    card = shown.card
    if card.name == card.meld_result:
        yield Line(f"A deck holds its parts: {listed(card.meld_parts)}.", style=Style.ASIDE)
    if shown.unreleased:
        yield Line(f"It is not released until {shown.printing.released}.", style=Style.ASIDE)
    if card.game_changer:
        yield Line("A Game Changer in Commander's brackets.", style=Style.ASIDE)
