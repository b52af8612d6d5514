"""What an ordinary message asks for, and the answers to it."""

import asyncio
import re
from dataclasses import dataclass, replace
from functools import partial

from bot.answers.ask.computing import compute
from bot.answers.ask.following import earlier_words
from bot.answers.ask.routing import route
from bot.answers.ask.translating import in_english
from bot.answers.commands import LONGEST_TEXT
from bot.answers.context import Context
from bot.answers.dispatch import answer, read_and_answer
from bot.answers.inline import Lookup, find_lookups, in_usual_brackets, is_query, own_words, read_lookup
from bot.answers.reply import Call, Line, Reply, Status, Style, refusal
from bot.answers.slash import read_slash
from bot.library.formats import find_format, formats_remarked
from bot.servers.options import Options
from bot.text import listed, quoted

MOST_LOOKUPS = 10
MOST_SEARCHES = 2
LONGEST_MESSAGE = 4000  # as on Discord

_MENTION = re.compile(r"(?<!\S)@judgecall\b[,:]?", re.IGNORECASE)
_BRACKETED = re.compile(r"\[\[[^\[\]]*\]\]")
_SEARCH = re.compile(r"(?:search|random|ask|deck|find) ?:", re.IGNORECASE)
_ASKING = re.compile(
    r"\?(?!\S)|^(can|could|do|does|did|is|are|am|will|would|should|how|what|whats|when|who|why|which|if)\b",
    re.IGNORECASE,
)
_DECKLIST = re.compile(
    r"(?:^(?:SB: *)?\d{1,3}x? [^\n?]{2,200}(?:\n+|\Z)){4}"
    r"|(?P<link>https?://(?:www\.)?(?:moxfield|archidekt|tappedout|mtggoldfish|deckstats|manabox)\.\S+)",
    re.MULTILINE | re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"(?:(?:ok|okay|so|and|but),? )+(?:what|how|if|with|can|does|do|is)\b|even (?:if|with)\b", re.I
)


@dataclass(frozen=True, slots=True)
class Request:
    lookups: tuple[Lookup, ...] = ()
    question: str | None = None
    addressed: bool = False
    follows: tuple[Call, ...] = ()  # those of the answer that the message replies to


def read_message(
    options: Options, text: str, addressed: bool, follows: tuple[Call, ...] = ()
) -> Request | None:
    """None for plain chat. A message is `addressed` to the bot by a mention, or as a direct message."""
    if not options.listens:
        return None
    if not (options.answers_mentions or options.helpdesk):
        addressed, follows = False, ()
    lookups = tuple(find_lookups(text, options.brackets))
    if not (lookups or addressed or options.helpdesk or follows):
        return None
    words = ""
    if addressed or options.helpdesk or follows:
        text = in_usual_brackets(text, options.brackets)
        # What is said to the bot is meant for it, in whichever brackets.
        words, lookups = own_words(text), tuple(find_lookups(text)) if addressed else lookups
    # "Thanks!" is a reply too, and wants none.
    if follows and (_ASKING.search(words) or _GOES_ON.match(words)):
        return Request(lookups, words, addressed, follows)
    if (addressed and not lookups) or _ASKING.search(words):
        return Request(lookups, words, addressed)
    return Request(lookups) if lookups and (options.answers_lookups or addressed) else None


async def answer_request(context: Context, request: Request) -> list[Reply]:
    question = request.question or ""
    if request.addressed and question.lower().rstrip("?!. ") in ("", "help"):
        return [await answer(context, Call("help"))]
    if request.addressed and question.startswith("/"):
        hint = Line("Type / alone to start, and pick the command from Discord's list.")
        return [Reply("A slash command doesn't work after a mention.", (hint,), status=Status.INVALID)]
    if request.addressed and (pasted := _DECKLIST.search(question)):
        asked = deck_call(
            context, question[: pasted.start()] + (question[pasted.end() :] if pasted["link"] else "")
        )
        rest = question.partition("\n")[2] if "?" in question.partition("\n")[0] else question
        return [await answer(context, Call("deck", {**asked.arguments, "list": pasted["link"] or rest}))]
    after = await earlier_words(context, request.follows)
    if question and (after or await _is_for_ask(context, request, question)):
        reply = await answer(context, Call("ask", {"question": question, "after": after}))
        if reply.status is Status.OK or (request.addressed and not request.lookups):
            return [replace(reply, spoiler=reply.spoiler or question.count("||") > 1)]
    # Without a question, it is a request only where its lookups count.
    wanted = context.options.answers_lookups or request.addressed or request.question is None
    return await _answer_lookups(context, request.lookups) if wanted else []


