"""/prints and /price."""

from dataclasses import replace
from math import inf

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import suggest_cards
from bot.answers.reply import Action, Line, Reply, Status, Style, refusal
from bot.answers.shown import PRICE_FORMS, Shown, about_printing, credit, printings_menu, suggest_sets
from bot.text import counted

_FIRST_PAGE = 10


@command("prints", example="/prints Ornithopter", suggest={"name": suggest_cards}, steady=True)
async def prints(context: Context, name: str) -> Reply:
    """List the sets that a card was printed in, newest first."""
    return about_printing(context, call(prints, name), _prints_reply)


@command(
    "price", example="/price Ornithopter", suggest={"name": suggest_cards, "set": suggest_sets}, steady=True
)
async def price(context: Context, name: str, set: str | None = None, number: str | None = None) -> Reply:
    """Show what a card costs, cheapest printing first."""
    if not context.options.prices:
        return refusal(Status.INVALID, "The moderators have hidden prices here.", "/prints Ornithopter")
    chosen = bool(set or number)
    return about_printing(context, call(price, name, set, number), lambda shown: _price_reply(shown, chosen))


def _all_printings(shown: Shown) -> list[Shown]:
    return [replace(shown, printing=each) for each in shown.context.library.cards.printings(shown.card)]


def _prints_reply(shown: Shown) -> Reply:
    every = sorted(_all_printings(shown), key=lambda each: each.printing.released, reverse=True)
    lines = [_printing_line(each) for each in every]
    priced = any(each.prices for each in every)
    reply = shown.reply(
        f"{shown.card.name}: {counted(len(every), 'printing')}",
        lines[:_FIRST_PAGE],
        credit(shown.context, fact="prices_date" if priced else "cards_date"),
        shown.card_call("prints"),
    )
    return replace(reply, more=tuple(lines[_FIRST_PAGE:]), related=printings_menu(every, "card"))


def _printing_line(shown: Shown) -> Line:
    printing = shown.printing
    details = (
        shown.place or "Set not known",
        f"due {printing.released}" if shown.unreleased else printing.released[:4],
        printing.rarity,
        printing.language.upper() if printing.language != "en" else "",
        "digital" if printing.digital else "",
        "not for tournaments" if printing.memorabilia else "",
        *(f"as {name}" for name in printing.other_names[:1]),
        *shown.prices[:1],
    )
    return Line(" · ".join(filter(None, details)), style=Style.ITEM)


def _cheapest_first(shown: Shown) -> tuple[bool, float]:
    """Memorabilia is often the cheapest, but is not what a player is asking about."""
    prices = shown.printing.prices
    dollars = next((float(prices[key]) for key in PRICE_FORMS if "usd" in key and key in prices), inf)
    return shown.printing.memorabilia, dollars


def _price_line(shown: Shown) -> Line:
    place = shown.place or "Set not known"
    if shown.printing.memorabilia:
        place += " (not for tournaments)"
    return Line(" · ".join(shown.prices) or "no price", f"{place}:", Style.ITEM)


def _price_reply(shown: Shown, chosen: bool) -> Reply:
    """Every priced printing, cheapest first, after the one that was `chosen` by its set."""
    name = shown.card.name
    priced = sorted((each for each in _all_printings(shown) if each.prices), key=_cheapest_first)
    lines = [_price_line(each) for each in priced if not (chosen and each.printing == shown.printing)]
    if chosen:
        title = f"{name}: {shown.prices[0]}" if shown.prices else f"{name} has no price in this printing"
        lines = [
            _price_line(shown),
            *([Line("Other printings", style=Style.HEADING), *lines] if lines else ()),
        ]
    elif priced:
        title = f"{name}: {'from ' if len(priced) > 1 else ''}{priced[0].prices[0]}"
    else:
        title = f"The library has no prices for {name}"
    source = credit(shown.context, shown.place if chosen else "", "Prices", fact="prices_date")
    again = shown.printing_call("price") if chosen else shown.card_call("price")
    buttons = (Action("Card", shown.printing_call("card")), Action("Printings", shown.card_call("prints")))
    reply = shown.reply(title, lines[:_FIRST_PAGE], source, again)
    return replace(reply, more=tuple(lines[_FIRST_PAGE:]), buttons=buttons)
