"""A question that follows an answer keeps that answer's cards: "what if it has flying?"."""

import re
from collections.abc import Iterator, Sequence

from bot.answers import dispatch
from bot.answers.ask.subjects import named_cards
from bot.answers.commands import COMMANDS, LONGEST_TEXT
from bot.answers.context import Context
from bot.answers.reply import Call, Status
from bot.cards import Card
from bot.search.questions.subjects import without

_MOST_CARDS = 3
_INSTEAD = re.compile(
    r"\W*(?:(?:and|ok|okay|so|but) )*(?:(?:what|how) about )?(?:with )?(?:an? )?(?:instead)?\W*", re.I
)
_PRONOUN = re.compile(r"\b(?:it|this|that|him|her|he|she)\b(?!')", re.IGNORECASE)


async def earlier_words(context: Context, calls: Sequence[Call]) -> str:
    """What the replies to these calls were about, as `/ask` takes it under `after`."""
    match calls:
        case [Call("ask", {"question": str(question), "after": str(after)})]:
            # "What if it has reach?" replaces "what if it has flying?", but a new card stays.
            if not named_cards(context, question).cards:
                return after
            return (_with_other_card(context, after, question) or f"{after} {question}")[-LONGEST_TEXT:]
        case [Call("ask", {"question": str(question)})]:
            return question
        case [Call("define", {"term": str(term)})]:
            return term
    readable = (call for call in calls if call.command in COMMANDS and not COMMANDS[call.command].writes)
    replies = [await dispatch.answer(context, call) for call in readable]
    names = dict.fromkeys(name for reply in replies if reply.status is Status.OK for name in reply.cards)
    return " ".join(f"[[{name}]]" for name in list(names)[:_MOST_CARDS])


def whole_questions(context: Context, question: str, after: str) -> Iterator[str]:
    """The follow-up as one question, in each way that a calculator might take it."""
    yield question
    if changed := _with_other_card(context, after, question):
        yield changed
    elif re.fullmatch(r"\[\[[^\[\]]*\]\]", after) and len(_PRONOUN.findall(question)) == 1:
        yield _PRONOUN.sub(lambda _: after, question)
    else:
        yield f"{after}, {question}"


def _with_other_card(context: Context, after: str, question: str) -> str | None:
    """ "What about Murder?" puts it in place of the one earlier card of its kind."""
    new = named_cards(context, question).cards
    if len(new) != 1 or not _INSTEAD.fullmatch(without(question, [each.typed for each in new.values()])):
        return None
    (card,) = new
    alike = [each for old, each in named_cards(context, after).cards.items() if _kind(old) == _kind(card)]
    if len(alike) != 1:
        return None
    return re.sub(rf"(?:\[\[)?{re.escape(alike[0].typed)}(?:\]\])?", lambda _: f"[[{card.name}]]", after)


def _kind(card: Card) -> str:
    line = card.front.type_line.replace("Sorcery", "Instant")
    return next((kind for kind in ("Instant", "Creature") if kind in line), "")
