"""A checked deck as a reply: the verdict, then the problems."""

from collections.abc import Iterator

from bot.answers.context import Context
from bot.answers.decks import views
from bot.answers.reply import Line, Reply, Style
from bot.answers.shown import credit
from bot.decks.brackets import bracket_of
from bot.decks.checking import Report, some
from bot.decks.deck import Deck
from bot.decks.formats import FORMATS
from bot.decks.listing import DeckZone, ListedCard, Listing, cards_of, total
from bot.found import Ambiguous, Found, Unknown
from bot.text import counted, fold, listed, quoted

_MOST_LISTED = 25


def format_names(context: Context) -> dict[str, str]:
    known = {**context.library.cards.formats, "limited": "Limited"}
    return {key: known[key] for key in FORMATS if key in known}


def verdict_reply(
    context: Context, listing: Listing, built: Deck, key: str, reports: dict[str, Report], guessed: bool
) -> Reply:
    report, rules, names = reports[key], FORMATS[key], format_names(context)
    name = names.get(key, key)
    everything = [*built.starting, *built.side, *filter(None, [built.companion])]
    unknown = list({fold(each.name): each for each in reversed(everything) if not each.card}.values())[::-1]
    cited = [
        number if context.library.rules.get(number := rules.rules.get(each.kind, "")) else ""
        for each in report.problems
    ]
    body = [
        Line(
            f"{each.text}{f' ({number})' if number else ''}.",
            style=Style.ITEM,
        )
        for each, number in zip(report.problems, cited, strict=True)
    ]
    body += (
        Line(text, style=Style.WARNING)
        for text in (*_unknown(context, unknown), *report.doubts, *_unread(listing))
    )
    if report.candidates:
        body.append(
            Line(
                some([each.name for each in report.candidates[:5]]) + ". Pick one, or give it as commander.",
                "It could be:",
            )
        )
    body.append(Line(_contents(built)))
    result: dict[str, object] = {
        "format": key,
        "main": total(built.starting),
        "side": total(built.side),
        "commanders": [card.name for card in built.leaders],
        "companion": built.companion.card.name if built.companion and built.companion.card else None,
        "unknown": [each.name for each in unknown],
        "unread": [text for _, text in listing.unread],
        "problems": sorted({each.kind for each in report.problems}),
        "at_fault": sorted({card for each in report.problems for card in each.cards}),
        "legal": report.legal,
    }
    if key == "commander":
        bracket = bracket_of(cards_of([*built.starting, *filter(None, [built.companion])]))
        result |= {"game_changers": bracket.game_changers, "bracket": bracket.lowest}
        body += views.bracket_lines(bracket)
    if guessed:
        legal = [names.get(each, each) for each, other in reports.items() if other.legal]
        if legal:
            body.append(Line(", ".join(legal), "Legal in:"))
        body.append(Line(f"I took it for {name}. Add format: for another.", style=Style.ASIDE))
    left_out = total([each for each in listing.entries if each.zone is DeckZone.OUT])
    notes = list(built.notes)
    if left_out:
        notes.append(f"Not counted: {left_out} in a maybeboard, or tokens.")
    body += (Line(note, style=Style.ASIDE) for note in notes)
    if report.legal is None:
        why = f"I don't know {counted(len(unknown), 'name')}" if unknown else "something is not checked"
        title = (
            "Which card is the commander?"
            if report.candidates and not unknown
            else f"No problem found for {name}, but {why}"
        )
    else:
        title = (
            f"Legal in {name}"
            if report.legal
            else f"Not legal in {name}: {counted(len(report.problems), 'problem')}"
        )
    return Reply(
        title + (f" ({counted(len(listing.unread), 'line')} not read)" if listing.unread else ""),
        tuple(body),
        source=credit(context),
        cards=tuple(card.name for card in built.leaders),
        rules=tuple(dict.fromkeys(filter(None, cited))),
        result=result,
    )


def _contents(built: Deck) -> str:
    led = (
        f", led by {listed([each.card.front.name if each.card else each.name for each in built.commanders])}"
        if built.commanders
        else ""
    )
    side = f", and {total(built.side)} in the sideboard" if built.side else ""
    companion = built.companion.card if built.companion else None
    beside = f" Companion: {companion.name}." if companion else ""
    return f"{counted(total(built.starting), 'card')}{led}{side}.{beside}"


def _unknown(context: Context, entries: list[ListedCard]) -> Iterator[str]:
    for each in entries[:_MOST_LISTED]:
        match context.resolve(each.name[:200]):
            case Found(card) | Ambiguous((card, *_)) | Unknown((card, *_)):
                hint = f" Did you mean {card.name}?"
            case _:
                hint = ""
        where = f"Line {each.line}: " if each.line else ""
        yield f"{where}I know no card called {quoted(each.name)}.{hint}"
    if entries[_MOST_LISTED:]:
        yield f"And {counted(len(entries) - _MOST_LISTED, 'more name')} that I don't know."


def _unread(listing: Listing) -> Iterator[str]:
    for number, text in listing.unread[:3]:
        yield f"Line {number} was not read: {quoted(text)}."
    if rest := [str(number) for number, _ in listing.unread[3:]]:
        yield f"Nor {'was line' if len(rest) == 1 else 'were lines'} {some(rest)}."
