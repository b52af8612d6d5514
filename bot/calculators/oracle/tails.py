"""What follows a noun and narrows it: "you control", "with power 2 or less", "that's attacking"."""

import re

from bot.calculators.oracle.grammar import Part
from bot.calculators.oracle.keywords import KEYWORD
from bot.calculators.oracle.terms import (
    CHOSEN,
    IT,
    SELF,
    THAT_PLAYER,
    Among,
    Amount,
    Aspect,
    Bound,
    Filter,
    Group,
    Limit,
    Link,
    Quality,
    Relation,
    Zone,
    having,
    status,
)
from bot.calculators.oracle.words import COUNTER_KIND, LAST, split_list

TAIL = Part[Filter]("tail")
POSSESSION = Part[Filter]("possession")  # what follows "with" or "has"
PLACE = Part[Filter]("place")

MEASURE = "power|toughness|mana value"
COUNTERS = rf"(?:(?!counter)(?P<kind>{COUNTER_KIND}) )?counters?"


def counter_measure(kind: str) -> str:
    return f"{kind} counter".strip()


def _linked(relation: Relation, group: Group) -> Filter:
    return having(Link(relation, group))


TAIL.means(" (?:that )?(?:you|your team) (?:controls?|cast)", Filter(yours=True))
TAIL.means(
    " (?:(?:your opponents|an opponent|defending player) (?:controls?|casts?)|you (?:don't|didn't) control)",
    Filter(yours=False),
)
TAIL.means(" you (?:both )?own(?: and control)?", status("owned"))
TAIL.means(" (?:you don't own|(?:an opponent|your opponents) owns?)", status("owned", False))
TAIL.means(" (?:they|that player) controls?", _linked(Relation.CONTROLLED_BY, THAT_PLAYER))
TAIL.rule(" <player> (?:controls|casts)")(lambda player: _linked(Relation.CONTROLLED_BY, player))
TAIL.means(
    " that player or that planeswalker's controller controls", _linked(Relation.CONTROLLED_BY, THAT_PLAYER)
)
TAIL.means("(?<=or card) not on the battlefield", Filter())
TAIL.means(" on the battlefield", Filter(Zone.BATTLEFIELD))
TAIL.means(" that aren't on the battlefield", having(Among((Filter(Zone.BATTLEFIELD),), False)))
TAIL.means(" (?:cast )?from your hand(?= (?:costs?|with|ha))", status("cast from hand"))
TAIL.means("(?<=cast) from (?:your|a) graveyard| from graveyards(?= cost)", status("cast from graveyard"))
TAIL.means(
    "(?<=cast) from your graveyard or from exile",
    having(Among((status("cast from graveyard"), status("cast from exile")))),
)
TAIL.means("(?<=cast) from exile", status("cast from exile"))
TAIL.means(
    "(?:(?<=cast)|(?<=spells)) from anywhere other than (?:your|their) hands?",
    status("cast from hand", False),
)
TAIL.means(" that wasn't cast from its owner's hand", status("cast from hand", False))
TAIL.means("(?<=cast) during your turn", status("on your turn"))
TAIL.rule(" (?:in|from) <place>")(lambda place: place)
TAIL.means(" other than ~", Filter(other=True))
TAIL.rule(" other than <description>")(lambda description: having(Among(description, False)))
TAIL.means(
    " attacking you(?: or a planeswalker you control)?", Filter(tests=status("attacking").tests, yours=False)
)
TAIL.means(" that (?:was|were) dealt damage this turn", status("damaged"))
TAIL.means(" that (?:attacked|entered|blocked|dealt damage(?: to you)?) this turn", Filter(unsure=True))
TAIL.means(" dealt damage (?:this way|by ~(?: this turn)?)", _linked(Relation.DAMAGED_BY, SELF))
TAIL.means(" of (?:the chosen|that) (?:creature )?type", having(Quality(Aspect.SUBTYPE, CHOSEN)))
TAIL.means(" of (?:the chosen|that) color", having(Quality(Aspect.COLOR, CHOSEN)))
TAIL.means(" with the chosen name", having(Quality(Aspect.NAME, CHOSEN)))
TAIL.means(" not named ~", having(Among((_linked(Relation.SHARES_NAME, SELF),), False)))
TAIL.means(" named ~", _linked(Relation.SHARES_NAME, SELF))
TAIL.means(" it's blocking", _linked(Relation.BLOCKED_BY, IT))
TAIL.rule(r" named (?P<name>(?-i:[A-Z][\w'-]+(?: (?:of |the )*[A-Z][\w'-]+)*))")(
    lambda name: having(Quality(Aspect.NAME, name))
)
for _words, _relation in (
    ("(?:that(?:'s| are) )?attached to", Relation.ATTACHED_TO),
    ("blocking", Relation.BLOCKING),
    ("blocked by", Relation.BLOCKED_BY),
    ("with the same name as", Relation.SHARES_NAME),
    ("that shares? a color with", Relation.SHARES_COLOR),
    ("that shares? (?:a|at least one) creature type with", Relation.SHARES_CREATURE_TYPE),
    ("that shares? a card type with", Relation.SHARES_CARD_TYPE),
):
    TAIL.rule(f" {_words} <phrase>")(lambda phrase, relation=_relation: _linked(relation, phrase))
