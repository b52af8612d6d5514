"""Questions on building a Commander deck."""

import re

from bot.answers.ask.computing.skeleton import Shape, Skeleton, harmless, shapes
from bot.calculators import commander
from bot.calculators.oracle.words import COLOR
from bot.calculators.working import Working
from bot.mana import COLOR_NAMES, colors_of
from bot.words import stem

_FORMAT = Shape("commander|edh|cedh|general|cmdr|singleton")
_WORDS = harmless(
    "commander edh cedh general cmdr deck in as for of use run play have put be legal allowed fine allow "
    "able to wanna want build around him her valid with go fit include add one jam slot sleeve stick "
    "include list still work color identity within building under its may up good there thinking sit own"
)
_PAIRS = Shape(
    "partner|partnered|pair|paired|together|both|2 commanders|background|co commander|team up|duo|"
    "as commanders|second commander|share"
)
_PAIR_WORDS = harmless(
    "partner pair together both background co team up duo each other work 2 second plus take lead "
    "combo pairing share command zone his"
)
_IN_DECK = shapes(
    r"(?:in|into|for|to) (?:a |an )?{b+}(?: commander| edh)?(?: deck| list)?",
    r"(?:with|if|when|under|and) {b+} (?:is |as |are )?(?:my |the )?(?:commander|general)",
    r"(?:my )?(?:commander|general) is {b+}",
    r"(?:deck )?(?:led|helmed) by {b+}",
    r"{b+} (?:commander |edh )?deck",
    r"can {b} (?:play|run|have|use)",
    r"(?:building|brewing|playing|running|im on) {b+}(?= can| is| could)",
    r"(?:the )?color identity of {b+}",
    r"in the 99 (?:of|for|with) {b+}",
    r"(?:on color for|under) {b+}",
)
_COPIES = shapes(
    r"(?:(?P<more>more than) )?#n (?:x )?(?:copies of |of )?{a}",
    r"(?:a )?(?P<playset>playset)(?: of)? {a}",
    r"(?P<more>multiple|second|extra|duplicate)(?: copies of)? {a}",
)
_LEADS = Shape(
    r"(?:be|as|is) (?:a |an |my |the |your |his |her )?(?:legal |valid |only |solo )?(?:commander|"
    r"general|cmdr)",
    r"at the (?:helm|head)|(?<=> )(?:lead|helm)",
    r"(?:lead|helm|head)(?: up)? (?:a|an|my|the)(?= deck| commander| edh)",
    r"in the command zone",
    r"(?:legal|valid) commander",
)
_ONE, _TWO = Shape("1"), Shape("2")


_GUILDS = {
    "azorius": "WU", "dimir": "UB", "rakdos": "BR", "gruul": "RG", "selesnya": "GW", "orzhov": "WB",
    "izzet": "UR", "golgari": "BG", "boros": "RW", "simic": "GU", "bant": "GWU", "esper": "WUB",
    "grixis": "UBR", "jund": "BRG", "naya": "RGW", "abzan": "WBG", "jeskai": "URW", "sultai": "BGU",
    "mardu": "RWB", "temur": "GUR",
}  # fmt: skip
_COLORS = Shape(rf"mono {COLOR}|{COLOR}(?: (?:and )?{COLOR})+|{'|'.join(_GUILDS)}")
_JOINT = Shape("even tho|even though|even with|since|because|cause|but|so|if")
# Beside such a question, only these can change its answer: another format, a house rule, another role.
_MATTERS = Shape(
    "brawl|oathbreaker|pauper|pdh|duel|rule|house|companion|sideboard|wishboard|bracket|modern|legacy|standard|"
    "pioneer|vintage|draft|limited|banned|proxy|partner|99|token|opponent|steal|die|exile|graveyard|instead|or"
)
_ASKS = Shape("(?<!i )can(?! pay)|fit|could|allowed|legal|ok|fine|may|valid")
_DECK = Shape("deck|list|99|color identity|on color|partner|background|run it|play it|command zone|helm|lead")
_OPENS_A_QUESTION = Shape("^(?:and )?(?:does|do|did|must|is|are|will|would|should|how|what|who|when|why)")
_GAME_CHANGER = Shape("game changer|gamechanger")
_LIST_WORDS = harmless("on list in commander edh count as considered")
_OWNS = Shape(r"(?:just )?(?:pulled|opened|got|bought|have) {a}")


