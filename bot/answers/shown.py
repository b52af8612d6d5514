"""What the card commands share: which printing is meant, and the frame of a reply about it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from string import capwords

from bot.answers.cards.printed import no_such_language
from bot.answers.cards.set_codes import NameInSet, read_place
from bot.answers.commands import COMMANDS
from bot.answers.context import Context
from bot.answers.naming import about_resolved
from bot.answers.reply import MENU_SIZE, Action, Argument, Call, Line, Menu, Reply, Status, Style, refusal
from bot.cards import Card, Kind, Printing, Translation
from bot.found import Found, Resolution, Unknown
from bot.languages import find_language, word_key
from bot.text import fold, quoted

# Scryfall's key for a price, to how it is written.
PRICE_FORMS = {
    "usd": "${}",
    "usd_foil": "${} foil",
    "usd_etched": "${} etched",
    "eur": "€{}",
    "eur_foil": "€{} foil",
    "tix": "{} tix",
}


@dataclass(frozen=True)
class Shown:
    """A card in one of its printings."""

    context: Context
    card: Card
    printing: Printing
    language: str = ""  # where the member chose one, or typed a name in it
    typed: str = field(default="", compare=False)

    @cached_property
    def translation(self) -> Translation | None:
        """Under the name that was typed, if the card has had several."""
        language = self.language or self.context.options.language
        every = self.context.library.translations.of(self.card, language) if language else []
        return max(every, key=lambda each: word_key(self.typed) in word_key(each.name), default=None)

    @property
    def unreleased(self) -> bool:
        return self.printing.released > date.today().isoformat()

    @property
    def hidden(self) -> bool:
        return self.unreleased and self.context.options.spoilers

    @property
    def place(self) -> str:
        """ "Magic 2010 (M10) #146"."""
        printing = self.printing
        if not printing.set_code:
            return ""
        label = self.context.library.cards.sets.label(printing.set_code)
        return f"{label} #{printing.number}" if printing.number else label

    @property
    def prices(self) -> list[str]:
        """Empty where they are hidden."""
        known = self.printing.prices if self.context.options.prices else {}
        return [form.format(known[key]) for key, form in PRICE_FORMS.items() if key in known]

    def card_call(self, command: str, **options: Argument) -> Call:
        """A call that comes back to this very card, whatever else has its name, also after a sync."""
        given = {option: value for option, value in options.items() if value}
        return Call(command, {"name": self._sure_name, **given})

    @cached_property
    def _sure_name(self) -> str:
        card = self.card
        by_name = card.kind is Kind.PLAYABLE and not self.context.library.cards.has_namesakes(card)
        return card.name if by_name else card.oracle_id

    def printing_call(self, command: str, **options: Argument) -> Call:
        number = self.printing.set_code and self.printing.number
        language = self.language if "language" in COMMANDS[command].options else ""
        return self.card_call(
            command, set=self.printing.set_code, number=number, language=language, **options
        )

    def reply(self, title: str, body: Iterable[Line], source: str, call: Call) -> Reply:
        return Reply(
            title,
            tuple(body),
            source=source,
            cards=(self.card.name,),
            url=self.printing.url,
            colors="".join(each for each in "WUBRG" if any(each in face.colors for face in self.card.faces)),
            spoiler=self.hidden,
            call=call,
        )


def any_unreleased(context: Context, names: Iterable[str]) -> bool:
    cards = context.library.cards
    return any(
        Shown(context, card, cards.default_printing(card)).unreleased
        for card in filter(None, map(cards.named, names))
    )


def credit(context: Context, *details: str, fact: str = "cards_date") -> str:
    """A reply's source: these details, then whose data it is and of what day."""
    whose = "" if context.library.is_sample else "Scryfall, "
    return " · ".join(filter(None, (*details, whose + context.library.facts[fact])))


def about_printing(context: Context, call: Call, show: Callable[[Shown], Reply]) -> Reply:
    """`show` the printing that the call's `name`, and any `set`, `number` and `language`, come to."""
    cards = context.library.cards
    given = (str(call.arguments.get(key) or "").strip() for key in ("name", "set", "number", "language"))
    name, in_set, number, language = given
    if language and not find_language(language):
        return no_such_language(language, COMMANDS[call.command].example)
    exact = cards.get(name)
    place = NameInSet(name, in_set, number) if exact else read_place(context, NameInSet(name, in_set, number))
    if place.name != name:
        options = {"name": place.name or name, "set": place.set, "number": place.number}
        taken = {
            key: value for key, value in options.items() if value and key in COMMANDS[call.command].options
        }
        call = Call(call.command, {**call.arguments, **taken})
    codes = cards.sets.find(place.set) if place.set else []

    def show_card(found: Found) -> Reply:
        card, shown_in = found.card, find_language(language) or found.language
        if not place.set and not place.number:
            return show(Shown(context, card, _printing_called(context, card, name), shown_in, name))
        # A token, or a variant of a joke card, is told from its namesakes by its set and number.
        for sets in (codes, cards.sets.tokens_of(codes)) if codes or not place.set else ():
            for namesake in dict.fromkeys((card, *cards.all_named(card.name))):
                if printing := next(_matching(context, namesake, sets, place), None):
                    return show(Shown(context, namesake, printing, shown_in, name))
        return _no_such_printing(context, call, card, codes, place)

    if exact:
        return show_card(Found(exact))
    if place.name:
        return about_resolved(context, call, _resolve_in(context, place, codes), show_card)
    numbered = (id for id, each in cards.in_sets(codes) if _is_number(each, place.number))
    if oracle_id := next(numbered, None) if place.number else None:
        return show_card(Found(cards[oracle_id]))
    problem = f"I have no card number {quoted(place.number)} in {_where(context, codes, place)}."
    problem = problem if place.number else "Give a card's name or its number too."
    return refusal(
        Status.NOT_FOUND, problem, f"/search e:{codes[0].lower()}" if codes else "[[Aradara Express|KLD]]"
    )


