"""/card and /image."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.answers.cards.legality import verdict
from bot.answers.cards.printed import printed_lines, suggest_languages
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import suggest_cards
from bot.answers.reply import MENU_SIZE, Action, Call, Line, Menu, Reply, Style
from bot.answers.shown import Shown, about_printing, credit, suggest_sets
from bot.cards import TWO_SIDED, Card, Face, Kind
from bot.found import Found
from bot.languages import ENGLISH, language_name
from bot.mana import COLOR_NAMES
from bot.search.tokens import makes_tokens
from bot.text import listed

_SUGGEST = {"name": suggest_cards, "set": suggest_sets, "language": suggest_languages}
_KIND_NOTES = {
    Kind.JOKE: "A joke card, not for tournament play.",
    Kind.REBALANCED: "Rebalanced for Arena: the paper card differs.",
    Kind.EXTRA: "A playtest or novelty card, not for tournament play.",
    Kind.ART: "An art card or insert, not for play.",
}
# A paragraph that is all reminder, like a basic land's, is the card's only text and stays.
_REMINDER = re.compile(r"(?<=\S) \([^()]*\)")


@command("card", example="/card Aradara Express", suggest=_SUGGEST, steady=True)
async def card(
    context: Context,
    name: str,
    set: str | None = None,
    number: str | None = None,
    back: bool = False,
    language: str | None = None,
) -> Reply:
    """Show a card's Oracle text."""
    return about_printing(
        context, call(card, name, set, number, language=language), lambda shown: card_reply(shown, back)
    )


@command("image", example="/image Aradara Express", suggest=_SUGGEST, steady=True)
async def image(
    context: Context,
    name: str,
    set: str | None = None,
    number: str | None = None,
    language: str | None = None,
) -> Reply:
    """Show a card's picture, with both faces."""
    return about_printing(context, call(image, name, set, number, language), _image_reply)


def card_reply(shown: Shown, back: bool = False) -> Reply:
    """The card in the style that moderators chose. With `back`, its back face comes first."""
    style, images = shown.context.options.cards, _images(shown)
    back = back and _has_back(shown)
    again = shown.printing_call("card", back=back)
    buttons, related = tuple(_buttons(shown, back)), _keywords_menu(shown)
    if style == "image" and images:
        reply = _frame(shown, _notes(shown), again)
        return replace(reply, images=images[::-1] if back else images, buttons=buttons, related=related)
    printed = printed_lines(shown.context, shown.translation, back) if shown.translation else ()
    reply = _frame(shown, (*printed, *_text(shown.card, back, style == "compact"), *_notes(shown)), again)
    thumbnail = images[-1 if back else 0] if style == "full" and images else ""
    return replace(reply, thumbnail=thumbnail, buttons=buttons, related=related)


def headline(card: Card) -> str:
    """The name, with the cost where the card has only one face."""
    return f"{card.name} {card.front.mana_cost}".strip() if len(card.faces) == 1 else card.name


def size(face: Face) -> str:
    """What the card has in its lower right corner."""
    figures = (
        face.power is not None and f"{face.power}/{face.toughness or '?'}",
        face.loyalty is not None and f"Loyalty {face.loyalty}",
        face.defense is not None and f"Defense {face.defense}",
        face.hand_modifier is not None and f"Hand size {face.hand_modifier}",
        face.life_modifier is not None and f"Starting life {face.life_modifier}",
    )
    return ", ".join(figure for figure in figures if figure)


def _images(shown: Shown) -> tuple[str, ...]:
    """The foreign printing's, unless another set was asked for."""
    printed, cards = shown.translation, shown.context.library.cards
    if (
        printed
        and printed.images
        and (
            printed.set_code == shown.printing.set_code
            or shown.printing == cards.default_printing(shown.card)
        )
    ):
        return printed.images
    return shown.printing.images


def _image_reply(shown: Shown) -> Reply:
    images = _images(shown)
    missing = Line("The library has no image of this printing.", style=Style.WARNING)
    body = () if images else (missing, *_text(shown.card, back=False, compact=False))
    reply = _frame(shown, body, shown.printing_call("image"))
    buttons = (Action("Text", shown.printing_call("card")), Action("Printings", shown.card_call("prints")))
    return replace(reply, images=images, buttons=buttons)


