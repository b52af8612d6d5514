"""What `is:` can ask of a card, whichever its printing."""

import re
from collections.abc import Callable
from functools import lru_cache

from bot.cards import REMINDER, TWO_SIDED, Card, Kind
from bot.mana import is_hybrid, symbols

_NEVER_CAST = (Kind.CASUAL, Kind.TOKEN, Kind.EMBLEM, Kind.ART)
# Modes come after bullets, or after what each costs: "+ {1} —", "{P}{P} —".
_MODE = re.compile(r"^(?:•|\+ \{.*? —|(?:\{P\})+ —)", re.MULTILINE)
_PARTNER = re.compile(
    r"^(?:Partner\b|Friends forever|Choose a Background|Doctor's companion)", re.I | re.MULTILINE
)


def _is(card: Card, types: str) -> bool:
    return _has_type(card.front.type_line, types)


@lru_cache(maxsize=4096)
def _has_type(type_line: str, types: str) -> bool:
    return any(f" {each} " in f" {type_line} " for each in types.split("|"))


def _text(card: Card) -> str:
    return "\n".join(face.oracle_text or "" for face in card.faces)


def _is_of_class(card: Card, types: str) -> bool:
    return _is(card, types) or ("Changeling" in card.keywords or _text(card).startswith("Changeling"))


def _is_spell(card: Card) -> bool:
    """A land with a spell on its other half is one. What a card only transforms or melds into isn't."""
    faces = card.faces if card.layout in ("modal_dfc", "adventure", "split") else card.faces[:1]
    castable = (
        re.search("Artifact|Battle|Creature|Enchantment|Instant|Planeswalker|Sorcery|Summon", face.type_line)
        for face in faces
        if not re.search(r"\bLand\b|Attraction|Contraption", face.type_line)
    )
    return card.kind not in _NEVER_CAST and card.name != card.meld_result and any(castable)


def _is_french_vanilla(card: Card) -> bool:
    """A line of keywords is no sentence, but for one whose cost is written out."""
    if card.front.power is None:
        return False
    lines = list(filter(None, REMINDER.sub("", _text(card)).split("\n")))
    keywords = (not line.endswith((".", '"')) or re.match(r"[A-Z][a-z ]+—", line) for line in lines)
    return _is(card, "Creature") and len(card.faces) == 1 and bool(lines) and all(keywords)


def _can_lead(card: Card, format: str, types: str = "Creature|Background") -> bool:
    text = card.front.oracle_text or ""
    # A legendary Vehicle or Spacecraft may lead a deck if it has power and toughness (903.3).
    legend = _is(card, "Legendary") and (
        _is(card, types) or card.front.power is not None or "isn't on the battlefield, it's a" in text
    )
    status = card.legalities.get(format)
    allowed = status != "banned" if format == "commander" else status == "legal"
    is_card = card.kind not in _NEVER_CAST and card.name != card.meld_result
    return (legend or "can be your commander" in text) and allowed and is_card


TRAITS: dict[str, Callable[[Card], object]] = {
    "commander": lambda card: _can_lead(card, "commander"),
    "duelcommander": lambda card: _can_lead(card, "duel"),
    "brawler": lambda card: _can_lead(card, "brawl", "Creature|Planeswalker"),
    "oathbreaker": lambda card: _is(card, "Planeswalker") and card.legalities.get("oathbreaker") == "legal",
    "companion": lambda card: _text(card).startswith("Companion —"),
    "partner": lambda card: (
        _is(card, "Legendary") and (_PARTNER.search(_text(card)) or _is(card, "Background|Time Lord Doctor"))
    ),
    "permanent": lambda card: _is(card, "Artifact|Battle|Creature|Enchantment|Land|Planeswalker"),
    "spell": _is_spell,
    "historic": lambda card: _is(card, "Artifact|Legendary|Saga"),
    "party": lambda card: _is(card, "Creature") and _is_of_class(card, "Cleric|Rogue|Warrior|Wizard"),
    "outlaw": lambda card: _is_of_class(card, "Assassin|Mercenary|Pirate|Rogue|Warlock"),
    "vanilla": lambda card: _is(card, "Creature") and card.front.oracle_text == "",
    "frenchvanilla": _is_french_vanilla,
    "bear": lambda card: (
        _is(card, "Creature") and (card.mana_value, card.front.power, card.front.toughness) == (2, "2", "2")
    ),
    "modal": lambda card: _MODE.search(_text(card)),
    "hybrid": lambda card: any(is_hybrid(each) for face in card.faces for each in symbols(face.mana_cost)),
    "phyrexian": lambda card: any("/P}" in f"{face.mana_cost}{face.oracle_text}" for face in card.faces),
    "indicator": lambda card: any(face.color_indicator for face in card.faces),
    "dfc": lambda card: card.layout in (*TWO_SIDED, "meld"),
    "meldpart": lambda card: card.name in card.meld_parts,
    "meldresult": lambda card: card.name == card.meld_result,
    "reserved": lambda card: card.reserved,
    "gamechanger": lambda card: card.game_changer,
    "funny": lambda card: card.kind is Kind.JOKE,
    "token": lambda card: card.kind is Kind.TOKEN,
    "rebalanced": lambda card: card.kind is Kind.REBALANCED,
}