def _resolve_in(context: Context, place: NameInSet, codes: list[str]) -> Resolution:
    """A set narrows a name that is not whole. A whole name is that card, whether the set has it or not."""
    names, cards = context.catalog.names, context.library.cards
    anywhere = context.resolve(place.name)
    if not codes or names.printed(place.name) or context.aliased(place.name):
        return anywhere
    printed = cards.in_sets([*codes, *cards.sets.tokens_of(codes)])
    numbered = {id for id, number in printed if place.number and _is_number(number, place.number)}
    for oracle_ids in filter(None, (numbered, {id for id, _ in printed})):
        if not isinstance(inside := names.resolve_among(place.name, oracle_ids, context.languages), Unknown):
            return inside
    tokens = (card for card in cards.all_named(capwords(place.name)) if card.kind is Kind.TOKEN)
    return next(map(Found, tokens), anywhere)


def printings_menu(printings: list[Shown], command: str) -> Menu | None:
    placed = [shown for shown in printings if shown.place][:MENU_SIZE]
    options = tuple(Action(shown.place, shown.printing_call(command)) for shown in placed)
    return Menu("Pick a printing", options) if options else None


def suggest_sets(context: Context, typed: str) -> list[str]:
    sets = context.library.cards.sets
    return [sets.label(code) for code in sets.suggest(typed)[:MENU_SIZE]]


def _printing_called(context: Context, card: Card, typed: str) -> Printing:
    """The printing that bears this flavour name, else the default."""
    cards, words = context.library.cards, fold(typed)
    if words not in fold(card.name):
        for printing in cards.renamed_printings(card):
            if any(f" {words} " in f" {fold(name)} " for name in printing.other_names):
                return printing
    return cards.default_printing(card)


def _matching(context: Context, card: Card, codes: list[str], place: NameInSet) -> Iterator[Printing]:
    def fits(printing: Printing) -> bool:
        right_set = not place.set or printing.set_code in codes
        return right_set and (not place.number or _is_number(printing.number, place.number))

    found = context.library.cards.printings_where(card, fits)
    return (
        iter(sorted(found, key=lambda each: _plain_number(each.number) != _plain_number(place.number)))
        if place.number
        else found
    )


def _is_number(printed: str, typed: str) -> bool:
    """ "98" will do for "98a"."""
    return _plain_number(typed) in (plain := _plain_number(printed), plain.rstrip("abcdef"))


def _plain_number(number: str) -> str:
    """A card prints "0146" or "146/249" for Scryfall's "146", and no keyboard has a star."""
    return number.lower().partition("/")[0].lstrip("#0 ").replace("*", "★")


def _where(context: Context, codes: list[str], place: NameInSet) -> str:
    return context.library.cards.sets.label(codes[0]) if len(codes) == 1 else quoted(place.set)


def _no_such_printing(context: Context, call: Call, card: Card, codes: list[str], place: NameInSet) -> Reply:
    sets, where = context.library.cards.sets, _where(context, codes, place)
    others = list(_matching(context, card, codes, replace(place, number="")))
    if others:
        title = f"{card.name} is not number {quoted(place.number)} in {where if place.set else 'any set'}."
    elif codes:
        title = f"{card.name} is not in {where}."
    else:
        title = f"I know no set {where}."
    offered = [Shown(context, card, each) for each in others or context.library.cards.printings(card)]
    places = dict.fromkeys(
        each.place if others else sets.label(each.printing.set_code) for each in offered if each.place
    )
    listing = (
        Line(", ".join(places), f"{card.name} is in:") if places else Line("The library names no set for it.")
    )
    choices = printings_menu(offered, call.command if "number" in COMMANDS[call.command].options else "card")
    example = Line(f"/{call.command} {context.catalog.names.label(card)}", "Try", Style.EXAMPLE)
    return Reply(title, (listing, example), status=Status.NOT_FOUND, cards=(card.name,), choices=choices)
