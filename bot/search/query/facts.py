"""What a search can ask about a card or a printing, in the form that is quickest to test."""

import re
from collections.abc import Callable, Hashable

from anyascii import anyascii

from bot.cards import TWO_SIDED, Card, Kind, Printing
from bot.mana import is_hybrid, symbols
from bot.text import fold

_REMINDER = re.compile(r" ?\([^()]*\)")
_THIS_OBJECT = re.compile(
    r"this (?:creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token|vehicle|aura"
    r"|equipment|saga|class|case|room|siege|spacecraft|mount|attraction|contraption)\b"
)
_AFTER_SHORT_NAME = re.compile(r", | the | of ")
_AFTER_KEYWORD = re.compile(r" [{\d]|-| from | for |(?<=^enchant) ")
_PERMANENT = re.compile(r"Artifact|Battle|Creature|Enchantment|Land|Planeswalker")
_HISTORIC = re.compile(r"Artifact|Legendary|Saga")
_NEVER_CAST = (Kind.CASUAL, Kind.TOKEN, Kind.EMBLEM, Kind.ART)

# What `is:` can ask of a card.
TRAITS: dict[str, Callable[[Card], object]] = {
    "commander": lambda card: _can_be_commander(card),
    "permanent": lambda card: _PERMANENT.search(card.front.type_line),
    "spell": lambda card: card.kind not in _NEVER_CAST and "Land" not in card.front.type_line,
    "historic": lambda card: _HISTORIC.search(card.front.type_line),
    "vanilla": lambda card: "Creature" in card.front.type_line and card.front.oracle_text == "",
    "modal": lambda card: any("\n•" in (face.oracle_text or "") for face in card.faces),
    "hybrid": lambda card: any(is_hybrid(each) for face in card.faces for each in symbols(face.mana_cost)),
    "phyrexian": lambda card: any("/P}" in f"{face.mana_cost}{face.oracle_text}" for face in card.faces),
    "dfc": lambda card: card.layout in (*TWO_SIDED, "meld"),
    "reserved": lambda card: card.reserved,
    "gamechanger": lambda card: card.game_changer,
    "funny": lambda card: card.kind is Kind.JOKE,
    "token": lambda card: card.kind is Kind.TOKEN,
    "rebalanced": lambda card: card.kind is Kind.REBALANCED,
}


def plain(text: str) -> str:
    """Lower case and ASCII, but with its punctuation, for the sake of "+1/+1" and "{T}:"."""
    if not text.isascii():
        text = re.sub(r"[^\0-\x7f]+", lambda found: anyascii(found[0]), text.replace("—", "-"))
    return text.lower()


def card_facts(card: Card) -> dict[str, Hashable]:
    full_text = plain("\n".join(face.oracle_text or "" for face in card.faces))
    text = _REMINDER.sub("", full_text)
    names = dict.fromkeys((card.name, *(face.name for face in card.faces)))
    spellings = dict.fromkeys((*map(name_key, names), plain(card.name)))
    return {
        # Each on a line of its own, so that a whole name can be told from a part of one.
        "name": "".join(f"\n{name}" for name in spellings) + "\n",
        "type": plain(" // ".join(face.type_line for face in card.faces)),
        "text": text,
        "text_with_tildes": _with_tildes(card, text),
        "reminded_text": f"{full_text}\n{_with_tildes(card, full_text)}" if text != full_text else "",
        "keywords": tuple(sorted(map(plain, card.keywords) if card.keywords else _keywords_in(text))),
        "colors": _colors(card),
        "identity": (card.color_identity,),
        "costs": _costs(card),
        "figures": (
            card.mana_value,
            *((face.power, face.toughness, face.loyalty, face.defense) for face in card.faces),
        ),
        "legalities": tuple(card.legalities.items()),
        "kind": card.kind.value,
        "layout": card.layout,
        "traits": tuple(trait for trait, holds in TRAITS.items() if holds(card)),
        "edhrec": card.edhrec_rank,
        "penny": card.penny_rank,
    }


def printing_facts(printing: Printing) -> dict[str, Hashable]:
    prices = printing.prices
    return {
        "card": printing.oracle_id,
        "set": printing.set_code,
        "number": printing.number,
        "rarity": printing.rarity,
        "released": printing.released,
        "artist": printing.artist,
        "other_names": printing.other_names,
        "printing_traits": (*printing.games, *["promo"] * printing.promo, *["digital"] * printing.digital),
        "usd": prices.get("usd") or prices.get("usd_foil") or prices.get("usd_etched"),
        "eur": prices.get("eur") or prices.get("eur_foil"),
        "tix": prices.get("tix"),
    }


def name_key(name: str) -> str:
    """A name without its punctuation, unless that is all of it: "_____"."""
    return fold(name) or plain(name).strip()


def _with_tildes(card: Card, text: str) -> str:
    """With ~ wherever the card means itself: by name, by a legend's short name, or as "this creature"."""
    for face in card.faces:
        name = plain(face.name)
        text = text.replace(name, "~") if name else text
        if "Legendary" in face.type_line:
            short = _AFTER_SHORT_NAME.split(name)[0]
            if short and short in text:
                text = re.sub(rf"\b{re.escape(short)}\b", "~", text)
    return _THIS_OBJECT.sub("~", text)


def _keywords_in(text: str) -> set[str]:
    """For a row that lists none. A line of keywords is no sentence, and a cost may follow each."""
    lines = (line for line in text.split("\n") if not line.endswith((".", '"', "-")))
    return {_AFTER_KEYWORD.split(part)[0] for line in lines for part in line.split(", ")}


def _colors(card: Card) -> tuple[str, ...]:
    """Each side's colours. A split card has those of both halves, and an adventurer its own (715.4)."""
    if card.layout in TWO_SIDED:
        return tuple(face.colors for face in card.faces)
    return ("".join(face.colors for face in card.faces) if card.layout == "split" else card.front.colors,)


def _costs(card: Card) -> tuple[str, ...]:
    costs = tuple(face.mana_cost for face in card.faces if face.mana_cost)
    return (*costs, "".join(costs)) if card.layout == "split" else costs


def _can_be_commander(card: Card) -> bool:
    front, text = card.front, card.front.oracle_text or ""
    # A legendary Vehicle or Spacecraft may lead a deck if it has power and toughness (903.3).
    legend = "Legendary" in front.type_line and (
        "Creature" in front.type_line
        or "Background" in front.type_line
        or front.power is not None
        or "isn't on the battlefield, it's a" in text
    )
    allowed = card.legalities.get("commander") != "banned" and card.name != card.meld_result
    return (legend or "can be your commander" in text) and allowed and card.kind not in _NEVER_CAST
