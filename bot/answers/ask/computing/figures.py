"""Questions of arithmetic. Each kind has its cue, takes out its numbers, and sorts its cards by text."""

from dataclasses import replace

from bot.answers.ask.computing.calculation import Calculations, by, calculation, listing
from bot.answers.ask.computing.scene import describe, take_of_it, take_owners
from bot.answers.ask.computing.skeleton import Piece, Shape, Skeleton, harmless, shapes
from bot.answers.calculators import suggestions as sorts
from bot.calculators.oracle.words import NUMBER, number

ANY_FIGURE = harmless(
    """
    how much many what whats have has got control with out in play on of to for after get from there already
    total end up exactly need at by their them board battlefield side plus both but while as its
    """
)
ASKS_FIGURE = Shape("how|what|whats|max|most|total")
_PLUS_ONE = Shape(r"[+]1/[+]1")


def _things(question: Skeleton, it: Piece | None = None) -> list[Piece]:
    """All but `it`, once all that is said of them has been taken."""
    describe(question)
    if it:
        take_of_it(question, it)
    take_owners(question)
    named = question.take_pieces()
    return [piece for piece in question.pieces if piece in named and piece is not it]


_CREW = Shape("crew|saddle|drive|pilot|enough for")
_CREW_WORDS = harmless(
    """
    crew saddle drive pilot alone itself himself herself own power short enough more together using use able
    missing creature token far only number cost count
    """
)
_TOKEN = Shape(r"(?:#n|an?) (?P<kind>servo|thopter|pilot)(?: tokens?)?")
_TO_TAP, _THINGS = "[{]t[}]", r"(?: (?:<b\d+>|\d+|x|and|plus|both|it|him|her))*"
# Tapping as the way to crew. Any other may have come before it.
_TAPS_TO_CREW = shapes(
    rf"(?:{_TO_TAP}|be tapped)(?={_THINGS} (?:to|for) (?:crew|saddle|<o))",
    rf"by {_TO_TAP}",
    rf"(?:if i|to) {_TO_TAP}(?=(?:(?= <b| \d){_THINGS})?$)",
)
_HAS_TAPPED = shapes(r"(?:i|ive|we) (?:just |already )?tapped", r"tapped (?:to|for)")
_ITS_COST = Shape("crew (?:cost|number|value)|how much power (?:do i|does)(?: it| <[o]\\d+>)? (?:need|take)")


def read_crew(question: Skeleton) -> Calculations:
    rides = [piece for piece in question.pieces if piece.card and sorts.is_ride(piece.card)]
    if not question.has(_CREW, _ITS_COST) or len(rides) != 1:
        return ()
    is_figure, asks_cost = question.has(ASKS_FIGURE), question.has(_ITS_COST)
    while taken := question.find(_TOKEN):
        question.put(taken, question.add(Piece(f"{taken.word('kind')} token", count=taken.number("n") or 1)))
    question.drop(*_TAPS_TO_CREW)
    # "I tapped it to crew" may ask if that was enough, or if it can crew again.
    if question.has(*_HAS_TAPPED):
        return ()
    crew = [piece for piece in _things(question) if piece is not rides[0]]
    if (
        not (crew or asks_cost)
        or any(each.kind in "sw" for each in crew)
        or not question.is_read(ANY_FIGURE, _CREW_WORDS)
    ):
        return ()
    decide = None if is_figure else by("can_crew")
    # The verb before its name reads as "crewed".
    ride = replace(rides[0], notes=[note for note in rides[0].notes if note != "crewed"])
    return calculation(question, "crew", decide, vehicle=ride.typed(), creatures=listing(crew) or "0")


_COST = Shape("cost|pay|mana value|mv|cmc|how much mana|how much is|how much to cast|how much for")
_TAXED = shapes(
    r"(?:been )?(?:cast|died|killed)(?: it| him| her)?(?: from the command zone)?"
    r" (?:#n times|(?P<twice>twice)|(?P<once>once))(?: before| already)?",
    r"(?:the )?(?P<nth>second|third|fourth|fifth) (?:time|cast)",
)
_COST_WORDS = harmless(
    "cost pay mana value mv cmc cast stack spell commander command zone converted recast around"
)
_SPELL = shapes(
    r"(?:pay for|cost of|value of|mv of|cmc of|cast|much is|much mana is|much for|cost for) {a}",
    r"{a} (?:now |still )?(?:cost|mana value|cmc|mv)",
)
_YES_OR_NO = Shape("can|does|do|is|will|would|right|yeah")
_CROWD = Shape("#n (?P<kind>creatures|artifacts)")
_MANA_VALUE, _STACK = Shape("mana value|mv|cmc"), Shape("stack|cast")
# No way of paying changes a mana value.
_PAID = Shape(
    r"(?:if|when|after) i (?:paid #n life(?: for it)?|delve(?: \d+)?(?: cards)?|pitch(?: a card)?(?: to it)?"
    r"|(?:convoke|evoke|kick|overload) it|cast it for free)"
)


