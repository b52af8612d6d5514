"""A spell or an ability against a card. "Does X kill Y" and "does Y survive X" have opposite verdicts."""

from dataclasses import dataclass, replace

from bot.answers.ask.computing.calculation import Calculations, Decide, Result, by, calculation, listings
from bot.answers.ask.computing.scene import ME, THEM, describe, take_board, take_of_it, take_owners
from bot.answers.ask.computing.skeleton import Piece, Shape, Skeleton, Taken, harmless, shapes
from bot.answers.calculators import suggestions as sorts

# `a` acts on `b`. Either may be a pronoun, for what the question has named before.
_A = r"(?:{a}|it|that|this)"
_B = r"(?:{b}|it|him|her|he|she|that)"
_WHO = rf"(?:{ME}|{THEM}|you)"
_STILL = r"(?:(?:still|even|actually|just|really|ever|straight up|now|also) )?"
_WILL = (
    rf"(?:is |can |will |would |does |should )?{_STILL}(?:(?:good enough|big enough|enough|able|going|"
    r"gonna) (?:to )?)?"
)
_REMOVED = ("dies", "exiled", "hand", "library")
_STAYS = ("survives", "illegal")


def _doing(verbs: str, done: str) -> tuple[Shape, ...]:
    return shapes(
        rf"{_WHO} {_STILL}(?:{verbs}) {_B} (?:with|using) {{a}}",
        rf"{_WHO} use {{a}} to (?:{verbs}) {_B}",
        rf"{_B} {_WILL}(?:be|get|is|is getting) (?:{done}) (?:by|with) {_A}",
        rf"{_A} {_WILL}(?:{verbs}) {_B}",
        rf"(?:can|could) {_WHO} {_STILL}(?:{verbs}) {_B}",
        rf"(?<=[|] )(?:and |to )?(?:{verbs}) {_B}",
        rf"{_B} {_WILL}(?:be|get) (?:{done})",
    )


@dataclass(frozen=True, slots=True)
class _Verb:
    name: str
    shapes: tuple[Shape, ...]
    yes: tuple[str, ...] = _REMOVED  # fates
    no: tuple[str, ...] = _STAYS
    countered: bool | None = None  # its answer for a spell that is countered, if it may be said of spells


