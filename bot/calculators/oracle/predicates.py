"""What a clause says of its subject: "gets +1/+1", "have flying", "can't be blocked"."""

from bot.calculators.oracle.abilities import (
    Ability,
    Beside,
    CantBlock,
    Change,
    CostChange,
    Effect,
    EntersWith,
    Evasion,
    Event,
    Grant,
    Ignores,
    Keyword,
    Lose,
    Pilot,
    Pump,
    Replacement,
    SetSize,
    Trait,
    Untargetable,
)
from bot.calculators.oracle.grammar import Part
from bot.calculators.oracle.keywords import KEYWORD, read_keyword
from bot.calculators.oracle.tails import COUNTERS, counter_measure
from bot.calculators.oracle.terms import (
    ANYTHING,
    UNREAD_AMOUNT,
    Amount,
    Filter,
    Group,
    Zone,
    narrowed,
)
from bot.calculators.oracle.words import AND, NUMBER, number, split_list

# An `Ability` among them is about something other than the subject, as the victim of "deals" is.
Said = list[Effect | Ability]
PREDICATE = Part[Said]("predicate")
GRANT = Part[list[Effect]]("grant")
GRANTS = Part[list[Effect]]("grants")
RESTRICTION = Part[list[Effect]]("restriction")  # what follows "can't"

SUBJECT: Group = (Filter(Zone.EXILE, other=True),)  # stands for the subject, until the clause is put together
SIZE = r"(?P<power>\d+|X)/(?P<toughness>\d+|X)"
_BONUS = r"(?P<power>[+-](?:\d+|X))/(?P<toughness>[+-](?:\d+|X))"
_TURN = "(?: this turn| this combat| each combat)?"


def figure_of(written: str) -> Amount:
    """ "+2", "-X" or "3"."""
    if written.upper().endswith("X"):
        return Amount(-1 if written.startswith("-") else 1, "x")
    return Amount(int(written))


def for_each(each: Amount, count: Amount | None) -> Amount:
    if not count:
        return each
    return UNREAD_AMOUNT if each.measure else count.times(each.factor)


@PREDICATE.rule(rf"gets? (?:an additional )?{_BONUS}[[ for each <count>]]")
def _pump(power: str, toughness: str, count: Amount | None = None) -> Said:
    return [Pump(for_each(figure_of(power), count), for_each(figure_of(toughness), count))]


@PREDICATE.rule(rf"gets? {_BONUS} for each <count> and (?P<second>[+-]\d+/[+-]\d+) for each <other:count>")
def _two_pumps(power: str, toughness: str, count: Amount, second: str, other: Amount) -> Said:
    more = second.split("/")
    return _pump(power, toughness, count) + _pump(more[0], more[1], other)


@PREDICATE.rule(rf"ha(?:s|ve) base power and toughness {SIZE}")
def base_size(power: str, toughness: str) -> Said:
    return [SetSize(figure_of(power), figure_of(toughness))]


@PREDICATE.rule(r"ha(?:s|ve) base power and (?:base )?toughness each equal to <amount>")
def _base_size_equal(amount: Amount) -> Said:
    return [SetSize(amount, amount)]


@PREDICATE.rule(r"ha(?:s|ve) base (?P<half>power|toughness) <figure>")
def _base_half(half: str, figure: Amount) -> Said:
    return [SetSize(figure, None) if half == "power" else SetSize(None, figure)]


GRANT.rule(r'"(?P<words>[^"]*?)[.,]?"')(lambda words: [Grant(words + ".")])


@GRANT.rule(
    rf"(?P<words>(?!protection|affinity|hexproof from){KEYWORD}(?: (?:\d+|X|(?:\{{\w+\}})+))?|\w*cycling \S+)"
)
def _keyword(words: str) -> list[Keyword] | None:
    return read_keyword(words) or None


@GRANT.rule(r"(?P<name>protection|hexproof) from <sources>", r"(?P<name>affinity) for <sources>")
def _keyword_from(name: str, sources: list[str]) -> list[Effect]:
    return [Keyword(name.lower(), detail=each) for each in sources]


SOURCES = Part[list[str]]("sources")
_SOURCE = (
    r"the (?:chosen|color of your) \w+(?: type)?|(?:each|all) (?:of your opponents|colors?(?! that))"
    r"|each color that's not in your commander's color identity"
    r"|instants and sorceries|[\w-]+(?: (?:creatures|spells|permanents))?"
)


@SOURCES.rule(rf"(?P<first>{_SOURCE})[[{AND}from <rest:sources>]]")
def _sources(first: str, rest: list[str] | None = None) -> list[str]:
    return [first, *(rest or ())]


SOURCES.rule("<unclear>", loose=True)(lambda unclear: [unclear])


@GRANTS.rule(rf'<grant>[[(?:{AND}|(?<=,") )<rest:grants>]]')
def _grants(grant: list[Effect], rest: list[Effect] | None = None) -> list[Effect]:
    return grant + (rest or [])


PREDICATE.rule(r"(?:has|have|gains?) <grants>")(lambda grants: list(grants))
PREDICATE.means(r"loses? all (?:other )?abilities", [Lose(None)])


@PREDICATE.rule(r"(?P<verb>loses?|can't have or gain) <grants>")
def _loses(verb: str, grants: list[Effect]) -> Said | None:
    plain = [each for each in grants if isinstance(each, Keyword) and not each.detail]
    return [Lose(each.name, for_good=verb.startswith("can")) for each in plain] if plain == grants else None


@PREDICATE.rule(
    r"(?P<saddles>saddles Mounts and )?crews Vehicles "
    r"(?:as though its power were (?P<bonus>\d+) greater|using its toughness rather than its power)"
)
def _pilot(saddles: str = "", bonus: str = "") -> Said:
    return [Pilot(int(bonus) if bonus else None, bool(saddles))]


