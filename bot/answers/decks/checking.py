"""/deck."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from string import capwords

from bot.answers.commands import call, command
from bot.answers.context import Context
from bot.answers.decks import views
from bot.answers.decks.verdict import format_names, verdict_reply
from bot.answers.reply import MENU_SIZE, Action, Call, Menu, Reply, Status, refusal
from bot.cards import Card, Kind
from bot.decks.checking import Report, check
from bot.decks.deck import Deck, assemble, likeliest_shape
from bot.decks.formats import FORMATS, Leader
from bot.decks.leaders import Rarities
from bot.decks.listing import MOST_BYTES, TOO_LARGE, BadList, ListedCard, total
from bot.decks.reading import read_list
from bot.failure import Failure
from bot.found import Ambiguous, Found
from bot.library.formats import find_format
from bot.library.readers.plain import decoded
from bot.servers import links
from bot.servers.place import TERMINAL
from bot.text import fold, listed, quoted

EXAMPLE = "/deck list:4 Grizzly Bears 4 Craw Wurm 52 Forest Sideboard 2 Giant Spider"
LINK = re.compile(r"\W*(?:https?://)?(?:www\.)?([\w-]+)(?:\.[a-z]+)+/\S*\s*", re.IGNORECASE)
_EXPORTS = {
    "moxfield": "On Moxfield, open the deck, and choose More, Export, Copy for Moxfield.",
    "archidekt": "On Archidekt, open the deck, and choose Extras, Export deck, Text.",
    "tappedout": "On TappedOut, open the deck, and choose Download / Export, Text.",
    "mtggoldfish": "On MTGGoldfish, open the deck, and choose Download, Text File.",
    "deckstats": "On Deckstats, open the deck, and choose Export, then the text or .dec file.",
    "manabox": "In ManaBox, open the deck, and choose Share, then Text or File.",
}
_KEPT = "#deck-"
_MOST_COMPARED = 250  # lines of a list that is tried in every format


def _suggest_formats(context: Context, typed: str) -> list[str]:
    return [name for name in format_names(context).values() if fold(typed) in fold(name)][:MENU_SIZE]


def _suggest_cards(context: Context, typed: str) -> list[str]:
    first, plus, last = typed.rpartition(" + ")
    return [first + plus + name for name in context.complete(last) if len(first + plus + name) <= 100]


@command(
    "deck",
    example=EXAMPLE,
    whole=("list",),
    long=("file",),
    suggest={
        "format": _suggest_formats,
        "commander": _suggest_cards,
        "companion": _suggest_cards,
        "show": lambda _, typed: [name for name in views.VIEWS if fold(typed) in name],
    },
)
async def deck(
    context: Context,
    list: str | None = None,
    file: str | None = None,
    format: str | None = None,
    commander: str | None = None,
    companion: str | None = None,
    show: str | None = None,
) -> Reply:
    """Check a decklist: paste it or attach it, and hear what is wrong."""
    try:
        text = await _text(context, list, file)
        find = cache(partial(_find, context))
        listing = read_list(text, find)
        if not any(each.card for each in listing.entries) and total(listing.entries) < 20:
            raise BadList("I see no decklist in that. Give each card with its count.")
        leaders = [_named(context, each) for each in re.split(r" \+ ", commander)] if commander else []
        beside = _named(context, companion) if companion else None
        stated = (find_format(format_names(context), each) for each in listing.formats)
        key = _format(context, format) or next((each for each in stated if each in FORMATS), None)
        if show and fold(show) not in views.VIEWS:
            raise BadList(f"I can show {listed([*views.VIEWS], 'or')}.")
    except BadList as bad:
        return refused(bad)
    # Other members' requests come in between.
    await asyncio.sleep(0)
    rarities = cache(lambda card: {each.rarity for each in context.library.cards.printings(card)})
    shape = key or likeliest_shape(listing, bool(leaders))
    built = assemble(listing, FORMATS[shape], rarities, leaders, beside)

    kept = _KEPT + blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()
    links.keep_calls(context.store, context.place.server, {kept: text})
    again = call(deck, kept, None, format, commander, companion)
    await asyncio.sleep(0)
    if show:
        reply = views.VIEWS[fold(show)](context, built)
        return replace(reply, call=_with(again, show=show), buttons=_buttons(context, again, fold(show)))
    reports = _reports(
        context, built, shape, rarities, only=bool(key) or len(listing.entries) > _MOST_COMPARED
    )
    guessed, key = not key, key or _likeliest(context, reports, shape)
    reply = verdict_reply(context, listing, built, key, reports, guessed)
    return replace(
        reply, call=again, buttons=_buttons(context, again), choices=_menu(reports[key], key, again)
    )


def refused(bad: BadList) -> Reply:
    return refusal(Status.INVALID, bad.args[0], EXAMPLE, *bad.args[1:])


def read_file(name: str, size: int, read: Callable[[], bytes]) -> str:
    """Raises `BadList`, before reading one that is too large."""
    if size > MOST_BYTES:
        raise BadList(TOO_LARGE)
    try:
        return decoded(read(), quoted(name))
    except Failure as failure:
        raise BadList(failure.cause, "Export the deck as text, .dek, .cod or CSV.") from failure


async def _text(context: Context, pasted: str | None, file: str | None) -> str:
    if file and pasted:
        raise BadList("Give a list or a file, not both.")
    if file:
        if context.place != TERMINAL:
            raise BadList("Attach the file to /deck.")
        return await asyncio.to_thread(_read_path, file)
    if not pasted:
        raise BadList("Give a list, or a file.")
    if pasted.startswith(_KEPT):
        if not (kept := await links.kept_call(context.store, context.place.server, pasted)):
            raise BadList("I no longer have that list. Send it again.")
        return kept
    if link := LINK.fullmatch(pasted[:500]):
        steps = _EXPORTS.get(link[1].lower(), "Use the site's Export or Download button, and choose text.")
        raise BadList(
            "I don't open links, so export the list first.", steps, "Then paste it, or attach the file."
        )
    return pasted


def _read_path(typed: str) -> str:
    try:
        path = Path(typed.strip("\"'")).expanduser()
        if not path.is_file():
            raise BadList(f"There is no file {quoted(typed)}.")
        return read_file(path.name, path.stat().st_size, path.read_bytes)
    except (OSError, RuntimeError) as error:
        raise BadList(f"I can't read {quoted(typed)}.") from error


def _find(context: Context, name: str) -> Card | None:
    if len(name) > 200:
        return None
    front, _, back = name.partition(" // ")
    if card := context.catalog.names.printed(front if front == back else name):
        return card
    match context.catalog.names.foreign(front if front == back else name, context.languages):
        case Found(card):
            return card
        # "Pantano" is a Swamp in Spanish, and in Italian a card that nobody plays.
        case Ambiguous(cards) if basics := [each for each in cards if each.is_basic]:
            return basics[0]
    other = context.library.cards.named(capwords(name).removesuffix(" Token"))
    return other if other and other.kind in (Kind.TOKEN, Kind.EMBLEM) else None


def _named(context: Context, typed: str) -> ListedCard:
    """A short name will do here, but a guess won't."""
    match context.catalog.names.printed(typed) or context.resolve(typed):
        case Card() as card:
            return ListedCard(1, typed.strip(), card)
        case Found(card, guessed=False):
            return ListedCard(1, typed.strip(), card)
    return ListedCard(1, typed.strip(), None)


