"""Deprecated: import from `bot.answers.rules.define`."""

from bot.answers.rules.define import suggest_terms

__all__ = ["suggest_terms"]
