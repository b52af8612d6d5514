"""Replacement and prevention effects."""

from dataclasses import replace

from bot.calculators.oracle.abilities import (
    Ability,
    Change,
    Diverts,
    Event,
    Replacement,
    Topic,
    Trait,
    Unpreventable,
    Unread,
    under,
)
from bot.calculators.oracle.amounts import MULTIPLE, MULTIPLES
from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.keywords import KEYWORD
from bot.calculators.oracle.sentences import CLAUSE
from bot.calculators.oracle.tails import COUNTERS
from bot.calculators.oracle.terms import (
    ANYTHING,
    SELF,
    YOU,
    Amount,
    Condition,
    Filter,
    Group,
    Zone,
    narrowed,
    status,
)
from bot.calculators.oracle.words import COLOR, NUMBER, number

Outcome = tuple[
    Change | None, Amount, bool
]  # how the number changes, by how much, and whether it is prevention
MORE = Part[Outcome]("more")  # "twice that many", "that much plus 2"
INSTEAD = Part[Outcome]("instead")  # all that happens instead
DESTINATION = Part[Zone]("destination")
Skipped("anything", r"$^")

_KIND = r"(?:(?P<kind>combat|noncombat) )?"
_TURN = "(?: this turn| this combat)?"
_WHAT = (
    r"(?: damage| life| \{E\}| tokens| of those (?:tokens|counters)"
    r"| of each of those kinds of counters|(?: \S+)? counters)?"
)
_THAT_MUCH = r"that (?:many|much|damage)"
_TOKEN = (
    rf"\d+/\d+ (?:(?:{COLOR}|colorless|and|artifact|(?-i:[A-Z]\w+)) "
    rf")+creature tokens?(?: with {KEYWORD}(?: and {KEYWORD})?)?"
)
_NOTHING: Outcome = (Change.AT_MOST, Amount(0), False)
_PREVENTED: Outcome = (Change.AT_MOST, Amount(0), True)

MORE.rule(rf"(?P<word>{MULTIPLE}) {_THAT_MUCH}{_WHAT}")(
    lambda word: (Change.TIMES, Amount(MULTIPLES[word.lower()]), False)
)
MORE.means(
    rf"half {_THAT_MUCH}{_WHAT}(?:, rounded down,?|(?=.*, rounded down$))", (Change.HALF, Amount(2), False)
)
MORE.means(rf"those tokens plus that many {_TOKEN}", (Change.MATCH, Amount(0), False))
MORE.means(r"those tokens plus an? (?:additional )?(?-i:[A-Z])\w+ token", (Change.ASIDE, Amount(0), False))
MORE.rule(rf"those tokens plus (?P<word>{NUMBER}) {_TOKEN}")(
    lambda word: (Change.PLUS, Amount(number(word)), False)
)
MORE.means(rf"that many {_TOKEN}", (Change.TIMES, Amount(1), False))


@MORE.rule(
    rf"{_THAT_MUCH}{_WHAT} (?P<sign>plus|minus) <amount:figure>{_WHAT}",
    rf"{_THAT_MUCH}{_WHAT} (?P<sign>plus) an amount of damage equal to <amount>",
)
def _plus(sign: str, amount: Amount) -> Outcome:
    return Change.PLUS if sign == "plus" else Change.MINUS, amount, False


_DOES = (
    r"(?:(?:it|they|you|that (?:source|player|creature|spell)"
    r"|~) )?(?:deals?|puts?|creates?|gets?|gains?|loses?|is) "
)
_WHERE = (
    r"(?: (?:are|is))?(?: created| put| placed)?(?: (?:on|to) (?:it"
    r"|you|them|~|(?:that|equipped|enchanted) \w+(?: or \w+)?))?"
)
INSTEAD.rule(rf"(?:instead )?(?:{_DOES})?<more>{_WHERE}(?: instead)?(?:, rounded down)?")(lambda more: more)
INSTEAD.means(r"prevent (?:that|all that) damage[[ and <aside_clause>]]", _PREVENTED)
INSTEAD.rule(r"prevent <figure> (?:of that )?damage")(lambda figure: (Change.MINUS, figure, True))
INSTEAD.rule(r"prevent all but <figure> of that damage")(lambda figure: (Change.AT_MOST, figure, True))
INSTEAD.means(r"prevent that damage and put (?:a|that many) \+1/\+1 counters? on (?:it|~)", _PREVENTED)
INSTEAD.means(r"put that many \+1/\+1 counters on (?:it|~) instead", _NOTHING)
INSTEAD.rule(r"prevent <figure> damage that \w+ would deal to that permanent or player")(
    lambda figure: (Change.MINUS, figure, True)
)
INSTEAD.means("prevent half that damage, rounded up", (Change.HALF, Amount(2), True))
INSTEAD.means(
    r"(?:that player|you) (?:gains? no life|loses? that much life|draws? that many cards) instead", _NOTHING
)
INSTEAD.rule("<anything>", loose=True)(lambda anything: (None, Amount(0), "prevent" in anything))


