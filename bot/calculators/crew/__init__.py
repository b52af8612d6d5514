"""Whether creatures can crew a Vehicle or saddle a Mount."""

from bot.calculators.crew.crewing import crew

__all__ = ["crew"]