def read_cost(question: Skeleton) -> Calculations:
    if not question.has(_COST) or (question.has(_YES_OR_NO) and not question.has(ASKS_FIGURE)):
        return ()
    value = question.has(_MANA_VALUE)
    off_the_stack = value and not question.take(_PAID) and not question.has(_STACK)
    earlier = 0
    if taxed := question.take(*_TAXED):
        nth = ("", "second", "third", "fourth", "fifth").index(taxed.word("nth"))
        earlier = taxed.number("n") or nth or (2 if taxed.word("twice") else 1)
    crowd, named = question.take(_CROWD), question.find(*_SPELL)
    spell = named.one("a") if named else question.pieces[0] if len(question.pieces) == 1 else None
    if not (spell and spell.card):
        return ()
    board = _things(question, spell)
    if crowd:
        # "7 creatures out" says enough only for a spell that counts them all alike.
        artifacts = crowd.word("kind") == "artifact"
        if board or not spell.says(
            "^affinity for artifacts" if artifacts else "less to cast for each creature on the"
        ):
            return ()
        board = [Piece("Treasure" if artifacts else "1/1", count=crowd.number("n") or 0)]
    varies = len(spell.card.faces) > 1 or "X" in spell.face.mana_cost
    if off_the_stack and (board or spell.notes or varies):
        return ()
    if not (board or earlier or question.x is not None or spell.notes or value):
        return ()
    if any(each.kind == "s" for each in board) or not question.is_read(ANY_FIGURE, _COST_WORDS):
        return ()
    options = {"spell": spell.typed(), "x": question.x, "board": listing(board, spell.mine is not False)}
    found = calculation(question, "calc cost", None, **options, commander=earlier or None)
    title = f"{spell.name} has mana value {{mana_value}}"
    return tuple(replace(each, title=title) for each in found) if value else found


_SIZE = Shape(
    "how big|how large|size|power and toughness|power toughness|stats|(?:what|the|its|his|her) "
    "(?:power|toughness)",
    "how much (?:power|toughness)|is a what",
)
_SIZE_OF = Shape(r"(?:big|large|size|toughness|power|stats) (?:is |of |on |are |does |will |would )?{a:b}")
_SIZE_WORDS = harmless(
    "big large size power toughness stats equipped enchanted attached cast gets become each hit him "
    "her his final"
)
_BONUS = Shape(r"(?P<bonus>[+-]\d+/[+-]\d+)(?P<counter> counter)?")
_COUNTERS = Shape(r"(?:#n|a) (?P<kind>[+-]1/[+-]1) counters")


def read_size(question: Skeleton) -> Calculations:
    bodies = [piece for piece in question.pieces if piece.kind == "b"]
    if not question.has(_SIZE) or not bodies:
        return ()
    asked = question.find(_SIZE_OF)
    subject = asked.all("a")[0] if asked else bodies[0]
    if not asked and any(each.mine is None and not each.says(r"\bget [+-]") for each in bodies[1:]):
        return ()
    effects = _things(question, subject)
    subject.notes += (
        f"{each.number('n') or 1} {each.word('kind')} counters" for each in question.each(_COUNTERS)
    )
    bonuses = [taken.found[0] for taken in question.each(_BONUS)]
    if not (effects or bonuses or subject.notes or question.state) or not question.is_read(
        ANY_FIGURE, _SIZE_WORDS
    ):
        return ()
    listed = "; ".join(filter(None, (listing(effects, subject.mine is not False), *bonuses)))
    return calculation(question, "calc pt", None, creature=subject.typed(), effects=listed, x=question.x)


_SORTS = (
    "goblin|soldier|zombie|zombies|saproling|servo|thopter|spirit|squirrel|beast|elf|plant|angel|human|"
    "cat|creature"
)
# For each: how its amount is said, what asks for it, the text of a card that gives it, and its other words.
_AMOUNTS = {
    "counters": (
        shapes(r"(?:#n|a) (?:[+]1/[+]1 )?counters"),
        Shape("counters"),
        rf"enters(?: the battlefield)? with ({NUMBER}|X) \+1/\+1 counters? on (?:it|him|her)\.$",
        harmless(
            "counter +1/+1 go put creature place instead enter become turn into give something best case"
        ),
    ),
    "tokens": (
        shapes(rf"(?:#n|a) (?:<[b]\d+> )?(?:(?:{_SORTS}) )?tokens", rf"(?:make|create) #n(?: (?:{_SORTS}))?"),
        Shape(f"tokens|{_SORTS}"),
        rf"^(?:When [^,]* enters[^,]*, )?create ({NUMBER}) \d+/\d+ [^.]*creature tokens?(?: with \w+)?\.$",
        harmless(f"token turn into make create become instead spell etb enter {_SORTS.replace('|', ' ')}"),
    ),
    "damage": (
        shapes(r"#n damage"),
        Shape("damage|deal|face"),
        r"^[^.:]* deals (\d+) damage to (?:any target|target player[\w ]*)\.$",
        harmless("damage deal face opponent take become turn into red spell burn instead hit player"),
    ),
}
_REPLACES = r"\bwould\b"
_MOST = harmless("max most")