def _replacing(
    event: Event, instead: Outcome, whom: Group, kind: str = "", source: Group = ANYTHING
) -> list[Ability]:
    change, amount, prevents = instead
    return [Ability(Replacement(event, change, amount, kind.lower(), source, prevents), whom)]


@CLAUSE.rule(
    rf"if one or more {COUNTERS} would be (?:put|placed) on <whom:group>, <instead>",
    rf"if an effect would (?:put|place) one or more {COUNTERS} on <whom:group>, <instead>",
    rf"if <by:group> would (?:put|place) one or more {COUNTERS} on <whom:group>, <instead>",
    rf"if <whom:player> would get one or more {COUNTERS}, <instead>",
)
def _counters(whom: Group, instead: Outcome, kind: str = "", by: Group = ANYTHING) -> list[Ability]:
    return _replacing(Event.COUNTERS, instead, whom, kind, by)


CLAUSE.rule(r"if you would get one or more \{E\}, <instead>")(
    lambda instead: _replacing(Event.COUNTERS, instead, YOU, "energy")
)
CLAUSE.rule(rf"{COUNTERS} can't be put on <group>")(
    lambda group, kind="": _replacing(Event.COUNTERS, _NOTHING, group, kind)
)

_WHOSE = r"(?: under (?P<whose>your|an opponent's) control)?"


@CLAUSE.rule(
    rf"if <whom:phrase> would be created{_WHOSE}, <instead>",
    rf"if (?P<by>an effect|you|an opponent) would create <whom:phrase>{_WHOSE}, <instead>",
)
def _tokens(whom: Group, instead: Outcome, whose: str = "", by: str = "an effect") -> list[Ability]:
    whose = whose or by
    yours = None if whose == "an effect" else whose.startswith("you")
    return _replacing(Event.TOKENS, instead, narrowed(whom, Filter(yours=yours)))


@CLAUSE.rule(r"if <player> would (?P<verb>gain|lose) life[[<proviso>]], <instead>")
def _life(player: Group, verb: str, instead: Outcome, proviso: Condition | None = None) -> list[Ability]:
    return under(proviso, _replacing(Event.GAIN_LIFE if verb == "gain" else Event.LOSE_LIFE, instead, player))


CLAUSE.means(
    "your life total can't change",
    [*_replacing(Event.GAIN_LIFE, _NOTHING, YOU), *_replacing(Event.LOSE_LIFE, _NOTHING, YOU)],
)


@CLAUSE.rule(
    rf"if <by:group> would deal {_KIND}damage{_TURN}[[ to <whom:group>]]{_TURN}[[<proviso>]], <instead>",
    rf"if {_KIND}damage would be dealt to <whom:group>[[ by <by:group>]]{_TURN}[[<proviso>]], <instead>",
)
def _damage(
    instead: Outcome,
    whom: Group = ANYTHING,
    by: Group = ANYTHING,
    kind: str = "",
    proviso: Condition | None = None,
) -> list[Ability]:
    return under(proviso, _replacing(Event.DAMAGE, instead, whom, kind, by))


@CLAUSE.rule(
    r"if <by:group> would deal (?P<least>\d+) or more damage to <whom:group>, "
    r"(?:it|that source) deals (?P<cap>\d+) damage (?:to that permanent or player |to it |to you )?instead"
)
def _damage_cap(by: Group, least: str, whom: Group, cap: str) -> list[Ability]:
    change = Change.AT_MOST if int(least) == int(cap) + 1 else None
    return _replacing(Event.DAMAGE, (change, Amount(int(cap)), False), whom, "", by)


@CLAUSE.rule(
    rf"if <by:group> would deal an amount of {_KIND}damage less than <floor:amount> to <whom:group>, "
    r"that source deals damage equal to <amount> instead"
)
def _damage_floor(by: Group, floor: Amount, whom: Group, amount: Amount, kind: str = "") -> list[Ability]:
    return _replacing(
        Event.DAMAGE, (Change.AT_LEAST if floor == amount else None, floor, False), whom, kind, by
    )