TAIL.rule(" that targets? <group>")(lambda group: _linked(Relation.TARGETING, group))
TAIL.rule(" with <possession>")(lambda possession: possession)
TAIL.rule(" without <possession>")(lambda possession: having(Among((possession,), False)))
TAIL.rule(" that(?:'s| is| are) <description>")(lambda description: having(Among(description)))
TAIL.rule(" that(?:'s not| isn't| aren't) <description>", ",? except for <description>")(
    lambda description: having(Among(description, False))
)


@TAIL.rule(
    " (?=(?:that|with|without|of|from|named|in|on|you|they|which|whose|an|cast|[a-z]+ed) )<unclear>",
    loose=True,
)
def _unclear_tail(unclear: str) -> Filter | None:
    """It may only narrow the phrase, and so must not hide another beside it."""
    return (
        None
        if re.search(r"\b(?:or|and) (?:on|to|you|an?|each|all|another)\b", unclear)
        else Filter(unsure=True)
    )


@PLACE.rule(
    r"(?P<whose>your|their|its (?:controller|owner)'s|that player's|an opponent's|your opponents'|a|a single"
    r"|all|all players'|each|target player's|target opponent's|defending player's)? ?"
    r"(?P<zone>graveyard|hand|library|librarie|exile)s?(?:(?<=graveyards) and libraries)?"
)
def _place(zone: str, whose: str = "") -> Filter:
    where = Zone[zone.upper().replace("IE", "Y")]
    if whose.startswith(("their", "its", "that", "target player")):
        return Filter(where, (Link(Relation.CONTROLLED_BY, THAT_PLAYER if whose[0] == "t" else IT),))
    theirs = "opponent" in whose or "defending" in whose
    return Filter(where, yours=False if theirs else True if whose == "your" else None)


@POSSESSION.rule(rf"(?P<names>{KEYWORD}(?:(?:{LAST}|, ){KEYWORD})*)(?! counter)")
def _keywords(names: str) -> Filter:
    tests = [Quality(Aspect.KEYWORD, name.lower()) for name in split_list(names)]
    return having(Among(tuple(map(having, tests)))) if "or " in names else having(*tests)


@POSSESSION.rule(rf"(?:an? )?(?P<measure>{MEASURE})(?: of)? <limit>")
def _bounded(measure: str, limit: Limit) -> Filter:
    return having(Bound(measure, limit))


@POSSESSION.rule(r"power (?P<joint>or|and) toughness (?:each )?<limit>")
def _either_half(joint: str, limit: Limit) -> Filter:
    halves = tuple(Bound(measure, limit) for measure in ("power", "toughness"))
    return having(Among(tuple(map(having, halves)))) if joint == "or" else having(*halves)


POSSESSION.rule("total power and toughness <limit>")(
    lambda limit: having(Bound("total power and toughness", limit))
)
POSSESSION.means(
    "toughness greater than (?:its|their) power",
    having(Bound("toughness less its power", Limit(">", Amount(0)))),
)
POSSESSION.means(r"\{X\} in (?:its|their) mana costs?", status("with x"))
POSSESSION.means("no abilities", status("vanilla"))
POSSESSION.means("a single target", Filter(unsure=True))


@POSSESSION.rule(rf"(?P<way>greater|lesser) (?P<measure>{MEASURE})")
def _than_its_own(way: str, measure: str) -> Filter:
    return having(Bound(measure, Limit(">" if way == "greater" else "<", Amount(1, measure, SELF))))


@POSSESSION.rule(r"(?:an )?(?P<parity>even|odd) mana values?")
def _parity(parity: str) -> Filter:
    return having(Bound("mana value", Limit("%", Amount(int(parity == "odd")))))


@POSSESSION.rule(rf"the (?:greatest|highest) (?P<measure>{MEASURE}) among <plain>")
def _greatest(measure: str, plain: Group) -> Filter:
    return having(Bound(measure, Limit(">=", Amount(1, measure, plain, greatest=True))))


@POSSESSION.rule(rf"[[<quantity> ]]{COUNTERS} on (?:it|them|him)")
def _counters(quantity: Limit | None = None, kind: str = "") -> Filter | None:
    if kind in ("a", "an", "no"):
        return None
    return having(Bound(counter_measure(kind), quantity or Limit(">=", Amount(1))))
