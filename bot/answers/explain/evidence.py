"""What the model is shown: the texts that bear on a question, and those that it then asks for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.answers import dispatch
from bot.answers.ask.subjects import named_cards
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.reply import Call, Reply
from bot.answers.server.house import house_rulings_on
from bot.answers.slash import read_slash
from bot.cards import Card
from bot.search.questions import Quote
from bot.servers.options import Options
from bot.servers.place import NO_SERVER, Member, Place
from bot.text import shorten

# In bytes. A token is about 4.3 of them, so with the instructions the first request stays under 6,000 tokens.
FIRST_ROOM, LOOKUP_ROOM = 19_000, 4_000
_CARDS_ROOM, _RULINGS_ROOM, _HOUSE_ROOM = 5_000, 2_500, 2_000
_LONGEST_SECTION = 900
_LEADING = 4  # rules that come with their examples, and with what the handbook says of them
# The commands that only read the library, by their first words.
LOOKUPS = ("card", "rulings", "rule", "define", "find", "mtr", "ipg", "jar", "calc", "crew", "energy", "odds")


class Authority(StrEnum):
    RULE = "rule"
    CARD = "Oracle text"
    RULING = "ruling"
    NOTE = "Scryfall’s note, not official"
    SUMMARY = "judgecall’s summary, not official"
    HOUSE = "this server’s house ruling, not official"


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # that a citation gives: a number, or a card's name
    authority: Authority
    text: str
    date: str = ""

    @property
    def origin(self) -> str:
        return f"{self.authority} {self.date}".strip()

    def __str__(self) -> str:
        kind = "" if self.authority is Authority.RULE else f" ({self.origin})"
        return f"[{self.name}]{kind} {self.text}"


def first_evidence(context: Context, question: str) -> list[Source]:
    questions, cards = context.catalog.questions, named_cards(context, question).cards
    bearing = questions.bearing(question, cards)
    house = house_rulings_on(context, Call("ask", {"question": question}), [card.name for card in cards])
    first = [
        *_within(_CARDS_ROOM, map(_card, cards)),
        *_within(
            _HOUSE_ROOM,
            (
                Source(f"house {at}", Authority.HOUSE, f"{each.topic}: {each.text}")
                for at, each in enumerate(house, 1)
            ),
        ),
        *_within(
            _RULINGS_ROOM,
            (
                _ruling(hit.card, hit.ruling.text, hit.ruling.date, hit.ruling.source)
                for hit in bearing.rulings
            ),
        ),
    ]
    summaries = (
        Source(f"summary {at}", Authority.SUMMARY, each.says)
        for at, each in enumerate(bearing.principles[:_LEADING], 1)
    )
    cut = (questions.excerpt(quote, bearing.query, _LONGEST_SECTION) for quote in bearing.quotes)
    rules = {quote.number: _rule(context, quote, examples=at < _LEADING) for at, quote in enumerate(cut)}
    return list(_within(FIRST_ROOM, (*first, *summaries, *rules.values())))


async def look_up(context: Context, line: str) -> tuple[str, list[Source]]:
    """The answer to a command of the model's, and the sources in it. It runs as nobody, in no server."""
    nobody = replace(context, place=Place(NO_SERVER, 0), member=Member(0, ""), options=Options(prices=False))
    call = read_slash(line)
    if isinstance(call, Call) and call.command.split()[0] not in LOOKUPS:
        return f"Only these commands can be used: {', '.join(LOOKUPS)}.", []
    reply = call if isinstance(call, Reply) else await dispatch.answer(nobody, call)
    sources = list(_within(LOOKUP_ROOM, _sources_of(context, reply)))
    is_text = sources and reply.result is None and reply.status == "ok"
    lead = reply.title if is_text else shorten(reply.text, LOOKUP_ROOM // 3)
    return "\n".join((lead, *map(str, sources))), sources


def lookup_examples() -> str:
    return "; ".join(
        each.example
        for name, each in COMMANDS.items()
        if name
        in ("card", "rulings", "rule", "define", "find", "ipg", "calc removal", "calc combat", "calc layers")
    )


def without_ids(text: str) -> str:
    """Mentions and links hold the ids of members, channels and servers."""
    return re.sub(r"<(?:@[!&]?|#|a?:\w+:)\d+>|https?://\S+|\b\d{17,20}\b", "(left out)", text)


def _sources_of(context: Context, reply: Reply) -> Iterator[Source]:
    library = context.library
    cards = list(filter(None, map(library.cards.named, reply.cards[:8]))) if reply.status == "ok" else []
    yield from map(_card, cards[: 0 if len(cards) > 1 and reply.rulings else None])
    for number in reply.rules:
        if quote := context.catalog.questions.quote_of(number):
            # Of a long section, the part that the reply has.
            shown = [line.text for line in reply.body + reply.more if line.text and line.text in quote.text]
            text = "\n".join(shown) if quote.document and shown else quote.text
            yield _rule(context, replace(quote, text=shorten(text, LOOKUP_ROOM // 2)), examples=True)
    for card in cards:
        shown_rulings = (each for each in library.cards.rulings(card) if each.text in reply.rulings)
        for ruling in sorted(shown_rulings, key=lambda each: reply.rulings.index(each.text)):
            if not context.catalog.questions.handbook.overturns(ruling.text):
                yield _ruling(card, ruling.text, ruling.date, ruling.source)


def _card(card: Card) -> Source:
    lines = []
    for face in card.faces:
        size = f"{face.power}/{face.toughness}" if face.power else face.loyalty or face.defense or ""
        lines.append(" ".join(filter(None, (face.name, face.mana_cost, face.type_line, size))))
        lines.append("(Its text is unknown.)" if face.oracle_text is None else face.oracle_text)
    return Source(card.name, Authority.CARD, "\n".join(lines).strip())


def _ruling(card: Card, text: str, date: str, whose: str) -> Source:
    return Source(card.name, Authority.NOTE if whose == "scryfall" else Authority.RULING, text, date)


def _rule(context: Context, quote: Quote, examples: bool) -> Source:
    rule = context.library.rules.get(quote.number) if examples else None
    shown = (f"Example: {each.removeprefix('Example: ')}" for each in rule.examples[:2]) if rule else ()
    return Source(quote.number, Authority.RULE, "\n".join((quote.text, *shown)))


def _within(room: int, sources: Iterable[Source]) -> Iterator[Source]:
    """In their order, less any that there is no room left for."""
    for source in sources:
        if (size := len(str(source).encode()) + 1) <= room:
            room -= size
            yield source