def _frame(shown: Shown, body: Iterable[Line], again: Call) -> Reply:
    printing = shown.printing
    language = printing.language.upper() if printing.language != "en" else ""
    facts, price = shown.context.library.facts, "".join(shown.prices[:1])
    if price and facts["prices_date"] != facts["cards_date"]:
        price += f" on {facts['prices_date']}"
    source = credit(shown.context, shown.place, language, printing.rarity, price)
    return shown.reply(headline(shown.card), body, source, again)


def _text(card: Card, back: bool, compact: bool) -> Iterator[Line]:
    for face in card.faces[::-1] if back else card.faces:
        if len(card.faces) > 1:
            yield Line(f"{face.name} {face.mana_cost}".strip(), style=Style.HEADING)
        indicator = listed([COLOR_NAMES[color] for color in face.color_indicator])
        if types := " · ".join(filter(None, (face.type_line, indicator, size(face) if compact else ""))):
            yield Line(types)
        if face.oracle_text is None and card.kind is not Kind.ART:
            yield Line("Its rules text is missing from the library.", style=Style.WARNING)
        for paragraph in filter(None, (face.oracle_text or "").split("\n")):
            yield Line(_REMINDER.sub("", paragraph) if compact else paragraph)
        if size(face) and not compact:
            yield Line("", size(face))


def _notes(shown: Shown) -> Iterator[Line]:
    card, printing = shown.card, shown.printing
    notes = (
        _meld_note(card),
        printing.other_names and f"Printed here as {printing.other_names[0]}.",
        shown.unreleased and f"This printing is not released until {printing.released}.",
        _untranslated_note(shown),
        "For the Vanguard variant." if card.layout == "vanguard" else _KIND_NOTES.get(card.kind),
        card.game_changer and "A Game Changer in Commander's brackets.",
        card.reserved and "On the Reserved List.",
    )
    yield from (Line(str(note), style=Style.ASIDE) for note in notes if note)
    if (key := shown.context.options.format) and card.kind is not Kind.TOKEN:
        yield Line(f"{card.name} {verdict(shown, key)}.", style=Style.ASIDE)


def _untranslated_note(shown: Shown) -> str:
    language = shown.language or shown.context.options.language
    if shown.translation or language in ("", ENGLISH):
        return ""
    return f"The library has no {language_name(language)} printing of it."


def _meld_note(card: Card) -> str:
    if card.name == card.meld_result:
        return f"Melded from {listed(card.meld_parts)}."
    partners = [name for name in card.meld_parts if name != card.name]
    return f"Melds with {listed(partners)} into {card.meld_result}." if partners else ""


def _has_back(shown: Shown) -> bool:
    return shown.card.layout in TWO_SIDED or len(shown.printing.images) > 1


def _buttons(shown: Shown, back: bool) -> Iterator[Action]:
    card, cards = shown.card, shown.context.library.cards
    yield Action("Rulings", shown.card_call("rulings"))
    yield Action("Legality", shown.card_call("legal"))
    if shown.context.options.prices:
        yield Action("Prices", shown.printing_call("price"))
    if shown.context.options.cards != "image":
        yield Action("Image", shown.printing_call("image"))
    if shown.printing.flavor_texts:
        yield Action("Flavour", shown.printing_call("flavor"))
    if makes_tokens(card):
        yield Action("Tokens", shown.card_call("makes"))
    if _has_back(shown):
        yield Action("Other face", shown.printing_call("card", back=not back))
    elif card.name in card.meld_parts and cards.named(card.meld_result):
        yield Action("Other face", Call("card", {"name": card.meld_result}))


def _keywords_menu(shown: Shown) -> Menu | None:
    """Scryfall counts flavour words among the keywords, but they have no rules."""
    terms = shown.context.catalog.terms
    defined = (
        each
        for each in shown.card.keywords
        if isinstance(found := terms.find(each), Found) and not found.guessed
    )
    options = tuple(Action(keyword, Call("define", {"term": keyword})) for keyword in defined)
    return Menu("Rules for its keywords", options[:MENU_SIZE]) if options else None
