"""The cards that a question names here: in brackets or bare, with the server's aliases."""

from dataclasses import dataclass

from bot.answers.context import Context
from bot.answers.inline import find_lookups, read_lookup
from bot.answers.reply import Call
from bot.cards import Card
from bot.found import Ambiguous, Found
from bot.search.questions import Mention

_MOST_BRACKETED = 8


@dataclass(frozen=True, slots=True)
class NamedCards:
    cards: dict[Card, Mention]
    unknown: list[str]  # in brackets, and no card's name


def named_cards(context: Context, question: str) -> NamedCards:
    calls = (read_lookup(context, lookup.text) for lookup in find_lookups(question)[:_MOST_BRACKETED])
    names = (
        str(call.arguments["name"]) for call in calls if isinstance(call, Call) and "name" in call.arguments
    )
    bracketed = [Mention(name, _candidates(context, name)) for name in names]
    has_aliases = bool(context.store.server(context.place.server).aliases)
    return NamedCards(
        context.catalog.questions.subjects(
            question,
            [each for each in bracketed if each.candidates],
            context.aliased if has_aliases else None,
        ),
        [each.typed for each in bracketed if not each.candidates],
    )


def _candidates(context: Context, name: str) -> tuple[Card, ...]:
    match context.resolve(name):
        case Found(card):
            return (card,)
        case Ambiguous(cards):
            return cards
    return ()
