"""The ways to use a card: its faces, costs, abilities and modes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement

from bot.calculators.board.characteristics import printed
from bot.calculators.board.entry import Entry
from bot.calculators.oracle import implied, script_of
from bot.calculators.oracle.abilities import (
    Ability,
    Activated,
    Beside,
    Edict,
    Event,
    Spell,
    Topic,
    Trigger,
    Unread,
    Verb,
)
from bot.calculators.oracle.paragraphs import is_player
from bot.calculators.oracle.phrases import read_description
from bot.calculators.oracle.scripts import Mode, Script, targets_of, topics_of
from bot.calculators.oracle.terms import (
    MAYBE_ANYTHING,
    SELF,
    Anchor,
    Condition,
    Filter,
    Joined,
    Not,
    Paid,
    Target,
    Zone,
    is_itself,
)
from bot.calculators.oracle.walking import parts
from bot.calculators.working import Problem
from bot.text import fold, listed, quoted

_MOST_MODES = 5
_MOST_COMBINATIONS = 6
_WAYS = {
    "kicked": "when kicked",
    "bargained": "when bargained",
    "overload": "when overloaded",
    "cleave": "for its cleave cost",
    "gift": "with its gift promised",
}
_TELLING = Topic.HARM | Topic.SIZE | Topic.FATE | Topic.TARGETING | Topic.COUNTERING


@dataclass(frozen=True, slots=True)
class Use:
    entry: Entry  # with the face and the way that it is cast
    ability: Ability | None = None  # None: a permanent just arrives, or an Aura on its target
    steps: tuple[Ability, ...] = ()
    choice: str = ""  # which of several this is, in words
    way: str = ""  # the part of that which is a cost that was not asked about

    @property
    def is_spell(self) -> bool:
        return not self.ability or isinstance(self.ability.effect, Spell)

    @property
    def targets(self) -> list[Target]:
        return Mode(self.steps).targets

    @property
    def slots(self) -> list[Target]:
        """Its targets that may be something other than a player."""
        return [target for target in self.targets if not is_player(target.group)]

    @property
    def sweeps(self) -> bool:
        """Whether it could affect something that it doesn't target."""
        return not self.steps or any(map(_sweeps, self.steps))

    @property
    def hiding(self) -> list[Ability]:
        """The steps that may have a target which was not read. A line that has one says if it has another."""
        aimed = {step.text for step in self.steps if targets_of(step)}
        return [
            step
            for step in self.steps
            if step.text not in aimed or step.text.lower().count("target") > 1
            if step.whom == MAYBE_ANYTHING
            or (isinstance(step.effect, Unread) and Topic.HARM in step.effect.topics)
        ]

    def step_of(self, target: Target) -> Ability:
        return next(step for step in self.steps if target in targets_of(step))


def _sweeps(step: Ability) -> bool:
    if isinstance(step.effect, Edict):
        return True
    if isinstance(step.effect, Beside) or not topics_of(step) & _TELLING:
        return False
    return any(
        each.anchor in (None, Anchor.CAUSE, Anchor.HOST) and each.zone is not Zone.PLAYERS
        for each in step.whom
    )


def uses_of(entry: Entry, equips: bool = False) -> list[Use]:
    """The plainest first."""
    if not entry.named and "unnamed" not in entry.qualities:
        raise Problem(f"Name a card there, or an effect such as 3 damage, not {quoted(entry.name)}.")
    faces = _faces(entry)
    found = []
    for face in faces:
        for use in (use for way in _ways(face) for use in _uses(way, equips)):
            way = next(
                (words for word, words in _WAYS.items() if word in use.entry.qualities - entry.qualities), ""
            )
            half = f"as {face.name}" if len(faces) > 1 else ""
            found.append(replace(use, choice=", ".join(filter(None, (half, way, use.choice))), way=way))
    return found or [Use(entry)]


def _faces(entry: Entry) -> list[Entry]:
    """Whoever names a split card or an adventurer by more than a spell's own name may mean either half."""
    if not entry.named:
        return [entry]
    card = entry.named.card
    whole = fold(entry.named.typed) == fold(card.name) or (
        entry.face is card.front and card.layout == "adventure"
    )
    if not whole or card.layout not in ("split", "adventure", "modal_dfc"):
        return [entry]
    return [replace(entry, face=face) for face in card.faces]


def _ways(entry: Entry) -> Iterator[Entry]:
    yield entry
    if entry.qualities & {"plain", *_WAYS}:
        return
    own = printed(entry.face)
    asked = {
        part.way
        for held in own.abilities
        for part in parts(script_of(held.ability).modes)
        if isinstance(part, Paid)
    }
    asked |= {held.ability.keyword.name for held in own.keywords if held.ability.keyword} & {
        "overload",
        "cleave",
    }
    for way in (way for way in _WAYS if way in asked):
        yield replace(entry, qualities=entry.qualities | {way})


