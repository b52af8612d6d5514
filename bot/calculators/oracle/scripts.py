"""What a spell or an ability does as it resolves: its modes, each with its targets and its steps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.calculators.oracle.abilities import (
    NO_TOPIC,
    Ability,
    Activated,
    Beside,
    Damage,
    Edict,
    Event,
    Fight,
    Grant,
    Keyword,
    Lose,
    Move,
    Pump,
    PutCounters,
    RemoveCounters,
    Replacement,
    SetSize,
    Spell,
    Switch,
    Topic,
    Trigger,
    Unread,
    Verb,
    under,
)
from bot.calculators.oracle.conditions import CONDITION
from bot.calculators.oracle.grammar import Run
from bot.calculators.oracle.keywords import topics_of_keyword
from bot.calculators.oracle.paragraphs import Paragraph, sentences
from bot.calculators.oracle.phrases import TARGET
from bot.calculators.oracle.terms import CAUSE, SELF, Filter, Group, Target, Zone, is_itself
from bot.calculators.oracle.walking import parts
from bot.calculators.oracle.words import NUMBER, number

_TWO_SIDED = (Event.DAMAGE, Event.BLOCKS, Event.IS_BLOCKED, Event.IS_DAMAGED, Event.UNREAD)
_HEADER = re.compile(
    r"\bchoose (one or both|one or more|any number|up to \w+|one|two|three|four)\b[^•]*$", re.I
)
_MODE = re.compile(r"(?:•|\+ (?:\{\w+\})+ —|(?:\{P\})+ —) (?:[^.—]{1,40} — )*(.*)")
_TARGET = re.compile(
    r"\b(?:any (?:other )?target|(?:up to \w+ |any number of )?(?:another |other )?target )", re.I
)
_PHRASE_ENDS = re.compile(
    r"$|\.|, (?:then|and|where)\b|'s| (?:\w+s|can't|and|to"
    r"|into|on|onto|until|instead|equal|for|if|unless|this)\b"
)


@dataclass(frozen=True, slots=True)
class Mode:
    steps: tuple[Ability, ...]
    text: str = ""  # as printed, if there are several

    @property
    def targets(self) -> list[Target]:
        return list(dict.fromkeys(target for step in self.steps for target in targets_of(step)))


@dataclass(frozen=True, slots=True)
class Script:
    modes: tuple[Mode, ...]
    most: int = 1  # how many modes may be chosen
    repeats: bool = False

    @property
    def steps(self) -> Iterator[Ability]:
        return (step for mode in self.modes for step in mode.steps)


@lru_cache(maxsize=4096)
def targets_of(step: Ability) -> tuple[Target, ...]:
    about = (step.effect, step.whom, step.conditions, step.x)
    return tuple(dict.fromkeys(part for part in parts(about) if isinstance(part, Target)))


@lru_cache(maxsize=2048)
def script_of(ability: Ability, way: str = "") -> Script:
    """Of a spell, an activated ability or a trigger. Two ways of casting a spell change its words."""
    effect = ability.effect
    if not isinstance(effect, Spell | Activated | Trigger):
        return Script(())
    words = re.sub(r" ?\[[^]]*\]" if way == "cleave" else r"[][]", "", effect.words)
    if way == "overload":
        words = re.sub(r"\b[Tt]arget\b", "each", words)
    texts = ability.text.split("\n")
    lines = [(line, texts[min(at, len(texts) - 1)]) for at, line in enumerate(words.split("\n"))]
    it = None if isinstance(effect, Spell) else SELF
    if isinstance(effect, Trigger) and ability.whom[0].zone is not Zone.PLAYERS:
        it = SELF if is_itself(ability.whom) else CAUSE
        # Words of the event that were not read may name something else for "it" to stand for.
        it = None if it is CAUSE and ability.whom[0].unsure and effect.event in _TWO_SIDED else it
    bullets = [at for at, (line, _) in enumerate(lines) if _MODE.fullmatch(line)]
    if not bullets:
        return Script((Mode(_steps(lines, it)),))
    header = _HEADER.search(lines[bullets[0] - 1][0]) if bullets[0] else None
    common = lines[: bullets[0]]
    if header:
        lead, text = common.pop()
        common.append((lead[: header.start()].rstrip(", "), text))
    modes = (
        Mode(
            _steps(common, it, (_MODE.sub(r"\1", lines[at][0]), lines[at][1]), lines[bullets[-1] + 1 :]),
            lines[at][1],
        )
        for at in bullets
    )
    count = header[1].lower().removeprefix("up to ") if header else ""
    most = number(count) if re.fullmatch(NUMBER, count) else 1 if "{P}" in words else len(bullets)
    return Script(tuple(modes), most, "same mode more than once" in words)


def _steps(
    lines: list[tuple[str, str]],
    it: Group | None,
    mode: tuple[str, str] | None = None,
    after: list[tuple[str, str]] | None = None,
) -> tuple[Ability, ...]:
    condition = None
    if mode and lines and (lead := re.fullmatch(r"if (.+)", lines[-1][0])):
        condition, lines = CONDITION.read(lead[1]), lines[:-1]
    paragraph = Paragraph(it, resolves=True)
    for words, text in (*lines, *((mode,) if mode else ()), *(after or ())):
        for sentence in sentences(words):
            start = len(paragraph.abilities)
            paragraph.read(sentence, text)
            added = paragraph.abilities[start:]
            known = [target.group for each in added for target in targets_of(each)]
            if any(isinstance(each.effect, Unread | Beside) and not targets_of(each) for each in added):
                named = (
                    group
                    for group in _named_targets(sentence)
                    if group[0].target and group[0].target.group not in known
                )
                paragraph.abilities += (Ability(Verb.CHOOSE, group, text=text) for group in named)
    # An "if" straight after the event holds for all that the trigger does (603.4).
    if lines and lines[0][0].startswith("if ") and paragraph.abilities[0].conditions:
        first = paragraph.abilities[0].conditions[0]
        paragraph.abilities = [
            each if first in each.conditions else under(first, [each])[0] for each in paragraph.abilities
        ]
    return tuple(under(condition, paragraph.abilities))


def _named_targets(sentence: str) -> Iterator[Group]:
    """The targets of a sentence that is otherwise unread or passed over."""
    sentence = re.sub(r'"[^"]*"', "", sentence)
    run = Run(sentence)
    for found in _TARGET.finditer(sentence):
        for end, group in run.readings(TARGET, found.start())[:1]:
            if not _PHRASE_ENDS.match(sentence, end):
                unsure = tuple(each.narrowed(Filter(unsure=True)) for each in group[0].target.group)
                group = (replace(group[0], target=replace(group[0].target, group=unsure)),)
            yield group


def topics_of(step: Ability) -> Topic:
    """What one step could change."""
    match step.effect:
        case Beside(topics) | Unread(topics):
            return topics
        case Pump(_, toughness):
            return Topic.SIZE | Topic.HARM if toughness.factor < 0 else Topic.SIZE
        case SetSize() | Switch() | RemoveCounters("counter" | "+1/+1 counter" | "loyalty counter"):
            return Topic.SIZE | Topic.HARM
        case PutCounters(kind):
            if "/" not in kind:
                return topics_of_keyword(kind.removesuffix(" counter")) | (
                    Topic.FATE if "shield" in kind else NO_TOPIC
                )
            return Topic.SIZE | (Topic.HARM if "-" in kind else Topic.COUNTERS)
        case Keyword(name) | Lose(str(name)):
            return topics_of_keyword(name)
        case Damage() | Fight() | Edict() | Move() | Verb.DESTROY | Verb.SACRIFICE | Verb.PHASE_OUT:
            return Topic.HARM
        case Verb.COUNTER:
            return Topic.COUNTERING | Topic.TRIGGERS
        case Verb.RETURN | Verb.RETURN_LATER:
            return Topic.FATE | Topic.TOKENS
        case Verb.REGENERATE:
            return Topic.FATE | Topic.COMBAT
        case Verb.TAP | Verb.UNTAP:
            return Topic.BLOCKING
        case Verb.CHOOSE | RemoveCounters():
            return NO_TOPIC
        case Replacement():
            return Topic.DAMAGE | Topic.COMBAT | Topic.FATE
        case Grant() | Lose() | Verb.ATTACH:
            return Topic.SIZE | Topic.COMBAT | Topic.BLOCKING | Topic.FATE | Topic.ABILITIES
    return Topic.SIZE | Topic.BEING | Topic.COMBAT | Topic.BLOCKING | Topic.FATE | Topic.COUNTERING
