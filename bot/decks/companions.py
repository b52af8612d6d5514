"""The companions' conditions, each known by some words of its card."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from bot.cards import Card
from bot.decks.formats import Format
from bot.decks.listing import ListedCard, copies_of, counting_faces, total
from bot.mana import symbols

_CONDITION = re.compile(r"^Companion — ([^(\n]+)", re.MULTILINE)
_PERMANENTS = {"artifact", "battle", "creature", "enchantment", "land", "planeswalker"}
# Keywords that are activated abilities, and may be printed without their reminder.
_ACTIVATED = re.compile(
    r"^(?:[\w ]*cycling|equip|crew|saddle|station|fortify|reconfigure|level up|(?:commander )?ninjutsu|"
    r"unearth|outlast|scavenge|embalm|eternalize|encore|transmute|transfigure|reinforce|aura swap|craft)\b",
    re.I | re.M,
)
_BASIC_TYPES = {"Plains", "Island", "Swamp", "Mountain", "Forest"}


def condition(card: Card) -> str:
    found = _CONDITION.search(card.front.oracle_text or "")
    return found[1].strip() if found else ""


def is_companion(card: Card) -> bool:
    return bool(condition(card))


def _types(card: Card) -> set[str]:
    lines = (
        face.type_line.partition("—")[0].lower().replace("tribal", "kindred") for face in counting_faces(card)
    )
    return {word for line in lines for word in line.split()} - {"legendary", "basic", "snow", "world"}


def _subtypes(card: Card) -> set[str]:
    return set(card.front.type_line.partition("—")[2].split())


def _is_land(card: Card) -> bool:
    return "land" in _types(card)


def _has_activated_ability(card: Card) -> bool:
    text = re.sub(r'["“][^"”]*["”]', "", "\n".join(face.oracle_text or "" for face in counting_faces(card)))
    # A reminder may tell of another object's ability, but not where its keyword starts the line.
    own = re.sub(r"(?<=\.) \([^)]*\)(?<!\.\))", "", text)
    return ":" in own or bool(_ACTIVATED.search(text) or _BASIC_TYPES & _subtypes(card))


def _repeats_a_symbol(card: Card) -> bool:
    cost = [symbol for face in counting_faces(card) for symbol in symbols(face.mana_cost)]
    return len(cost) > len(set(cost))


def _is_of_no_type(card: Card, text: str) -> bool:
    is_creature = "creature" in _types(card) or "on the battlefield, it's a" in (card.front.oracle_text or "")
    every = re.search(r"^Changeling|^\S[^.\n]* is every creature type", card.front.oracle_text or "", re.M)
    return is_creature and not (every or _subtypes(card) & set(re.findall(r"[A-Z]\w+", text)))


_BREAKS: dict[str, Callable[[Card, str], bool]] = {
    "even mana values": lambda card, _: card.mana_value % 2 == 1,
    "odd mana values": lambda card, _: card.mana_value % 2 == 0 and not _is_land(card),
    "mana value 3 or greater": lambda card, _: card.mana_value < 3 and not _is_land(card),
    "mana value 2 or less": lambda card, _: card.mana_value > 2 and bool(_types(card) & _PERMANENTS),
    "an activated ability": lambda card, _: (
        bool(_types(card) & _PERMANENTS) and not _has_activated_ability(card)
    ),
    "the same mana symbol": lambda card, _: _repeats_a_symbol(card),
    "Each creature card": _is_of_no_type,
}


def at_fault(companion: Card, starting: Sequence[ListedCard], rules: Format) -> list[str] | None:
    """What breaks its condition. None if it has none that is known here."""
    text = condition(companion)
    copies = copies_of(starting if text else ())
    spells = [card for card in copies if not _is_land(card)]
    if "twenty cards more" in text:
        size = total(starting)
        return (
            [] if size >= rules.size + 20 else [f"the deck's size, {size} where it needs {rules.size + 20}"]
        )
    if "a different name" in text:
        return [card.name for card in spells if copies[card] > 1]
    if "shares a card type" in text:
        commonest = Counter(kind for card in spells for kind in sorted(_types(card))).most_common(1)
        return [card.name for card in spells if commonest and commonest[0][0] not in _types(card)]
    breaks = next((test for words, test in _BREAKS.items() if words in text), None)
    return [card.name for card in copies if breaks(card, text)] if breaks else None