@CLAUSE.rule(
    r"if <by:group> would deal (?P<kind>noncombat) damage to <whom:group>, "
    r"put that many -1/-1 counters on that creature instead"
)
def _damage_as_counters(by: Group, kind: str, whom: Group) -> list[Ability]:
    return [Ability(Replacement(Event.DAMAGE, Change.TIMES, Amount(1), kind, by, withers=True), whom)]


@CLAUSE.rule(rf"prevent all {_KIND}damage that would be dealt to and dealt by <group>{_TURN}")
def _prevent_both_ways(group: Group, kind: str = "") -> list[Ability]:
    return _prevent_all(group, kind=kind) + _prevent_all(by=group, kind=kind)


@CLAUSE.rule(
    rf"prevent all {_KIND}damage that would be dealt{_TURN}"
    rf"[[ to <whom:group>]]{_TURN}[[ by <by:group>]]{_TURN}",
    rf"prevent all {_KIND}damage (?:that )?<by:group> would deal[[ to <whom:group>]]{_TURN}",
)
def _prevent_all(whom: Group = ANYTHING, by: Group = ANYTHING, kind: str = "") -> list[Ability]:
    return _replacing(Event.DAMAGE, _PREVENTED, whom, kind, by)


@CLAUSE.rule(rf"prevent the next <figure> damage that would be dealt{_TURN} to <group>{_TURN}")
def _prevent_next(figure: Amount, group: Group) -> list[Ability]:
    return [Ability(Replacement(Event.DAMAGE, Change.MINUS, figure, prevents=True, wears_out=True), group)]


@CLAUSE.rule(
    rf"all {_KIND}damage that would be dealt{_TURN} to <whom:group>"
    rf"[[ by <by:group>]]{_TURN} is dealt to <phrase> instead"
)
def _redirect(whom: Group, phrase: Group, by: Group = ANYTHING, kind: str = "") -> list[Ability]:
    return _replacing(Event.DAMAGE, (None, Amount(0), False), whom, kind, by)


@CLAUSE.rule(rf"{_KIND}damage [[that would be dealt by <by:group> ]]can't be prevented{_TURN}")
def _unpreventable(by: Group = ANYTHING, kind: str = "") -> list[Ability]:
    return [Ability(Unpreventable(kind.lower()), by)]


CLAUSE.means("(?:the|this) damage can't be prevented", [Ability(Unpreventable(), SELF)])

DESTINATION.means(
    r"(?:instead exile (?:it|that card|~)|exile (?:it|that card|that creature|them|~)(?=.* instead))"
    r"(?: with an? \w+ counter on it)?(?: instead)?[[(?:,| and) <aside_clause>]](?: instead)?",
    Zone.EXILE,
)
DESTINATION.means(
    r"(?:reveal (?:~|it) and )?shuffle (?:it|~) into its owner's library instead"
    r"|put (?:it|~) on (?:top|the bottom) of its owner's library instead",
    Zone.LIBRARY,
)
DESTINATION.means("return it to its owner's hand instead", Zone.HAND)


@CLAUSE.rule(
    rf"if <group> would (?:die|be put into (?P<whose>a|your|an opponent's|its owner's) graveyard"
    rf"(?: from (?:anywhere|the battlefield))?){_TURN}, <destination>"
)
def _diverts(group: Group, destination: Zone, whose: str = "a") -> list[Ability]:
    owner = {"your": status("owned"), "an opponent's": status("owned", False)}.get(whose, Filter())
    return [Ability(Diverts(destination), narrowed(group, owner) if owner.tests else group)]


CLAUSE.rule("if <group> would be destroyed, regenerate it")(lambda group: [Ability(Trait.REGENERATES, group)])
CLAUSE.rule(
    r"if <group> would (?:die|be destroyed|leave the battlefield"
    r"|be put into (?:a|your) graveyard[\w ]*), <anything>",
    loose=True,
)(lambda group, anything: [Ability(Unread(Topic.FATE | Topic.COMBAT | Topic.TRIGGERS), group)])


def with_rider(ability: Ability, understood: bool) -> Ability:
    """A prevention that goes on to do something else."""
    if not isinstance(ability.effect, Replacement):
        return ability
    effect = replace(ability.effect, wears_out=True) if understood else replace(ability.effect, change=None)
    return replace(ability, effect=effect)
