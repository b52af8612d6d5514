"""The verbs of spells and abilities: destroy, exile, deal damage, fight, sacrifice, counter."""

from dataclasses import replace

from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    Damage,
    Edict,
    Fight,
    Move,
    Pump,
    PutCounters,
    RemoveCounters,
    Switch,
    Topic,
    Trait,
    Unread,
    Verb,
)
from bot.calculators.oracle.conditions import controlled
from bot.calculators.oracle.grammar import Part
from bot.calculators.oracle.keywords import ROLES
from bot.calculators.oracle.predicates import PREDICATE, SUBJECT, Said, for_each
from bot.calculators.oracle.sentences import CLAUSE
from bot.calculators.oracle.tails import COUNTERS, counter_measure
from bot.calculators.oracle.terms import EACH_OTHER, IT, ITSELF, ONE, THAT, YOU, Amount, Group, Zone
from bot.calculators.oracle.words import AND

HITS = Part[list[Ability]]("hits")  # what follows "deals"

LATER = (
    r"at (?:the beginning of (?:the|your|their|its owner's) next (?:turn's )?"
    r"(?:end step|upkeep|(?:precombat )?main phase)|end of combat)"
)
_OWNERS = r"(?:its|their) owner(?:'s|s'|s)"
_HAND = rf"(?:{_OWNERS}|your) hands?"
_LIBRARY = (
    r"(?:on (?:top|the bottom|(?:their choice of )?the top or bottom) of"
    rf"|into) (?:{_OWNERS}|your|their) librar(?:y|ies)"
    r"(?: \w+ from the top| just beneath the top X cards of that library)?(?: in (?:any|a random) order)?"
)


def _does(verb: Verb | Move, *templates: str) -> None:
    CLAUSE.rule(*templates)(lambda group, **_: [Ability(verb, group)])


_does(Verb.DESTROY, "destroy <group>")
_does(Verb.COUNTER, "counter <group>")
_does(Verb.REGENERATE, "regenerate <group>")
_does(Verb.TAP, "tap <group>")
_does(Verb.UNTAP, "untap <group>")
_does(Verb.ATTACH, "attach (?:~|it) to <group>")
_does(
    Verb.CHOOSE,
    "choose <group:target>",
    "(?:tap or untap|goad|suspect|detain) <group>",
    "copy <group:target>",
    "choose new targets for <group:target>",
    "change (?:the|a) target of <group:target>(?: to ~)?",
)
_does(
    Move(Zone.EXILE),
    r"exile <group>(?: until ~ leaves the battlefield| face down| with \w+ \w+ counters? on it)?",
    "airbend <group>",
)
_does(
    Move(Zone.HAND),
    rf"return <group> to {_HAND}",
    rf"return to {_HAND} <group>",
    rf"put <group> into {_HAND}",
)
_does(
    Move(Zone.LIBRARY),
    rf"(?:put|shuffle) <group> {_LIBRARY}",
    rf"the owner of <group> (?:puts|shuffles) it {_LIBRARY}",
    rf"<group:phrase>'s (?:owner|controller) (?:puts|shuffles) it {_LIBRARY}",
)
CLAUSE.means(rf"its (?:owner|controller) (?:puts|shuffles) it {_LIBRARY}", [Ability(Move(Zone.LIBRARY), IT)])
CLAUSE.rule(rf"return <group> to {_HAND}<tail>")(
    lambda group, tail: [Ability(Move(Zone.HAND), tuple(each.narrowed(tail) for each in group))]
)
PREDICATE.means("phases? out(?: until ~ leaves the battlefield)?", [Verb.PHASE_OUT])
_ABILITY = r"(?:activated|triggered|activated or triggered) ability"
CLAUSE.means(rf"counter target {_ABILITY}(?: from an? \w+ source)?", [Ability(Beside())])
CLAUSE.means("counter (?:that spell or ability|that ability)", [Ability(Verb.COUNTER, THAT)])
CLAUSE.rule(
    rf"counter (?P<words>target spell)(?: or {_ABILITY}"
    r"|, activated ability, or triggered ability| or ability)",
    rf"counter target (?:activated ability, triggered ability,|{_ABILITY}) or (?P<words>\w+ spell)",
    r"counter (?P<words>target instant) spell, sorcery spell, or triggered ability",
)(
    lambda words: CLAUSE.read(
        f"counter target {words.removeprefix('target ').replace('instant', 'instant or sorcery spell')}"
    )
)