_KILLS = (
    "kill|kill off|burn|fry|zap|one shot|finish off|finish|burn out|wipe|wipe out|sweep|nuke|pick off|"
    "knock out|roast|do in"
)
_REMOVES = (
    "take out|take down|get rid of|deal with|remove|answer|handle|clear|clean up|take care of|eat|get off "
    "the (?:board|table)"
)
_HITS = "hit|get|touch|nab|snag|catch|grab|take|tag|swallow|scoop up|do anything (?:to|against|vs)"
# An exiled creature is "killed" to some and not to others, so that gets no verdict.
_VERBS = (
    _Verb(
        "destroy",
        _doing("destroy|blow up|pop|smash", "destroyed|blown up"),
        ("dies",),
        (*_STAYS, *_REMOVED[1:]),
    ),
    _Verb(
        "kill",
        (
            *_doing(_KILLS, "killed"),
            *shapes(
                rf"{_A} (?:is )?(?:enough (?:for|against|on)|lethal (?:on|to|for)) {_B}",
                rf"{_B} (?:is )?small enough (?:for|to die to) {_A}",
            ),
        ),
        ("dies",),
    ),
    _Verb("die", shapes(rf"{_B} {_WILL}(?:dies|dead|fold) (?:to|from) {_A}"), ("dies",)),
    _Verb("exile", _doing("exile", "exiled"), ("exiled",), (*_STAYS, "dies", "hand", "library")),
    _Verb(
        "bounce",
        (
            *_doing("bounce", "bounced"),
            Shape(
                rf"{_A} {_WILL}(?:return|send|put) {_B}(?: back)? (?:to|in) (?:their |his |her |"
                r"my |its )?hand"
            ),
        ),
        ("hand",),
    ),
    _Verb(
        "remove",
        (
            *_doing(_REMOVES, "removed|taken out"),
            *shapes(
                rf"{_A} (?:is )?(?:a |an )?(?:good |clean )?answer (?:to|for) {_B}",
                rf"{_B} (?:is )?in range of {_A}",
            ),
        ),
        countered=True,
    ),
    _Verb(
        "survive",
        shapes(
            rf"{_B} {_WILL}(?:survive|live through|tank|withstand|dodge|make it through|shrug off|hold up "
            r"against|stand up to|resist|outlast|"
            rf"ignore) {_A}",
            rf"{_B} {_WILL}(?:take|eat) {_A} and (?:live|survive)",
            rf"{_B} (?:is )?{_STILL}(?:safe (?:from|against|vs)|fine against|out of range of|immune to|"
            rf"protected from) {_A}",
        ),
        _STAYS,
        _REMOVED,
        countered=False,
    ),
    _Verb("work", _doing("work on|work against|work vs|affect", "affected"), countered=True),
    _Verb("hit", _doing(_HITS, "hit"), countered=True),
    _Verb(
        "counter",
        (
            Shape(rf"{_A} (?:can )?stop {_B} from resolving"),
            *_doing("counter|stop", "countered|stopped"),
            Shape(rf"{_B} (?:is )?countered", "countered"),
        ),
        countered=True,
    ),
    _Verb(
        "target",
        (
            *_doing("target", "targeted"),
            Shape(rf"{_A} (?:can )?be (?:aimed|pointed|thrown|cast|used) (?:at|on) {_B}"),
            *shapes(
                rf"{_B} (?:is )?(?:a )?(?:legal|valid) target (?:for|of) {_A}",
                rf"(?:can|could|may) {_WHO} {_STILL}(?:cast|use|put|play) {{a}} (?:on|targeting|at) {_B}",
                rf"{{a:w}} {_WILL}(?:go on|enchant) {_B}",
                r"(?:legal|valid) target",
            ),
        ),
    ),
    _Verb(
        "survive",
        shapes(
            rf"{_B} {_WILL}(?:survive|live|make it|stay alive|pull through|stick around|still there|"
            r"still alive)"
        ),
        _STAYS,
        _REMOVED,
    ),
    _Verb(
        "die",
        shapes(
            rf"{_B} {_WILL}(?:die|dead|go down|go to the (?:yard|graveyard))", "dead", rf"do {_WHO} lose {_B}"
        ),
        ("dies",),
    ),
    _Verb("remove", shapes(rf"{_B} (?:is )?gone"), countered=True),
    _Verb("work", shapes(rf"(?:does|will|would) {_A} work", "work|any good"), countered=True),
    # "Can I bolt it?"
    _Verb(
        "hit",
        shapes(
            rf"(?:can|could|may) (?:{_WHO} )?{_STILL}{{a}} (?:away )?(?:{{b}}|it|him|her)(?: and "
            r"(?:stop|counter) it)?",
            rf"(?:can|could) {_WHO}(?: do that)?$|allowed|legal|fine",
        ),
        countered=True,
    ),
)
_SAVES = shapes(
    rf"{{c}} (?:in response )?{_WILL}(?:save|protect|shield) {_B}(?: (?:from|against|through|vs) {_A})?",
    rf"{{c}} {_WILL}keep {_B} (?:alive|safe|around)(?: (?:through|from|against|vs) {_A})?",
    rf"{{c}} {_WILL}(?:get|let) {_B} (?:through|survive|live through) {_A}",
    rf"{{c}} {_WILL}stop {_A} on {_B}",
    rf"{{c}} {_WILL}(?:stop|prevent|keep) {_A} from (?:killing|exiling|destroying|bouncing|hitting) {_B}",
    rf"{{c}} {_WILL}(?:stop|keep) {_B} from dying(?: to {_A})?",
    rf"{_WHO} (?:save|protect) {_B}(?: from {_A})? (?:with|by casting|using) {{c}}",
    rf"(?:if |when |and )?{_WHO} (?:cast )?{{c:s}}(?: in response)? _ (?:that|it) (?:save|protect) {_B}",
)
_FIGHTS = shapes(
    r"{b:b} (?P<asked>survive|live through|win|(?P<dies>die in)) a fight (?:with|against|vs) {a:b}",
    r"{a:b} (?P<asked>(?P<dies>kill)) {b:b} (?:in a fight|if they fight|when they fight)",
    r"{a:b} fights {b:b}",
)
_OUTCOME = Shape(r"{b} (?:survive|live|(?P<dies>die))")
_RESPONSES = shapes(
    rf"{_WHO} (?:cast |play |use )?{{c:s}}(?: on)?(?: it| him| her| {{b}})? in response",
    rf"(?:in response )?{_WHO} (?:respond|answer)(?: to (?:it|that))? (?:with|by casting) "
    r"{c:s}(?: on (?:it|him|her))?",
    rf"in response {_WHO} (?:cast |play |use )?{{c:s}}(?: on)?(?: it| him| her)?",
    r"(?:with )?{c:s} in response",
    rf"(?:and|but|if|when) {_WHO} (?:cast )?{{c:s}}(?: on)? (?:it|him|her)",
)
_CAST_ON_IT = Shape(r"(?:after|with) {c:s}(?: (?:cast )?on (?:it|him|her))?")
_ABILITY = shapes(
    r"(?:the )?(?:etb|trigger|ability)(?: trigger)? (?:from|of|on|off) {a}",
    r"{a:bow} (?:etb trigger|enters trigger|etb|trigger|ability|ping|channel|entering)",
)
_ITS_ABILITY = Shape(
    r"(?:with|using) (?:its|his|her) (?:etb|trigger|ability)(?: trigger)?|with channel|when "
    r"(?:it|he|she) enters"
)
_AIMED = shapes(
    rf"(?:{_WHO} )?(?:(?:tried|want|wanna|try|trying) (?:to )?)?(?:cast |use |point )?{{a:s}} "
    r"(?:on |at |into |targeting )?{b}",
    r"{a} (?:vs|versus|v|against) {b}",
)
_TARGETS_WITH = Shape(r"(?:target|enchant) {b} with {a:w}")
_FIGHTS_WITH = Shape(r"{a:s} (?:with|using) {b:b}")
_REMOVAL = r"(?:destroy|exile|counter|damage to) (?:any target|target (?![^.]*\bcards?\b))"
_FIGHTER = r"target creature you control[^\n]* (?:fights|deals)"
_ON_THE_STACK = Shape(
    "(?:while |when |as )?(?:its |hes |shes |it is )?(?:on the stack|being cast)",
    "(?:as|when) (?:they|he|she) cast (?:it|him|her)",
)
_IN_PLAY = Shape("(?:once|when|while|after) (?:its|hes|shes|it is) (?:on the battlefield|in play|out)")
_IN_COMBAT = shapes(
    r"(?:an? )?(?P<role>attacking|blocking) {a:b}", r"{a:b} (?:is|while) (?P<role>attacking)(?: me)?"
)
_ANY_CREATURE = Shape("(?:my|another|that|a) (?:creature|dude|guy|commander|board|team|stuff)")
_HARMLESS = harmless("enough outright him her theyre hes shes alone straight up but while because since")
# What stands in for "my creature". The answer must be the same for each.
_ANY_SIZES = ("1/1", "3/3")


