"""How likely a card is to be asked about, before anything is typed."""

from math import log

from bot.cards import Card

# Formats that ban a card for being too strong. Vintage bans for ante, dexterity and taste instead.
_TOURNAMENT_FORMATS = ("standard", "pioneer", "modern", "legacy", "pauper", "commander")
_LAST_RANK = 30_000
# A card with no rank is new or is banned in Commander, and neither makes it obscure.
_ASSUMED_RANK = 12_000
_ASSUMED_RANK_IF_BANNED = 1_500
# Past this, a count of printings measures age and core sets more than play.
_MOST_PRINTINGS = 12


def popularity(card: Card, printings: int, nicknamed: bool) -> float:
    """From 0 to about 10. One point more stands for being asked about e times as often."""
    bans = _bans(card)
    rank = card.edhrec_rank or (_ASSUMED_RANK_IF_BANNED if bans else _ASSUMED_RANK)
    return (
        _from_rank(rank)
        + 0.2 * _from_rank(card.penny_rank or _LAST_RANK)
        + 0.7 * log(min(max(printings, 1), _MOST_PRINTINGS))
        + 1.3 * log(1 + bans)
        + (0.3 if card.legalities else 0)
        # EDHREC ranks a card by the decks that hold it, which understates the one that leads them.
        + (0.4 if "Legendary" in card.front.type_line else 0)
        + (1.5 if nicknamed else 0)
    )


def _from_rank(rank: int) -> float:
    return max(0.0, log(_LAST_RANK / (max(rank, 1) + 150)))


def _bans(card: Card) -> int:
    if card.legalities.get("vintage") == "banned":
        return 0
    banned = sum(card.legalities.get(name) == "banned" for name in _TOURNAMENT_FORMATS)
    return banned + (card.legalities.get("vintage") == "restricted")
