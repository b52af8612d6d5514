"""One thin cog for each feature: declare the command, call `bot.answers`, send."""

from cogs.aliases import Aliases
from cogs.calculators import Calculators
from cogs.cards import Cards
from cogs.config import Config
from cogs.decks import Decks
from cogs.events import Events
from cogs.help import Help
from cogs.house import House
from cogs.rules import Rules
from cogs.track import Track

ALL = (Cards, Rules, Calculators, Decks, Track, Config, Aliases, House, Help, Events)