def read_versus(question: Skeleton) -> Calculations:
    if found := _read(question.copy()):
        return found
    attempts = [question.copy() for _ in _ANY_SIZES]
    for attempt, size in zip(attempts, _ANY_SIZES, strict=True):
        if taken := attempt.find(_ANY_CREATURE):
            attempt.put(taken, attempt.add(Piece(size, mine=True)))
    return tuple(each for attempt in attempts if attempt.has(*_SAVES) for each in _read(attempt))


def _read(question: Skeleton) -> Calculations:
    for taken in question.each(*_ABILITY, keep="a"):
        taken.all("a")[0].by_ability = True
    if (fight := question.find(_FIGHTS_WITH)) and fight.all("a")[0].says(_FIGHTER):
        question.put(fight, fight.word("a"))
        question.text += f" | with {fight.word('b')}"
    if aimed := question.find(_TARGETS_WITH):
        question.put(aimed, f"| {aimed.word('a')} target {aimed.word('b')}")
    for taken in question.each(*_IN_COMBAT, keep="a"):
        taken.all("a")[0].notes.append("attacking" if taken.word("role") == "attack" else "blocking")
    describe(question)
    for verb in (None, *_VERBS):
        if not question.has(*(verb.shapes if verb else (*_FIGHTS, *_SAVES))):
            continue
        attempt = question.copy()
        found = _acts(attempt, verb) if verb else _fight(attempt) or _saves(attempt)
        if found and attempt.is_read(_HARMLESS):
            return found
    return ()


