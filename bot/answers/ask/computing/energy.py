"""Questions on energy."""

from bot.answers.ask.computing.calculation import Calculations, by, calculation, listing
from bot.answers.ask.computing.figures import ANY_FIGURE, ASKS_FIGURE
from bot.answers.ask.computing.scene import describe, take_owners
from bot.answers.ask.computing.skeleton import Piece, Shape, Skeleton, harmless, shapes
from bot.answers.calculators import suggestions as sorts
from bot.answers.reply import Argument

_CUE = Shape("energy|e|[{]e[}]")
_ENERGY = r"(?:energy(?: counters)?|e|[{]e[}])"
_GAINS = Shape(
    rf"(?:get|gain|add|(?<!can i )make(?= \d+ (?:more )?energy)) (?:another )?#n(?: more)?(?: {_ENERGY})?"
)
_PAYS = shapes(
    rf"(?:pay|cost|costs|spend|costing|need) #n(?: {_ENERGY})?(?: each| a pop| per use| each time)?",
    rf"(?:a|an) #n {_ENERGY} (?:cost|ability)",
)
_TIMES = shapes(
    r"(?P<n1>once)|(?P<n2>twice)",
    r"#n (?:times|activations|pumps)",
    r"(?:make|create|get) #n (?:thopters|servos|tokens|beasts|counters)",
    r"#n (?P<keep>{a}) activations",
)
_NONE = Shape(rf"(?:no|zero) {_ENERGY}(?: yet| to start)?|(?:starting )?from (?:none|nothing|zero)")
_HAS = shapes(rf"#n {_ENERGY}", r"(?:have|had|at|got|with) #n(?! <)")
_GIVES = Shape(r"give {a} (?:lifelink|hexproof|flying|trample|menace|a counter|a [+]1/[+]1 counter)")
_SPENDING = Shape("times|pump|activate|activations|make|short|more|pay|afford|use|enough")
_WORDS = harmless(
    """
    energy times pump activate activations use ability pay afford more left over leftover make enough short
    thopter servo off token counter trigger remain something sitting spin spend attack had only far away
    missing before saved till until grow floating banked pool stored currently it its pumps start
    """
)


def read_energy(question: Skeleton) -> Calculations:
    if not question.has(_CUE):
        return ()
    is_figure, spends = question.has(ASKS_FIGURE), question.has(_SPENDING, _GIVES, *_TIMES)
    times = None
    if taken := question.take(*_TIMES, keep="keep"):
        times = taken.number("n") or (1 if taken.word("n1") else 2)
    question.take(_GIVES, keep="a")
    gain: Argument = question.take_number(_GAINS)
    pay: Argument = question.take_number(*_PAYS)
    have = 0 if question.take(_NONE) else question.take_number(*_HAS)
    describe(question)
    take_owners(question)
    pieces = question.take_pieces()
    arriving = [each for each in pieces if each.arrives]
    payers = [each for each in pieces if not each.arrives and _pays(each) and (spends or not arriving)]
    if not payers and pay is None and (spends or not is_figure or any(each.kind == "s" for each in arriving)):
        payers = [each for each in arriving if _pays(each)]
    # A spell that gives energy and then spends it gives it as part of the payment.
    givers = [each for each in arriving if not (each in payers and each.kind == "s")]
    if len(payers) > 1 or (payers and pay) or (givers and gain) or not question.is_read(ANY_FIGURE, _WORDS):
        return ()
    if (have is None and not (gain or arriving)) or not (pay or payers or gain or givers):
        return ()
    paying = payers[0].typed() if payers else pay and str(pay)
    return calculation(
        question,
        "energy",
        by("can_pay") if paying and not is_figure else None,
        have=have or 0,
        pay=paying,
        gain=listing(givers) or (gain and str(gain)),
        board=listing(each for each in pieces if each not in (*payers, *arriving)),
        times=times,
    )


def _pays(piece: Piece) -> bool:
    return bool(piece.card and sorts.pays_energy(piece.card))
