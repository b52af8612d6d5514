"""The `judgecall` command line. Commands import what only they need, so that each starts quickly."""

from bot.cli.program import app, collect_seldom, main

__all__ = ["app", "collect_seldom", "main"]