def _own(piece: Piece, taken: Taken) -> None:
    if taken.word("me") or taken.word("them"):
        piece.mine = bool(taken.word("me"))


def _roles(question: Skeleton, asked: Taken, *others: Piece | None) -> tuple[Piece, Piece] | None:
    """The source and the target. A pronoun stands for the one thing in the scene that could be meant."""
    source, target = asked.one("a"), asked.one("b")
    if aimed := question.take(*_AIMED):
        one, other = aimed.all("a")[0], aimed.all("b")[0]
        if other is source or one is target or (other.kind == "s" and one.kind != "s"):
            one, other = other, one
        if source not in (None, one) or target not in (None, other):
            return None
        source, target = one, other
        _own(source, aimed)
    take_owners(question)
    rest = [each for each in question.named if each not in (source, target, *others)]
    if not source:
        acting = [each for each in rest if each.card and (each.kind == "s" or each.by_ability)]
        countering = [each for each in acting if each.card and sorts.counters(each.card)]
        source = _only(countering if len(acting) > 1 else acting or [each for each in rest if each.arrives])
    rest = [each for each in rest if each is not source]
    target = target or _only(rest) or _only([each for each in rest if each.kind == "b"])
    if not (source and target and source.card) or source is target or target.by_ability:
        return None
    if not asked.one("c"):
        _own(source, asked)
    source.by_ability |= bool(question.take(_ITS_ABILITY)) or source.arrives
    return source, target


def _only(pieces: list[Piece]) -> Piece | None:
    return pieces[0] if len(pieces) == 1 else None


def _acts(question: Skeleton, verb: _Verb) -> Calculations:
    asked = question.take(*verb.shapes)
    # "I bolt it and they pump it" has a response; "if I bolt it" alone has none.
    several = sum(each.kind == "s" for each in question.pieces) > 1
    responding = question.take(*_RESPONSES) if several or question.has(_RESPONSES[3]) else None
    response = responding.one("c") if responding else None
    roles = _roles(question, asked, response) if asked else None
    if not roles or (response and not response.is_a("Instant")):
        return ()
    source, target = roles
    # Between two creatures, "kill" is more likely about combat than about an ability.
    in_combat = (
        source.kind == "b" and not source.by_ability and verb.name in ("kill", "die", "survive", "hit")
    )
    if in_combat and not source.says(
        r"^When [^,]* enters[^,]*, (?:you may )?(?:destroy|exile|counter|return)"
    ):
        return ()
    # "Can it get that?" and "can it target that?" may be about a card in a library or a graveyard.
    fetches = source.says(r"\bsearch your|target [^.]*\bcards?\b|\bcards? (?:from|in) (?:a|your) |the top ")
    if verb.name in ("hit", "work", "target", "bounce", "exile") and fetches and not source.says(_REMOVAL):
        return ()
    acts = source.card and (sorts.removes(source.card) or sorts.counters(source.card))
    if verb.name in ("hit", "work", "counter", "remove", "survive") and not acts:
        return ()
    # Stifle answers an ability of the card, and the question doesn't say which.
    if source.says(r"counter target (?:activated|triggered)(?![^.]*spell)"):
        return ()
    if responding and responding.one("b") not in (None, target):
        return ()
    cast, resolved = question.take(_ON_THE_STACK), question.take(_IN_PLAY)
    counters = bool(source.says(r"\b(?:counter|exile) target [^.]*spell")) and (
        bool(cast) or target.kind == "s" or not source.says("destroy|damage|return target")
    )
    if (cast and not counters) or (resolved and counters) or (counters and response):
        return ()
    if verb.name == "counter" and not source.says(r"\bcounter target"):
        return ()
    if verb.name == "counter" or (counters and verb.countered is not None):
        decide = by("countered", (verb.countered,), (not verb.countered,))
        # "Can I Remand it?" may be for the card that it draws.
        if verb.name == "hit" and source.says(r"counter target [^.]*\.\s+[^\s(]"):
            decide = _unless_only_legal(decide)
        return _calculations(
            question, "counter", source, target, decide if source.says("counter target") else None
        )
    if verb.name == "target":
        command = "counter" if counters else "target"
        return () if response else _calculations(question, command, source, target, by("legal"))
    return _calculations(question, "removal", source, target, _by_fate(verb, source), response)


