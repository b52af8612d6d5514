"""Put a sentence together: subjects with their predicates, clauses with their conditions."""

import re
from dataclasses import replace
from functools import partial

from bot.calculators.oracle import amounts, becoming, beside, conditions, phrases, replacements, tails
from bot.calculators.oracle.abilities import (
    EVERY_TOPIC,
    Ability,
    Beside,
    Damage,
    Effect,
    Fight,
    Grant,
    SetTypes,
    Topic,
    Unread,
    Verb,
    under,
)
from bot.calculators.oracle.conditions import CONDITION
from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.instructions import LATER
from bot.calculators.oracle.keywords import KEYWORD
from bot.calculators.oracle.predicates import PREDICATE, SUBJECT, Said
from bot.calculators.oracle.sentences import CLAUSE
from bot.calculators.oracle.terms import (
    ANYTHING,
    IT,
    THAT,
    Amount,
    Compare,
    Condition,
    Group,
    Is,
    Joined,
    Not,
)
from bot.calculators.oracle.words import AND

# Importing a module adds its rules to the grammar.
RULES_IN = (phrases, tails, amounts, conditions, becoming, replacements, beside)

RUN = Part[Said]("run")  # predicates that share a condition
PREDICATES = Part[Said]("predicates")
MORE_GRANTS = Part[Said]("more_grants")  # "has flying if it's blue, haste if it's red"
STATEMENT = Part[list[Ability]]("statement")
CLAUSES = Part[list[Ability]]("clauses")
SENTENCE = Part[list[Ability]]("sentence")

_NEXT = rf"{AND}(?:then )?(?:also )?"
Skipped(
    "rest_of_predicate",
    rf"[+-][\dX]+/[+-][\dX]+(?! counter)|(?:,| and) (?:\S+ ){{0,5}}{phrases.VERB}\b|\btarget\b",
)


def _unread_predicate(topics: Topic, rest_of_predicate: str) -> Said:
    """Unless the rest looks like more predicates."""
    more = re.search(
        rf"\band \S+ (?:be|have|has|gain)\b|\b(?:be countered|have|has|gains?|loses?)\b|\b{KEYWORD}\b",
        rest_of_predicate,
    )
    return [Unread(EVERY_TOPIC if more and topics is not Topic.BLOCKING else topics)]


# A verb that is known says what the rest of its predicate could change.
_RULES = Topic.CREW | Topic.ENERGY | Topic.COMBAT | Topic.BLOCKING | Topic.TARGETING | Topic.COUNTERING
for _verb, _topics in (
    (r"gets? (?:an additional )?[+-][\dXY]+/[+-][\dXY]+", Topic.SIZE),
    (r"can't (?:be blocked|block|attack or block)|can block|can be blocked|blocks", Topic.BLOCKING),
    (r"can't be the targets?", Topic.TARGETING),
    (r"can't (?!cast)", _RULES | Topic.FATE | Topic.COUNTERS | Topic.LIFE | Topic.TOKENS | Topic.DAMAGE),
    (r"assigns?", Topic.COMBAT),
    (r"costs?", Topic.COST),
    (r"(?:enters?|escapes) with(?! your choice)", Topic.ENTERING),
):
    PREDICATE.rule(rf"(?:{_verb}),? ?(?!and )<rest_of_predicate>", loose=True)(
        partial(_unread_predicate, _topics)
    )


DISCOUNT = Part[Said]("discount")
DISCOUNT.rule(r"(?P<words>(?:\{\w+\})+ less to cast)")(lambda words: PREDICATE.read(f"costs {words}"))


@RUN.rule(rf"<predicate>[[{_NEXT}<rest:run>]]")
def _run(predicate: Said, rest: Said | None = None) -> Said:
    return predicate + (rest or [])


@MORE_GRANTS.rule(rf"<run:discount><proviso>[[{AND}<rest:more_grants>]]")
@MORE_GRANTS.rule(rf"<run:grants><proviso>[[{AND}<rest:more_grants>]]")
@PREDICATES.rule(rf"<run><proviso>{AND}<rest:more_grants>")
@PREDICATES.rule("<run>", rf"<run><proviso>[[{_NEXT}<rest:predicates>]]")
def _predicates(run: Said, proviso: Condition | None = None, rest: Said | None = None) -> Said:
    return [*under(proviso, [_as_ability(each) for each in run]), *(rest or ())]


def _as_ability(said: Effect | Ability) -> Ability:
    return said if isinstance(said, Ability) else Ability(said, SUBJECT)


@STATEMENT.rule(
    r"<group> (?:each |both |also |perpetually )?<predicates>", r"(?:may )?have <group> <predicates>"
)
@STATEMENT.rule(r"(?:it|they|he|she)(?='[sr])<predicates:contracted>")
def _statement(predicates: Said, group: Group = IT) -> list[Ability]:
    abilities = []
    for ability in map(_as_ability, predicates):
        if ability.whom is SUBJECT:
            # "Only Walls can block it" is not about Walls, and "Only" is no type.
            is_guess = isinstance(ability.effect, Unread) and phrases.has_strange_type(group)
            ability = replace(ability, whom=ANYTHING if is_guess else group)
        elif isinstance(ability.effect, Damage | Fight) and ability.effect.by is SUBJECT:
            ability = replace(ability, effect=replace(ability.effect, by=group))
        abilities.append(ability)
    return abilities


