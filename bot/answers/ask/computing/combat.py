"""Creatures against creatures: whether one can block another, and what comes of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.answers.ask.computing.calculation import (
    Calculation,
    Calculations,
    Decide,
    Result,
    by,
    calculation,
    listings,
)
from bot.answers.ask.computing.scene import (
    ME,
    THEM,
    describe,
    says_of_it,
    take_board,
    take_of_it,
    take_owners,
)
from bot.answers.ask.computing.skeleton import Piece, Shape, Skeleton, Taken, harmless, shapes
from bot.answers.calculators import suggestions as sorts

_WHO = rf"(?:{ME}|{THEM})"
_BLOCK = r"(?:(?:double|chump|triple) )?(?:block|chump|jump in front of|get in the way of)"
_ABLE = r"(?:(?:can|is able to|able to|is allowed to|allowed to|legally|still|even|actually) )*"
# `a` attacks, and `b` blocks. Each shape leaves its things in the question.
_ATTACKS = shapes(
    rf"(?:{_WHO} )?(?:is |am |are )?(?:swing|attack)(?: me| at me| in)?(?: with)? {{a:b}}",
    r"{a:b} (?:is )?(?:attacks|swings)(?: me| at me| in)?",
)
_BLOCKS = shapes(
    rf"(?:and )?(?:is |gets |got |was |its )?{_BLOCK} (?:by|with) {{b+:b}}",
    rf"(?:{_WHO} )?{_BLOCK} (?:it|him|her|{{a:b}}) with {{b+:b}}",
    r"(?:runs )?into (?:a blocking )?{b+:b}(?: blocker)?(?: and (?:it )?(?:gets |is )?blocked| "
    r"and it blocks)?",
)
_BARE_BLOCKS = shapes(
    rf"{{b+:b}} {_BLOCK} {{a:b}}",
    rf"{{b+:b}} {_BLOCK}(?: it| him| her)?",
)
# These name the part of a creature that is also the subject or the object of the question.
_IN_PASSING = shapes(
    r"a blocking {b:b}",
    r"{b:b} (?:blocker|that blocks (?:it|him|her)|blocking (?:it|him|her))",
    r"{a:b} it blocks",
)
_AN_ATTACKER = Shape(r"an? attacking {a:b}")
_WHILE_BLOCKING = Shape(r"(?<!> )(?:while |when |if it |when it )?blocking {a:b}")
_UNBLOCKED = Shape(r"(?:and )?(?:goes |is |went |gets in )?unblocked|connects|(?:with )?no blocks?")
_CAN_BLOCK = shapes(
    rf"(?:{_WHO}|you) {_ABLE}{_BLOCK} (?:it|him|her|{{a:b}}) with {{b+:bo}}",
    rf"(?:it|he|she|{{a:b}}) {_ABLE}(?:be|get) {_BLOCK} by {{b+:bo}}",
    rf"{{b+:bo}} {_ABLE}{_BLOCK} (?:it|him|her|that|{{a:b}})",
    rf"(?:can|may) (?:{_WHO}|it|{{b+:bo}}) {_ABLE}{_BLOCK}(?: it| him| her| that| {{a:b}})?",
    r"{b:bo} (?:is )?(?:a )?legal blocker (?:for|against) {a:b}",
)
_ALONE = harmless("alone by itself himself herself on its own only 1 both together legally but")
_IN_COMBAT = Shape(r"in combat|(?:when|if) (?:it|he|she) blocks|(?:when|if) blocked|in a block")
_MINE = (
    r"(?P<mine>my (?:guy|creature|dude)|mine|i)|(?P<attacker>(?:my|the) attacker)|"
    r"(?P<blocker>(?:my|the) blocker)"
)
_WILL = r"(?:(?:can|will|would|does|still|even|actually|gonna|enough to|able to) )*"
_OUTCOMES = shapes(
    rf"(?:{{a:b}}|{_MINE}|it) {_WILL}(?P<verb>kill|beat|trade with|win against|take out|take down) "
    r"(?:{b:b}|it|him|her)",
    rf"(?:{{a:b}}|{_MINE}) {_WILL}(?P<verb>survive|live|make it out alive|make it|die)(?: to| "
    r"against)?(?: {b:b})?",
    r"(?:{a:b} and {b:b}|they) (?P<verb>trade|both die)",
    r"do i (?P<verb>lose) (?:{a:b}|(?P<mine>my (?:guy|creature|dude)))",
    r"(?P<verb>who wins|what happens|who dies|what dies|which (?:1 )?dies)",
)
_FIGURE = Shape("how much|how many|max|most|what (?:gets|goes) through|whats the damage")
_FIGURE_WORDS = harmless(
    """
    how much many what whats damage go goes max most poison face through trample over put player deal dealt
    take assign life gain get excess happen past spill carry creature attacker hit to on of total connect
    counters give up end with vs them push
    """
)
_OUTCOME_WORDS = harmless("vs against versus but")
# Whose they are, when said of "it".
_OF_A_BLOCKER = ("tapped", "untapped", "reach", "summoning sick")
_OF_AN_ATTACKER = ("menace", "trample")


@dataclass(slots=True)
class _Sides:
    attacker: Piece | None = None
    blockers: list[Piece] = field(default_factory=list)

    def learn(self, taken: Taken) -> bool:
        """False if it goes against what was known."""
        known, attacker = self.attacker, taken.one("a")
        self.attacker = attacker or known
        self.blockers += (each for each in taken.all("b") if each not in self.blockers)
        if (taken.word("me") or taken.word("them")) and (own := taken.all("b") or taken.all("a")):
            for piece in own:
                piece.mine = bool(taken.word("me"))
        return (not known or self.attacker is known) and self.attacker not in self.blockers

    def complete(self, question: Skeleton, unblocked: bool = False) -> None:
        """Of two creatures, one's part gives the other's."""
        rest = [
            each
            for each in question.named
            if each.kind == "b" and each not in (self.attacker, *self.blockers)
        ]
        if len(rest) == 1 and not self.attacker and (self.blockers or unblocked):
            self.attacker = rest[0]
        elif len(rest) == 1 and self.attacker and not self.blockers and not unblocked:
            self.blockers = rest

    @property
    def mine(self) -> bool:
        """Whether the attacker is the asker's."""
        own = self.attacker.mine if self.attacker else None
        return own if own is not None else not any(each.mine for each in self.blockers)


