"""What comes of an attack."""

from bot.calculators.combat.totals import combat

__all__ = ["combat"]
