"""/flavor and /makes."""

from dataclasses import replace

from bot.answers.cards.card import size
from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import suggest_cards
from bot.answers.reply import MENU_SIZE, Action, Line, Menu, Reply, Style
from bot.answers.shown import Shown, about_printing, credit, suggest_sets
from bot.search.tokens import tokens_made
from bot.text import sentence


@command(
    "flavor", example="/flavor Ornithopter", suggest={"name": suggest_cards, "set": suggest_sets}, steady=True
)
async def flavor(context: Context, name: str, set: str | None = None, number: str | None = None) -> Reply:
    """Show a card's flavour text, in each printing that has another."""
    return about_printing(context, call(flavor, name, set, number), _flavor_reply)


@command("makes", example="/makes Weaponcraft Enthusiast", suggest={"name": suggest_cards}, steady=True)
async def makes(context: Context, name: str) -> Reply:
    """Show the tokens that a card makes."""
    return about_printing(context, call(makes, name), _tokens_reply)


def _flavor_reply(shown: Shown) -> Reply:
    every = (shown.printing, *shown.context.library.cards.printings(shown.card))
    places: dict[str, str] = {}
    for printing in (each for each in every if each.language == shown.printing.language):
        for text in printing.flavor_texts:
            # Scryfall marks with asterisks what is not in italics.
            places.setdefault(text.replace("*", ""), replace(shown, printing=printing).place)
    lines = [
        line
        for text, place in places.items()
        for line in (Line(text, style=Style.QUOTE), Line(place, style=Style.ASIDE))
    ]
    title = (
        f"{shown.card.name}: flavour text"
        if lines
        else f"The library has no flavour text for {shown.card.name}"
    )
    reply = shown.reply(title, filter(str, lines), credit(shown.context), shown.printing_call("flavor"))
    return replace(reply, buttons=(Action("Card", shown.printing_call("card")),))


def _tokens_reply(shown: Shown) -> Reply:
    context, card = shown.context, shown.card
    made = tokens_made(context.library.cards, card)
    tokens = [Shown(context, token, context.library.cards.default_printing(token)) for token in made.tokens]
    lines = [Line(sentence(phrase).replace('.".', '."'), style=Style.ITEM) for phrase in made.described]
    lines += (
        Line(f"{name} token.", style=Style.ITEM)
        for name in card.tokens
        if name not in " ".join(made.described)
    )
    title = f"{card.name} makes:" if lines else f"The library lists no token for {card.name}"
    for token in (each.card.front for each in tokens):
        details = (token.type_line, size(token), (token.oracle_text or "").replace("\n", " "))
        lines.append(Line(" · ".join(filter(None, details)), token.name, Style.QUOTE))
    options = tuple(
        Action(context.catalog.names.label(each.card), each.printing_call("card")) for each in tokens
    )
    return replace(
        shown.reply(title, lines, credit(context), shown.card_call("makes")),
        cards=(card.name, *(token.name for token in made.tokens)),
        thumbnail=next((image for each in tokens for image in each.printing.images), ""),
        buttons=(Action("Card", shown.card_call("card")),),
        related=Menu("Show a token", options[:MENU_SIZE]) if options else None,
    )
