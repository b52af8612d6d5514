"""What a search can ask about a card or a printing, in the form that is quickest to test."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache

from anyascii import anyascii

from bot.cards import REMINDER, TWO_SIDED, Card, Printing
from bot.search.query.lands import cycles
from bot.search.query.traits import TRAITS
from bot.text import fold

_THIS_OBJECT = re.compile(
    r"this (?:creature|artifact|enchantment|land|planeswalker|battle|permanent|spell|card|token|vehicle|aura"
    r"|equipment|saga|class|case|room|siege|spacecraft|mount|attraction|contraption)\b"
)
_AFTER_SHORT_NAME = re.compile(r", | the | of ")
_AFTER_KEYWORD = re.compile(r" [{\d]|-| from | for |(?<=^enchant) ")
_ADDS = re.compile(r"\badds? [^.]*")
_ANY_COLOR = re.compile(r"\b(?:any|that|chosen|different|the exiled card's)\b[^.]*\b(?:colors?|type)\b")


def plain(text: str) -> str:
    """Lower case and ASCII, but with its punctuation, for the sake of "+1/+1" and "{T}:"."""
    if not text.isascii():
        text = re.sub(r"[^\0-\x7f]+", lambda found: anyascii(found[0]), text.replace("—", "-"))
    return text.lower()


def card_facts(card: Card, languages: Sequence[str] = ()) -> dict[str, Hashable]:
    full_text = plain("\n".join(face.oracle_text or "" for face in card.faces))
    text = REMINDER.sub("", full_text)
    names = dict.fromkeys((card.name, *(face.name for face in card.faces)))
    spellings = dict.fromkeys((*map(name_key, names), plain(card.name)))
    type_line, with_tildes = (
        plain(" // ".join(face.type_line for face in card.faces)),
        _with_tildes(card, text),
    )
    traits = [trait for trait, holds in TRAITS.items() if holds(card)]
    return {
        "plain_name": plain("\n".join(names)),
        # Each on a line of its own, so that a whole name can be told from a part of one.
        "name": "".join(f"\n{name}" for name in spellings) + "\n",
        "type": type_line,
        "text": text,
        "text_with_tildes": with_tildes,
        "full_text": full_text,
        "full_text_with_tildes": with_tildes if text == full_text else _with_tildes(card, full_text),
        "keywords": tuple(sorted(map(plain, card.keywords) if card.keywords else _keywords_in(text))),
        "colors": _colors(card),
        "identity": (card.color_identity,),
        "costs": _costs(card),
        "plain_cost": "\n".join(_costs(card)).lower(),
        "devotion": card.front.mana_cost if "permanent" in traits else None,
        "produces": card.produces or _produces(full_text),
        "languages": tuple(languages),
        "figures": (
            card.mana_value,
            *((face.power, face.toughness, face.loyalty, face.defense) for face in card.faces),
        ),
        "legalities": tuple(card.legalities.items()),
        "kind": card.kind.value,
        "layout": card.layout,
        "traits": (*traits, *cycles(type_line, with_tildes)),
        "edhrec": card.edhrec_rank,
        "penny": card.penny_rank,
    }


def printing_facts(printing: Printing) -> dict[str, Hashable]:
    prices, (marks, frame) = printing.prices, _marks_and_frame(printing.marks)
    return {
        "card": printing.oracle_id,
        "set": printing.set_code,
        "number": printing.number,
        "rarity": printing.rarity,
        "released": printing.released,
        "artist": printing.artist,
        "other_names": printing.other_names,
        "games": printing.games,
        "marks": marks,
        "frame": frame,
        "flavor": plain("\n".join(printing.flavor_texts)).replace("*", ""),
        "illustration": printing.illustration,
        "language": printing.language,
        "usd": prices.get("usd") or prices.get("usd_foil") or prices.get("usd_etched"),
        "eur": prices.get("eur") or prices.get("eur_foil"),
        "tix": prices.get("tix"),
    }


@lru_cache(maxsize=1024)
def _marks_and_frame(marks: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    frames = (each for each in marks if re.match(r"frame:(?:\d|future)", each))
    return tuple(re.sub("[_ ]", "", each).lower() for each in marks), next(frames, "")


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


def _produces(full_text: str) -> str:
    """For a row that doesn't say."""
    added = " ".join(_ADDS.findall(full_text)) if "add" in full_text else ""
    colors = "WUBRG" if _ANY_COLOR.search(added) else ""
    return "".join(each for each in "WUBRGC" if each in colors or f"{{{each.lower()}}}" in added)
