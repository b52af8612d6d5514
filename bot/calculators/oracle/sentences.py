"""Clauses that are not a subject with its predicates: defining abilities, and changes to the rules."""

import re
from dataclasses import replace

from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    BlockLimit,
    CantBlock,
    Chooses,
    Control,
    Copy,
    Event,
    ExtraCost,
    Ignores,
    MinimumCost,
    OtherCost,
    OtherCrew,
    Retrigger,
    SetSize,
    Topic,
    Trait,
    Unread,
    under,
)
from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.terms import (
    ANYTHING,
    CREATURES,
    IT,
    SELF,
    UNCLEAR,
    YOU,
    Amount,
    Aspect,
    Condition,
    Filter,
    Group,
    Zone,
    narrowed,
)
from bot.calculators.oracle.words import AND, NUMBER, number

CLAUSE = Part[list[Ability]]("clause")
EXCEPTIONS = Part[list[Ability]]("exceptions")  # to a copy
Skipped("price", r"\{|waterbend|\bcosts\b")

_SPELLS: Group = (Filter(Zone.STACK),)
_EVENTS = {
    "entering": Event.ENTERS,
    "dying": Event.DIES,
    "leaving the battlefield": Event.DIES,
    "attacking": Event.ATTACKS,
    "dealing combat damage to a player": Event.HITS_PLAYER,
    "being dealt damage": Event.IS_DAMAGED,
    "drawing a card": Event.OTHER,
}
_CAUSES = rf"(?P<causes>(?:{'|'.join(_EVENTS)})(?: or (?:{'|'.join(_EVENTS)}))?)"
_AGAIN = r", (?:that ability|it) triggers an additional time"


@CLAUSE.rule(r"<phrase>'s power and toughness are each equal to <amount>")
def _both_halves(phrase: Group, amount: Amount) -> list[Ability]:
    return [Ability(SetSize(amount, amount), phrase)]


@CLAUSE.rule(r"<phrase>'s (?P<half>power|toughness) is equal to <amount>")
def _one_half(phrase: Group, half: str, amount: Amount) -> list[Ability]:
    return [Ability(SetSize(amount, None) if half == "power" else SetSize(None, amount), phrase)]


@CLAUSE.rule(
    r"<phrase>'s power is equal to <amount>,? and its toughness is equal to that number plus <more:figure>",
    r"<phrase>'s power is equal to <amount>,? and its toughness is equal to <toughness:amount>",
)
def _each_half(
    phrase: Group, amount: Amount, more: Amount | None = None, toughness: Amount | None = None
) -> list[Ability]:
    return [Ability(SetSize(amount, amount.added(more) if more else toughness), phrase)]


CLAUSE.rule(
    r"you control <phrase>",
    r"gain control of <phrase>(?: for as long as (?:you control ~|~ remains on the battlefield))?",
)(lambda phrase: [Ability(Control(), phrase)] if phrase[0].anchor or phrase[0].zone else None)


@CLAUSE.rule(
    r"(?:(?:you may have ~ enter|~ enters)(?: tapped)? as|as ~ enters, "
    r"you may have it become) a copy of <aside>[[, except <exceptions>]]"
)
def _copy(aside: str, exceptions: list[Ability] | None = None) -> list[Ability]:
    hidden = [Ability(Unread(), IT)] if re.search(r"\bit(?:'s| has)\b", aside) else []
    return [Ability(Copy((*hidden, *(exceptions or ()))))]


@EXCEPTIONS.rule(rf"<statement>[[{AND}<rest:exceptions>]]")
def _exceptions(statement: list[Ability], rest: list[Ability] | None = None) -> list[Ability]:
    return statement + (rest or [])


@EXCEPTIONS.rule(rf"(?:its|his|her) name is ~[[{AND}<rest:exceptions>]]")
def _keeps_its_name(rest: list[Ability] | None = None) -> list[Ability]:
    return rest or [Ability(Beside())]


@EXCEPTIONS.rule(rf"it's (?P<power>\d+)/(?P<toughness>\d+)[[{AND}<rest:exceptions>]]")
def _has_its_own_size(power: str, toughness: str, rest: list[Ability] | None = None) -> list[Ability]:
    return [Ability(SetSize(Amount(int(power)), Amount(int(toughness))), IT), *(rest or ())]


EXCEPTIONS.means("<anything>", [Ability(Unread(), IT)], loose=True)

_CHOICES = {"color": Aspect.COLOR, "card type": Aspect.TYPE, "type": Aspect.SUBTYPE, "name": Aspect.NAME}


@CLAUSE.rule(
    r"(?:as (?:~|it) enters, )?choose an? (?:creature |basic land |(?:\w+ )?card(?= name) )?"
    rf"(?P<what>{'|'.join(_CHOICES)})(?: other than \w+)?"
)
def _chooses(what: str) -> list[Ability]:
    return [Ability(Chooses(_CHOICES[what]))]


CLAUSE.means(
    r"as ~ enters, choose (?:artifact|creature|enchantment)(?:, (?:or )?\w+)+",
    [Ability(Chooses(Aspect.TYPE))],
)
CLAUSE.rule(
    r"[[for each <plain>, ]]you may have (?:~|it|that creature) assign its combat damage "
    r"as though it weren't blocked"
)(lambda plain=SELF: [Ability(Trait.ASSIGNS_AS_UNBLOCKED, plain)])


def _events(causes: str) -> tuple[Event, ...]:
    return tuple(_EVENTS[cause] for cause in causes.lower().split(" or "))


