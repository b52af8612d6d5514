"""/rulings."""

from dataclasses import replace

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.naming import suggest_cards
from bot.answers.reply import Action, Line, Reply, Style
from bot.answers.shown import Shown, about_printing, credit, suggest_sets
from bot.cards import Ruling
from bot.text import counted, quoted


@command(
    "rulings",
    example="/rulings Cloudfin Raptor",
    suggest={"name": suggest_cards, "set": suggest_sets},
    long=("about",),
    steady=True,
)
async def rulings(context: Context, name: str, about: str | None = None, set: str | None = None) -> Reply:
    """Show a card's rulings with their dates, or those about one point."""
    return about_printing(
        context, call(rulings, name, about, set), lambda shown: _rulings_reply(shown, about)
    )


def _rulings_reply(shown: Shown, about: str | None) -> Reply:
    context, card = shown.context, shown.card
    every = context.library.cards.rulings(card)
    bearing = context.catalog.questions.rank_rulings(card, about) if about and every else []
    first = bearing or every
    rest = [ruling for ruling in every if ruling not in first]
    body = [_line(ruling) for ruling in first]
    if about and every and not bearing:
        body.insert(0, Line(f"I found none about {quoted(about)}, so these are all.", style=Style.WARNING))
    if not context.library.cards.any_rulings:
        body.append(Line("This library was built without rulings, so it may have some.", style=Style.WARNING))
    title = f"{card.name}: {counted(len(first), 'ruling')}" if every else f"{card.name} has no rulings"
    topic = f"about {quoted(about)}" if about and bearing else ""
    reply = shown.reply(
        f"{title} {topic}".strip(), body, credit(context, topic), shown.card_call("rulings", about=about)
    )
    return replace(
        reply,
        more=(Line("Its other rulings", style=Style.HEADING), *map(_line, rest)) if rest else (),
        rulings=tuple(ruling.text for ruling in (*first, *rest)),
        buttons=(Action("Card", shown.card_call("card")),),
    )


def _line(ruling: Ruling) -> Line:
    # Scryfall adds notes of its own, which must not pass for Wizards' rulings.
    return Line(ruling.text, ruling.date + (" (Scryfall's note)" if ruling.source == "scryfall" else ""))
