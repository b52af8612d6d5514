"""What changed between two editions of the rules. Rules are matched by their text, since numbers shift."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from bot.library.citations import without_citations
from bot.rules import Rule, parent_of

# Editions differ in their typography: curly quotes, dashes, _italics_ and trademark signs.
_TYPOGRAPHY = re.compile(r"\((?:TM|R)\)|[™®_]")
# Not `bot.words`: a change of capital, or of "#" or a sign, is a change of the rule.
_WORD = re.compile(r"[+-](?=[\dXN])|[\w#]+")
_ALIKE = 70
_ALIKE_SIBLINGS = 40
_CONTEXT = 3


class Difference(StrEnum):
    ADDED = auto()
    REMOVED = auto()
    REWORDED = auto()
    RENUMBERED = auto()
    RECITED = auto()  # the same number and words, but the rules that it cites have moved


@dataclass(frozen=True, slots=True)
class RuleChange:
    kind: Difference
    old_number: str  # empty, like the text, where there was or is no such rule
    new_number: str
    old_text: str
    new_text: str


def compare(old: Sequence[Rule], new: Sequence[Rule]) -> Iterator[RuleChange]:
    """Today's changed rules in their order, and then the removed ones."""
    words = {rule: _words(without_citations(_whole(rule))) for rule in (*old, *new)}
    pairs = _pair_equal(old, new, words)
    _pair_alike(old, new, words, pairs)
    numbered = {rule.number: rule for rule in old}
    sources = {today: numbered[then] for then, today in pairs.items()}
    for rule in new:
        source = sources.get(rule.number)
        if not source:
            yield RuleChange(Difference.ADDED, "", rule.number, "", _whole(rule))
        elif source != rule and (kind := _kind(source, rule, words[source] == words[rule])):
            yield RuleChange(kind, source.number, rule.number, _whole(source), _whole(rule))
    for rule in old:
        if rule.number not in pairs:
            yield RuleChange(Difference.REMOVED, rule.number, "", _whole(rule), "")


def edits(change: RuleChange) -> list[tuple[str, str]]:
    """Each passage that differs, before and after, with a few words around it."""
    old, new = change.old_text.split(), change.new_text.split()
    old_keys, new_keys = ([" ".join(_words(word)) for word in text] for text in (old, new))
    spans: list[list[int]] = []
    for step in Indel.opcodes(old_keys, new_keys):
        if step.tag == "equal":
            continue
        if spans and step.src_start - spans[-1][1] <= 2 * _CONTEXT:
            spans[-1][1], spans[-1][3] = step.src_end, step.dest_end
        else:
            spans.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    return [(_around(old, a, b), _around(new, c, d)) for a, b, c, d in spans]


def _around(words: list[str], start: int, end: int) -> str:
    start, end = max(0, start - _CONTEXT), end + _CONTEXT
    return ("…" if start > 0 else "") + " ".join(words[start:end]) + ("…" if end < len(words) else "")


def _kind(old: Rule, new: Rule, same_words: bool) -> Difference | None:
    if not same_words:
        return Difference.REWORDED
    if old.number != new.number:
        return Difference.RENUMBERED
    return Difference.RECITED if _words(_whole(old)) != _words(_whole(new)) else None


def _pair_equal(
    old: Sequence[Rule], new: Sequence[Rule], words: dict[Rule, tuple[str, ...]]
) -> dict[str, str]:
    """Old number to new, for the rules whose words are the same."""
    unpaired = defaultdict(list)
    for rule in new:
        unpaired[words[rule]].append(rule.number)
    pairs: dict[str, str] = {}
    for rule in old:
        if twins := unpaired[words[rule]]:
            # Nine sections are called "General": take the one in the same place.
            pairs[rule.number] = max(twins, key=lambda twin: _nearness(rule.number, twin, pairs))
            twins.remove(pairs[rule.number])
    return pairs


def _pair_alike(
    old: Sequence[Rule], new: Sequence[Rule], words: dict[Rule, tuple[str, ...]], pairs: dict[str, str]
) -> None:
    """Add the reworded rules to `pairs`: the most alike first, so that none takes another's match."""
    letters: dict[str, str] = {}

    def spelt(rule: Rule) -> str:
        """A letter for each word, which rapidfuzz compares many times faster than lists."""
        return "".join(letters.setdefault(word, chr(len(letters) + 1)) for word in words[rule])

    taken = set(pairs.values())
    open_rules = {rule.number: spelt(rule) for rule in new if rule.number not in taken}
    candidates = [
        (score, rule.number, number)
        for rule in old
        if rule.number not in pairs
        for _, score, number in process.extract(
            spelt(rule), open_rules, scorer=fuzz.ratio, score_cutoff=_ALIKE_SIBLINGS, limit=8
        )
    ]
    candidates.sort(key=lambda each: -each[0] - 10 * _nearness(each[1], each[2], pairs))
    for score, then, today in candidates:
        enough = _ALIKE_SIBLINGS if _nearness(then, today, pairs) else _ALIKE
        if score >= enough and then not in pairs and today not in taken:
            pairs[then] = today
            taken.add(today)
    # A rule that grew to several times its length is unlike its old self, but still holds most of it.
    for rule in old:
        if rule.number not in pairs and rule.number in open_rules and rule.number not in taken:
            held = fuzz.partial_ratio(spelt(rule), open_rules[rule.number]) >= _ALIKE_SIBLINGS
            if held and _nearness(rule.number, rule.number, pairs):
                pairs[rule.number] = rule.number


def _nearness(then: str, today: str, pairs: dict[str, str]) -> float:
    """More than 0 if the two have the same parent, and the most if they have the same place under it."""
    parent = parent_of(then) or ""
    if pairs.get(parent, parent) != (parent_of(today) or ""):
        return 0
    return 1.5 if then.removeprefix(parent) == today.removeprefix(parent_of(today) or "") else 1


def _whole(rule: Rule) -> str:
    return "\n".join((rule.text, *(f"Example: {example}" for example in rule.examples)))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(anyascii(_TYPOGRAPHY.sub("", text))))