def read_deck_question(question: Skeleton) -> Working | None:
    if working := _game_changer(question.copy()):
        return working
    if not (question.pieces and question.has(_ASKS, _FORMAT, _DECK, _PARTNERS)):
        return None
    # Only where decks are plainly the subject can the rest be passed over.
    for attempt in (question, _without_remarks(question)) if question.has(_FORMAT, _DECK) else (question,):
        attempt = attempt.copy()
        attempt.take(_OWNS, keep="a")
        if all(piece.card for piece in attempt.pieces):
            found = (read(attempt.copy()) for read in (_copies, _pair, _include, _lead))
            if working := next(filter(None, found), None):
                return working
    return None


def _game_changer(question: Skeleton) -> Working | None:
    card = question.pieces[0].card if len(question.pieces) == 1 else None
    if not (card and question.take(_GAME_CHANGER) and question.take_pieces()):
        return None
    return commander.is_game_changer(card) if question.is_read(_LIST_WORDS) else None


def _without_remarks(question: Skeleton) -> Skeleton:
    """What a card does ("it makes any colour") is on the card, which the rules are applied to."""
    parts = [part.strip() for clause in question.clauses for part in _JOINT.pattern.split(clause)]
    kept: list[str] = []
    for part in (Skeleton(each, []) for each in parts if each):
        # "If it gets Pacifism" brings in a card that the question is not about.
        new_card = kept and re.search(r"^(?:it|he|she) .*<", part.text)
        if (
            new_card
            or part.has(_ASKS, _MATTERS, _FORMAT, _OPENS_A_QUESTION)
            or re.search(r"\b[1-9]", part.text)
        ):
            kept.append(part.text)
        else:
            kept += re.findall(r"<\w+>", part.text)
    return Skeleton(" ".join(kept), question.pieces)


def _copies(question: Skeleton) -> Working | None:
    taken = question.take(*_COPIES) if question.has(_FORMAT) and len(question.pieces) == 1 else None
    question.take(_ONE)
    card = question.pieces[0].card
    if not (taken and card and question.is_read(_WORDS)):
        return None
    return commander.can_repeat(
        card, (taken.number("n") or (4 if taken.word("playset") else 1)) + bool(taken.word("more"))
    )


def _pair(question: Skeleton) -> Working | None:
    if len(question.pieces) != 2 or not (question.has(_PAIRS) or question.has(_AS_COMMANDERS)):
        return None
    # "Can I play both in my deck" and "do they work together" are about something else.
    if not (question.has(_LEADS) or question.has(_PARTNERS)):
        return None
    question.take_pieces()
    question.take(_TWO)
    one, other = (piece.card for piece in question.pieces)
    return commander.can_pair(one, other) if one and other and question.is_read(_WORDS, _PAIR_WORDS) else None


_AS_COMMANDERS = Shape(r"{a} (?:and |plus )?{b} (?:be |as )(?:my )?commanders")
_PARTNERS = Shape(
    "partner|pair|2 commanders|background|co commander|second commander|share a command zone|in the "
    "(?:command )?zone together"
)


def _include(question: Skeleton) -> Working | None:
    colors = _take_colors(question)
    taken = question.take(*_IN_DECK)
    leaders = [piece.card for piece in taken.all("b") if piece.card] if taken else []
    rest = question.take_pieces()
    if colors and not leaders and len(rest) == 1 and rest[0].card and question.has(_FORMAT):
        return commander.fits_colors(rest[0].card, colors) if question.is_read(_WORDS) else None
    if colors and colors != commander.identity(leaders):
        return None
    if (
        not (leaders and len(rest) == 1 and rest[0].card and question.is_read(_WORDS))
        or rest[0].card in leaders
    ):
        return None
    if not all("Legendary" in card.front.type_line for card in leaders) or len(leaders) > 2:
        return None
    return commander.can_include(rest[0].card, leaders)


def _take_colors(question: Skeleton) -> str:
    taken = question.take(_COLORS, keep="none")
    named = taken.found[0].split() if taken else []
    letters = "".join(letter for letter, color in COLOR_NAMES.items() if stem(color) in named)
    return colors_of(letters + "".join(each for name, each in _GUILDS.items() if stem(name) in named))


def _lead(question: Skeleton) -> Working | None:
    card = question.pieces[0].card
    if len(question.pieces) != 1 or not card or not question.take(_LEADS):
        return None
    question.take_pieces()
    return commander.can_lead(card) if question.is_read(_WORDS) else None
