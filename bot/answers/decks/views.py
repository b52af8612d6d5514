"""What a deck's buttons show."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO
from math import comb

from bot.answers.context import Context
from bot.answers.reply import File, Line, Reply, Status, Style
from bot.answers.shown import credit
from bot.cards import Card
from bot.decks.brackets import Bracket
from bot.decks.checking import some
from bot.decks.deck import Deck
from bot.decks.listing import ListedCard, copies_of, counting_faces, total
from bot.mana import COLOR_NAMES, colors_of, symbols
from bot.text import counted

_TOP = 7  # and above
_HAND = 7
_MOST_PRICED = 250
_INKS = {"W": "#F8F0C8", "U": "#2E86D4", "B": "#8B7A9B", "R": "#E0493A", "G": "#2E9E5B"}


def _is_land(card: Card) -> bool:
    return "Land" in card.front.type_line


def _without(entries: Sequence[ListedCard]) -> list[Line]:
    unknown = total([each for each in entries if not each.card])
    return [Line(f"I don't know {counted(unknown, 'card')} of it.", style=Style.WARNING)] if unknown else []


def _curve(context: Context, deck: Deck) -> Reply:
    spells = {card: count for card, count in copies_of(deck.starting).items() if not _is_land(card)}
    curve = {f"{value}+" if value == _TOP else str(value): 0 for value in range(_TOP + 1)}
    pips: Counter[str] = Counter()
    for card, count in spells.items():
        curve[[*curve][min(int(card.mana_value), _TOP)]] += count
        for symbol in (symbol for face in counting_faces(card) for symbol in symbols(face.mana_cost)):
            pips.update(dict.fromkeys(colors_of(symbol), count))
    colors = {letter: pips[letter] for letter in "WUBRG" if pips[letter]}
    number = sum(spells.values())
    average = sum(card.mana_value * count for card, count in spells.items()) / (number or 1)
    body = (
        Line(
            " · ".join(f"{value}: {count}" for value, count in curve.items() if count) or "none",
            "By mana value:",
        ),
        Line(
            " · ".join(f"{count} {COLOR_NAMES[each]}" for each, count in colors.items()) or "none",
            "Coloured symbols:",
        ),
        *_without(deck.starting),
    )
    title = f"{counted(number, 'nonland card')}, with an average mana value of {average:.2f}"
    return Reply(title, body, file=File("curve.png", "", _picture(curve, colors)))


def _picture(curve: Mapping[str, int], colors: Mapping[str, int]) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("RGB", (720, 300), "#2B2D31")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(22)
    for bars, left in ((curve, 20), (colors, 460)):
        for place, (label, count) in enumerate(bars.items()):
            x, top = left + place * 50, 255 - 210 * count / max(*bars.values(), 1)
            draw.rectangle((x, top, x + 40, 255), fill=_INKS.get(label, "#5865F2"))
            draw.text((x + 20, top - 4), str(count), "white", font, anchor="mb")
            draw.text((x + 20, 264), label, "#B5B8BC", font, anchor="mt")
    image.save(picture := BytesIO(), "PNG")
    return picture.getvalue()


def _price(context: Context, deck: Deck) -> Reply:
    if not context.options.prices:
        return Reply("Prices are switched off here.", status=Status.INVALID)
    entries = [*deck.starting, *deck.side]
    copies = copies_of(entries)
    if len(copies) > _MOST_PRICED:
        return Reply(f"I price at most {_MOST_PRICED} different cards.", status=Status.INVALID)
    cheapest = {card: context.library.cards.cheapest(card) for card in copies}
    costs = {card: price * copies[card] for card, price in cheapest.items() if price is not None}
    dearest = sorted(costs, key=lambda card: -costs[card])[:5]
    unpriced = [card.name for card in copies if card not in costs]
    body = (
        *(Line(f"{copies[card]} {card.name}: ${costs[card]:,.2f}", style=Style.ITEM) for card in dearest),
        *([Line(f"No price for {some(unpriced)}.", style=Style.WARNING)] if unpriced else []),
        *_without(entries),
    )
    date = context.library.facts["prices_date"]
    is_whole = not unpriced and all(each.card for each in entries)
    title = (
        f"{'' if is_whole else 'At least '}${sum(costs.values()):,.2f} in the cheapest printings, on {date}"
    )
    return Reply(title, body, source=credit(context, fact="prices_date"))


def _lands(context: Context, deck: Deck) -> Reply:
    size = total(deck.main)
    if size < _HAND:
        return Reply(f"The deck has fewer than {_HAND} cards to draw.", status=Status.INVALID)
    copies = copies_of(deck.main)
    lands = sum(count for card, count in copies.items() if _is_land(card))
    chances = [comb(lands, n) * comb(size - lands, _HAND - n) / comb(size, _HAND) for n in range(_HAND + 1)]
    backs = [
        card.name
        for card in copies
        if card.layout == "modal_dfc" and "Land" in card.faces[-1].type_line and not _is_land(card)
    ]
    body = (
        Line(f"{counted(lands, 'land')} among the {size} cards that are drawn from."),
        Line(f"Fewer: {sum(chances[:2]):.1%}. More: {sum(chances[5:]):.1%}."),
        *([Line(f"Not counted as lands: {some(backs)}.", style=Style.ASIDE)] if backs else []),
        *_without(deck.main),
    )
    chance = sum(chances[2:5])
    return Reply(f"{chance:.1%} of opening hands have two to four lands", body, result={"chance": chance})


def _rows(entries: Sequence[ListedCard], joint: str) -> list[str]:
    """Both programs name a split card by its halves, and any other by its front."""
    counts: Counter[str] = Counter()
    for each in entries:
        faces = counting_faces(each.card) if each.card else ()
        counts[joint.join(face.name for face in faces) or each.name] += each.count
    return [f"{count} {name}" for name, count in counts.items()]


def _arena(context: Context, deck: Deck) -> Reply:
    companion = [deck.companion] if deck.companion else []
    zones = {"Commander": deck.commanders, "Companion": companion, "Deck": deck.main, "Sideboard": deck.side}
    parts = ("\n".join((name, *_rows(entries, " // "))) for name, entries in zones.items() if entries)
    return Reply("The list, for Arena", file=File("deck-arena.txt", "\n\n".join(parts) + "\n"))


def _mtgo(context: Context, deck: Deck) -> Reply:
    companion = [deck.companion] if deck.companion and deck.commanders else []
    parts = (
        "\n".join(_rows(each, "/"))
        for each in (deck.main, [*deck.side, *deck.commanders, *companion])
        if each
    )
    return Reply("The list, for MTGO", file=File("deck-mtgo.txt", "\n\n".join(parts) + "\n"))


VIEWS: dict[str, Callable[[Context, Deck], Reply]] = {
    "curve": _curve, "price": _price, "lands": _lands, "arena": _arena, "mtgo": _mtgo,
}  # fmt: skip
LABELS = {"curve": "Curve", "price": "Price", "lands": "Land odds", "arena": "For Arena", "mtgo": "For MTGO"}


def bracket_lines(bracket: Bracket) -> Iterator[Line]:
    changers = bracket.game_changers
    has = f"{counted(len(changers), 'Game Changer')}: {some(changers)}" if changers else "no Game Changers"
    yield Line(f"It has {has}.", f"Bracket {bracket.lowest} or higher.")
    if bracket.land_denial:
        yield Line(f"May be mass land denial, which needs bracket 4: {some(bracket.land_denial)}.")
    if bracket.extra_turns:
        yield Line(f"Extra turns, which need bracket 4 if chained: {some(bracket.extra_turns)}.")
    yield Line("A list can't show combos, speed or intent, which may raise the bracket.", style=Style.ASIDE)
