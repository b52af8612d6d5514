"""Run the calculation that a question was read as, and answer it as it was asked."""

from dataclasses import dataclass, replace

from bot.answers import dispatch
from bot.answers.ask.computing import figures
from bot.answers.ask.computing.calculation import Calculation, Calculations
from bot.answers.ask.computing.combat import read_combat
from bot.answers.ask.computing.decks import read_deck_question
from bot.answers.ask.computing.energy import read_energy
from bot.answers.ask.computing.formats import read_legality
from bot.answers.ask.computing.odds import read_odds
from bot.answers.ask.computing.reading import read_skeletons
from bot.answers.ask.computing.skeleton import Shape, Skeleton
from bot.answers.ask.computing.tables import rounds
from bot.answers.ask.computing.versus import read_versus
from bot.answers.calculators.replying import bare_title, reply_to, with_verdict
from bot.answers.context import Context
from bot.answers.reply import Call, Line, Reply, Status, Style
from bot.cards import Card

_READERS = (
    figures.read_crew,
    read_energy,
    read_odds,
    figures.read_keyword,
    figures.read_size,
    figures.read_cost,
    figures.read_replaced,
    figures.read_triggers,
    read_versus,
    read_combat,
)
_ABOUT_A_CLASH = Shape("kill|die|survive|destroy|exile|bounce|target|counter|block|save|protect|safe")
_DENIAL = Shape("(?P<can>cant|cannot|can not)|doesnt|dont|wont|wouldnt|isnt|does not|will not|is not|fail to")
_ASKS_IF_TRUE = Shape("is (?:that|it|this) true|is (?:he|she|that) right|are they right|true$")


@dataclass(frozen=True, slots=True)
class UnreadQuestion:
    """A question of one card against another, of which some part was not understood."""

    words: tuple[str, ...]  # that no shape has; there may be none
    cards: tuple[Card, ...]


async def compute(context: Context, question: str) -> Reply | UnreadQuestion | None:
    """A reply only if every word of the question was understood."""
    if table := rounds(context, question):
        return table
    unread = None
    for skeleton in read_skeletons(context, question):
        strange = tuple(word[1:] for word in skeleton.text.split() if word[0] == "?")
        if len(skeleton.pieces) > 1 and skeleton.has(_ABOUT_A_CLASH):
            unread = UnreadQuestion(strange, tuple(piece.card for piece in skeleton.pieces if piece.card))
        denied, asks_if_true = _take_denial(skeleton), skeleton.has(_ASKS_IF_TRUE)
        if answered := await _answered(context, skeleton, bool(strange)):
            reply, answer = answered
            cards = tuple(dict.fromkeys(piece.card.name for piece in skeleton.pieces if piece.card))
            # To "it can't block, right?" both yes and no can mean that it can't.
            if denied and answer is not None:
                answer = not answer if asks_if_true else None
            return with_verdict(replace(reply, cards=cards, call=None), answer)
    return unread


def _take_denial(question: Skeleton) -> bool:
    taken = question.find(_DENIAL)
    if taken:
        kept = "can" if taken.word("can") else ""
        question.put(taken, kept)
        question.clauses = tuple(_DENIAL.pattern.sub(kept, each) for each in question.clauses)
    return bool(taken)


async def _answered(context: Context, question: Skeleton, strange: bool) -> tuple[Reply, bool | None] | None:
    if legality := await read_legality(context, question.copy()):
        return legality
    if working := read_deck_question(question):
        return reply_to(context, working), None if working.doubts else bool(working.result["legal"])
    found = () if strange else next(filter(None, (read(question.copy()) for read in _READERS)), ())
    return await _calculated(context, found) if found else None


async def _calculated(context: Context, found: Calculations) -> tuple[Reply, bool | None] | None:
    replies = [await dispatch.answer(context, each.call) for each in found]
    if any(reply.status is not Status.OK for reply in replies):
        return None
    answers = [_answer(each, reply) for each, reply in zip(found, replies, strict=True)]
    outcomes = answers if found[0].decide else [reply.result for reply in replies]
    other = next((at for at, outcome in enumerate(outcomes) if outcome != outcomes[0]), None)
    body = [line for line in replies[0].body if not line.text.startswith("Read as: ")]
    body.append(Line(_typed(found[0].call), "Read as", Style.EXAMPLE))
    if other is None:
        title = found[0].title.format_map(replies[0].result or {}) or replies[0].title
        return replace(replies[0], title=title, body=tuple(body)), answers[0]
    readings = (
        line
        for at in (0, other)
        for line in (
            Line(bare_title(replies[at].title) + "."),
            Line(_typed(found[at].call), style=Style.EXAMPLE),
        )
    )
    title = "It depends on something that the question leaves open"
    return Reply(title, tuple(readings), source=replies[0].source, rules=replies[0].rules), None


def _answer(calculation: Calculation, reply: Reply) -> bool | None:
    result = reply.result or {}
    return calculation.decide(result) if calculation.decide and not result.get("unmodelled") else None


def _typed(call: Call) -> str:
    options = (f"{name}:{value}" for name, value in call.arguments.items() if value not in (None, ""))
    return " ".join((f"/{call.command}", *options))
