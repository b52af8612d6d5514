"""Formats, under Scryfall's keys and by the names that players use."""

import re
from collections.abc import Mapping

from bot.text import fold

MAIN_FORMATS = ("standard", "pioneer", "modern", "legacy", "vintage", "commander", "pauper")
FORMAT_NAMES = {key: key.capitalize() for key in MAIN_FORMATS} | {
    "alchemy": "Alchemy",
    "historic": "Historic",
    "timeless": "Timeless",
    "brawl": "Brawl",
    "standardbrawl": "Standard Brawl",
    "competitivebrawl": "Competitive Brawl",
    "gladiator": "Gladiator",
    "duel": "Duel Commander",
    "paupercommander": "Pauper Commander",
    "oathbreaker": "Oathbreaker",
    "predh": "PreDH",
    "tlr": "Tiny Leaders",
    "premodern": "Premodern",
    "oldschool": "Old School",
    "penny": "Penny Dreadful",
    "future": "Future Standard",
}
_SHORT_NAMES = {
    "edh": "commander",
    "cedh": "commander",
    "cmdr": "commander",
    "std": "standard",
    "pdh": "paupercommander",
    "pauperedh": "paupercommander",
}


def formats_remarked(text: str) -> list[str]:
    """The words that may name a format: "is this legal in modern?", "Format: Duel Commander"."""
    pairs = re.findall(r"\b(?:in |for |format ?[:=] ?)(?=((\w+)(?: \w+)?))", text, re.IGNORECASE)
    return [each for pair in pairs for each in pair]


def find_format(formats: Mapping[str, str], typed: str) -> str | None:
    """The key that "Modern", "EDH" or "duel commander" means, among `formats`: keys to names."""
    wanted = fold(typed).replace(" ", "")
    named = (key for key, name in formats.items() if wanted in (key, name.lower().replace(" ", "")))
    return next(named, _SHORT_NAMES.get(wanted))
