"""Today's number for each rule that old notes cite.

A number says nothing by itself, since rules move: 702.99 was extort and is now cipher. So a rule is
followed only by the title or the text that the notes give with it.
"""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from bot.library.rules import Rules
from bot.rules import NUMBER, Rule, parent_of
from bot.text import fold

_CITED = re.compile(rf"(?<![\w.$])({NUMBER}|(?<=ule )\d{{3}})\b(?:[–-]\w+(?:\.\d+[a-z]?)?)?")
_QUOTED_RULE = re.compile(rf"({NUMBER})\.? (.+)")
_TITLED = re.compile(rf"({NUMBER}|\b\d{{3}}), [“\"]([^”\"]+)[”\"]")
_ALIKE = 70
_CLEAR_LEAD = 8


class Renumbering:
    def __init__(self, rules: Rules, texts: Iterable[str]) -> None:
        self._rules = rules
        self._today: dict[str, str] = {}
        texts = list(texts)
        for text in texts:
            for number, title in _TITLED.findall(text):
                self._follow(Rule(number, title.rstrip(".,")))
        for quoted in filter(None, map(_QUOTED_RULE.fullmatch, texts)):
            self._follow(Rule(quoted[1], quoted[2]))

    def annotate(self, text: str) -> tuple[str, list[str]]:
        """The text with today's number beside each old one, and those numbers."""
        cited = []

        def beside(old: re.Match[str]) -> str:
            today = self._today.get(old[1]) if old[0] == old[1] else None
            if not today:
                return f"{old[0]} [today’s number unknown]"
            cited.append(today)
            return f"{old[0]} [{'still' if today == old[1] else 'now'} {today}]"

        return _CITED.sub(beside, text), cited

    def _follow(self, old: Rule) -> None:
        today = self._by_title(old) if old.is_title else self._by_text(old)
        if not today:
            return
        self._today[old.number] = today.number
        # Where a sentence still ends in a citation, that is the same rule under today's number.
        then, now = _CITED.findall(old.text), _CITED.findall(today.text)
        if len(then) == len(now) == 1 and fuzz.ratio(fold(old.text), fold(today.text)) >= 90:
            self._today.setdefault(then[0], now[0])

    def _by_title(self, old: Rule) -> Rule | None:
        titled = [
            title
            for title in self._rules.titles()
            if fold(title.text) == fold(old.text) and ("." in title.number) == ("." in old.number)
        ]
        return titled[0] if len(titled) == 1 else None

    def _by_text(self, old: Rule) -> Rule | None:
        parent = self._today.get(parent_of(old.number) or "")
        candidates = self._rules.children(parent) if parent else self._rules.under(old.number[:3])
        words = fold(old.text)
        scored = sorted(
            ((fuzz.ratio(words, fold(rule.text)), rule) for rule in candidates), key=lambda pair: -pair[0]
        )
        scores = [score for score, _ in scored[:2]] + [0, 0]
        # Away from its known parent, a rule has many lookalikes: "Multiple instances of ... are redundant."
        enough = _ALIKE if parent else 85
        return scored[0][1] if scores[0] >= enough and scores[0] - scores[1] >= _CLEAR_LEAD else None
