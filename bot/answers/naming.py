"""The step that every card command starts with: which card was meant, and what to say when unsure."""

from collections.abc import Callable
from dataclasses import replace

from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.cards import Card
from bot.found import Ambiguous, Found, Resolution, Unknown
from bot.text import quoted

_RUNNERS_UP_IN_TEXT = 3


Again = Callable[[str], Call | None]  # the same call, with this card's label for what was typed


def about_card(context: Context, call: Call, show: Callable[[Card], Reply]) -> Reply:
    """`show` the card that `call` has as its `name`. Other candidates are offered as the same call."""
    return about_resolved(
        context, call, context.resolve(str(call.arguments["name"])), lambda found: show(found.card)
    )


def about_resolved(
    context: Context, call: Call, resolved: Resolution, show: Callable[[Found], Reply]
) -> Reply:
    typed, again = str(call.arguments["name"]), renaming(call, "name")
    if not isinstance(resolved, Found):
        return which_card(context, call, typed, resolved, again)
    reply, others = show(resolved), resolved.runners_up
    if others:
        reply = replace(reply, choices=_menu(context, "Not this one?", others, again))
    if not resolved.guessed:
        return reply
    # First, since the end of a long reply is pages away.
    note = _guess_note(typed, [context.catalog.names.label(other) for other in others])
    return replace(reply, body=(note, *reply.body))


def renaming(call: Call, option: str) -> Again:
    return lambda label: Call(call.command, {**call.arguments, option: label})


def which_card(context: Context, call: Call, typed: str, doubt: Ambiguous | Unknown, again: Again) -> Reply:
    match doubt:
        case Ambiguous(cards):
            reply = Reply(f"Which card is {quoted(typed)}?", status=Status.AMBIGUOUS)
        case Unknown(cards):
            closest = " These come closest:" if cards else ""
            reply = refusal(
                Status.NOT_FOUND,
                f"No card is called {quoted(typed)}.{closest}",
                COMMANDS[call.command].example,
            )
    return replace(
        reply,
        body=(*(Line(context.catalog.names.label(card), style=Style.ITEM) for card in cards), *reply.body),
        cards=tuple(card.name for card in cards),
        choices=_menu(context, "Pick a card", cards, again),
    )


def suggest_cards(context: Context, typed: str) -> list[str]:
    return context.complete(typed)


def guess_warning(name: str, typed: str) -> Line:
    """For a reply that is worked out from several cards, of which this one was guessed."""
    return Line(f"{name} for {quoted(typed)}.", "Best guess:", Style.WARNING)


def _guess_note(typed: str, others: list[str]) -> Line:
    # Names hold commas, so commas can't part them.
    also = f" Also close: {'; '.join(others[:_RUNNERS_UP_IN_TEXT])}" if others else ""
    return Line(f"Best guess for {quoted(typed)}.{also}", style=Style.ASIDE)


def _menu(context: Context, prompt: str, cards: tuple[Card, ...], again: Again) -> Menu | None:
    labels = map(context.catalog.names.label, cards)
    options = tuple(Action(label, call) for label in labels if (call := again(label)))
    return Menu(prompt, options) if options else None
