"""A list with each card in its zone, as one format has them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.calculators import commander
from bot.cards import Card
from bot.decks import companions
from bot.decks.formats import FORMATS, Format, Leader
from bot.decks.leaders import Rarities, fault_in_leaders, may_lead
from bot.decks.listing import DeckZone, ListedCard, Listing, cards_of, total
from bot.text import fold

_MOST_IN_COMMAND_ZONE = 5  # two planeswalkers, their spells and a companion
_SORTED_SHARE = 0.9


@dataclass(slots=True)
class Deck:
    main: list[ListedCard]  # without the commanders
    side: list[ListedCard]  # with the companion, where it takes a place there
    commanders: list[ListedCard]
    companion: ListedCard | None
    notes: list[str] = field(default_factory=list)  # how it was read

    @property
    def starting(self) -> list[ListedCard]:
        return [*self.commanders, *self.main]

    @property
    def leaders(self) -> list[Card]:
        return cards_of(self.commanders)


def likeliest_shape(listing: Listing, led: bool) -> str:
    """The first format that has it."""
    entries = [each for each in listing.entries if each.zone is not DeckZone.OUT]
    main = [each for each in entries if each.zone is not DeckZone.SIDE]
    repeats = sum(each.count > commander.most_copies(each.card, 1) for each in main if each.card)
    led = led or any(each.zone is DeckZone.COMMANDER for each in entries)
    if total(main) >= 80 and (led or (repeats <= 2 and 95 <= total(main) <= 105)):
        return "commander"
    apart = cards_of([each for each in entries if each.zone is not DeckZone.MAIN])
    lines = " ".join(card.front.type_line for card in apart)
    spell = "Planeswalker" in lines and ("Instant" in lines or "Sorcery" in lines)
    if spell and len(apart) <= 4 and not repeats:
        return "oathbreaker"
    if led:
        return "standardbrawl" if 50 <= total(main) <= 65 else "commander"
    return "limited" if 35 <= total(main) < 50 else next(iter(FORMATS))


def assemble(
    listing: Listing,
    rules: Format,
    rarities: Rarities,
    leaders: Sequence[ListedCard],
    companion: ListedCard | None,
) -> Deck:
    """`leaders` and `companion` are those named beside the list. They outrank its own marks."""
    zones = {zone: [each for each in listing.entries if each.zone is zone] for zone in DeckZone}
    deck = Deck(
        zones[DeckZone.MAIN],
        zones[DeckZone.SIDE],
        zones[DeckZone.COMMANDER],
        next(iter(zones[DeckZone.COMPANION]), None),
    )
    if rules.leader:
        _keep_true_leaders(deck, rules, rarities)
    if leaders or not rules.leader:
        deck.main, deck.commanders = [*deck.commanders, *deck.main], []
    if not (listing.has_headings or deck.side):
        _split_at_blank(deck, rules)
    for each in leaders if rules.leader else ():
        _ = _take(deck.side, each) or _take(deck.main, each)
        deck.commanders.append(each)
    deck.companion = companion or deck.companion
    if rules.leader:
        if deck.companion:
            _take(deck.side, deck.companion)
        _find_leaders(deck, rules, rarities)
    elif deck.companion and not any(_same(each, deck.companion) for each in deck.side):
        deck.side.append(deck.companion)
    elif not deck.companion:
        fitting = (
            each for each in deck.side if each.card and companions.at_fault(each.card, deck.main, rules) == []
        )
        deck.companion = next(fitting, None)
    return deck


def _same(one: ListedCard, other: ListedCard) -> bool:
    return one.card == other.card if one.card else fold(one.name) == fold(other.name)


def _take(entries: list[ListedCard], wanted: ListedCard) -> bool:
    """One copy."""
    for at, each in enumerate(entries):
        if _same(each, wanted):
            entries[at : at + 1] = [replace(each, count=each.count - 1)] if each.count > 1 else []
            return True
    return False


def _keep_true_leaders(deck: Deck, rules: Format, rarities: Rarities) -> None:
    """Where the list goes on under "Commander" with no other heading, only its first cards are."""
    marked = deck.commanders
    if len(marked) <= 2:
        return
    sizes = (size for size in (4, 2) if not fault_in_leaders(cards_of(marked[:size]), rules, rarities))
    size = next(sizes, 1)
    if len(marked) == 4 or not all(
        each.card and each.count == 1 and may_lead(each.card, rules, rarities) for each in marked
    ):
        deck.commanders, deck.main = marked[:size], [*marked[size:], *deck.main]


def _split_at_blank(deck: Deck, rules: Format) -> None:
    """MTGO's sideboard follows a blank line. In a list typed by hand, a blank line means nothing."""
    if not deck.main or deck.main[0].block == (block := deck.main[-1].block):
        return
    first, last = (
        [each for each in deck.main if (each.block == block) is wanted] for wanted in (False, True)
    )
    two_parts = first[0].block == first[-1].block
    if rules.leader:
        is_side = not deck.commanders and len(last) == total(last) <= _MOST_IN_COMMAND_ZONE < total(first)
    else:
        short = two_parts and total(last) <= rules.side and total(deck.main) > rules.size + 5
        is_side = total(first) >= rules.size and (two_parts or total(last) <= rules.side + 5)
        is_side = is_side or (short and rules.has_pool)
    if is_side:
        deck.main, deck.side = first, [replace(each, zone=DeckZone.MAIN) for each in last]
        if not rules.leader:
            deck.notes.append("I took the cards after the blank line for the sideboard.")


