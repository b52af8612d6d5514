"""What any question may say of its things: how many, whose, with what on them, and what has happened."""

from bot.answers.ask.computing.skeleton import Piece, Shape, Skeleton, Taken, shapes
from bot.words import stemmed

_KEYWORDS = (
    "flying", "reach", "menace", "trample", "deathtouch", "lifelink", "first strike", "double strike",
    "vigilance", "haste", "hexproof", "shroud", "indestructible", "infect", "undying", "persist", "defender",
    *(f"protection from {color}" for color in ("white", "blue", "black", "red", "green")),
)  # fmt: skip
_SLANG = {
    "flyer": "flying", "flier": "flying", "trampler": "trample", "dt": "deathtouch",
    "deathtoucher": "deathtouch", "death touch": "deathtouch", "lifelinker": "lifelink",
    "first striker": "first strike", "double striker": "double strike",
    **{f"pro {color}": f"protection from {color}" for color in ("white", "blue", "black", "red", "green")},
}  # fmt: skip
_STATES = (
    "tapped", "untapped", "face down", "crewed", "kicked", "unkicked", "overloaded", "transformed",
    "summoning sick", "monstrous",
)  # fmt: skip
_OF_A_SPELL = ("kicked", "unkicked", "overloaded")
_STATE_SLANG = {"facedown": "face down", "flipped": "transformed", "summoning sickness": "summoning sick"}
_NOTES = {
    stemmed(typed): note
    for typed, note in ({each: each for each in (*_KEYWORDS, *_STATES)} | _SLANG | _STATE_SLANG).items()
}
_KEYWORD = "|".join((*_KEYWORDS, *_SLANG))
_SOME_KEYWORDS = rf"(?:{_KEYWORD})(?: (?:and )?(?:{_KEYWORD}))*"
_STATE = "|".join((*_STATES, *_STATE_SLANG))
_IT = r"(?:it|its|he|hes|she|shes)"
IF = (
    r"(?:(?:but |and )?(?:what )?"
    r"(?:if|when|while|since|because|after|once|even tho|even though|although|even if) )"
)
_OUT = (
    r"(?:out|in play|on (?:the |my |their )?(?:board|battlefield|field|table|side)(?: of the board)?|around)"
)
_ON_IT = r"(?: (?:on|to) (?:it|him|her))?"
_THIS_TURN = r"(?: (?:earlier|already))?(?: this turn)?"
ME = r"(?P<me>i|we|im|ive)"
THEM = r"(?P<them>they|theyre|he|she|(?:my |the )?(?:opponent|opp|friend|buddy))"
_HAS = r"(?:(?:that|which|who) )?(?:already )?(?:with|has|have|got|has got|and)"
_MARKED = (
    r"(?:#n|a) (?P<kind>[+-]1/[+-]1|shield) counters",
    r"#n (?P<kind>damage|loyalty)(?: (?:already|marked))*",
)
_TOOK = r"(?:has |had )?(?:already )?(?:took|taken|was dealt|been dealt) #n (?P<kind>damage)"

