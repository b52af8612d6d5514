"""Conditions: what follows "as long as", "if" and "unless"."""

import re

from bot.calculators.oracle.amounts import PAST
from bot.calculators.oracle.grammar import Part, Skipped
from bot.calculators.oracle.tails import COUNTERS, counter_measure
from bot.calculators.oracle.terms import (
    CREATURES,
    IT,
    OPPONENT,
    PLAYERS,
    SELF,
    UNCLEAR,
    YOU,
    Amount,
    Assumed,
    Compare,
    Condition,
    Filter,
    Group,
    Happened,
    Is,
    Joined,
    Limit,
    Link,
    Not,
    Paid,
    Relation,
    Zone,
    having,
    narrowed,
    status,
)

FACT = Part[Condition]("fact")
CONDITION = Part[Condition]("condition")
PROVISO = Part[Condition]("proviso")  # at the end of a clause, with its leading word
STANDING = Part[Group]("standing")  # what follows "is"

Skipped(
    "clause_of_condition",
    r", (?!or |and |(?-i:[A-Z]))|[+-][\dX]+/[+-][\dX]+(?! counter)|\b(?:would|instead)\b",
)

_SOME = Limit(">=", Amount(1))
YOUR_TURN = Is(YOU, (status("active"),))
# What `state` may list, by the words that ask about it.
HISTORY = {
    "morbid": r"a creature died",
    "revolt": r"left the battlefield",
    "raid": r"you(?:'ve)? attacked",
    "landfall": r"land (?:enter|entered)",
    "monarch": r"monarch",
    "city's blessing": r"city's blessing",
    "initiative": r"initiative",
    "max speed": r"max speed",
    "night": r"it's night",
    "dungeon": r"completed a dungeon",
    "gained life": r"you(?:'ve)? gained life",
    "they lost life": r"an opponent (?:has )?lost life",
}


def controlled(group: Group, player: Group) -> Group:
    if player == PLAYERS:
        return group
    side = Filter(yours=player == YOU)
    return narrowed(
        group, side if player in (YOU, OPPONENT) else having(Link(Relation.CONTROLLED_BY, player))
    )


def _number(group: Group, limit: Limit) -> Condition:
    return Compare(Amount(1, "number", group), limit)


FACT.means("(?:it's )?your turn", YOUR_TURN)
FACT.means(
    "it's not your turn|it isn't your turn|turns other than yours|each opponent's turn", Not(YOUR_TURN)
)
FACT.means("its controller's turn", Is(IT, (status("active"),)))
FACT.means(
    "no mana was spent to cast it",
    Joined(
        (
            Compare(Amount(1, "mana value", IT), Limit("==", Amount(0))),
            Assumed("Each spell's mana cost was paid."),
        )
    ),
)
FACT.rule("it shares a color with <phrase>")(
    lambda phrase: Is(IT, (having(Link(Relation.SHARES_COLOR, phrase)),))
)
FACT.means("you do|you did", Assumed("You do what the card says that you may."))
FACT.means("you don't", Not(Assumed("You do what the card says that you may.")))
FACT.means("(?:it|~) was kicked", Paid("kicked"))
FACT.means("(?:it|~) was bargained", Paid("bargained"))
FACT.means("the gift was promised", Paid("gift"))
FACT.means("the gift wasn't promised", Not(Paid("gift")))
FACT.means("~ was cast from a graveyard", Is(SELF, (status("cast from graveyard"),)))
FACT.means("(?:it|~) was foretold", Paid("foretell"))
FACT.means("(?:it|~) escaped", Paid("escape"))
FACT.rule(r"(?:its|~'s) (?P<way>[a-z]+) cost was paid")(lambda way: Paid(way))
FACT.means("you cast (?:it|~)(?: from your hand)?", Assumed("It was cast from your hand."))
FACT.means(
    r"(?:\{\w\})+ was spent to cast (?:it|~)|you cast ~ during your main phase"
    r"|(?:they|the player|that player) do(?:es)?(?:n't)?"
    r"|you win the flip|you lose the flip|you can't",
    UNCLEAR,
)


