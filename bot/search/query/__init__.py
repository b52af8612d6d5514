"""Searches in Scryfall's syntax."""

from bot.search.query.columns import write_index
from bot.search.query.keys import is_search_key
from bot.search.query.searching import CardSearch, Results
from bot.search.query.syntax import BadQuery

__all__ = ["BadQuery", "CardSearch", "Results", "is_search_key", "write_index"]
