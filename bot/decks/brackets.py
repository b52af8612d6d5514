"""The lowest Commander bracket that a list allows, and what else in it bears on that."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards import Card

MOST_IN_BRACKET_THREE = 3
_EXTRA_TURN = re.compile(r"\btakes? (?:an|two|\w+) extra turns?", re.I)
_LAND_DENIAL = re.compile(
    r"(?:destroy|exile|return|sacrifices?) all (?:(?:[\w-]+,? (?:and )?){0,4}?lands|(?:other )?permanents)\b"
    r"(?! (?:you|with|that|of|except|target|it|they|named|attached|in))"
    r"|each player sacrifices (?:x|three|four|five) lands"
    r"|(?:^|\. )(?:nonbasic )?lands (?:don't untap|are \w+s\.)"
    r"|can't untap more than (?:one|two) (?:land|permanent)|players skip their untap",
    re.I | re.M,
)


@dataclass(frozen=True, slots=True)
class Bracket:
    lowest: int
    game_changers: list[str]
    extra_turns: list[str]
    land_denial: list[str]


def bracket_of(cards: Sequence[Card]) -> Bracket:
    """Only Game Changers are counted: whether turns are chained, or lands denied, depends on the play."""

    texts = {card.name: "\n".join(face.oracle_text or "" for face in card.faces).lower() for card in cards}

    def saying(pattern: re.Pattern[str], *cues: str) -> list[str]:
        cued = (name for name, text in texts.items() if any(cue in text for cue in cues))
        return sorted(name for name in cued if pattern.search(texts[name]))

    changers = sorted(card.name for card in cards if card.game_changer)
    lowest = 2 + bool(changers) + (len(changers) > MOST_IN_BRACKET_THREE)
    return Bracket(
        lowest,
        changers,
        saying(_EXTRA_TURN, "extra turn"),
        saying(_LAND_DENIAL, "lands", "permanents", "untap"),
    )
