"""From reasons to a reply's steps: each in our words, then in the card's."""

from collections.abc import Iterable, Sequence

from bot.calculators.board.state import asked
from bot.calculators.working import Cite, Doubt, Reason
from bot.text import sentence


def steps_of(reasons: Iterable[Reason], leading: Reason | None = None) -> list[str]:
    """The leading reason is in the verdict, so only its quotation is repeated, and first."""
    steps = [leading.quote] if leading else []
    for reason in reasons:
        steps += [sentence(reason.words) if reason.words and reason != leading else "", reason.quote]
    return list(dict.fromkeys(filter(None, steps)))


def cites_of(reasons: Iterable[Reason | None]) -> list[Cite]:
    return [reason.cite for reason in reasons if reason and reason.cite]


def unasked(doubts: Sequence[Doubt]) -> Sequence[Doubt]:
    """Where the player could settle a doubt, they are asked instead."""
    if asking := sorted(doubt for doubt in doubts if doubt.ask):
        raise asked(asking[0])
    return doubts
