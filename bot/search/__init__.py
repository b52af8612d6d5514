"""From what a player typed to what they meant: a card, a list of cards, rules and rulings."""

from bot.search.catalog import Catalog, write_indexes

__all__ = ["Catalog", "write_indexes"]
