"""The one reader of Oracle text: a card's face in, typed abilities out.

Every clause comes out as an effect, as `Beside` or as `Unread`. None is dropped.
"""

from bot.calculators.oracle.reader import implied, read, read_line
from bot.calculators.oracle.scripts import script_of

__all__ = ["implied", "read", "read_line", "script_of"]
