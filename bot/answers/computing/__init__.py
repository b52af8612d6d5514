"""Questions in plain words that a calculator, a deck rule or a table can answer."""

from bot.answers.computing.answering import Unread, compute

__all__ = ["Unread", "compute"]