@CLAUSE.rule(
    r"(?:return|put) <group> (?:to|onto) the battlefield(?: tapped| transformed| and transformed| face down)*"
    rf"(?: under (?:{_OWNERS}|your) control)?(?: tapped| transformed)*"
    rf"(?: with \w+ (?:additional )?\S+ counters? on it)?(?P<later> {LATER})?"
)
def _returns(group: Group, later: str = "") -> list[Ability]:
    return [Ability(Verb.RETURN_LATER if later else Verb.RETURN, group)]


@CLAUSE.rule(r"[[<player> ]]sacrifices? <figure> <plain>", r"[[<player> ]]sacrifices? another <plain>")
def _edict(plain: Group, figure: Amount = ONE, player: Group = YOU) -> list[Ability]:
    return [Ability(Edict(plain, figure), player)]


@CLAUSE.rule(r"<player> exiles <figure> <plain>")
def _exiling_edict(player: Group, figure: Amount, plain: Group) -> list[Ability] | None:
    on_battlefield = plain[0].zone is Zone.BATTLEFIELD
    return [Ability(Edict(plain, figure, zone=Zone.EXILE), player)] if on_battlefield else None


@CLAUSE.rule(rf"<player> returns <figure> <plain> to {_HAND}")
def _bouncing_edict(player: Group, figure: Amount, plain: Group) -> list[Ability] | None:
    return (
        [Ability(Edict(plain, figure, zone=Zone.HAND), player)] if plain[0].zone is Zone.BATTLEFIELD else None
    )


@CLAUSE.rule(r"<player> chooses <figure> <plain>(?:, then| and) sacrifices the rest")
def _keeps(player: Group, figure: Amount, plain: Group) -> list[Ability]:
    return [Ability(Edict(plain, figure, keeps=True), player)]


@CLAUSE.rule(r"[[<player> ]]sacrifices? <group>")
def _sacrifices(group: Group, player: Group = YOU) -> list[Ability]:
    if group[0].anchor:
        return [Ability(Verb.SACRIFICE, group)]
    if group[0].one:
        return [Ability(Edict(group, Amount(1)), player)]
    return [Ability(Verb.SACRIFICE, controlled(group, player))]


_DIVIDED = r"divided (?:as you choose|evenly, rounded down,) among"


@HITS.rule(
    rf"<amount:figure> damage (?:to|{_DIVIDED}) <group>[[ for each <count>]][[{AND}<rest:hits>]]",
    rf"damage to <group> equal to <amount>[[{AND}<rest:hits>]]",
    rf"damage equal to <amount> (?:to|{_DIVIDED}) <group>[[{AND}<rest:hits>]]",
)
def _hits(
    amount: Amount, group: Group, count: Amount | None = None, rest: list[Ability] | None = None
) -> list[Ability]:
    return [Ability(Damage(for_each(amount, count), SUBJECT), group), *(rest or ())]


# With "instead", the victims are those of the damage that it replaces.
HITS.rule("<figure> damage")(lambda figure: [Ability(Damage(figure, SUBJECT), ())])
PREDICATE.rule("deals? damage to itself equal to <amount>")(lambda amount: [Damage(amount, ITSELF)])
PREDICATE.rule("deals? <hits>")(lambda hits: list(hits))


@PREDICATE.rule("fights? <group>")
def _fights(group: Group) -> Said:
    return [Ability(Fight(SUBJECT), group)]