_ASIDES = shapes(
    r"at (?:my |the |our )?(?:lgs|fnm|store|shop|table)|(?:on )?turn [1-9]|right now|in a vacuum|normally|"
    r"these days|nowadays|just fine|according to",
    r"(?:vanilla|plain|fresh|single|lone|regular|normal|ordinary|basic|bare|lonely)(?: old)?(?= <[bs])",
    r"(?<=> )(?:vanilla|with no abilities|with nothing on it)",
    r"(?:with |and )?(?:nothing else|no other (?:stuff|effects|permanents))(?: out| in play| going on)?",
)
_LACKS = Shape(rf"{{a}} (?:with no|has no|without(?: any)?) (?P<what>counters|{_KEYWORD})(?: yet)?{_ON_IT}")
_BARE_COUNTERS = Shape(rf"{{a:b}} {_HAS} (?:#n|a) counters{_ON_IT}")
_ARTICLE = Shape("(?:an?|the)(?= <)")
_RESIZED = shapes(r"{a:b} (?:is|as) (?:currently )?{b:b}", r"{b:b} {a:b}")
_COUNTED = shapes(r"(?<![x] )#n (?:x )?(?:copies of )?{a}", r"{a} x #n(?! (?:out|on|with) )")
_X = shapes(
    r"(?:(?:cast )?(?:with|for|if|where|at) )?x (?:is |equals |of |as )?#n",
    r"(?P<keep>{a:s}) for #n(?! life| damage)",
)
# Said right beside its thing.
_BESIDE = shapes(
    rf"{{a}} (?:(?:that |which )?(?:has|with) )?(?P<notes>{_SOME_KEYWORDS})(?! <)(?: this turn)?",
    rf"(?P<notes>{_SOME_KEYWORDS}|{_STATE}) {{a}}",
    rf"{{a}} (?:(?:that |which )?(?:is|was|gets|got|has) |thats )?(?P<notes>{_STATE})(?! <| it| "
    rf"for){_THIS_TURN}",
    *(rf"{{a:bo}} (?:{_HAS}|at|is at) {each}{_ON_IT}{_THIS_TURN}" for each in _MARKED),
    rf"{{a:bo}} (?:that |which )?{_TOOK}{_THIS_TURN}",
)
_WEARS = r"(?:wearing|holding|carrying|(?:equipped|enchanted) (?:with|by))"
_WORN = shapes(
    rf"{{a:b}} (?:(?:that |which )?is |thats )?(?:{_HAS}|{_WEARS}) {{b+:w}}(?: (?:equipped|attached))?"
    r"(?: (?:on|to) (?:it|him|her)| on(?! <))?",
    r"(?:they|he|she|(?<!can )i) (?:put|equipped|stick|slap) {b+:w} (?:on|to) {a:b}(?: last turn| earlier)?",
)
# Said of "it".
_OF_IT = shapes(
    rf"{IF}?{_IT} {_TOOK}{_THIS_TURN}",
    *(rf"{IF}?{_IT} (?:already )?(?:has|got|have|is at|at) {each}{_ON_IT}{_THIS_TURN}" for each in _MARKED),
    rf"{IF}?{_IT} (?:also |already )?(?:has |have |had |is |was |gets |got |gains )?"
    rf"(?P<notes>{_SOME_KEYWORDS}|{_STATE}){_THIS_TURN}",
    r"(?:despite|through|even (?:tho|though|with)) (?:its |his |her |the |having |being "
    rf")?(?P<notes>{_KEYWORD})",
    rf"{IF}?(?:i|they|he|she) (?:give|gave) (?:it|him|her) (?P<notes>{_SOME_KEYWORDS})",
    rf"{IF}?{_IT} (?:is )?(?:has|{_WEARS}) {{b+:w}}(?: equipped| attached)?{_ON_IT}",
    r"with {b+:w} (?:on (?:it|him|her)|equipped|attached)",
)
_KICKED = shapes(rf"{IF}(?:i|they|he|she) (?P<notes>kick|overload) it", r"with (?:the )?(?P<notes>kicker)")
_KINDS = "artifact|enchantment|creature|planeswalker|legendary|land|instant|sorcery"
_IS_A = Shape(rf"{IF}{_IT} (?:is )?(?:also )?(?:an? )?(?P<kind>{_KINDS})(?: creature)?(?: too)?")
_EVENTS = {
    "revolt": Shape(
        r"(?:i )?(?:already )?(?:cracked|popped|sacrificed|sacced) a (?:fetch|fetchland)(?: "
        rf"land)?{_THIS_TURN}",
        "(?:with|i have) revolt(?: on| active)?",
    ),
    "morbid": Shape(
        r"(?:a creature|something)(?: else)? (?:already )?died(?: earlier| already)? this turn",
        "(?:with|i have) morbid(?: on| active)?",
    ),
    "landfall": Shape("i (?:already )?played a land this turn", "with landfall"),
}
_LIFE = Shape(r"(?:im|i am) at #n life")
_OWNED = shapes(
    rf"(?:{ME}|{THEM}) (?:also |already |only |just )?(?:have got|has got|have|has|had|control|got|are "
    r"holding|holding)"
    rf"(?: out| only| just)? {{b+}}(?: already| both| all)?(?: {_OUT}|(?P<held> in (?:my |their )?hand))?",
    r"(?:(?P<me>got|ive|have)|my only creature is|(?P<them>their) only creature is|only have|all i have "
    rf"is) {{b+}}(?: {_OUT})?",
    rf"(?:with )?{{b+:bwo}} (?:is |are )?(?:already |both |all )?{_OUT}",
    r"under {b+}",
)
_WHOSE = Shape(rf"{{a}} (?:that )?(?:{ME}|{THEM}) (?:has|have|controls)$")
_ARRIVES = shapes(
    rf"(?<!can )(?<!to )(?:{ME} |{THEM} |(?<!i ))(?:just |then )?(?:cast|play|drop|slam|resolve|"
    r"flash in) {b+}",
    r"{b+} (?:enters|comes in|comes down|comes into play|resolves|goes off)(?: the battlefield)?(?: "
    r"on my side)?",
)


