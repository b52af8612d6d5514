"""Whether the best candidate is good enough to show, and which others to offer beside it."""

from math import exp

from bot.search.names.fit import EDIT, WHOLE_WORDS
from bot.search.names.ranking import Candidate

# In points of score: closer than the first, two cards are level; past the second, one is not worth offering.
_LEVEL = 0.5
_OUT_OF_THE_RUNNING = 9.0
_WELL_AHEAD = 2.0
_LEVEL_WITH_A_SLIP = 0.9  # a second guess, at the spelling, needs a wider lead
# The best of a crowd ("goblin", "dragon") is no answer unless it is about as likely as the rest together.
_CROWD = 30
_LEAST_SHARE_OF_A_CROWD = 0.45
_LEAST_SHARE = 0.25


def is_clear(candidates: list[Candidate]) -> bool:
    best, *others = candidates
    if best.settled:
        return not any(each.settled and abs(best.score - each.score) < _LEVEL for each in others)
    if others and best.score - others[0].score < (_LEVEL_WITH_A_SLIP if best.cost >= EDIT else _LEVEL):
        return False
    share = 1 / sum(exp(each.score - best.score) for each in candidates)
    return share >= (_LEAST_SHARE_OF_A_CROWD if len(others) >= _CROWD and best.cost else _LEAST_SHARE)


def is_guess(best: Candidate, others: list[Candidate]) -> bool:
    """A nickname is none, unless another card is about as likely to be called so."""
    if best.settled:
        return any(each.settled or each.score > best.score - _WELL_AHEAD for each in others)
    return best.cost > 0 or bool(others)


def rivals(candidates: list[Candidate]) -> list[Candidate]:
    """What else the text may mean. A card that is spelt exactly so is among the first, even a token."""
    best, *others = candidates
    floor = best.score - _OUT_OF_THE_RUNNING
    near = [each for each in others if each.score > floor and (each.cost <= WHOLE_WORDS or not best.settled)]
    spelt_so = [each for each in others if not each.cost]
    return list(dict.fromkeys([*near[:1], *spelt_so[:1], *near[1:]]))
