"""/house: a server's own rulings, and their place above the official ones."""

from dataclasses import replace
from itertools import takewhile

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.reply import Action, Call, Line, Menu, Reply, Status, Style, refusal
from bot.answers.server.signed import signed
from bot.found import Found
from bot.servers.memory import HouseRuling
from bot.servers.moderation import MOST_HOUSE_RULINGS, Full
from bot.text import counted, fold, quoted, shorten
from bot.words import stemmed

_EXAMPLE = "/house add topic:mulligan text:The first one is free."
# The commands that show house rulings, with the option that says what they are about.
_SUBJECTS = {"rulings": "name", "define": "term", "ask": "question"}


@command("house add", example=_EXAMPLE, long=("text",), moderators_only=True, writes=True)
async def add(context: Context, topic: str, text: str) -> Reply:
    """Add this server's own ruling on a card or a term."""
    if not fold(topic) and not context.catalog.names.exact(topic):
        return refusal(Status.INVALID, f"The topic {quoted(topic)} has no word in it.", _EXAMPLE)
    topic, hint = _topic(context, topic)
    if not any((each.topic, each.text) == (topic, text) for each in await context.moderation.house_rulings()):
        try:
            await context.moderation.add_house_ruling(topic, text)
        except Full:
            problem = f"A server can have at most {MOST_HOUSE_RULINGS} house rulings. Remove one first."
            return refusal(Status.INVALID, problem, "/house list")
    return Reply(
        f"House ruling on {topic} added", (Line(text, style=Style.QUOTE), Line(hint, style=Style.ASIDE))
    )


@command(
    "house remove", example="/house remove topic:mulligan", long=("text",), moderators_only=True, writes=True
)
async def remove(context: Context, topic: str, text: str | None = None) -> Reply:
    """Remove one of this server's rulings."""
    topics = {fold(topic), fold(_topic(context, topic)[0])}
    rulings = [each for each in await context.moderation.house_rulings() if fold(each.topic) in topics]
    if text:
        whole = [each for each in rulings if each.text == text]
        rulings = whole or [each for each in rulings if text.casefold() in each.text.casefold()]
    match rulings:
        case []:
            return refusal(
                Status.NOT_FOUND, f"This server has no such ruling on {quoted(topic)}.", "/house list"
            )
        case [ruling]:
            await context.moderation.remove_house_ruling(ruling)
            return Reply(f"House ruling on {ruling.topic} removed", (Line(ruling.text, style=Style.QUOTE),))
    options = tuple(Action(each.text, call(remove, each.topic, each.text)) for each in rulings)
    return Reply(
        f"Which ruling on {rulings[0].topic}? Give some of its words under text.",
        tuple(Line(shorten(each.text, 100), style=Style.ITEM) for each in rulings[:10]),
        status=Status.AMBIGUOUS,
        choices=Menu("Remove which?", options),
    )


@command("house list", example="/house list", moderators_only=True)
async def list_rulings(context: Context, topic: str | None = None) -> Reply:
    """List this server's own rulings."""
    rulings = await context.moderation.house_rulings()
    if topic:
        wanted = fold(_topic(context, topic)[0])
        rulings = [each for each in rulings if wanted in fold(each.topic)]
    if not rulings:
        about = f" on {quoted(topic)}" if topic else ""
        return Reply(f"This server has no house rulings{about}.", (Line(_EXAMPLE, "Try", Style.EXAMPLE),))
    return Reply(counted(len(rulings), "house ruling"), _lines(rulings))


async def with_house_rulings(context: Context, asked: Call, reply: Reply) -> Reply:
    """Put the server's rulings on a reply's subject above its official text."""
    if asked.command not in _SUBJECTS:
        return reply
    subjects = [*reply.cards, reply.title] if asked.command == "define" else list(reply.cards)
    rulings = house_rulings_on(context, asked, subjects if reply.status is Status.OK else [])
    if not rulings:
        return reply
    lines = _lines(rulings)
    if reply.status is Status.NOT_FOUND:
        return Reply("I found no official text, only this server's own", lines)
    # `/ask` passes some questions to `/define`, whose reply then has them already.
    rest = [line for line in reply.body if line not in (*lines, _OFFICIAL)]
    notes = list(takewhile(lambda line: line.style is Style.ASIDE, rest))
    official = rest[len(notes) :]
    return replace(reply, body=(*notes, *lines, *([_OFFICIAL] if official else []), *official))


def house_rulings_on(context: Context, asked: Call, found: list[str]) -> list[HouseRuling]:
    """`found` are the cards or the term that the call came to."""
    subjects = [str(asked.arguments[_SUBJECTS[asked.command]]), *found]
    return [
        each
        for each in context.store.server(context.place.server).house_rulings
        if _is_about(each, subjects, asked)
    ]


_OFFICIAL = Line("Official text", style=Style.HEADING)


def _is_about(ruling: HouseRuling, subjects: list[str], asked: Call) -> bool:
    if ruling.topic in subjects:
        return True
    if asked.command == "rulings":
        # A ruling on Shock is not one on Shock Troops.
        return fold(ruling.topic) == fold(subjects[0])
    topic = stemmed(ruling.topic)
    texts = subjects[:1] if asked.command == "ask" else [subjects[0], subjects[-1]]
    return bool(topic) and any(f" {topic} " in f" {stemmed(text)} " for text in texts)


def _topic(context: Context, typed: str) -> tuple[str, str]:
    """The topic to store, and where it will show. Only a sure name is a card: "mulligan" stays a term."""
    terms = {fold(entry.term) for entry in context.library.rules.glossary()}
    match context.resolve(typed):
        case Found(card, guessed=False) if fold(typed) not in terms:
            return card.name, "It shows above this card's rulings, and in questions that name the card."
    return typed, "It shows in /define and /ask where this term comes up. For a card, give its full name."


def _lines(rulings: list[HouseRuling]) -> tuple[Line, ...]:
    """One line each, so that no page can part a ruling from its label."""
    return tuple(
        Line(
            ruling.text,
            "This server's house ruling, not official"
            f" ({shorten(ruling.topic, 40)}; {signed(ruling.author, ruling.at)}):",
            Style.QUOTE,
        )
        for ruling in rulings
    )
