"""Read `state`: "life 12; their hand 5; graveyard: Opt, Forest; my turn"."""

import re
from collections.abc import Callable

from bot.calculators.board.bracket_notes import bounded, history
from bot.calculators.board.entry import Entry
from bot.calculators.board.listing import tidy
from bot.calculators.board.situation import UNSTATED, Situation
from bot.calculators.oracle.terms import Zone
from bot.calculators.oracle.words import NUMBER
from bot.calculators.working import Problem, check_number, unreadable
from bot.cards import Face

_THEIR = r"(?:their|theirs|opp(?:onent)?(?:'?s)?|they have|they're at|they are at)"
_WHOSE = rf"(?:(?P<their>{_THEIR}) |(?:my|your|our|i have|i'm at|i am at) )?"
_ZONES = {"hand": Zone.HAND, "library": Zone.LIBRARY, "deck": Zone.LIBRARY}
_ZONES |= dict.fromkeys(("graveyard", "grave", "yard", "gy"), Zone.GRAVEYARD)
_FIGURES = {"life": "life", "life total": "life", "starting life": "starting life", "opponents": "opponents"}
_FIGURES |= {kind: f"{kind} counter" for kind in ("poison", "experience", "energy", "rad")}
_NAME = rf"(?P<name>{'|'.join(sorted((*_ZONES, *_FIGURES), key=len, reverse=True))})(?: counters?)?"
_COUNT = rf"(?P<count>-?{NUMBER}|empty|no|none)"
_COUNTED = (
    re.compile(rf"{_WHOSE}(?:cards in )?{_NAME}(?: is)? ?[:=]? ?{_COUNT}(?: cards?)?", re.I),
    re.compile(rf"{_WHOSE}{_COUNT} (?:cards? )?(?:in )?(?:(?P<in_their>their) |my )?{_NAME}", re.I),
)
_LISTED = re.compile(rf"{_WHOSE}(?P<name>{'|'.join(_ZONES)})(?: ?[:=] ?| has | )(?P<cards>.+)", re.I)
_TURN = re.compile(rf"(?:it'?s |on |during )?(?:(?P<their>{_THEIR}|not my)|my|your|our) turn", re.I)
_HINT = "Under state, list such as: life 12; their hand 5; graveyard: Opt, Forest; my turn; revolt."
_MOST_PARTS = 100


def read_state(text: str | None, read_cards: Callable[[str], list[Entry]]) -> Situation:
    if not text or not tidy(text):
        return UNSTATED
    figures: dict[tuple[str, bool], int] = {}
    cards: dict[tuple[Zone, bool], tuple[Entry, ...]] = {}
    turns, happened = set(), set()
    for clause in _clauses(tidy(text)):
        if found := _TURN.fullmatch(clause):
            turns.add(not found["their"])
        elif name := history(clause):
            happened.add(name)
        elif found := _counted(clause):
            name, theirs = found["name"].lower(), bool(found["their"] or found.groupdict().get("in_their"))
            count = 0 if found["count"].lower() in ("empty", "no", "none") else bounded(found["count"])
            if name in _ZONES:
                check_number(f"A {_ZONES[name].name.lower()}", count)
                key = _ZONES[name], theirs
                cards[key] = cards.get(key, ()) + ((unlisted(count=count),) if count else ())
            elif figures.setdefault((_FIGURES[name], theirs), count) != count:
                raise Problem(f"The state gives {name} twice. Put “their” before an opponent's.")
        elif found := _LISTED.fullmatch(clause):
            key = _ZONES[found["name"].lower()], bool(found["their"])
            cards[key] = (*cards.get(key, ()), *read_cards(found["cards"]))
        elif clause.lower() not in ("none", "nothing", "empty"):
            raise unreadable(clause, _HINT)
    if len(turns) > 1:
        raise Problem("The state has both your turn and theirs. Keep one.")
    return Situation(True, figures, cards, next(iter(turns), None), frozenset(happened))


def unlisted(types: str = "", count: int = 1) -> Entry:
    """Cards that are counted, or given by their types, but not named."""
    face = Face(f"{types.lower()} card".strip(), types, oracle_text="")
    return Entry(face, count, qualities=frozenset({"unlisted"}))


def _counted(clause: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(clause) for pattern in _COUNTED)), None)


def _clauses(text: str) -> list[str]:
    """A comma parts clauses too, unless it is one in a list of cards."""
    parts = re.split(r"( ?[;,] ?(?:and )?| and )", text)
    if len(parts) > 2 * _MOST_PARTS:
        raise Problem("That state is too long. Give copies a count instead: graveyard: 4x Opt.")
    clauses = [parts[0]]
    for joint, part in zip(parts[1::2], parts[2::2], strict=True):
        own = (
            _TURN.fullmatch(part)
            or _counted(part)
            or history(part)
            or (":" in part and _LISTED.fullmatch(part))
        )
        if own or ";" in joint or not _LISTED.fullmatch(clauses[-1]) or _counted(clauses[-1]):
            clauses.append(part)
        else:
            clauses[-1] += joint + part
    return [clause for clause in clauses if clause]
