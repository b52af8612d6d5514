"""Questions on the odds of drawing cards."""

from bot.answers.ask.computing.calculation import Calculations, calculation
from bot.answers.ask.computing.figures import ANY_FIGURE
from bot.answers.ask.computing.skeleton import Shape, Skeleton, harmless, shapes

_CUE = Shape("odds|chance|likely|probability|how often|what percent")
_SORT = (
    r"(?:copies|lands|outs|(?:ramp |removal |white |blue |black |red |green )?(?:cards|spells|sources|pieces)"
    r"|creatures|[1-4] drops|tutors|answers|of them|of a card|of|x)"
)
_WANT = shapes(rf"at least (?:#n|a)(?: {_SORT})?", rf"#n (?:or more|plus)(?: {_SORT})?")
_DRAWS = shapes(
    r"(?:in|within|from|among|after|by|drawing|seeing) (?:the |my |an? )?(?:first|top|next|opening) "
    r"#n(?: cards| draws)?",
    r"(?:in|within|after|with|i get) #n draws",
    r"#n card (?:opening )?hand",
    r"(?:drawing|seeing|draw|see|look at) #n cards",
    r"(?:my |the )?(?:next|top) (?:draw|card)(?: is)?|topdeck|off the top",
    r"and i draw #n",
)
_DECK = shapes(
    r"#n card (?:commander |edh |limited |draft )?(?:deck|library)",
    r"(?:deck|library) of #n(?: cards)?",
    r"#n cards (?:left )?in (?:my |the )?(?:deck|library)",
    r"^#n cards(?= \d)",
)
_AMONG = Shape(r"(?:in|out of) (?:a |my |the )?#n(?: cards)?")
_COPIES = shapes(rf"#n {_SORT}", r"#n(?= <)", r"(?:run|play|have|with) #n")
_OPENING, _PLAYSET = Shape("opening hand|opener|starting hand"), Shape("playset")
_ONE, _SINGLETON = Shape("1(?: copy| of them)?"), 99
_WORDS = harmless(
    "odds chance likely probability often draw see hit land copy card deck run open find library left "
    "percent show"
)


def read_odds(question: Skeleton) -> Calculations:
    if not question.has(_CUE):
        return ()
    want, draws, deck = (question.take_number(*where) for where in (_WANT, _DRAWS, _DECK))
    among = sorted(taken.number("n") or 0 for taken in question.each(_AMONG))
    if deck is None and among and (among[-1] >= 20 or len(among) > 1):
        deck = among.pop()
    if draws is None and among:
        draws = among.pop()
    opening = question.take(_OPENING)
    copies = 4 if question.take(_PLAYSET) else question.take_number(*_COPIES)
    question.take(_ONE)
    named = question.take_pieces()
    if copies is None and len(named) == 1 and deck in (_SINGLETON - 1, _SINGLETON, _SINGLETON + 1):
        copies = 1
    if (
        among
        or copies is None
        or named[1:]
        or not (draws or opening)
        or not question.is_read(ANY_FIGURE, _WORDS)
    ):
        return ()
    return calculation(question, "odds", None, copies=copies, draws=draws, deck=deck, want=want)