def deck_call(context: Context, remark: str) -> Call:
    """With the format that a remark beside the list names: "is this legal in modern?"."""
    keys = (find_format(context.library.cards.formats, each) for each in formats_remarked(remark))
    return Call("deck", {"format": next(filter(None, keys), None)})


async def answer_line(context: Context, line: str) -> list[Reply]:
    """A line as the terminal and scripts send it: a slash command, or a chat message."""
    if len(line) > LONGEST_MESSAGE:
        return [Reply(f"A line can be at most {LONGEST_MESSAGE:,} characters long.", status=Status.INVALID)]
    if line.lstrip().startswith("/"):
        return [await read_and_answer(context, partial(read_slash, line))]
    text, mentions = _MENTION.subn("", line)
    request = read_message(context.options, text, addressed=bool(mentions))
    return await answer_request(context, request) if request else []


async def look_up_cards(context: Context, text: str) -> list[Reply]:
    """A message's lookups, or else the cards that it names in plain words."""
    catalog = context.catalog
    text = in_english(context, in_usual_brackets(text, context.options.brackets)).text
    lookups = find_lookups(text) or [
        Lookup(catalog.names.label(card)) for card in catalog.questions.cards_in(text)
    ]
    if not lookups:
        return [refusal(Status.NOT_FOUND, "I see no card's name in that message.", "/card Aradara Express")]
    return await _answer_lookups(context, tuple(lookups))


async def _is_for_ask(context: Context, request: Request, question: str) -> bool:
    """ "[[Opt]] or [[Ponder]]?" asks for two cards, and "if you attack you win" for nothing."""
    search = context.catalog.questions.search
    # /ask will compute it, so that is tried here only where it decides.
    if not request.lookups and (request.addressed or "?" in question):
        return True
    question = in_english(context, question[:LONGEST_TEXT]).text
    if isinstance(await compute(context, question), Reply):
        return True
    if request.lookups:
        return bool(route(context, question) or search(_BRACKETED.sub("it", question)[:LONGEST_TEXT]))
    if route(context, question):
        return True
    return bool((found := search(question[:LONGEST_TEXT])) and found.close)


async def _answer_lookups(context: Context, lookups: tuple[Lookup, ...]) -> list[Reply]:
    """One reply for each. Past the limit, one more says what was left out."""
    replies: list[Reply] = []
    searches = [lookup for lookup in lookups if _SEARCH.match(lookup.text) or is_query(lookup.text)]
    too_many = set(searches[MOST_SEARCHES:])
    taken = [lookup for lookup in lookups if lookup not in too_many][:MOST_LOOKUPS]
    for lookup in taken:
        if replies:
            # Other members' requests come in between.
            await asyncio.sleep(0)
        reply = await read_and_answer(context, partial(read_lookup, context, lookup.text))
        if _substance(reply) not in map(_substance, replies):
            replies.append(replace(reply, spoiler=True) if lookup.spoiler else reply)
    if left_out := [lookup for lookup in lookups if lookup not in taken]:
        names = [quoted(lookup.text) for lookup in left_out[:5]]
        names += [f"{len(left_out) - 5} more"] if left_out[5:] else []
        most = f"{MOST_LOOKUPS} lookups" if len(taken) == MOST_LOOKUPS else f"{MOST_SEARCHES} searches"
        problem = f"I answer {most} a message, and left out {listed(names)}."
        replies.append(Reply(problem, status=Status.INVALID, spoiler=any(each.spoiler for each in left_out)))
    return replies


def _substance(reply: Reply) -> tuple[object, ...]:
    """What a reply says, however its subject was spelt."""
    lines = [line for line in reply.body if line.style is not Style.ASIDE]
    return reply.title, lines, reply.source, reply.images