CONTRACTED = Part[Said]("contracted")


@CONTRACTED.rule("'(?:s|re) <anything>")
def _contracted(anything: str) -> Said | None:
    return PREDICATES.read(f"is {anything}", strictly=True)


CLAUSE.rule("<statement>")(lambda statement: statement)


@CLAUSES.rule(rf"[[you (?:may )?]]<clause>(?P<later> {LATER})?[[<proviso>]][[{_NEXT}<rest:clauses>]]")
def _clauses(
    clause: list[Ability],
    later: str = "",
    proviso: Condition | None = None,
    rest: list[Ability] | None = None,
) -> list[Ability]:
    return under(proviso, _delayed(clause) if later else clause) + (rest or [])


def _delayed(abilities: list[Ability]) -> list[Ability]:
    """Of what happens in a later step, only a return bears on where something ends up."""
    return [
        replace(each, effect=Verb.RETURN_LATER)
        if each.effect in (Verb.RETURN, Verb.RETURN_LATER)
        else replace(each, effect=Beside() if isinstance(each.effect, Beside) else Unread(Topic.HARM))
        for each in abilities
    ]


@SENTENCE.rule(r"(?:as long as|during|if|when(?= you do)) <condition>, <sentence>")
def _conditional(condition: Condition, sentence: list[Ability]) -> list[Ability]:
    return under(_about_that(condition), sentence)


def _about_that(condition: Condition) -> Condition:
    """At the start of a sentence, "it" is what came before."""
    match condition:
        case Is(subject, description) if subject is IT:
            return Is(THAT, description)
        case Compare(amount, limit) if amount.group is IT:
            return Compare(replace(amount, group=THAT), limit)
        case Not(inner):
            return Not(_about_that(inner))
        case Joined(parts, either) if not (isinstance(parts[0], Is) and parts[0].subject is not IT):
            return Joined(tuple(map(_about_that, parts)), either)
    return condition


@SENTENCE.rule(r"<clauses>[[,? where X is <amount>]][[, then <rest:clauses>]]")
def _sentence(
    clauses: list[Ability], amount: Amount | None = None, rest: list[Ability] | None = None
) -> list[Ability]:
    abilities = clauses + (rest or [])
    if any(each.effect is becoming.OTHER_TYPES for each in abilities):
        abilities = [_keeping_nothing(each) for each in abilities if each.effect is not becoming.OTHER_TYPES]
    return [replace(each, x=amount) for each in abilities] if amount else abilities


def _keeping_nothing(ability: Ability) -> Ability:
    if isinstance(ability.effect, SetTypes):
        return replace(ability, effect=replace(ability.effect, keeps_types=False))
    return ability


SENTENCE.rule(rf"{LATER}, <sentence>")(lambda sentence: _delayed(sentence))
SENTENCE.rule(
    r"(?:once )?(?:during each of your turns|each turn), <sentence>", r"whenever [^,]+, <sentence>"
)(lambda sentence: sentence if all(isinstance(each.effect, Beside) for each in sentence) else None)


@SENTENCE.rule(r"when <phrase> (?:dies|is put into your graveyard) this turn, <anything>")
def _when_it_dies(phrase: Group, anything: str) -> list[Ability] | None:
    """A delayed trigger comes to the same as one that the creature has."""
    words = re.sub(r"\bthat (?:creature|card)\b", "it", anything)
    return (
        [Ability(Grant(f"When ~ dies, {words}."), phrase)] if phrase[0].anchor and "~" not in words else None
    )


@SENTENCE.rule(r"for (?:each|any number of) (?:opponents?|players?), <sentence>")
def _for_each_player(sentence: list[Ability]) -> list[Ability]:
    return sentence


@SENTENCE.rule(r"for each <aside>, <sentence>")
def _for_each(aside: str, sentence: list[Ability]) -> list[Ability] | None:
    return sentence if all(isinstance(each.effect, Beside) for each in sentence) else None


# Text that nothing here understands could be about anything.
_LONGEST = 400
_DURATION = re.compile(
    r"^until (?:the )?(?:end of (?:your next )?(?:turn|combat)|your next turn), "
    r'|"[^"]*"| until (?:the )?(?:end of (?:your next )?(?:turn|combat)|your next turn)'
    r"|(?<=, )until end of turn, | of their choice(?! of)",
    re.I,
)


def read_sentence(text: str) -> list[Ability]:
    """How long an effect lasts is dropped: every question is about now."""
    text = _DURATION.sub(lambda found: found[0] if found[0].startswith('"') else "", text)
    found = SENTENCE.read(text) if len(text) <= _LONGEST else None
    if found:
        return found
    # What is not understood can't matter while a condition that is understood fails.
    lead = re.match(r"(?:If|As long as) ([^,]+), ", text) if " would " not in text else None
    condition = CONDITION.read(lead[1], strictly=True) if lead else None
    return under(condition and _about_that(condition), [Ability(Unread(EVERY_TOPIC), ANYTHING)])
