"""What is wrong with a deck, in one format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.calculators import commander
from bot.cards import Card
from bot.decks import companions
from bot.decks.deck import Deck
from bot.decks.formats import FORMATS, Format, Leader, Restricted
from bot.decks.leaders import Rarities, fault_in_leaders, is_spell, may_lead
from bot.decks.listing import cards_of, copies_of, total
from bot.text import counted, listed

_MOST_NAMED = 12
# Scryfall has no status for this, and calls the card legal.
_BANNED_AS_COMPANION = {"commander": ("Lutri, the Spellchaser",)}


@dataclass(frozen=True, slots=True)
class DeckProblem:
    kind: str
    text: str
    cards: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Report:
    problems: list[DeckProblem]
    doubts: list[str]  # besides unknown names
    candidates: list[Card]  # for the commander, where none is known
    legal: bool | None


def some(names: Sequence[str]) -> str:
    """Names have commas of their own."""
    more = len(names) - _MOST_NAMED
    shown = [*names[:_MOST_NAMED], f"{more} more"] if more > 0 else names
    return "; ".join(shown) if len(shown) > 2 and any("," in name for name in shown) else listed(shown)


def check(deck: Deck, key: str, name: str, rarities: Rarities) -> Report:
    rules = FORMATS[key]
    # A Commander deck's sideboard is a problem in itself, and its cards are never played.
    played = [*deck.starting, *(filter(None, [deck.companion]) if rules.leader else deck.side)]
    copies = copies_of(played)
    problems = [
        *_sizes(deck, rules, name),
        *_copies(copies, key, rules, name),
        *_bans(deck, copies, key, name),
    ]
    unsure = [card.name for card in copies if rules.has_pool and not card.legalities_known]
    doubts = [f"My data has no legalities for {some(unsure)}."] if unsure else []
    candidates = []
    if rules.leader and not deck.commanders:
        candidates = _candidates(deck, rules, rarities)
        if candidates or not all(each.card for each in deck.main):
            doubts.append("The list marks no commander, so I have not checked colour identity.")
        else:
            problems.append(DeckProblem("commander", "No card in the list can be its commander"))
    elif rules.leader and all(each.card for each in deck.commanders):
        repeated = [card for each in deck.commanders for card in [each.card] * min(each.count, 3) if card]
        if fault := fault_in_leaders(repeated, rules, rarities):
            problems.append(DeckProblem("commander", fault))
        problems += _identity(deck.leaders, list(copies), rules)
    if companion := deck.companion and deck.companion.card:
        breaking = companions.at_fault(companion, deck.starting, rules)
        if not companions.is_companion(companion):
            problems.append(DeckProblem("companion", f"{companion.name} has no companion ability"))
        elif breaking is None:
            doubts.append(f"I can't check the condition of {companion.name}.")
        elif breaking:
            problems.append(
                DeckProblem("companion", f"The condition of {companion.name} is broken by {some(breaking)}")
            )
    known = all(each.card for each in played) and not doubts
    return Report(problems, doubts, candidates, False if problems else known or None)


def _sizes(deck: Deck, rules: Format, name: str) -> Iterator[DeckProblem]:
    main, side = total(deck.starting), total(deck.side)
    if main < rules.size or (rules.exact and main > rules.size):
        needed = f"{'exactly' if rules.exact else 'at least'} {rules.size}"
        counting = ", counting the commander" if deck.commanders else ""
        yield DeckProblem(
            "size", f"The deck has {counted(main, 'card')}{counting}, and {name} needs {needed}"
        )
    if side > rules.side:
        allowed = f"at most {rules.side:g}" if rules.side else "none"
        yield DeckProblem(
            "sideboard", f"The sideboard has {counted(side, 'card')}, and {name} allows {allowed}"
        )


def _copies(copies: Counter[Card], key: str, rules: Format, name: str) -> Iterator[DeckProblem]:
    over: dict[float, list[Card]] = {}
    for card, count in copies.items():
        if count > 1 and rules.has_pool:
            restricted = card.legalities.get(key) == "restricted" and rules.restricted is Restricted.ONE_COPY
            if count > (most := 1 if restricted else commander.most_copies(card, int(rules.copies))):
                over.setdefault(most, []).append(card)
    for most, cards in over.items():
        names = some([f"{card.name} ({copies[card]})" for card in cards])
        why = " as it is restricted" if most == 1 < rules.copies else f" in {name}"
        text = (
            f"Too many copies of {names}: {most:g} at most{why if most <= rules.copies else ' by its text'}"
        )
        yield DeckProblem("copies", text, tuple(card.name for card in cards))


def _bans(deck: Deck, cards: Counter[Card], key: str, name: str) -> Iterator[DeckProblem]:
    rules, leaders = FORMATS[key], deck.leaders
    found: dict[str, list[str]] = {}
    for card in cards if rules.has_pool else ():
        status, leads = card.legalities.get(key), card in leaders
        is_companion = deck.companion and card == deck.companion.card
        if card.front.type_line.startswith("Basic Land —"):
            continue
        if status == "banned":
            why = "Banned"
        elif status == "restricted" and rules.restricted is Restricted.NOT_AS_COMMANDER and leads:
            why = "Banned as a commander"
        elif (
            status == "restricted"
            and rules.restricted is Restricted.ONLY_AS_COMMANDER
            and deck.commanders
            and not leads
        ):
            why = "Allowed only as a commander"
        elif is_companion and card.name in _BANNED_AS_COMPANION.get(key, ()):
            why = "Banned as a companion"
        elif not status and card.legalities_known and not (rules.leader is Leader.UNCOMMON and leads):
            why = "Not legal"
        else:
            continue
        found.setdefault(why, []).append(card.name)
    return (
        DeckProblem("banned", f"{why} in {name}: {some(names)}", tuple(names)) for why, names in found.items()
    )


def _identity(leaders: list[Card], cards: list[Card], rules: Format) -> Iterator[DeckProblem]:
    if rules.leader is Leader.PLANESWALKER_AND_SPELL:
        leaders = [card for card in leaders if not is_spell(card)] or leaders
    colors = set(commander.identity(leaders))
    chosen = sum("choose a color before" in (card.front.oracle_text or "") for card in leaders)
    strays = Counter(color for card in cards for color in card.color_identity if color not in colors)
    colors.update(color for color, _ in strays.most_common(chosen))
    outside = [card for card in cards if not colors.issuperset(card.color_identity)]
    if not colors and rules.leader is Leader.LEGEND_OR_PLANESWALKER:
        # Basic lands of any one type (903.12e).
        basic = next((card.color_identity for card in outside if card.is_basic), "")
        outside = [card for card in outside if not card.is_basic or card.color_identity != basic]
    if outside:
        names = [card.name for card in outside]
        whose = listed([card.front.name for card in leaders])
        yield DeckProblem("identity", f"Outside the colour identity of {whose}: {some(names)}", tuple(names))


def _candidates(deck: Deck, rules: Format, rarities: Rarities) -> list[Card]:
    """Those that leave the fewest cards outside their colours come first."""
    cards = cards_of([*deck.main, *deck.side])
    identities = Counter(card.color_identity for card in cards)

    def outside(leader: Card) -> int:
        return sum(
            count for colors, count in identities.items() if not set(colors) <= set(leader.color_identity)
        )

    return sorted((card for card in cards if may_lead(card, rules, rarities)), key=outside)
