"""A card's lines, with "~" for every way in which it names itself, and in today's templating."""

import re

from bot.calculators.oracle.keywords import read_keyword
from bot.cards import REMINDER, Face
from bot.text import straighten

_ITSELF = re.compile(
    r"\b[Tt]his (?:creature|artifact|enchantment|permanent|land|spell|card|token|planeswalker|battle"
    r"|Vehicle|Mount|Aura|Equipment|Spacecraft|Planet|Saga|Class|Case|Room|Siege)\b"
)
_WHOLE_WORD = re.compile(r"(?<!\w)\0(?!\w)")
_FIRST_NAME = re.compile(
    r"(?<!\w)(?<!\ba )(?<!other )\0(?!\w| [A-Z]| (?:creature|spell|planeswalker|card|you)\b)"
)
# A name that is also one of the card's types is the card only as a lone subject: "Nightmare's power".
_NAME_AND_TYPE = re.compile(r"^\0(?='s| gets| has| can't| enters)|(?:(?<=When )|(?<=Whenever ))\0(?= [a-z])")
_SAME_MEANING = [
    (re.compile(old), new)
    for old, new in (
        (r"\b(on|to) (?:him|her)\b", r"\1 it"),
        (
            r"^(?:If ~ hasn't been exerted this turn, y"
            r"|Y)ou may exert (?:~|it) as \w+ attacks\. When you do,",
            "Whenever ~ attacks, you may exert it. If you do,",
        ),
        (r"\b(enters?|entering|entered) the battlefield", r"\1"),
        (r"(?<=target spell) or ability(?! an opponent controls)", ""),
        (r"converted mana cost", "mana value"),
        (r"(?<=would deal damage to a )creature or player", "permanent or player"),
        (r"target creature or player", "any target"),
        (r" to your mana pool", ""),
        (r"\bhis or her\b", "their"),
        (r"^~(?= (?:target|all|each|up to) )", "\0"),
    )
]


def lines(face: Face) -> list[tuple[str, str]]:
    """Each as the grammar reads it, and as a reply quotes it. Neither has reminder text."""
    text = straighten(face.oracle_text or "").replace("−", "-")
    text = re.sub(r"(?<=\w—)\n(?!•)", "", text)  # a keyword and its cost are one line
    printed = (REMINDER.sub("", line).strip() for line in text.splitlines())
    return [(_plain(line, face), line) for line in printed if line]


def _plain(line: str, face: Face) -> str:
    names = [(face.name, _WHOLE_WORD)]
    if "Legendary" in face.type_line:
        names += [
            (re.split(r", | the | of ", face.name)[0], _WHOLE_WORD),
            (face.name.split()[0], _FIRST_NAME),
        ]
    for name, where in names:
        if name in line and name not in ("The", name.lower()) and not _is_keyword(line):
            itself = (
                where
                if name not in face.type_line.split()
                else _FIRST_NAME
                if "Planeswalker" in face.type_line
                else _NAME_AND_TYPE
            )
            line = itself.sub("~", line.replace(name, "\0")).replace("\0", name)
    line = _ITSELF.sub("~", line)
    for old, new in _SAME_MEANING:
        line = old.sub(new, line)
    # A card that is called Exile or Regenerate starts with that verb.
    return line.replace("\0", face.name)


def _is_keyword(line: str) -> bool:
    return "—" not in line and bool(read_keyword(line))
