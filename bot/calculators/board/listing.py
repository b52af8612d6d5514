"""The syntax of a typed list: where it may be cut, and what may be peeled off an item. It knows no card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.calculators.board.bracket_notes import bounded
from bot.calculators.oracle.words import NUMBER
from bot.text import straighten, without_thousands_commas

Span = tuple[int, int]

_SEPARATOR = re.compile(
    r"[()\[\]]|[,;]|(?<!\S)(?:and|&)(?!\S)|(?<!/)(?<!/ )\+(?![0-9X]+ ?/ ?[+-])(?!\d+/0\b)", re.I
)
_DIGITS = "([0-9]{1,15})"
_COUNT_FIRST = re.compile(rf"(?:{_DIGITS} ?[x×*] |{_DIGITS}[x×]|[x×]{_DIGITS} |({NUMBER}) (?!/))(.+)", re.I)
_COUNT_LAST = re.compile(rf"(.*?)(?:(?:(?<![a-z])x|[×*]) ?{_DIGITS}|(?<!\S){_DIGITS}[x×])", re.I)
_LOOSE_STATE = (
    r"tapped|untapped|summoning[ -]sick|crewed|theirs?|my|opponent's|kicked|overloaded|attacking|face[ -]down"
)
_STATE_FIRST = re.compile(rf"(?P<state>{_LOOSE_STATE}) (?P<rest>.+)", re.I)
_STATE_LAST = re.compile(rf"(?P<rest>.*[^,;+&]) (?P<state>{_LOOSE_STATE})", re.I)
_ROLE = re.compile(
    r"(?:(?P<copying>copying|copies|(?:as )?(?:a )?copy of)|(?P<naming>naming|names|named)"
    r"|(?:equipped|enchanted) (?:with|by)|with|wearing) (?P<rest>.+)|(?P<worn>.+) attached",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    count: int | None = None
    notes: tuple[str, ...] = ()  # what each pair of brackets holds
    role: str = ""  # of a card in a note: "copying" or "naming". Any other is attached.


def tidy(text: str) -> str:
    text = without_thousands_commas(straighten(text).translate(str.maketrans("−–（），、；\n", "--(),,;;")))
    return " ".join(text.split()).strip('."')


def pieces(text: str) -> list[Span]:
    """The stretches between the separators that are outside brackets."""
    spans, start, depth = [], 0, 0
    for found in _SEPARATOR.finditer(text):
        if found[0] in "([":
            depth += 1
        elif found[0] in ")]":
            depth = max(depth - 1, 0)
        elif not depth:
            spans.append((start, found.start()))
            start = found.end()
    return [(first, end) for first, end in (*spans, (start, len(text))) if text[first:end].strip()]


def peelings(text: str, in_note: bool = False) -> Iterator[Item]:
    """The item whole, and then with one more count or note taken off each time. Names hold both."""
    item = Item(text.strip())
    while True:
        yield item
        if (opening := _last_bracket(item.name)) is not None:
            note = item.name[opening + 1 : -1]
            item = replace(item, name=item.name[:opening].strip(), notes=(note, *item.notes))
        elif in_note and (role := _ROLE.fullmatch(item.name)):
            in_note = False
            kind = "copying" if role["copying"] else "naming" if role["naming"] else ""
            item = replace(item, name=role["rest"] or role["worn"], role=kind)
        elif item.count is None and (counted := read_count(item.name)):
            # In "Seven Dwarves x2" the first number belongs to the name.
            if last := _COUNT_LAST.fullmatch(item.name):
                yield replace(item, name=last[1].strip(), count=bounded(last[2] or last[3]))
            item = replace(item, name=counted[0], count=counted[1])
        elif found := _STATE_FIRST.fullmatch(item.name) or _STATE_LAST.fullmatch(item.name):
            item = replace(item, name=found["rest"], notes=(found["state"], *item.notes))
        else:
            return


def read_count(text: str) -> tuple[str, int] | None:
    """What is left, and the count: of "2x", "x2" or "two"."""
    if found := _COUNT_FIRST.fullmatch(text):
        return found[5].strip(), bounded(found[1] or found[2] or found[3] or found[4])
    if found := _COUNT_LAST.fullmatch(text):
        return found[1].strip(), bounded(found[2] or found[3])
    return None


def _last_bracket(text: str) -> int | None:
    """Where the brackets that end the text open."""
    depth = 0
    for place in range(len(text) - 1, -1, -1) if text.endswith((")", "]")) else ():
        depth += (text[place] in ")]") - (text[place] in "([")
        if not depth:
            return place
    return None
