"""Which subrule says what a term means. Often the first only says what kind of ability it is."""

import re
from collections.abc import Sequence
from itertools import chain
from math import inf

from bot.rules import Rule
from bot.text import fold
from bot.words import stem, words

_SENTENCE_END = re.compile(r"(?<=[.”)])(?<![a-z,]”) (?=[A-Z“(])")
_DEFINES = re.compile(r"\bmeans\b|^To ")
# A sentence that says what kind of thing the keyword is, or where it is found.
_PREAMBLE = re.compile(
    r"""
    \b(?:is|are)\ (?:an?\ )?(?:static|evasion|triggered|activated|keyword\ ability|generic\ term)\b
  | \bis\ (?:written|a\ designation)\b | \bare\ found\ on\b | \bis\ followed\ by\b | \bthey\ represent\b
  | ^\(?See\ rule | ^Only\ | \bonly\ during\b | \bhas\ no\ effect\ when\b | \bcopiable\ values\b
  | \bcontinuous\ effect\b | ^This\ effect\ modifies\b | ^One\ card\b
  | ^Certain\ spells\ and\ abilities\b | \b[Tt]hat\ creature\ (?:is|becomes)\ \w+ed\b
    """,
    re.VERBOSE,
)
# A subrule that only explains a term for the others to use.
_GROUNDWORK = re.compile(r"is a special form of|^Some rules and effects refer|written “\w+ from \[")
_OPENING = 60


def defining(subrules: Sequence[Rule]) -> Rule:
    """The first that is more than a preamble."""
    return next((rule for rule in subrules if _acts(rule)), subrules[0])


def about(subrules: Sequence[Rule], name: str) -> Rule | None:
    """The subrule that opens with a variant's name, such as "multikicker" or "hexproof from"."""
    words = f" {fold(name)} "
    places = [(f" {fold(rule.text)} ".find(words), rule) for rule in subrules]
    return next((rule for reach in (0, _OPENING) for at, rule in places if 0 <= at <= reach), None)


def explaining(cited: Rule, under: Sequence[Rule], name: str) -> Rule:
    """Of a rule and those under it, the one that is about a term. The rule itself may only list it."""
    if _place(cited, name) <= _OPENING:
        return cited
    places = {rule: _place(rule, name) for rule in under if not rule.is_title}
    main = {rule for rule in places if rule.number[-1].isdigit()}
    opening = (rule for rule, at in places.items() if at <= (_OPENING if rule in main else len("the ")))
    # "Timestamp Order" is explained by a rule that speaks only of timestamps.
    itself = [cited] if not cited.is_title and _place(cited, name.partition(" ")[0]) < inf else []
    anywhere = sorted(
        (rule for rule, at in places.items() if at < inf),
        key=lambda rule: (rule not in main, places[rule] > _OPENING),
    )
    return next(chain(opening, itself, anywhere), cited)


def _place(rule: Rule, name: str) -> float:
    """Where a rule first has a term, singular or plural."""
    text, term = (f" {' '.join(map(_singular, words(each)))}" for each in (rule.text, name))
    return text.index(term) if term in text else inf


def _singular(word: str) -> str:
    """A blocked creature is no blocking one."""
    return word if word.endswith(("ed", "ing")) else stem(word)


def _acts(rule: Rule) -> bool:
    sentences = _SENTENCE_END.split(rule.text)
    acts = any(_DEFINES.search(each) or not _PREAMBLE.search(each) for each in sentences)
    return acts and not _GROUNDWORK.search(sentences[0])
