"""Commander's rules for building a deck: who may lead it, with whom, and what may go in (903.3 to 903.5)."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from bot.calculators.oracle.words import NUMBER, number
from bot.calculators.working import Cite, Doubt, Working, credit
from bot.cards import Card
from bot.mana import COLOR_NAMES, colors_of
from bot.text import counted, listed

_PAIRING = re.compile(
    r"^(?:Partner with (?P<named>[^(\n]+?)|(?:Partner ?— ?)?(?P<group>Friends forever|"
    r"(?<=—)[^(\n]+?|(?<=— )[^(\n]+?)"
    r"|(?P<plain>Partner|Choose a Background|Doctor's companion))(?: \(.*)?$",
    re.M | re.I,
)


def can_lead(card: Card) -> Working:
    allowed, why = leads(card)
    if allowed and _is_banned(card):
        allowed, why = False, "it is banned in Commander"
    verdict = f"{card.front.name} {'can' if allowed else 'can’t'} be your commander: {why}"
    return _working(verdict, allowed, [f"{card.front.name}: {card.front.type_line}"], Cite.COMMANDER, [card])


def leads(card: Card) -> tuple[bool, str]:
    face = card.front
    kinds, _, subtypes = face.type_line.partition("—")
    text = face.oracle_text or ""
    if "can be your commander" in text:
        return True, "it says so"
    if "Legendary" not in kinds:
        back = any("Legendary" in each.type_line for each in card.faces[1:])
        return (
            False,
            "only its front face counts, and that is not legendary" if back else "it is not legendary",
        )
    if "Creature" in kinds:
        return True, "it is a legendary creature"
    if re.search(r"isn't on the battlefield, it's [^.]*\bcreature\b", text):
        return True, "it is a legendary creature while it is not on the battlefield"
    if kind := next((each for each in ("Vehicle", "Spacecraft") if each in subtypes and face.power), ""):
        return True, f"it is a legendary {kind} with power and toughness"
    if "Background" in subtypes:
        return False, "a Background can only be a second commander, beside one that may choose it"
    return False, "it is legendary, but no creature or Vehicle, and doesn't say that it can be one"


def can_pair(one: Card, other: Card) -> Working:
    allowed, why = pairs(one, other)
    for card in (one, other) if allowed else ():
        if _is_banned(card) or not (leads(card)[0] or "Background" in card.front.type_line):
            allowed, why = False, f"{card.front.name} can't be a commander"
    verdict = (
        f"{one.front.name} and {other.front.name} {'can' if allowed else 'can’t'} be commanders "
        f"together: {why}"
    )
    quotes = [
        credit(card.front.name, found[0].partition(" (")[0])
        for card in (one, other)
        for found in _pairings(card)
    ]
    return _working(verdict, allowed, quotes, Cite.PARTNER, [one, other])


def _pairings(card: Card) -> list[re.Match[str]]:
    return list(_PAIRING.finditer((card.front.oracle_text or "").replace("’", "'")))


def _kinds(card: Card) -> set[str]:
    found = _pairings(card)
    return {
        f"partner with {each['named']}" if each["named"] else (each["group"] or each["plain"]).lower()
        for each in found
    }


def pairs(one: Card, other: Card) -> tuple[bool, str]:
    if one.name == other.name:
        return False, "they have the same name"
    for first, second in ((one, other), (other, one)):
        mine, theirs = _kinds(first), _kinds(second)
        subtypes = second.front.type_line.partition("—")[2].strip()
        if f"partner with {second.front.name}" in mine and f"partner with {first.front.name}" in theirs:
            return True, "each names the other as its partner"
        if "choose a background" in mine and "Background" in subtypes:
            return True, f"{first.front.name} may choose a Background"
        if "doctor's companion" in mine and subtypes == "Time Lord Doctor":
            return True, "one is the Doctor's companion, and the other the Doctor"
    shared = {
        kind
        for kind in _kinds(one) & _kinds(other)
        if not kind.startswith(("partner with", "choose", "doctor"))
    }
    if shared:
        return True, f"both have {min(shared)}"
    lacking = [
        card.front.name
        for card in (one, other)
        if not _kinds(card) and "Background" not in card.front.type_line
    ]
    if lacking:
        return False, f"{listed(lacking)} {'has' if len(lacking) == 1 else 'have'} no partner ability"
    return False, "their partner abilities don't go with each other"


def identity(commanders: Sequence[Card]) -> str:
    return colors_of("".join(card.color_identity for card in commanders))


def fits_colors(card: Card, colors: str, deck: str = "") -> Working:
    outside = [COLOR_NAMES[letter] for letter in card.color_identity if letter not in colors]
    allowed = not outside and not _is_banned(card)
    if outside:
        why = f"its colour identity has {listed(outside)}"
    else:
        why = "its colour identity fits" if allowed else "it is banned in Commander"
    deck = deck or f"a {'-'.join(COLOR_NAMES[letter] for letter in colors)} Commander deck"
    verdict = f"{card.name} {'can' if allowed else 'can’t'} go in {deck}: {why}"
    return _working(verdict, allowed, [_identity_step(card)], Cite.COLOR_IDENTITY, [card] if allowed else [])


def can_include(card: Card, commanders: Sequence[Card]) -> Working:
    names = listed([each.front.name for each in commanders])
    working = fits_colors(card, identity(commanders), f"a deck led by {names}")
    doubts = [
        Doubt(each.name, leads(each)[1]) for each in commanders if not leads(each)[0] and len(commanders) == 1
    ]
    doubts += (
        Doubt(each.name, "Its colour is chosen.")
        for each in commanders
        if "choose a color before" in (each.front.oracle_text or "")
    )
    return replace(working, steps=[*map(_identity_step, commanders), *working.steps], doubts=doubts)


def _identity_step(card: Card) -> str:
    colors = listed([COLOR_NAMES[letter] for letter in identity([card])]) or "colourless"
    return f"{card.front.name}'s colour identity is {colors}."


def most_copies(card: Card, usual: int) -> float:
    """`usual` is the format's limit."""
    text = card.front.oracle_text or ""
    if card.is_basic or "deck can have any number of cards named" in text:
        return inf
    own = re.search(rf"deck can have up to ({NUMBER}) cards named", text)
    return number(own[1]) if own else usual


