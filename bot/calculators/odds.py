"""The chance of drawing what you want."""

from fractions import Fraction
from math import comb

from bot.calculators.working import Cite, Problem, Working, check_number
from bot.text import counted

LARGEST_DECK = 1000
_HAND = 7


def odds(copies: int, draws: int, deck: int, want: int, mulligans: int) -> Working:
    check_number("deck", deck, 1, LARGEST_DECK)
    for name, value in (("copies", copies), ("draws", draws), ("want", want)):
        check_number(name, value)
    check_number("mulligans", mulligans, 0, _HAND)
    if max(copies, draws) > deck:
        what = counted(copies, "copy", "copies") if copies > deck else counted(draws, "draw")
        raise Problem(f"A deck of {counted(deck, 'card')} has no room for {what}.")
    if mulligans and (draws < _HAND or want > _HAND - mulligans):
        raise Problem(
            f"With mulligans, draws starts at {_HAND}, and the hand that you keep must hold what you want."
        )
    chance = _at_least(want, copies, draws, deck)
    steps = [
        f"{counted(copies, 'copy', 'copies')} in {deck:,} cards, {draws:,} seen:"
        f" {copies * draws / deck:.2f} on average."
    ]
    steps.append(f"Exactly {want:,}: {_percent(chance - _at_least(want + 1, copies, draws, deck))}.")
    if mulligans:
        opening = _at_least(want, copies, _HAND, deck)
        steps.append(f"With no mulligan: {_percent(chance)}.")
        steps.append(
            f"You mulligan each seven that lacks it, up to {counted(mulligans, 'time')}, and keep the last."
        )
        chance = 1 - (1 - opening) ** mulligans * (1 - chance)
    verdict = f"{_percent(chance)} to draw at least {want:,}"
    return Working(verdict, {"chance": float(chance)}, steps, [Cite.MULLIGAN] if mulligans else [])


def _at_least(want: int, copies: int, draws: int, deck: int) -> Fraction:
    hits = range(want, min(copies, draws) + 1)
    return Fraction(sum(comb(copies, n) * comb(deck - copies, draws - n) for n in hits), comb(deck, draws))


def _percent(chance: Fraction) -> str:
    """Only what is certain is shown as 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    return "Under 0.01%" if chance < 0.0001 else "Over 99.99%" if chance > 0.9999 else f"{float(chance):.2%}"
