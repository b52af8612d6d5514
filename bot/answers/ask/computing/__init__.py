"""Questions in plain words that a calculator, a deck rule or a table can answer."""

from bot.answers.ask.computing.answering import UnreadQuestion, compute

__all__ = ["UnreadQuestion", "compute"]
