"""/ask: the answer to a question in a player's own words."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

from bot.answers import dispatch
from bot.answers.ask.computing import UnreadQuestion, compute
from bot.answers.ask.following import whole_questions
from bot.answers.ask.quoting import quote_lines, quoted_reply, summary_label
from bot.answers.ask.routing import route
from bot.answers.ask.subjects import NamedCards, named_cards
from bot.answers.ask.translating import in_english
from bot.answers.commands import command
from bot.answers.context import Context
from bot.answers.inline import find_lookups
from bot.answers.naming import guess_warning
from bot.answers.reply import Action, Call, Line, Reply, Status, Style, refusal
from bot.found import Found
from bot.search.questions import Mention
from bot.text import listed, quoted

_EXAMPLE = "/ask can a creature I just played crew a vehicle?"
# With more words unread than this, a question was never meant for a calculator.
_NEARLY_READ = 2


@command("ask", example=_EXAMPLE, long=("question", "after"), steady=True)
async def ask(context: Context, question: str, after: str | None = None) -> Reply:
    """Ask a rules question in your own words."""
    english = in_english(context, question)
    reply = await _answer(context, english.text, after and in_english(context, after).text)
    reply = replace(reply, body=(*reply.body, *english.notes))
    # A question that went to another command has that command's answer.
    if context.model and context.options.explain and not (reply.is_computed or reply.call):
        again = Call("explain", {"question": question, **({"after": after} if after else {})})
        return replace(reply, buttons=(Action("Explain", again), *reply.buttons))
    return reply


async def _answer(context: Context, question: str, after: str | None) -> Reply:
    unread = None
    for whole in whole_questions(context, question, after) if after else (question,):
        if isinstance(computed := await compute(context, whole), Reply):
            reply = _with_statement(context, computed)
            return replace(reply, body=(*_guesses(context, whole), *reply.body))
        unread = computed if computed and len(computed.words) <= _NEARLY_READ else None
    # Other members' requests come in between.
    await asyncio.sleep(0)
    for call in route(context, question):
        if (reply := await dispatch.answer(context, call)).status is Status.OK:
            return reply
    named = named_cards(context, question)
    if after:
        named = replace(named, cards=named_cards(context, after).cards | named.cards)
    if unread:
        # Where a shape stands round it, "bolt" is surely the card.
        nicknamed = (card for card in unread.cards if " " in card.name and card not in named.cards)
        named = replace(named, cards=named.cards | {card: Mention(card.name, (card,)) for card in nicknamed})
    reply = _quoted(context, question, after or "", named, unread)
    unknown = (Line(f"No card is called {quoted(typed)}.", style=Style.WARNING) for typed in named.unknown)
    return replace(reply, body=(*unknown, *reply.body))


def _quoted(
    context: Context, question: str, after: str, named: NamedCards, unread: UnreadQuestion | None
) -> Reply:
    findings = context.catalog.questions.search(question, named.cards, after)
    if not findings:
        return refusal(
            Status.NOT_FOUND,
            _no_verdict(unread) if unread else "I found no rule or ruling about that.",
            _nearest_line(context, question, named),
            "I answer questions about Magic’s rules. Say what happens in the game, and name the cards.",
        )
    reply = quoted_reply(context, findings)
    if not unread or (findings.close and not unread.words):
        return reply
    note = Line(f"{_no_verdict(unread)} /calc takes the board piece by piece.", style=Style.WARNING)
    return replace(reply, body=(*reply.body, note) if findings.close else (note, *reply.body))


def _with_statement(context: Context, reply: Reply) -> Reply:
    """Of a notorious pair, the handbook says more than that one of them survives."""
    questions = context.catalog.questions
    if not (principle := questions.handbook.on_cards(reply.cards)):
        return reply
    lines = (Line(principle.says), summary_label(principle), *quote_lines(questions.bases(principle)[:1]))
    return replace(
        reply, body=(*lines, *reply.body), rules=tuple(dict.fromkeys(principle.rules + reply.rules))
    )


def _guesses(context: Context, question: str) -> Iterator[Line]:
    for lookup in find_lookups(question):
        typed = lookup.text.partition("|")[0]
        if isinstance(found := context.resolve(typed), Found) and found.guessed:
            yield guess_warning(found.card.name, typed)


def _no_verdict(unread: UnreadQuestion) -> str:
    what = listed([quoted(word) for word in unread.words]) if unread.words else "all of the question"
    return f"No verdict: I could not take {what} into account."


def _nearest_line(context: Context, question: str, named: NamedCards) -> str:
    """Something that the bot does answer, as near as can be to what was asked."""
    if named.cards:
        card = next(iter(named.cards))
        return (
            f"/{'rulings' if context.library.cards.rulings(card) else 'card'} "
            f"{context.catalog.names.label(card)}"
        )
    principle = context.catalog.questions.nearest_asked(question)
    return f"/ask {principle.asks[0]}" if principle and principle.asks else _EXAMPLE
