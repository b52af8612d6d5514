"""A typed name to the card that was meant."""

from bot.found import Ambiguous, Found, Resolution, Unknown
from bot.search.names.index import write_index
from bot.search.names.resolving import Names

__all__ = ["Ambiguous", "Found", "Names", "Resolution", "Unknown", "write_index"]