@FACT.rule(r"<player> controls? (?=an? |another )<phrase> and (?=an? |another )<second:phrase>")
def _controls_both(player: Group, phrase: Group, second: Group) -> Condition:
    return Joined(tuple(_number(controlled(each, player), _SOME) for each in (phrase, second)))


@FACT.rule(r"<player> controls? <quantity> <group:phrase>", r"<player> controls? <group>")
def _controls(player: Group, group: Group, quantity: Limit = _SOME) -> Condition:
    if player == PLAYERS and quantity != _SOME:
        return UNCLEAR
    return _number(controlled(group, player), quantity)


FACT.rule(r"you don't control <group>")(lambda group: Not(_controls(YOU, group)))
FACT.rule(r"no opponent controls <group>")(lambda group: Not(_controls(OPPONENT, group)))


@FACT.rule(r"<player> controls? more <plain> than <other:player>")
def _controls_more(player: Group, plain: Group, other: Group) -> Condition:
    return _number(controlled(plain, player), Limit(">", Amount(1, "number", controlled(plain, other))))


@FACT.rule(r"there(?: are| is|'s) <quantity> <count>")
def _there_are(quantity: Limit, count: Amount) -> Condition:
    return Compare(count, quantity)


@FACT.rule(r"<quantity> <phrase> (?:are|is) in <place>")
@FACT.rule(r"you have <quantity> <phrase> in <place>", r"<quantity> <phrase> (?:are|is) on the battlefield")
def _are_in(quantity: Limit, phrase: Group, place: Filter | None = None) -> Condition | None:
    if place and place.zone is Zone.HAND and place.yours is None:
        return None  # "in hand" is the next rule's
    return _number(narrowed(phrase, place) if place else phrase, quantity)


@FACT.rule(r"<quantity> <plain> (?:are|is) attached to <phrase>")
def _are_attached(quantity: Limit, plain: Group, phrase: Group) -> Condition:
    return _number(narrowed(plain, having(Link(Relation.ATTACHED_TO, phrase))), quantity)


@FACT.rule(r"<player> (?:has|have) <quantity> cards? in (?:their )?(?P<zone>hand|graveyard)")
def _holds_cards(player: Group, quantity: Limit, zone: str) -> Condition:
    sides = (YOU, OPPONENT) if player == PLAYERS else (player,)
    cards = (Filter(Zone[zone.upper()]),)
    return Joined(tuple(_number(controlled(cards, side), quantity) for side in sides), either=True)


@FACT.rule(
    r"<player> (?:has|have) <quantity> (?P<life>life)", rf"<player> (?:has|have) <quantity> {COUNTERS}"
)
def _has_life(player: Group, quantity: Limit, life: str = "", kind: str = "") -> Condition:
    sides = (YOU, OPPONENT) if player == PLAYERS else (player,)
    measure = life or counter_measure(kind)
    return Joined(tuple(Compare(Amount(1, measure, side), quantity) for side in sides), either=True)


@FACT.rule(r"you have more life than (?:an|each) opponent")
def _more_life() -> Condition:
    return Compare(Amount(1, "life", YOU), Limit(">", Amount(1, "life", OPPONENT)))


@FACT.rule(r"you have at least <figure> life more than your starting life total")
def _above_starting_life(figure: Amount) -> Condition:
    return Compare(Amount(1, "life", YOU), Limit(">=", Amount(1, "starting life", YOU, plus=figure)))


FACT.rule(r"<amount> is <limit>")(Compare)
FACT.rule(r"<plain> have total (?P<measure>power|toughness) <limit>")(
    lambda plain, measure, limit: Compare(Amount(1, measure, plain), limit)
)

