"""What a menu calls a card, so that picking it leads back to that card and no other."""

from bot.cards import Card, Kind
from bot.mana import COLOR_NAMES

LONGEST_LABEL = 100  # Discord's limit for a choice in a menu or in autocomplete

# What a player adds to a name to ask for a card of this kind.
_KIND_WORDS = {
    Kind.JOKE: {"joke"},
    Kind.REBALANCED: {"alchemy"},
    Kind.CASUAL: {"plane", "scheme"},
    Kind.EXTRA: {"playtest", "vanguard", "avatar"},
    Kind.TOKEN: {"token", "tokens"},
    Kind.EMBLEM: {"emblem"},
    Kind.ART: {"art"},
}


def asked_for(words: list[str]) -> set[Kind]:
    """The kinds that these words ask for, the last of which may be half typed."""
    return {Kind.PLAYABLE} | {
        kind
        for kind, marks in _KIND_WORDS.items()
        if any(mark in words or (len(words[-1]) >= 3 and mark.startswith(words[-1])) for mark in marks)
    }


def labels(card: Card) -> tuple[str, str]:
    """The plain label, and a fuller one for when another card answers to that."""
    match card.kind:
        case Kind.JOKE:
            return card.name, f"{card.name} (joke)"
        case Kind.CASUAL:
            return card.name, f"{card.name} ({'scheme' if card.layout == 'scheme' else 'plane'})"
        case Kind.TOKEN:
            plain = f"{card.name} token"
            if card.front.power:
                colors = " and ".join(COLOR_NAMES[letter] for letter in card.front.colors) or "colorless"
                return plain, f"{plain} ({card.front.power}/{card.front.toughness} {colors})"
        case Kind.EXTRA:
            plain = f"{card.name} ({'Vanguard' if card.layout == 'vanguard' else 'playtest'})"
        case Kind.EMBLEM:
            plain = f"{card.name.removesuffix(' Emblem')} Emblem"
        case Kind.ART:
            plain = f"{card.front.name} (art)"
        case _:
            plain = card.name
    return plain, plain
