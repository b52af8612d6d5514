"""Yes or no for one card against another, and why."""

from bot.calculators.verdicts.blocking import block
from bot.calculators.verdicts.countering import counter
from bot.calculators.verdicts.layered import layers
from bot.calculators.verdicts.removing import removal
from bot.calculators.verdicts.targeting import target

__all__ = ["block", "counter", "layers", "removal", "target"]
