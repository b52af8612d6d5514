"""/search and /random."""

import asyncio
from dataclasses import replace
from urllib.parse import urlencode

from bot.answers.cards.card import card, card_reply, size
from bot.answers.commands import command
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE, Action, Line, Menu, Reply, Status, Style, refusal
from bot.answers.shown import PRICE_FORMS, Shown, credit
from bot.search.query import BadQuery, Results
from bot.text import quoted

_FIRST_PAGE = 10
_RESULTS = {"cards": "cards", "prints": "printings", "art": "illustrations"}
_EXAMPLE = "/search t:vehicle pow>=7"


@command("search", example=_EXAMPLE, long=("query",), steady=True)
async def search(context: Context, query: str) -> Reply:
    """Find cards with Scryfall's syntax: t:vehicle pow>=7 f:modern."""
    match await _found(context, query, MENU_SIZE):
        case Results(total=1) as results:
            return _one_card(context, results)
        case Results(total=total) as results if total:
            return _listing(context, query, results)
        case failed:
            return await card(context, query) if context.translated(query) else _nothing(query, failed)


@command("random", example="/random t:creature", long=("query",))
async def random(context: Context, query: str | None = None) -> Reply:
    """Show a random card, of all or of those that a search finds."""
    match await _found(context, query or "-is:funny", 1, shuffled=True):
        case Results(total=total) as results if total:
            return _one_card(context, results)
        case failed:
            return _nothing(query or "", failed)


async def _found(context: Context, query: str, limit: int, shuffled: bool = False) -> Results | BadQuery:
    steps = context.catalog.query.steps(query, limit, shuffled=shuffled)
    while True:
        if outcome := next(steps):
            return outcome
        # Other members' requests come in between.
        await asyncio.sleep(0)


def _warnings(results: Results) -> tuple[Line, ...]:
    return tuple(Line(warning, style=Style.WARNING) for warning in results.warnings)


def _nothing(query: str, failed: BadQuery | Results) -> Reply:
    if isinstance(failed, BadQuery):
        return refusal(Status.INVALID, failed.problem, _EXAMPLE, *failed.hints)
    return refusal(Status.NOT_FOUND, f"No card matches {quoted(query)}.", _EXAMPLE, *failed.warnings)


def _one_card(context: Context, results: Results) -> Reply:
    reply = card_reply(Shown(context, *results.hits[0], results.language))
    return replace(reply, body=(*reply.body, *_warnings(results)))


def _listing(context: Context, query: str, results: Results) -> Reply:
    hits = [Shown(context, *hit, results.language) for hit in results.hits]
    lines = [_hit_line(hit, results) for hit in hits]
    order = "EDHREC rank" if results.order == "edhrec" else results.order
    cap = f"Showing only the first {len(hits)}, by {order}. Add terms to narrow the search."
    cut = (Line(cap, style=Style.ASIDE),) if results.total > len(hits) else ()
    return Reply(
        f"{results.total:,} {_RESULTS[results.unique]} match {quoted(query)}",
        (*_warnings(results), *cut, *lines[:_FIRST_PAGE]),
        more=tuple(lines[_FIRST_PAGE:]),
        source=credit(context, fact="prices_date" if results.currency else "cards_date"),
        cards=tuple(hit.card.name for hit in hits),
        url="https://scryfall.com/search?" + urlencode({"q": query}) if len(query) <= 150 else "",
        spoiler=any(hit.hidden for hit in hits),
        related=Menu(
            "Show a card", tuple(Action(_label(hit, results), hit.printing_call("card")) for hit in hits)
        ),
    )


def _label(hit: Shown, results: Results) -> str:
    return hit.card.name if results.unique == "cards" else f"{hit.card.name}, {hit.place}"


def _hit_line(hit: Shown, results: Results) -> Line:
    front, prices, currency = hit.card.front, hit.printing.prices, results.currency
    if results.unique == "cards":
        details = [front.mana_cost, front.type_line.partition(" — ")[0], size(front)]
    else:
        details = [hit.place, hit.printing.artist if results.unique == "art" else hit.printing.rarity]
    if hit.translation:
        details.insert(0, hit.translation.name)
    if currency and hit.context.options.prices:
        details += [PRICE_FORMS[key].format(prices[key]) for key in PRICE_FORMS if currency in key in prices][
            :1
        ]
    return Line(" · ".join(filter(None, details)), hit.card.name, Style.ITEM)