PREDICATE.rule("can't <restriction>")(lambda restriction: list(restriction))
_FORBIDDEN: dict[str, Effect] = {
    "attack": Trait.CANT_ATTACK,
    "block": CantBlock(),
    "be blocked": Evasion(ANYTHING),
    "crew Vehicles": Trait.CANT_CREW,
    "be countered": Trait.CANT_BE_COUNTERED,
    "be regenerated": Trait.CANT_REGENERATE,
    "be sacrificed": Trait.CANT_BE_SACRIFICED,
    "enter": Trait.CANT_ENTER,
    "be cast": Trait.CANT_BE_CAST,
    "gain life": Replacement(Event.GAIN_LIFE, Change.AT_MOST),
    "lose life": Replacement(Event.LOSE_LIFE, Change.AT_MOST),
    **dict.fromkeys(("transform", "be copied", "be turned face up", "become untapped", "untap"), Beside()),
}
_ACTION = "|".join(_FORBIDDEN)


@RESTRICTION.rule(rf"(?P<actions>(?:{_ACTION})(?:(?:, or|,| or) (?:{_ACTION}))*){_TURN}")
def _forbidden(actions: str) -> list[Effect] | None:
    effects = [_FORBIDDEN[action] for action in split_list(actions) if action in _FORBIDDEN]
    return effects or None


RESTRICTION.means("be countered by spells or abilities", [Trait.CANT_BE_COUNTERED])
RESTRICTION.means("(?:attack or )?block alone", [Trait.CANT_BLOCK_ALONE])
RESTRICTION.means(f"be blocked by more than one creature{_TURN}", [Evasion(most=1)])
RESTRICTION.rule(rf"be blocked{_TURN} except by (?P<least>{NUMBER}) or more creatures")(
    lambda least: [Evasion(least=number(least))]
)
RESTRICTION.rule(rf"be blocked{_TURN} (?P<only>except )?by <group>{_TURN}")(
    lambda group, only="": [Evasion(group, only=bool(only))]
)
RESTRICTION.rule(rf"block <group>{_TURN}")(lambda group: [CantBlock(group)])
RESTRICTION.rule("block or be blocked by <group>")(lambda group: [CantBlock(group), Evasion(group)])
PREDICATE.rule("can block only <group>")(lambda group: [CantBlock(group, only=True)])
PREDICATE.means(f"blocks?{_TURN} if able|attacks? or blocks? each combat if able", [Trait.MUST_BLOCK])
PREDICATE.means(
    r"can block creatures with shadow as though (?:it|they) (?:had|didn't have) shadow",
    [Ignores("shadow", True)],
)
PREDICATE.means(r"can block as though (?:it|they) were untapped", [Ignores("tapped", True)])
PREDICATE.rule(rf"can be blocked as though (?:it|they) didn't have (?P<word>{KEYWORD})")(
    lambda word: [Ignores(word)]
)
PREDICATE.rule(
    r"can be the targets? of spells and abilities"
    r"(?: you control)? as though (?:it|they) didn't have (?P<word>hexproof)"
)(lambda word: [Ignores(word)])


@RESTRICTION.rule(
    r"be the targets? of (?P<what>spells or abilities|spells"
    rf"|abilities)(?P<theirs> your opponents control)?{_TURN}"
)
def _untargetable(what: str, theirs: str = "") -> list[Effect]:
    sources = (Filter(yours=False if theirs else None),)
    return [Untargetable(sources if "spells" in what else (), sources if "abilities" in what else ())]


@RESTRICTION.rule(
    r"be the targets? of <spells:plain>[[ or abilities"
    rf"(?: your opponents control)? from <sources:plain>]]{_TURN}",
    r"be the targets? of abilities from <sources:plain>",
)
def _untargetable_by(spells: Group = (), sources: Group = ()) -> list[Effect]:
    if spells and spells[-1].yours is not None:
        sources = narrowed(sources, Filter(yours=spells[-1].yours))
    return [Untargetable(spells, sources)]


@RESTRICTION.rule(rf"have {COUNTERS} put on (?:it|them)", rf"get {COUNTERS}")
def _no_counters(kind: str = "") -> list[Effect]:
    return [Replacement(Event.COUNTERS, Change.AT_MOST, kind=kind)]


PREDICATE.means(
    r"assigns? combat damage equal to (?:its|their) toughness rather than (?:its|their) power",
    [Trait.ASSIGNS_TOUGHNESS],
)


@PREDICATE.rule(
    r"enters? (?:tapped )?(?:and )?with <figure> "
    rf"(?:additional )?{COUNTERS} on (?:it|them)[[ for each <count>]]",
    r"enters? (?:tapped )?with a number of (?:additional "
    rf")?{COUNTERS} on (?:it|them) equal to <figure:amount>"
    r"(?: and as an? \w+ in addition to its other types)?",
)
def _enters_with(figure: Amount, kind: str = "", count: Amount | None = None) -> Said:
    return [EntersWith(counter_measure(kind), for_each(figure, count))]


@PREDICATE.rule(
    rf"costs? (?:up to )?(?P<mana>(?:\{{\w+\}})+) (?P<way>less|more) to cast{_TURN}[[ for each <count>]]",
    r"costs? an additional (?P<mana>(?:\{\w+\})+) to cast",
)
def _cost_change(mana: str, way: str = "more", count: Amount | None = None) -> Said:
    times = for_each(figure_of("X" if mana == "{X}" else "1"), count)
    return [CostChange(mana.replace("X", "1"), times, way == "less")]
