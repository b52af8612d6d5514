"""A question in plain words to the handbook entry, the rules and the rulings that answer it."""

from bot.search.questions.finding import Findings, Questions
from bot.search.questions.index import write_index
from bot.search.questions.mentions import Mention
from bot.search.questions.quotes import Quote
from bot.search.questions.rulings import RulingHit

__all__ = ["Findings", "Mention", "Questions", "Quote", "RulingHit", "write_index"]
