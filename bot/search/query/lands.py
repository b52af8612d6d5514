"""The cycles of lands that players have names for, known by their text, so that new members count too."""

import re
from collections.abc import Iterator

_C = r"\{[wubrg]\}"
_BASIC = r"(?:plains|island|swamp|mountain|forest)"
_TWO = rf"\{{t\}}: add {_C} or {_C}\."
_TAPPED = r"~ enters tapped"
# Each is all of a land's text, without reminders. One that starts with a dash has two basic land types.
_CYCLES = {
    "dual": "-",
    "bikeland": rf"-{_TAPPED}\. cycling \{{2\}}",
    "shockland": r"-as ~ enters, you may pay 2 life\. if you don't, (?:it|~) enters tapped\.",
    "tangoland": rf"-{_TAPPED} unless you control two or more basic lands\.",
    "surveilland": rf"-{_TAPPED}\. when ~ enters, surveil 1\.",
    "bondland": rf"{_TAPPED} unless you have two or more opponents\. {_TWO}",
    "bounceland": rf"{_TAPPED}\. when ~ enters, (?:sacrifice it unless you )?return an? [a-z ]+ you control"
    r" to its owner's hand\. \{t\}: add (?:\{[wubrgc]\}){2}\.",
    "canopyland": rf"\{{t\}}, pay 1 life: add {_C} or {_C}\. \{{1\}}, \{{t\}}, sacrifice ~: draw a card\.",
    "checkland": rf"{_TAPPED} unless you control an? {_BASIC} or (?:an? )?{_BASIC}\. {_TWO}",
    "fastland": rf"{_TAPPED} unless you control two or fewer other lands\. {_TWO}",
    "slowland": rf"{_TAPPED} unless you control two or more other lands\. {_TWO}",
    "fetchland": rf"\{{t\}}, pay 1 life, sacrifice ~: search your library for an? {_BASIC} or {_BASIC} .*",
    "filterland": rf"\{{1\}}, \{{t\}}: add {_C}{_C}\."
    rf"|\{{t\}}: add \{{c\}}\. \{{./.\}}, \{{t\}}: add {_C}{_C}, .*"
    r"|(?:indestructible )?\{t\}: add \{c\}\. \{5\}, \{t\}: add (?:five mana|\{w\}\{u\}).*",
    "gainland": rf"{_TAPPED}\. when ~ enters, you gain 1 life\. {_TWO}",
    "painland": rf"(?:{_TAPPED}\. )?\{{t\}}: add \{{c\}}\. {_TWO} ~ deals 1 damage to you\.",
    "scryland": rf"{_TAPPED}\. when ~ enters, scry 1\. {_TWO}",
    "shadowland": rf"as ~ enters, you may reveal an? {_BASIC} or {_BASIC} card from your hand\..* {_TWO}",
    "storageland": r".*put a storage counter on .*",
    "creatureland": r".*(?:~|it) (?:also )?becomes an? [^.]*\bcreature\b.*",
    "triland": rf"{_TAPPED}\. \{{t\}}: add {_C}, {_C}, or {_C}\.",
    "vergeland": rf"\{{t\}}: add {_C}\. \{{t\}}: add {_C}\. activate only if you control an? {_BASIC} or .*",
}
CYCLES = (*_CYCLES, "triome", "pathway")
OTHER_NAMES = {
    "cycleland": "bikeland", "bicycleland": "bikeland", "karoo": "bounceland", "canland": "canopyland",
    "horizonland": "canopyland", "battleland": "tangoland", "manland": "creatureland", "snarl": "shadowland",
    "revealland": "shadowland", "crowdland": "bondland", "bbdland": "bondland", "battlebondland": "bondland",
    "tricycleland": "triome", "trikeland": "triome", "verge": "vergeland", "dualland": "dual",
}  # fmt: skip


def cycles(type_line: str, text: str) -> Iterator[str]:
    """Both are in lower case, and the text has ~ for the card."""
    sides = type_line.split(" // ")
    if "land" not in sides[0].split():
        return
    text = " ".join(text.replace("enters the battlefield", "enters").split())
    basic_types = len(re.findall(_BASIC, sides[0]))
    marked = f"-{text}" if basic_types == 2 else text
    yield from (name for name, pattern in _CYCLES.items() if re.fullmatch(pattern, marked))
    if basic_types == 3 and "cycling" in text:
        yield "triome"
    if sides == ["land", "land"] and re.fullmatch(rf"(?:\{{t\}}: add {_C}\. ?){{2}}", text):
        yield "pathway"