@CLAUSE.rule(
    rf"put <figure> {COUNTERS} on <group>[[ for each <count>]]",
    rf"distribute <figure> {COUNTERS} among <group>",
    rf"put a number of {COUNTERS} on <group> equal to <figure:amount>",
)
def _put_counters(figure: Amount, group: Group, kind: str = "", count: Amount | None = None) -> list[Ability]:
    return [Ability(PutCounters(counter_measure(kind), for_each(figure, count)), group)]


@CLAUSE.rule(rf"put <figure> {COUNTERS} on <group> and (?P<more>an? \S+ counter on) <other:group>")
def _put_on_two(figure: Amount, group: Group, more: str, other: Group, kind: str = "") -> list[Ability]:
    return _put_counters(figure, group, kind) + _put_counters(Amount(1), other, more.split()[1])


@CLAUSE.rule(rf"double the number of {COUNTERS} on <group>")
def _double_counters(group: Group, kind: str = "") -> list[Ability]:
    return _put_counters(Amount(1, counter_measure(kind), IT), group, kind)


@CLAUSE.rule(rf"remove (?:up to )?<figure> {COUNTERS} from <group>", rf"remove all {COUNTERS} from <group>")
def _remove_counters(group: Group, figure: Amount | None = None, kind: str = "") -> list[Ability]:
    return [Ability(RemoveCounters(counter_measure(kind), figure), group)]


PREDICATE.means("fight each other", [Ability(Fight(EACH_OTHER), EACH_OTHER)])
CLAUSE.rule(r"<phrase>'s controller sacrifices it")(lambda phrase: [Ability(Verb.SACRIFICE, phrase)])
CLAUSE.means(
    r"(?:a creature|creatures|\w+) destroyed this way can't be regenerated",
    [Ability(Trait.CANT_REGENERATE, IT)],
)
# What these do is not followed, but whom they do it to is known.
CLAUSE.rule(
    "transform <group>", r"remove <group> from combat", "double the number of each kind of counter on <group>"
)(lambda group: [Ability(Unread(~(Topic.HARM | Topic.FATE | Topic.COUNTERING)), group)])
PREDICATE.rule(r"becomes? a copy of <phrase>[[, except <anything>]]")(
    lambda phrase, anything="": [Ability(Verb.CHOOSE, phrase), Unread()]
)


@CLAUSE.rule(r"switch the power and toughness of <phrase>", r"switch <phrase>'s power and toughness")
@CLAUSE.rule(r"switch its power and toughness")
def _switch(phrase: Group = IT) -> list[Ability]:
    return [Ability(Switch(), phrase)]


@CLAUSE.rule(
    r"double <phrase>'s power(?P<both> and toughness)?",
    r"double the power(?P<both> and toughness)? of <phrase>",
)
def _doubles(phrase: Group, both: str = "") -> list[Ability]:
    return [Ability(Pump(Amount(1, "power", IT), Amount(1, "toughness", IT) if both else Amount(0)), phrase)]


@CLAUSE.rule(
    r"create (?:a|\w+) (?:tapped )?(?:tokens? that's a copy"
    r"|tokens that are copies) of <phrase>[[, except <anything>]]"
)
def _copies(phrase: Group, anything: str = "") -> list[Ability]:
    return [Ability(Verb.CHOOSE, phrase), Ability(Beside(Topic.TOKENS, mentions=True), YOU)]


@CLAUSE.rule(r"create an? (?P<role>[\w ]+?) (?:Role )?token(?: named \w+)? attached to <group>")
def _attached_token(role: str, group: Group) -> list[Ability]:
    # The token itself is not put on the board, so a Role that counts enchantments can't be followed.
    known = role in ROLES and "for each" not in ROLES[role]
    said = CLAUSE.read(f"it {ROLES[role]}") if known else None
    return [replace(each, whom=group) for each in said or [Ability(Unread())]]