def _unless_only_legal(decide: Decide) -> Decide:
    return lambda result: None if result.get("legal") and not result.get("countered") else decide(result)


def _by_fate(verb: _Verb, source: Piece) -> Decide:
    yes, no = verb.yes, verb.no
    if verb.name == "kill" and source.says("would die [^.]*exile it instead"):
        yes = (*yes, "exiled")
    # What was hit by damage and lived was still hit.
    if verb.name in ("hit", "work") and source.says("damage|gets? -"):
        no = ("illegal",)

    def decide(result: Result) -> bool | None:
        ward_matters = "ward" in result and result.get("fate_if_paid") != result["fate"]
        undone = result.get("returns") and verb.name != "die"
        return None if ward_matters or undone or result.get("way") else by("fate", yes, no)(result)

    return decide


def _calculations(
    question: Skeleton,
    command: str,
    source: Piece,
    target: Piece,
    decide: Decide | None,
    response: Piece | None = None,
) -> Calculations:
    """The calculators take the source's side. What is on neither side is tried on both."""
    take_of_it(question, target, source)
    if (cast := question.find(_CAST_ON_IT)) and (pump := cast.all("c")[0]) not in (source, target, response):
        question.put(cast, "|")
        target.notes.append(pump.typed())
    board = take_board(question, source, target, response)
    if board is None or source.count > 1:
        return ()
    mine = _is_my_source(source, target, board)
    if source.says(_FIGHTER):
        board = [replace(each, mine=mine if each.mine is None else each.mine) for each in board]
    return tuple(
        each
        for listed in listings(board, mine)
        for each in calculation(
            question,
            f"calc {command}",
            decide,
            source=source.typed(),
            target=target.typed("yours" if target.mine == mine else ""),
            x=question.x,
            board=listed,
            response=response.typed() if response else None,
        )
    )


def _is_my_source(source: Piece, target: Piece, board: list[Piece]) -> bool:
    """Where it is not said, an anthem of somebody's is mentioned because the target is theirs too."""
    if source.mine is not None or target.mine is not None:
        return source.mine if source.mine is not None else not target.mine
    owned = next((each for each in board if each.mine is not None), None)
    return not owned or owned.mine != bool(owned.says(r"you control (?:gets? \+|ha(?:ve|s) )"))


def _saves(question: Skeleton) -> Calculations:
    asked = question.take(*_SAVES)
    saviour = asked.one("c") if asked else None
    roles = _roles(question, asked, saviour) if asked else None
    if not (roles and saviour):
        return ()
    source, target = roles
    if (source.kind == "b" and not source.by_ability) or source.says(r"\bcounter target"):
        return ()
    target.mine = target.mine if target.mine is not None else not source.mine
    source.mine = not target.mine
    if saviour.kind == "w":
        target.notes.append(saviour.typed())
    elif not saviour.is_a("Instant"):
        # It may save by an ability that must be used, which a board doesn't do.
        if saviour.is_a("Sorcery") or saviour.says(r"^[^\n(\"]*: |^When"):
            return ()
        saviour.mine, saviour.placed = target.mine, True
        question.text += f" {question.add(saviour)}"
    response = saviour if saviour.is_a("Instant") else None
    decide = _by_fate(_Verb("survive", (), _STAYS, _REMOVED), source)
    return _calculations(question, "removal", source, target, decide, response)


def _fight(question: Skeleton) -> Calculations:
    taken = question.take(*_FIGHTS)
    asked = taken and (taken if taken.word("asked") else question.take(_OUTCOME))
    if not (taken and asked) or taken.word("asked") == "win":
        return ()
    one, other = taken.all("a")[0], taken.all("b")[0]
    if asked.one("b") is not other:
        one, other = other, one
    if asked.one("b") is not other:
        return ()
    fates = (("dies",), ("survives",))
    decide = by("fate", *(fates if asked.word("dies") else fates[::-1]))
    return calculation(
        question,
        "calc removal",
        decide,
        source="fight effect (colorless)",
        target=other.typed(),
        board=one.typed(),
    )