def can_repeat(card: Card, count: int) -> Working:
    most = most_copies(card, 1)
    allowed = count <= most and not _is_banned(card)
    if _is_banned(card):
        why = "it is banned"
    elif most == 1:
        why = "only one card of each name is allowed, but for basic lands"
    else:
        why = (
            "it is a basic land"
            if card.is_basic
            else f"it allows {'any number' if most == inf else f'up to {most:g}'}"
        )
    verdict = (
        f"A Commander deck {'can' if allowed else 'can’t'} have {counted(count, 'copy', 'copies')} of "
        f"{card.name}: {why}"
    )
    lines = [
        credit(card.name, line)
        for line in (card.front.oracle_text or "").splitlines()
        if "deck can have" in line
    ]
    return _working(verdict, allowed, lines, Cite.SINGLETON, [card])


def is_game_changer(card: Card) -> Working:
    verdict = f"{card.name} is {'a' if card.game_changer else 'no'} Game Changer"
    steps = ["Brackets 1 and 2 allow none of them, and bracket 3 up to three."]
    return Working(verdict, {"legal": card.game_changer}, steps, [], assumptions=["By Scryfall's list."])


def _is_banned(card: Card) -> bool:
    return card.legalities.get("commander") == "banned"


def _unknown(cards: Sequence[Card]) -> list[str]:
    return [
        f"My data doesn't say that {card.name} is legal in Commander."
        for card in cards
        if "commander" not in card.legalities
    ]


def _working(verdict: str, allowed: bool, steps: Sequence[str], cite: Cite, cards: Sequence[Card]) -> Working:
    lacking = (card for card in cards if card.front.oracle_text is None and not allowed)
    doubts = [Doubt(card.name, "The library lacks this card's text.") for card in lacking]
    return Working(verdict, {"legal": allowed}, steps, [cite], doubts, (), _unknown(cards) if allowed else ())