def describe(question: Skeleton) -> None:
    """Move what is said beside each thing into its notes. The things stay in the question."""
    question.drop(*_ASIDES)
    for taken in question.each(*_X, keep="keep"):
        question.x = taken.number("n")
    question.state += (name for name, shape in _EVENTS.items() if question.take(shape))
    if (life := question.take_number(_LIFE)) is not None:
        question.state.append(f"life {life}")
    for taken in question.each(_WHOSE, keep="a"):
        taken.all("a")[0].mine = bool(taken.word("me"))
    for taken in question.each(*_COUNTED, keep="a"):
        taken.all("a")[0].count = taken.number("n") or 1
    while any(take(question) for take in (_take_size, _take_lack, _take_counters, _take_beside)):
        pass
    question.drop(_ARTICLE)


def _take_size(question: Skeleton) -> bool:
    """ "Goyf is a 4/5", and "a 4/5 goyf". But a spell that goes to the graveyard may add to that size."""
    spells = any(each.kind == "s" for each in question.pieces)
    for taken in filter(None, map(question.find, _RESIZED)):
        (card,), (size,) = taken.all("a"), taken.all("b")
        # Any other size may come from counters, or from something that is named.
        own = "*" in (card.face.power or "") or size.name == f"{card.face.power}/{card.face.toughness}"
        grows = spells and "*" in (card.face.toughness or "") and card.says("all graveyards")
        if own and card.card and not grows and not size.card and size.mine in (None, card.mine):
            card.notes.append(size.name)
            question.put(taken, taken.word("a"))
            return True
    return False


def _take_lack(question: Skeleton) -> bool:
    """ "With no counters" is understood only of a card that has none to begin with."""
    taken = question.find(_LACKS)
    lacked = _NOTES.get(taken.word("what"), "enters [^.]*with [^.]*counter") if taken else ""
    if not taken or taken.all("a")[0].says(lacked):
        return False
    question.put(taken, taken.word("a"))
    return True


def _take_counters(question: Skeleton) -> bool:
    """Bare "counters" are +1/+1 counters on a card that speaks of no others."""
    taken = question.find(_BARE_COUNTERS)
    if not taken or not taken.all("a")[0].says(r"\+1/\+1 counter|^evolve"):
        return False
    taken.all("a")[0].notes.append(f"{taken.number('n') or 1} +1/+1 counters")
    question.put(taken, taken.word("a"))
    return True


def _take_beside(question: Skeleton) -> bool:
    if taken := question.take(*_BESIDE, *_WORN, keep="a"):
        _note(taken.all("a")[0], taken)
    return bool(taken)


def take_owners(question: Skeleton) -> None:
    """ "I have X out", "they cast Y". Each then stands apart, so that it is no verb's subject."""
    while taken := question.find(*_OWNED, *_ARRIVES):
        arrives = any(taken.found.re is each.pattern for each in _ARRIVES)
        for piece in taken.all("b"):
            if taken.word("me") or taken.word("them"):
                piece.mine = bool(taken.word("me"))
            # A permanent in a hand does nothing, and to be left unplaced is to be left unread.
            piece.placed = not taken.word("held") or piece.kind == "s"
            piece.arrives |= arrives
        question.put(taken, f"| {' | '.join(map(question.add, taken.all('b')))} |")


def take_of_it(question: Skeleton, it: Piece, spell: Piece | None = None) -> None:
    """What is said of "it": of the spell if only a spell can be so, and else of `it`."""
    if spell and (taken := question.take(*_KICKED)):
        spell.notes.append("overloaded" if taken.word("notes") == "overload" else "kicked")
    # "Even though it's an artifact" is understood only if it is one.
    if (said := question.find(_IS_A)) and said.word("kind") in stemmed(it.face.type_line):
        question.put(said, "|")
    for taken in question.each(*_OF_IT):
        _note(spell if spell and _NOTES.get(taken.word("notes")) in _OF_A_SPELL else it, taken)


def says_of_it(question: Skeleton) -> str | None:
    """The keywords or the state in such a clause, if there is one."""
    taken = question.find(*_OF_IT)
    return _NOTES.get(taken.word("notes"), "") if taken else None


def _note(piece: Piece, taken: Taken) -> None:
    if kind := taken.word("kind"):
        what = {stemmed("damage"): "damage", "loyalty": "loyalty"}.get(kind, f"{kind} counters")
        piece.notes.append(f"{taken.number('n') or 1} {what}")
    said = f" {taken.word('notes')} "
    piece.notes += dict.fromkeys(note for stems, note in _NOTES.items() if f" {stems} " in said)
    piece.notes += (each.typed() for each in taken.all("b"))


def take_board(question: Skeleton, *others: Piece | None) -> list[Piece] | None:
    """The things that have no other part. None unless each is said to be on the battlefield."""
    for taken in question.each(_WITH, keep="b"):
        for piece in taken.all("b"):
            piece.placed = True
    board = [piece for piece in question.take_pieces() if piece not in others]
    return board if all(piece.placed and piece.kind in "bo" for piece in board) else None


_WITH = Shape(r"with {b+}")
