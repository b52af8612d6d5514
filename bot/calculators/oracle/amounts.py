"""Amounts: "three", "X", "the number of Elves you control"; and the limits that they set."""

from dataclasses import replace

from bot.calculators.oracle.grammar import Part
from bot.calculators.oracle.tails import COUNTERS, MEASURE, counter_measure
from bot.calculators.oracle.terms import (
    IT,
    PLAYERS,
    UNREAD_AMOUNT,
    YOU,
    Amount,
    Filter,
    Group,
    Limit,
    Zone,
    narrowed,
)
from bot.calculators.oracle.words import COLOR, NUMBER, number

FIGURE = Part[Amount]("figure")  # what stands before a noun
COUNT = Part[Amount]("count")  # what follows "for each" or "the number of"
TERM = Part[Amount]("term")
AMOUNT = Part[Amount]("amount")  # what follows "equal to" or "where X is"
LIMIT = Part[Limit]("limit")  # "3 or less", "greater than its power"
QUANTITY = Part[Limit]("quantity")  # a limit before a noun: "no", "two or more"

MULTIPLES = {"twice": 2, "double": 2, "triple": 3, "three times": 3, "four times": 4, "five times": 5}
MULTIPLE = "|".join(MULTIPLES)
PAST = (
    r"(?:died|left|entered|attacked|blocked|cast|drawn|drew|discarded|cycled|sacrificed|gained|lost|dealt"
    r"|created|played|put|descended|committed|surveilled|milled|activated|searched|rolled|had)"
)

FIGURE.rule(rf"(?P<word>{NUMBER})")(lambda word: Amount(number(word)))
FIGURE.means("X", Amount(1, "x"))
FIGURE.rule("(?P<words>that (?:much|many))")(lambda words: Amount(1, "open", words=words))
FIGURE.rule(rf"(?P<word>{MULTIPLE}) <figure>")(lambda word, figure: figure.times(MULTIPLES[word.lower()]))
FIGURE.rule(rf"X plus (?P<word>{NUMBER})")(lambda word: Amount(1, "x", plus=Amount(number(word))))

COUNT.means("(?:of your )?opponents?(?: you have)?", Amount(1, "opponents"))
COUNT.means("times? (?:it|~) was kicked", Amount(1, "kicks"))
COUNT.rule("(?P<words>target beyond the first)")(lambda words: Amount(1, "happened", words=words))
COUNT.means("mode chosen|opponent attacked", UNREAD_AMOUNT)
COUNT.means("of its colors", Amount(1, "colors", IT))
COUNT.means("of its creature types", Amount(1, "creature types", IT))
COUNT.means("creatures? in your party", Amount(1, "party", (Filter(Zone.BATTLEFIELD, yours=True),)))
COUNT.rule("(?P<words>colors? of mana spent to cast (?:it|~))")(lambda words: Amount(1, "open", words=words))


@COUNT.rule(rf"{COUNTERS} (?:on|among) <group>", rf"{COUNTERS} <group> (?:has|have)")
def _counters(group: Group, kind: str = "") -> Amount:
    return Amount(1, counter_measure(kind), group)


@COUNT.rule(
    r"(?P<what>card type|color|basic land type|creature type|permanent type|mana value)s? among <group>"
)
def _different(what: str, group: Group) -> Amount:
    return Amount(1, f"{what}s", group)


@COUNT.rule(rf"(?P<color>{COLOR}) mana symbols? in the mana costs of <group>")
def _symbols(color: str, group: Group) -> Amount:
    return Amount(1, "devotion", group, words=color)


@COUNT.rule(r"<plain> you own in exile and in your graveyard")
def _in_two_zones(plain: Group) -> Amount:
    exiled = Amount(1, "happened", words="cards in exile")
    return Amount(1, "number", narrowed(plain, Filter(Zone.GRAVEYARD, yours=True)), plus=exiled)


@COUNT.rule(r"<phrase>[[ and (?:for )?each <more:count>]]")
def _members(phrase: Group, more: Amount | None = None) -> Amount:
    return Amount(1, "number", phrase, plus=more)


