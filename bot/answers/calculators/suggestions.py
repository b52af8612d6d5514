"""What sort of card each option calls for, and autocomplete from that."""

import re
from weakref import WeakKeyDictionary

from bot.answers.commands import Suggest
from bot.answers.context import Context
from bot.answers.reply import MENU_SIZE
from bot.cards import Card
from bot.found import Wanted
from bot.search import Catalog
from bot.search.query import Results
from bot.text import fold

_LONGEST_CHOICE = 100  # Discord's limit
_MOST_OF_A_SORT = 1000
# A number is an answer too, and choosing a card must not be forced on it.
_NO_NAME = re.compile(r"[\d/ ]+|EE+|\{[E{}]*")
_LAST_ITEM = re.compile(r"(.*(?:[;+,]| and )\s*|)((?:\d+ ?x? )?)(.*)", re.I | re.S)


def _says(card: Card, pattern: str) -> bool:
    return any(re.search(pattern, face.oracle_text or "", re.I) for face in card.faces)


def is_ride(card: Card) -> bool:
    return any(re.search(r"\b(?:Vehicle|Mount)\b", face.type_line) for face in card.faces)


def is_creature(card: Card) -> bool:
    return any(face.power for face in card.faces)


def is_permanent(card: Card) -> bool:
    return not re.search("Instant|Sorcery", card.front.type_line)


def is_instant(card: Card) -> bool:
    return any("Instant" in face.type_line for face in card.faces) or _says(card, r"\bflash\b")


def targets(card: Card) -> bool:
    return _says(card, r"\btarget\b|^enchant ")


def removes(card: Card) -> bool:
    return _says(card, r"\b(?:destroy|exile|damage|sacrifices|fights?|owner's)\b|owners'|/-[\dX]")


def counters(card: Card) -> bool:
    return _says(card, r"\bcounter (?:target|that|it|all)\b")


def pays_energy(card: Card) -> bool:
    return _says(card, r"\bpay(?:ing)? [^.:]*\{E\}")


def gives_energy(card: Card) -> bool:
    return _says(card, r"(?<!would )\bget [^.]*\{E\}")


def has_fabricate(card: Card) -> bool:
    return _says(card, r"\bfabricate \d")


def has_evolve(card: Card) -> bool:
    return _says(card, r"\bevolve\b")


def suggest_one(only: Wanted | None) -> Suggest:
    """For a common sort of card. Filling a menu with a rare sort this way would read every card."""
    return lambda context, typed: [typed] if _NO_NAME.fullmatch(typed) else context.complete(typed, only)


def suggest_among(query: str) -> Suggest:
    """For a rare sort of card, which a search finds."""
    found: WeakKeyDictionary[Catalog, dict[str, str]] = WeakKeyDictionary()

    def suggest(context: Context, typed: str) -> list[str]:
        if _NO_NAME.fullmatch(typed):
            return [typed]
        catalog = context.catalog
        if catalog not in found:
            found[catalog] = {label: f" {fold(label)}" for label in _labels(catalog, query)}
        labels, starts = found[catalog], [f" {word}" for word in fold(typed).split()]
        offered = ((label, context.translated(label)) for label in context.complete(typed))
        near = (label for label, found in offered if label in labels or (found and found.card.name in labels))
        begun = (label for label, words in labels.items() if all(start in words for start in starts))
        return list(dict.fromkeys((*near, *begun)))[:MENU_SIZE]

    return suggest


def _labels(catalog: Catalog, query: str) -> list[str]:
    results = catalog.query.search(query, _MOST_OF_A_SORT)
    return [catalog.names.label(card) for card, _ in results.hits] if isinstance(results, Results) else []


def suggest_last(suggest_name: Suggest) -> Suggest:
    """Completes the last item of a list, and keeps the rest."""

    def suggest(context: Context, typed: str) -> list[str]:
        found = _LAST_ITEM.fullmatch(typed)
        if not found or context.catalog.names.exact(typed):
            return [typed]
        whole = [name for name in suggest_name(context, typed) if name.lower().startswith(typed.lower())]
        choices = whole or [found[1] + found[2] + name for name in suggest_name(context, found[3])]
        return [choice for choice in choices if len(choice) <= _LONGEST_CHOICE]

    return suggest
