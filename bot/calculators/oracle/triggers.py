"""Triggered abilities: what sets each off, and the combat bonuses that can be worked out."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot.calculators.oracle.abilities import Ability, Beside, Event, Keyword, Pump, PutCounters, Trigger
from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.scripts import script_of
from bot.calculators.oracle.terms import (
    ANYTHING,
    CAUSE,
    CREATURES,
    MAYBE_ANYTHING,
    OPPONENT,
    PLAYERS,
    SELF,
    YOU,
    Amount,
    Filter,
    Group,
    Is,
    Link,
    Relation,
    Zone,
    having,
    narrowed,
    status,
)
from bot.calculators.oracle.walking import parts


class Occasion(NamedTuple):
    event: Event
    cause: Group = ANYTHING
    by: Group = ANYTHING
    state: str = ""  # what the cause is from then on, in combat
    exact: bool = True  # else the words narrow it further
    against: Link | None = None  # whom it must block, or be blocked by


ACT = Part[list[Occasion]]("act")
ACTS = Part[list[Occasion]]("acts")
OCCASION = Part[list[Occasion]]("occasion")
OCCASIONS = Part[list[Occasion]]("occasions")
Skipped("circumstance", r"\b(?:enters|attacks|dies|blocks|whenever|at the beginning)\b")

# The event ends at the first comma that is not part of a list.
_TRIGGERED = re.compile(
    r"(?:When|Whenever|At) (.+?), (?!(?:or |and |and/or )?(?:[A-Z](?!\b)"
    r"|non)|or |and |(?:\w+ ){0,2}\w+, (?:or|and) (?!you|then))(.+)",
    re.S,
)

for _words, _event, _state in (
    (r"enters?", Event.ENTERS, ""),
    (
        r"dies|die|(?:is|are) put into (?:a|your|an opponent's) graveyard from (?:the battlefield|anywhere)",
        Event.DIES,
        "",
    ),
    (
        r"leaves? the battlefield|(?:is|are) (?:put into exile|exiled)(?: from the battlefield)?",
        Event.LEAVES,
        "",
    ),
    (r"attacks alone", Event.ATTACKS, "alone"),
    (r"attacks?", Event.ATTACKS, "attacking"),
    (r"becomes? tapped|crews a Vehicle", Event.ATTACKS, ""),
    (r"blocks?", Event.BLOCKS, "blocking"),
    (r"becomes? blocked", Event.IS_BLOCKED, "blocked"),
    (
        r"deals? (?:combat )?damage to (?:a player|an opponent|you|defending player|one or more players)",
        Event.HITS_PLAYER,
        "",
    ),
    (r"deals? (?:combat |noncombat |excess )?damage", Event.DAMAGE, ""),
    (r"(?:is|are) dealt (?:excess )?(?:combat |noncombat )?damage", Event.IS_DAMAGED, ""),
    (r"gains? life", Event.GAIN_LIFE, ""),
    (r"loses? life", Event.LOSE_LIFE, ""),
    (r"creates?(?= )", Event.TOKENS, ""),
    (r"puts?(?= [\w +/]*counters? on)", Event.COUNTERS, ""),
    (r"(?:is|are) sacrificed", Event.DIES, ""),
    (
        r"draws?|discards?|cycles?|mills?|scry|scries|surveils?|search(?:es)?|shuffles?|plays?|activates?|taps?|untaps?"
        r"|becomes? (?:untapped|monstrous|the monarch|crewed"
        r"|saddled|attached|unattached|plotted|level \d|renowned)"
        r"|(?:is|are) (?:turned face up|tapped for mana|milled|returned"
        r"|put into (?:a|your|an opponent's) (?:graveyard|library|hand))"
        r"|leaves? (?:your|a|an opponent's) graveyard|transforms?"
        r"|mutates?|explores?|exploits?|connives?|rolls?|flips?|wins?"
        r"|loses? the game|loses? a flip|commits? a crime|expend|unlock"
        r"|fully unlock|investigates?|proliferates?|clash|gets?|pays?"
        r"|reveals?|completes?|copy|copies|foretell|forage|collect|discover|manifest|solve|give|finish|exiles?|specializes|phases",
        Event.OTHER,
        "",
    ),
):
    ACT.means(_words, [Occasion(_event, state=_state)])
ACT.rule(
    r"becomes? the targets? of (?:a spell or ability|an ability"
    r"|an activated ability)(?P<side> an opponent controls| you control)?"
)(
    lambda side="": [
        Occasion(Event.TARGETED, by=(Filter(yours={"": None, " you control": True}.get(side, False)),))
    ]
)
ACT.rule("becomes? the targets? of <phrase>")(lambda phrase: [Occasion(Event.TARGETED, by=phrase)])


# Each of these triggers once in a combat, however many creatures there are.
ACT.rule("blocks <phrase>")(
    lambda phrase: [Occasion(Event.BLOCKS, state="blocking", against=Link(Relation.BLOCKING, phrase))]
)


@ACTS.rule(r"<act>[[(?:,| or|, or) <rest:acts>]]")
def _acts(act: list[Occasion], rest: list[Occasion] | None = None) -> list[Occasion]:
    return act + (rest or [])


@OCCASION.rule(r"<player> (?:casts?|copy|cast or copy|casts or copies) <group>")
def _casts(player: Group, group: Group) -> list[Occasion]:
    side = Filter(Zone.STACK, yours=player[0].yours, unsure=player[0].unsure)
    return [Occasion(Event.CAST, group if group is SELF else narrowed(group, side))]


@OCCASION.rule(r"<player> sacrifices? <group>")
def _sacrifices(player: Group, group: Group) -> list[Occasion]:
    sacrificed = Filter(tests=status("sacrificed").tests, yours=player[0].yours)
    return [Occasion(Event.DIES, narrowed(group, sacrificed))]


@OCCASION.rule(r"<player> (?:attacks?|exert)[[ <circumstance>]]")
def _attacks(player: Group, circumstance: str = "") -> list[Occasion]:
    return [Occasion(Event.ATTACKS, narrowed(CREATURES, Filter(yours=player[0].yours)), exact=False)]


@OCCASION.rule(r"<group> <acts>(?P<yours> under your control)?[[ <circumstance>]]")
def _subject_acts(
    group: Group, acts: list[Occasion], yours: str = "", circumstance: str = ""
) -> list[Occasion]:
    if yours or circumstance == "under an opponent's control":
        group, circumstance = narrowed(group, Filter(yours=bool(yours))), ""
    exact = circumstance in ("", "for the first time each turn")
    return [act._replace(cause=group, exact=exact) for act in acts]


@OCCASION.rule(
    r"(?:the beginning of )(?P<step>(?:each )?combat(?: on (?:your|each opponent's|each player's) turn)?)"
)
def _combat_begins(step: str) -> list[Occasion]:
    return [
        Occasion(Event.COMBAT_BEGINS, YOU if "your" in step else OPPONENT if "opponent" in step else PLAYERS)
    ]


OCCASION.means("(?:the )?end of combat(?: on your turn)?", [Occasion(Event.COMBAT_ENDS)])
OCCASION.means(
    r"the beginning of (?:[\w' ]+ )?(?:upkeeps?|end step|draw step"
    r"|main phases?)(?: of [\w' ]+| this turn| on your turn)?"
    r"|day becomes night or night becomes day|the ring tempts you"
    r"|you (?:control|have) (?:no|\w+ or \w+) [\w +/-]+"
    r"|there are [\w +/~-]+|the last \w+ counter is removed[\w ~']*|chaos ensues",
    [Occasion(Event.OTHER)],
)
OCCASION.means(
    r"(?:one or more|an?) (?:\S+ )?counters? (?:is|are) put on <group>[[ <circumstance>]]",
    [Occasion(Event.COUNTERS)],
)
OCCASION.rule(r"~ and at least \w+ other creatures attack")(
    lambda: [Occasion(Event.ATTACKS, SELF, exact=False)]
)
OCCASION.means("enchanted player is attacked", [Occasion(Event.ATTACKS, CREATURES, exact=False)])
OCCASION.means(
    r"a land's ability causes you to add [\w ]+|~ has no \w+ "
    r"counters on it|you choose a creature as your Ring-bearer"
    r"|a spell or ability you control counters a spell"
    r"|the \w+ \w+ counter is put on ~|an ability of [\w ]+ is activated",
    [Occasion(Event.OTHER)],
)
OCCASION.means("you're dealt (?:combat )?damage", [Occasion(Event.IS_DAMAGED, YOU)])


@OCCASIONS.rule(r"<occasion>[[,? (?:and|or) (?:whenever |when |at )?<rest:occasions>]]")
def _occasions(occasion: list[Occasion], rest: list[Occasion] | None = None) -> list[Occasion]:
    return occasion + (rest or [])


def split_trigger(line: str) -> tuple[str, str] | None:
    """The event and the effect."""
    found = _TRIGGERED.fullmatch(line)
    return (found[1], found[2]) if found else None


def read_event(words: str) -> list[Occasion]:
    return OCCASIONS.read(words) or [Occasion(Event.UNREAD, MAYBE_ANYTHING)]


def read_trigger(event: str, effect: str, text: str) -> list[Ability]:
    occasions = read_event(event)
    once = "triggers only once" in effect
    triggers = [
        Ability(
            Trigger(each.event, effect, once, each.by),
            each.cause if each.exact and not each.against else narrowed(each.cause, Filter(unsure=True)),
            text=text,
        )
        for each in occasions
    ]
    bonuses = _combat_bonuses(occasions, triggers[0])
    if not bonuses:
        return triggers
    return bonuses + [
        replace(each, effect=replace(each.effect, bonus=True))
        for each in triggers
        if isinstance(each.effect, Trigger)
    ]


def _combat_bonuses(occasions: list[Occasion], trigger: Ability) -> list[Ability]:
    """ "Whenever ~ attacks, it gets +2/+0" comes to "as long as it is attacking" by the time of damage."""
    if len(occasions) > 1 and any(each.against for each in occasions):
        return []  # "blocks or becomes blocked by a Wall" leaves its first verb without the Wall
    if not all(each.state and each.exact and each.cause == occasions[0].cause for each in occasions):
        return []
    if isinstance(trigger.effect, Trigger) and re.search(
        r"\b(?:target|may|if|unless)\b|•", trigger.effect.words, re.I
    ):
        return []
    steps = [step for step in script_of(trigger).steps if step.effect != Beside()]
    effects = [_as_bonus(step) for step in steps]
    sized = (part for part in parts((*effects, *(step.x for step in steps))) if isinstance(part, Amount))
    if not all(effects) or any(amount.measure in ("power", "toughness") for amount in sized):
        return []
    states = tuple(having(each.against) if each.against else status(each.state) for each in occasions)
    meeting = tuple(each.narrowed(state) for each in occasions[0].cause for state in states)
    bonuses = []
    for step, effect in zip(steps, effects, strict=True):
        if step.whom == CAUSE and not occasions[0].against:
            bonuses.append(replace(step, effect=effect or Beside(), whom=meeting, triggered=True))
        elif occasions[0].cause == SELF and not step.whom[0].unsure:
            bonuses.append(
                replace(step, effect=effect or Beside(), conditions=(Is(SELF, states),), triggered=True)
            )
        else:
            return []
    return bonuses


def _as_bonus(step: Ability) -> Pump | Keyword | None:
    if isinstance(step.effect, PutCounters) and step.effect.kind == "+1/+1 counter":
        return Pump(step.effect.amount, step.effect.amount, counters=True)
    return step.effect if isinstance(step.effect, Pump | Keyword) else None
