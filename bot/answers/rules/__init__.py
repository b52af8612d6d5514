"""The commands on official texts: /rule, /define, /changes, /find, /notes, /mtr, /ipg and /jar."""

from bot.answers.rules.rule import suggest_rules
from bot.rules import rule_number

__all__ = ["rule_number", "suggest_rules"]