@COUNT.rule(rf"(?P<words>(?:(?!and |if )[\w'~-]+ ){{1,6}}?{PAST}(?: (?!and )[\w'~-]+){{0,6}}? this turn)")
def _this_turn(words: str) -> Amount:
    return Amount(1, "happened", words=words)


COUNT.means("<unclear>", UNREAD_AMOUNT, loose=True)

TERM.rule("<figure>")(lambda figure: figure)
TERM.rule("the (?:total )?number of <count>")(lambda count: count)
TERM.means("the highest life total among (?:all )?players", Amount(1, "life", PLAYERS, greatest=True))
TERM.means("your life total", Amount(1, "life", YOU))
TERM.rule(r"the amount of (?P<words>life you(?:'ve)? (?:gained|lost) this turn)")(
    lambda words: Amount(1, "happened", words=words)
)
TERM.means("your speed", Amount(1, "happened", words="speed"))
TERM.rule(rf"its (?P<measure>{MEASURE}|loyalty)")(lambda measure: Amount(1, measure, IT))
TERM.rule(rf"(?:his|her|their) (?P<measure>{MEASURE})")(lambda measure: Amount(1, measure, IT))
TERM.rule(rf"<phrase>'s (?P<measure>{MEASURE}|loyalty)", rf"the (?P<measure>{MEASURE}) of <phrase>")(
    lambda phrase, measure: Amount(1, measure, phrase)
)
TERM.rule(rf"the (?P<how>total|greatest|highest) (?P<measure>{MEASURE}) (?:of|among) <group>")(
    lambda how, measure, group: Amount(1, measure, group, greatest=how != "total")
)
TERM.rule(rf"(?P<word>{MULTIPLE}) <term>")(lambda word, term: term.times(MULTIPLES[word.lower()]))
TERM.rule(r"half <term>, rounded (?P<way>up|down)")(lambda term, way: replace(term, halved=way))


@TERM.rule(rf"your devotion to (?P<colors>{COLOR}(?: and {COLOR})?)")
def _devotion(colors: str) -> Amount:
    return Amount(1, "devotion", narrowed((Filter(Zone.BATTLEFIELD),), Filter(yours=True)), words=colors)


@TERM.rule(
    rf"(?P<words>the (?:sacrificed|discarded|exiled|revealed) \w+'s (?:{MEASURE})"
    rf"|the (?:{MEASURE}) of the (?:sacrificed|discarded|exiled|revealed) \w+"
    r"|the amount of (?:\{E\}|life) paid this way|the amount of mana spent to cast ~)"
)
def _paid(words: str) -> Amount:
    """What only the player knows, and gives as X."""
    return Amount(1, "open", words=words)


TERM.means("<unclear>", UNREAD_AMOUNT, loose=True)


@AMOUNT.rule(r"<term>[[ (?P<sign>plus|minus) <more:term>]]")
def _sum(term: Amount, sign: str = "", more: Amount | None = None) -> Amount:
    if more and (term.halved or more.halved):
        return UNREAD_AMOUNT
    return term.added(more.times(-1 if sign == "minus" else 1)) if more else term


_COMPARISONS = {
    "less than or equal to": "<=",
    "greater than or equal to": ">=",
    "less than": "<",
    "fewer than": "<",
    "greater than": ">",
    "more than": ">",
    "equal to": "==",
    "exactly": "==",
    "at least": ">=",
}
_COMPARISON = rf"(?P<words>{'|'.join(_COMPARISONS)})"


@LIMIT.rule(r"<figure> or (?P<way>less|fewer|greater|more)")
@QUANTITY.rule(r"<figure> or (?P<way>less|fewer|greater|more)")
def _or_beyond(figure: Amount, way: str) -> Limit:
    return Limit("<=" if way in ("less", "fewer") else ">=", figure)


@LIMIT.rule(rf"{_COMPARISON} <amount>")
@QUANTITY.rule(rf"{_COMPARISON} <amount:figure>")
def _compared(words: str, amount: Amount) -> Limit:
    return Limit(_COMPARISONS[words.lower()], amount)


LIMIT.rule("<figure>")(lambda figure: Limit("==", figure))
QUANTITY.means("no", Limit("==", Amount(0)))
QUANTITY.rule("<figure>")(lambda figure: Limit(">=", figure))