def _format(context: Context, typed: str | None) -> str | None:
    if not typed:
        return None
    names = format_names(context)
    key = "limited" if fold(typed) in ("draft", "sealed") else find_format(names, typed)
    if key not in names:
        raise BadList(f"I have no deck rules for {quoted(typed)}.", f"I check {listed([*names.values()])}.")
    return key


def _reports(context: Context, built: Deck, shape: str, rarities: Rarities, only: bool) -> dict[str, Report]:
    """In that format, or in each that has its shape."""
    rules, names = FORMATS[shape], format_names(context)
    alike = (
        key
        for key in names
        if (FORMATS[key].size, bool(FORMATS[key].leader)) == (rules.size, bool(rules.leader))
    )
    return {
        key: check(built, key, names.get(key, key), rarities)
        for key in dict.fromkeys((shape, *(() if only else alike)))
    }


def _likeliest(context: Context, reports: dict[str, Report], shape: str) -> str:
    """The server's own format, or else the narrowest that has the most of its cards."""
    if context.options.format in reports:
        return context.options.format
    if FORMATS[shape].leader:
        return shape
    return min(
        reports,
        key=lambda key: sum(len(each.cards) for each in reports[key].problems if each.kind == "banned"),
    )


def _with(again: Call, **changes: str) -> Call:
    return Call(again.command, {**again.arguments, **changes})


def _buttons(context: Context, again: Call, shown: str = "") -> tuple[Action, ...]:
    wanted = (name for name in views.VIEWS if name != shown and (name != "price" or context.options.prices))
    return tuple(Action(views.LABELS[name], _with(again, show=name)) for name in wanted)


def _menu(report: Report, key: str, again: Call) -> Menu | None:
    if FORMATS[key].leader is Leader.PLANESWALKER_AND_SPELL:
        return None
    options = (Action(card.name, _with(again, format=key, commander=card.name)) for card in report.candidates)
    return Menu("Which is the commander?", tuple(options)[:MENU_SIZE]) if report.candidates else None