def read_replaced(question: Skeleton) -> Calculations:
    if not question.has(ASKS_FIGURE):
        return ()
    for name, (amounts, cue, printed, words) in _AMOUNTS.items():
        attempt = question.copy()
        amount = attempt.take_number(*amounts)
        things = _things(attempt)
        board = [piece for piece in things if piece.says(_REPLACES)]
        givers = [piece for piece in things if piece not in board and piece.card]
        if amount is None and len(givers) == 1 and attempt.has(cue):
            amount = _printed_amount(attempt, givers[0], printed)
        elif givers and not (name == "tokens" and givers[0].kind == "b" and not givers[1:]):
            continue
        # The calculator's damage is a red spell's, to an opponent.
        if name == "damage" and not all(_is_burn(each) for each in things if each not in board):
            continue
        if amount is not None and board and attempt.is_read(ANY_FIGURE, words, _MOST):
            return calculation(attempt, f"calc {name}", None, amount=amount, board=listing(board))
    return ()


def _printed_amount(question: Skeleton, giver: Piece, printed: str) -> int | None:
    found = giver.says(printed)
    if not found or giver.count > 1 or giver.says(r"for each|instead|kick"):
        return None
    return question.x if found[1] == "X" else number(found[1].lower())


def _is_burn(piece: Piece) -> bool:
    return piece.kind == "s" and "{R}" in piece.face.mana_cost


_TRIGGER_CUE = Shape(r"(?:how many|number of) (?:<[bwo]\d+> )?(?:times|etb|triggers)")
_TRIGGER_WORDS = harmless("times trigger etb enter ability cast comes go off")


def read_triggers(question: Skeleton) -> Calculations:
    if not question.has(_TRIGGER_CUE):
        return ()
    things = _things(question)
    board = [piece for piece in things if piece.says("additional time|don't cause")]
    entering = [piece for piece in things if piece not in board]
    if not board or len(entering) != 1 or not entering[0].says("^When(?:ever)? [^,]* enters"):
        return ()
    if not question.is_read(ANY_FIGURE, _TRIGGER_WORDS):
        return ()
    options = {"entering": entering[0].typed(), "board": listing(board, entering[0].mine is not False)}
    return calculation(question, "calc triggers", None, **options)


_KEYWORD_CUES = {
    "fabricate": Shape("fabricate|servos|counters"),
    "evolve": Shape("evolve|counters"),
    "extort": Shape("extort"),
}
_OPPONENTS = Shape(r"(?:against |with |and )?#n opponents")
_ONE_SPELL = Shape(r"(?:a|1) spell|once")
_KEYWORD_WORDS = {
    "fabricate": harmless("fabricate counter servo make enter pick choose take go give trigger times"),
    "evolve": harmless("evolve trigger counter enter times"),
    "extort": harmless("extort trigger life gain drain lose cast times each every per against pay spell"),
}


def read_keyword(question: Skeleton) -> Calculations:
    for name, cue in _KEYWORD_CUES.items():
        having = [piece for piece in question.pieces if piece.says(rf"^(?:\w+, )*{name}\b")]
        if having and question.has(cue):
            return _keyword(question, name, having[0])
    return ()


def _keyword(question: Skeleton, name: str, holder: Piece) -> Calculations:
    is_figure, opponents = question.has(ASKS_FIGURE), question.take_number(_OPPONENTS)
    if name == "extort":
        question.drop(_ONE_SPELL)
    others = _things(question, holder)
    question.drop(_PLUS_ONE)
    if not question.is_read(ANY_FIGURE, _KEYWORD_WORDS[name]) or any(each.kind in "sw" for each in others):
        return ()
    if name == "evolve":
        entering = [piece for piece in others if piece.arrives] or [
            each for each in others if each.kind == "b"
        ]
        board = listing(piece for piece in others if piece not in entering)
        decide = None if is_figure else lambda result: bool(result["triggers"])
        read = len(entering) == 1 and all(each.card for each in others if each not in entering)
        options = {"creature": holder.typed(), "entering": listing(entering), "board": board}
        return calculation(question, "calc evolve", decide, **options) if read else ()
    if not is_figure:
        return ()
    if name == "extort":
        return calculation(
            question, "calc extort", None, board=listing([holder, *others]), opponents=opponents
        )
    return calculation(question, "calc fabricate", None, card=holder.typed(), board=listing(others))