def _uses(entry: Entry, equips: bool) -> Iterator[Use]:
    own = printed(entry.face)
    keywords = {held.ability.keyword.name: held.ability for held in own.keywords if held.ability.keyword}
    if "Aura" in own.subtypes and (enchant := keywords.get("enchant")) and enchant.keyword:
        group = tuple(
            replace(each, zone=each.zone or Zone.BATTLEFIELD)
            for each in read_description(enchant.keyword.detail)
        )
        yield Use(
            entry,
            None,
            (Ability(Verb.CHOOSE, (Filter(anchor=Anchor.TARGET, target=Target(group)),), text=enchant.text),),
        )
    way = next((way for way in ("overload", "cleave") if way in entry.qualities), "")
    abilities = [
        held.ability for held in own.abilities if isinstance(held.ability.effect, Spell | Activated | Trigger)
    ]
    if "equip" in keywords and (equip := keywords["equip"].keyword) and equips:
        abilities += implied(equip)
    # One line may have several events.
    abilities = list({each.text: each for each in reversed(abilities) if _available(entry, each)}.values())[
        ::-1
    ]
    first = min(abilities, key=_order, default=None)
    for ability in sorted(abilities, key=_order):
        script = script_of(ability, way)
        most = len(script.modes) if "entwine" in keywords else 1 if "tiered" in keywords else script.most
        for modes in _combinations(script, most):
            steps = tuple(step for step in _together(modes) if _possible(step, entry.qualities))
            use = Use(entry, ability, steps, _choice(ability, modes))
            # An unread trigger is taken for the one meant only if it is the card's first.
            telling = (
                step
                for step in steps
                if ability is first or _order(ability) < 3 or not isinstance(step.effect, Unread)
            )
            if use.is_spell or use.slots or any(map(_sweeps, telling)):
                yield use
    statics = (held.ability for held in own.abilities if held.ability not in abilities)
    permanent = "Aura" not in own.subtypes and not any(isinstance(each.effect, Spell) for each in abilities)
    acts = any(each.whom is not SELF and not isinstance(each.effect, Beside | Trigger) for each in statics)
    if permanent and (acts or not abilities):
        yield Use(entry)


def _order(ability: Ability) -> int:
    if isinstance(ability.effect, Trigger):
        return 1 if ability.effect.event in (Event.ENTERS, Event.CAST) and is_itself(ability.whom) else 3
    return 0 if isinstance(ability.effect, Spell) else 2


def _available(entry: Entry, ability: Ability) -> bool:
    """It is not in a graveyard, and a loyalty cost can't be paid with counters that are not there (606.6)."""
    if isinstance(ability.effect, Trigger) and "~ from your graveyard" in ability.effect.words:
        return False
    cost = re.fullmatch(r"-(\d+)", ability.effect.cost) if isinstance(ability.effect, Activated) else None
    loyalty = entry.counters.get("loyalty counter", entry.face.loyalty or "")
    return not (cost and str(loyalty).isdigit()) or int(cost[1]) <= int(loyalty)


def _combinations(script: Script, most: int) -> list[Sequence[Mode]]:
    """Each mode alone, and then as many together as may be, of those that could add up."""
    telling = [mode for mode in script.modes if any(topics_of(step) & _TELLING for step in mode.steps)]
    choose = combinations_with_replacement if script.repeats else combinations
    size = most if script.repeats else min(most, len(telling))
    more = list(choose(telling, size)) if 1 < size <= _MOST_MODES else []
    more.sort(key=lambda modes: len(set(map(id, modes))) if script.repeats else 0)
    return [*((mode,) for mode in script.modes), *more[:_MOST_COMBINATIONS]]


def _together(modes: Sequence[Mode]) -> Iterator[Ability]:
    """Each mode comes with the lines that all of them share, which are followed once."""
    yield from modes[0].steps
    yield from (step for mode in modes[1:] for step in mode.steps if step.text == mode.text)


def _possible(step: Ability, qualities: frozenset[str]) -> bool:
    """A step that rests on a cost that was not paid has no targets either (702.33g)."""
    return isinstance(step.effect, Unread) or all(
        _as_paid(each, qualities) is not False for each in step.conditions
    )


def _as_paid(condition: Condition, qualities: frozenset[str]) -> bool | None:
    match condition:
        case Paid(way):
            return way in qualities
        case Not(inner):
            found = _as_paid(inner, qualities)
            return None if found is None else not found
        case Joined((only,)):
            return _as_paid(only, qualities)
    return None


def _choice(ability: Ability, modes: Sequence[Mode]) -> str:
    if modes[0].text:
        lines = [f"“{mode.text.lstrip('•+ ').rstrip('.')}”" for mode in modes]
        return f"with the {'mode' if len(lines) == 1 else 'modes'} {listed(lines)}"
    if isinstance(ability.effect, Trigger):
        return "by its triggered ability"
    return (
        f"by its ability “{ability.effect.cost.replace('~', 'it')}”"
        if isinstance(ability.effect, Activated)
        else ""
    )