def read_combat(question: Skeleton) -> Calculations:
    if not any(each.kind == "b" for each in question.pieces):
        return ()
    describe(question)
    for read in (_block, _clash):
        said = says_of_it(question)
        parts = [] if said in _OF_A_BLOCKER else ["attacker"]
        if said not in _OF_AN_ATTACKER:
            parts.append("blocker")
        # With two creatures in the sentence, "it" could be either.
        found = [read(question.copy(), part) for part in (parts if said is not None else parts[:1])]
        if all(found):
            return tuple(each for reading in found for each in reading)
    return ()


def _take_parts(question: Skeleton, sides: _Sides, *parts: Shape) -> bool:
    while taken := question.find(*parts):
        if not sides.learn(taken):
            return False
        named = (*taken.all("a"), *taken.all("b"))
        question.put(taken, f"| {' | '.join(map(question.add, named))} |")
    return True


def _take_in_passing(question: Skeleton, sides: _Sides, *parts: Shape) -> bool:
    while taken := question.find(*parts):
        if not sides.learn(taken):
            return False
        question.put(taken, taken.word("a") or taken.word("b"))
    return True


def _block(question: Skeleton, it: str) -> Calculations:
    sides = _Sides()
    asked = _take_in_passing(question, sides, _AN_ATTACKER) and question.take(*_CAN_BLOCK)
    if not (asked and sides.learn(asked) and _take_parts(question, sides, *_ATTACKS)):
        return ()
    take_owners(question)
    sides.complete(question)
    if not (sides.attacker and sides.blockers):
        return ()
    take_of_it(question, sides.attacker if it == "attacker" else sides.blockers[0])
    board = take_board(question, sides.attacker, *sides.blockers)
    if board is None or not question.is_read(_ALONE):
        return ()
    # Who asks if a Vehicle can block may take its crew for granted.
    readings = dict.fromkeys(
        "; ".join(each.typed(note if _is_parked(each) else "") for each in sides.blockers)
        for note in ("crewed", "")
    )
    attacker = sides.attacker.typed()
    return tuple(
        each
        for blockers in readings
        for listed in listings(board, sides.mine)
        for each in calculation(
            question, "calc block", by("legal"), attacker=attacker, blockers=blockers, board=listed
        )
    )