STANDING.rule("<description>")(lambda description: description)
STANDING.means("on the battlefield|in the command zone or on the battlefield", (Filter(Zone.BATTLEFIELD),))
STANDING.means("paired with (?:another|a) creature", (status("paired"),))
STANDING.means("your commander|a commander", (status("commander"),))
STANDING.rule("blocking or blocked by <phrase>")(
    lambda phrase: (having(Link(Relation.BLOCKING, phrase)), having(Link(Relation.BLOCKED_BY, phrase)))
)
STANDING.rule("in <place>")(lambda place: (place,))
STANDING.rule("attached to <phrase>")(lambda phrase: (having(Link(Relation.ATTACHED_TO, phrase)),))


@FACT.rule(r"<phrase>(?:'s| is| was| are|'re)(?P<denied>n't| not)? <standing>")
def _is(phrase: Group, standing: Group, denied: str = "") -> Condition | None:
    if not phrase[0].anchor:
        return (
            None
            if denied
            else _number(tuple(each.narrowed(more) for each in phrase for more in standing), _SOME)
        )
    return Not(Is(phrase, standing)) if denied else Is(phrase, standing)


@FACT.rule(r"<phrase> (?:has|had|(?P<denied>(?:doesn't|didn't) have)) <possession>")
def _has(phrase: Group, possession: Filter, denied: str = "") -> Condition | None:
    if not phrase[0].anchor:
        return None
    return Not(Is(phrase, (possession,))) if denied else Is(phrase, (possession,))


FACT.rule(r"(?:it|~) targets <group>")(lambda group: Is(SELF, (having(Link(Relation.TARGETING, group)),)))
FACT.means(r"(?:it|that creature) was dealt damage this turn", Is(IT, (status("damaged"),)))


def _happened(words: str) -> Happened:
    return Happened(next((name for name, asks in HISTORY.items() if re.search(asks, words)), ""), words)


@FACT.rule(r"(?P<words>you(?:'ve)? attacked(?: with a creature)? this turn)")
def _raid(words: str) -> Condition:
    attackers = narrowed(CREATURES, Filter(tests=status("attacking").tests, yours=True))
    return Joined((_number(attackers, _SOME), _happened(words)), either=True)


@FACT.rule(
    r"(?P<words>you(?:'re the monarch| have (?:the city's blessing"
    r"|the initiative|max speed|an enduring story)"
    r"|'ve completed a dungeon)|it's (?:night|day)|(?:an opponent|a player) is the monarch)",
    rf"(?P<words>(?:(?!and |or )[\w'~-]+ ){{1,7}}?{PAST}(?: [\w'~+/-]+){{0,9}}? this turn)",
)
def _history(words: str) -> Condition:
    if re.search(r"\bfewer\b|\bless\b", words):
        return UNCLEAR
    return Not(Happened("", words)) if re.search(r"n't\b|\bno\b|\bnot\b", words) else _happened(words)


@CONDITION.rule(r"<fact>[[ (?P<joint>and|or)(?: if)? <second:fact>]]")
def _joined(fact: Condition, joint: str = "", second: Condition | None = None) -> Condition:
    return Joined((fact, second), either=joint == "or") if second else fact


CONDITION.means("<clause_of_condition>", UNCLEAR, loose=True)

PROVISO.rule(" (?:as long as|if|during|while) <condition>")(lambda condition: condition)


@PROVISO.rule(
    r" unless (?:you|they|(?:its|their|that \w+'s) controller|(?:that|any|defending) player) pays? "
    r"(?P<cost>(?:twice )?(?:\{\w+\})+|\w+ life)[[ for each <each:aside>]]"
)
def _unpaid(cost: str, each: str = "") -> Condition:
    if each:
        cost += f" for each {each}"
    return Assumed(f"Nobody pays the {cost} that would stop it.", cost)


@PROVISO.rule(
    r" unless (?:its controller|that player|they) (?P<verb>pays?|discards?|sacrifices?|exiles?) <aside>"
)
def _undone(verb: str, aside: str) -> Condition:
    return Assumed(
        f"Nobody {verb.removesuffix('s')}s {aside} to stop it.", aside if verb.startswith("pay") else ""
    )


PROVISO.rule(" (?:unless|except during) <condition>")(lambda condition: Not(condition))