@CLAUSE.rule(
    rf"if <cause:group> {_CAUSES}(?P<yours> under your control)? causes an? "
    rf"(?:triggered )?ability of <group> to trigger{_AGAIN}"
)
def _retrigger_on(cause: Group, causes: str, group: Group, yours: str = "") -> list[Ability]:
    return [
        Ability(
            Retrigger(False, _events(causes), narrowed(cause, Filter(yours=True if yours else None))), group
        )
    ]


@CLAUSE.rule(
    rf"if you casting (?:or copying )?<cause:group> causes a triggered ability of <group> to trigger{_AGAIN}"
)
def _retrigger_on_cast(cause: Group, group: Group) -> list[Ability]:
    return [Ability(Retrigger(False, (Event.CAST,), cause), group)]


@CLAUSE.rule(rf"if an? (?:triggered )?ability of <group> triggers[[<proviso>]]{_AGAIN}")
def _retrigger(group: Group, proviso: Condition | None = None) -> list[Ability]:
    return under(proviso, [Ability(Retrigger(False), group)])


@CLAUSE.rule(rf"<cause:group> {_CAUSES} don't cause abilities [[of <group> ]]to trigger")
def _no_triggers(cause: Group, causes: str, group: Group = ANYTHING) -> list[Ability]:
    return [Ability(Retrigger(True, _events(causes), cause), group)]


_NOT_ACTIVATED = r"can't be activated(?: this turn)?(?: unless they're mana abilities)?"


@CLAUSE.rule(
    rf"activated abilities of <group> {_NOT_ACTIVATED}",
    rf"<group:phrase>'s activated abilities {_NOT_ACTIVATED}",
    rf"(?:its|their) activated abilities {_NOT_ACTIVATED}",
)
def _no_activating(group: Group = IT) -> list[Ability]:
    return [Ability(Trait.CANT_ACTIVATE, group)]


def _on_the_side_of(player: Group, group: Group) -> Group:
    return narrowed(group, Filter(yours=player[0].yours, unsure=player[0].unsure or bool(player[0].anchor)))


@CLAUSE.rule(r"<player> can't cast (?!~)<group>[[ or activate abilities of <owners:group>]]")
def _no_casting(player: Group, group: Group, owners: Group | None = None) -> list[Ability]:
    abilities = [Ability(Trait.CANT_BE_CAST, _on_the_side_of(player, group))]
    return abilities + ([Ability(Trait.CANT_ACTIVATE, _on_the_side_of(player, owners))] if owners else [])


@CLAUSE.rule(r"<player>[[ who <who:aside>]] (?:can't cast (?!~)|can cast (?=spells only|no more))<aside>")
def _casting_limited(player: Group, aside: str, who: str = "") -> list[Ability]:
    return under(UNCLEAR, [Ability(Trait.CANT_BE_CAST, _on_the_side_of(player, _SPELLS))])


CLAUSE.rule(r"<player> can't block with <group>")(
    lambda player, group: [Ability(CantBlock(), _on_the_side_of(player, group))]
)
CLAUSE.rule(rf"no more than (?P<most>{NUMBER}) creatures? can block each combat")(
    lambda most: [Ability(BlockLimit(number(most)), CREATURES)]
)
CLAUSE.rule(r"all creatures able to block <phrase>(?: this turn)? do so")(
    lambda phrase: [Ability(Trait.LURES, phrase)]
)
CLAUSE.means(
    "spells and abilities your opponents control can't cause you to "
    "(?:discard cards or )?sacrifice permanents",
    [Ability(Trait.CANT_BE_MADE_TO_SACRIFICE, YOU)],
)
CLAUSE.means(
    r"this effect doesn't remove (?:~|Auras(?: and Equipment)?[\w ]*)", [Ability(Trait.STAYS_ATTACHED)]
)
CLAUSE.rule(r"you may remove a loyalty counter from <group> rather than pay ~'s crew cost")(
    lambda group: [Ability(OtherCrew(group))]
)
CLAUSE.rule(
    rf"each spell that would cost less than (?P<least>{NUMBER}) mana to cast costs (?P=least) mana to cast"
)(lambda least: [Ability(MinimumCost(number(least)), _SPELLS)])
CLAUSE.means(r"as an additional cost to cast ~, <price>", [Ability(ExtraCost())])
CLAUSE.means(r"as an additional cost to cast ~, <anything>", [Ability(Unread(Topic.COST))])


@CLAUSE.rule(
    r"you may pay (?P<mana>(?:\{[\w/]+\})+)[[ and <price>]] rather than pay ~'s mana cost",
    r"you may <price> rather than pay ~'s mana cost",
    r"rather than pay ~'s mana cost, you may <price>",
    r"you may cast ~ without paying its mana cost",
)
def _other_cost(mana: str = "", price: str = "") -> list[Ability]:
    return [Ability(OtherCost(mana))]


@CLAUSE.rule(
    r"(?:you|any player) may cast <group>(?: from your hand)? "
    r"without paying (?:its|their) mana costs?[[ and <aside>]]",
    r"you may pay (?:\{\w+\})+ rather than pay the mana cost for <group>",
)
def _cheaper_way(group: Group, aside: str = "") -> list[Ability] | None:
    spells = narrowed(group, Filter(yours=True))
    return [Ability(Unread(Topic.COST), spells)] if group[0].zone is Zone.STACK else None


@CLAUSE.rule(r"if <group> would enter and it wasn't cast, exile it instead")
def _only_if_cast(group: Group) -> list[Ability]:
    return [Ability(Trait.CANT_ENTER, tuple(replace(each, zone=None) for each in group))]


CLAUSE.rule("ward abilities of <group> don't trigger")(lambda group: [Ability(Ignores("ward"), group)])