def _find_leaders(deck: Deck, rules: Format, rarities: Rarities) -> None:
    """Exporters that mark none put them in the sideboard, or first."""

    def lead(entries: Sequence[ListedCard]) -> bool:
        cards = cards_of(entries)
        return len(cards) == total(entries) > 0 and not fault_in_leaders(cards, rules, rarities)

    marked = bool(deck.commanders)
    last = [each for each in deck.side if each.block == deck.side[-1].block]
    if not marked and len(last) < len(deck.side) and lead(last):
        deck.commanders, deck.side = last, deck.side[: -len(last)]
    elif not marked and len(deck.side) == total(deck.side) <= _MOST_IN_COMMAND_ZONE:
        others = [each for each in deck.side if not (each.card and companions.is_companion(each.card))]
        alone = deck.main and total(deck.main) + total(deck.side) == rules.size
        each_may = all(not each.card or may_lead(each.card, rules, rarities) for each in others)
        deck.commanders = (
            deck.side[:] if lead(deck.side) else others if lead(others) or (alone and each_may) else []
        )
        deck.side = [each for each in deck.side if each not in deck.commanders]
    beside = [each for each in deck.side if each.card and companions.is_companion(each.card)]
    if beside and not deck.companion and total(deck.side) == 1:
        deck.companion, deck.side = beside[0], []
    # What only a blank line set apart is part of the deck after all.
    deck.main += (each for each in deck.side if each.zone is DeckZone.MAIN)
    deck.side = [each for each in deck.side if each.zone is not DeckZone.MAIN]
    for size in () if deck.commanders else (2, 1):
        first, rest = deck.main[:size], deck.main[size:]
        if lead(first) and _stand_out(first, rest):
            deck.commanders, deck.main = first, rest
            break
    if deck.commanders and not marked:
        role = "oathbreaker" if rules.leader is Leader.PLANESWALKER_AND_SPELL else "commander"
        deck.notes.append(f"The list marks no {role}, so I went by its place in the list.")


def _stand_out(first: Sequence[ListedCard], rest: Sequence[ListedCard]) -> bool:
    """A legend may also be first by the alphabet, or by chance."""
    if not rest or first[-1].block != rest[0].block:
        return True
    names = [fold(each.name) for each in rest]
    is_sorted = len(names) > 20 and sum(a <= b for a, b in pairwise(names)) > _SORTED_SHARE * len(names)
    if is_sorted:
        return fold(first[0].name) > names[0]
    colors = set(commander.identity(cards_of(first)))
    return sum(not colors.issuperset(card.color_identity) for card in cards_of(rest)) <= 2
