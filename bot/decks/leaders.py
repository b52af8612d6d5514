"""Who may lead a deck, in each format that has a leader."""

from collections.abc import Callable, Collection, Sequence

from bot.calculators import commander
from bot.cards import Card
from bot.decks.formats import Format, Leader

# Those that a card was printed at.
Rarities = Callable[[Card], Collection[str]]


def is_spell(card: Card) -> bool:
    return "Instant" in card.front.type_line or "Sorcery" in card.front.type_line


def may_lead(card: Card, rules: Format, rarities: Rarities) -> bool:
    return not _fault(card, rules, rarities)


def _fault(card: Card, rules: Format, rarities: Rarities) -> str:
    line = card.front.type_line
    if rules.leader is Leader.PLANESWALKER_AND_SPELL:
        return "" if "Planeswalker" in line else "it is no planeswalker"
    if rules.leader is Leader.UNCOMMON:
        if not ("Creature" in line or card.front.power):
            return "it is no creature"
        return "" if "uncommon" in rarities(card) else "I know of no printing of it at uncommon"
    if rules.leader is Leader.LEGEND_OR_PLANESWALKER and "Planeswalker" in line:
        return ""
    allowed, why = commander.leads(card)
    return "" if allowed else why


def fault_in_leaders(cards: Sequence[Card], rules: Format, rarities: Rarities) -> str:
    """Why they can't lead one deck, if they can't."""
    if rules.leader is Leader.PLANESWALKER_AND_SPELL:
        spells, cards = ([card for card in cards if is_spell(card) is wanted] for wanted in (True, False))
        if not cards or len(spells) != len(cards):
            return "It needs a planeswalker to lead it, with one instant or sorcery as the signature spell"
    if len(cards) > 2:
        return f"A deck can have at most two commanders, and this has {len(cards)}"
    if len(cards) == 2 and not (pairing := commander.pairs(*cards))[0]:
        return f"{cards[0].front.name} and {cards[1].front.name} can't be commanders together: {pairing[1]}"
    for card in cards:
        is_second = len(cards) == 2 and "Background" in card.front.type_line
        if not is_second and (why := _fault(card, rules, rarities)):
            return f"{card.front.name} can't be the commander: {why}"
    return ""