def _is_parked(piece: Piece) -> bool:
    return piece.is_a("Vehicle") and piece.kind != "b" and "crewed" not in piece.notes


def _clash(question: Skeleton, it: str) -> Calculations:
    sides, unblocked, in_combat = _Sides(), bool(question.take(_UNBLOCKED)), question.take(_IN_COMBAT)
    if not _take_in_passing(question, sides, *_IN_PASSING, _AN_ATTACKER):
        return ()
    if not _take_parts(question, sides, *_BLOCKS, *_ATTACKS, *_BARE_BLOCKS, _WHILE_BLOCKING):
        return ()
    take_owners(question)
    sides.complete(question, unblocked)
    is_figure = question.has(_FIGURE)
    asked = None if is_figure else question.take(*_OUTCOMES)
    bodies = [each for each in question.pieces if each.kind == "b"]
    if sides.attacker and bool(sides.blockers) != unblocked:
        ways = [sides]
    elif asked and len(bodies) == 2 and not sides.attacker and (in_combat or not _has_other_means(asked)):
        ways = [_Sides(one, [other]) for one, other in (bodies, bodies[::-1])]
    else:
        return ()
    take_of_it(
        question, next(iter(ways[0].blockers if it == "blocker" else ()), ways[0].attacker or bodies[0])
    )
    board = take_board(question, ways[0].attacker, *ways[0].blockers)
    if (
        board is None
        or not (asked or is_figure)
        or not question.is_read(_FIGURE_WORDS if is_figure else _OUTCOME_WORDS)
    ):
        return ()
    return tuple(each for way in ways for each in _combats(question, way, asked, board, sides is way))


def _has_other_means(asked: Taken) -> bool:
    """Whether "does X kill Y" may be about an ability."""
    means = (
        each.says(r"^(?!.*\()(?:When|.*: |.*get -)") and sorts.removes(each.card)
        for each in asked.pieces
        if each.card
    )
    return any(means) or not (asked.one("a") and asked.one("b"))


def _combats(
    question: Skeleton, sides: _Sides, asked: Taken | None, board: list[Piece], stated: bool
) -> Iterator[Calculation]:
    if not sides.attacker:
        return
    decide = _by_outcome(asked, sides, stated) if asked else None
    for listed in listings(board, sides.mine):
        blockers = "; ".join(each.typed() for each in sides.blockers)
        yield from calculation(
            question, "calc combat", decide, attacker=sides.attacker.typed(), blockers=blockers, board=listed
        )


def _by_outcome(asked: Taken, sides: _Sides, stated: bool) -> Decide | None:
    """Where nobody is said to block, that they meet is taken for granted."""
    verb, subject, other = asked.word("verb").split()[0], asked.one("a"), asked.one("b")
    attacks = {
        "a": subject is sides.attacker,
        "mine": sides.mine,
        "attacker": True,
        "blocker": False,
        "b": other is not sides.attacker,
    }
    is_attacker = next((value for group, value in attacks.items() if asked.word(group)), None)
    fighting = (None, sides.attacker, *sides.blockers)
    several = sum(each.count for each in sides.blockers) != 1
    if (
        is_attacker is None
        or verb in ("who", "what", "which")
        or subject not in fighting
        or other not in fighting
    ):
        return None

    def decide(result: Result) -> bool | None:
        dies, kills = bool(result["attacker_dies"]), bool(result["kills"])
        dies, kills = (dies, kills) if is_attacker else (kills, dies)
        about_attacker = is_attacker == (verb not in ("kill", "tak"))
        if (stated and result.get("illegal_block")) or (
            several and not (about_attacker and verb in _ONE_SIDED)
        ):
            return None
        answers: dict[str, bool | None] = {"kill": kills, "tak": kills, "die": dies, "los": dies}
        answers |= dict.fromkeys(("trad", "both"), dies and kills)
        answers |= dict.fromkeys(("beat", "win"), None if kills == dies else kills)
        return answers.get(verb, not dies)

    return decide


_ONE_SIDED = ("kill", "die", "los", "surviv", "liv")
