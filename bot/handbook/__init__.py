"""judgecall's handbook: plain statements of the rules, and how players ask for them. See docs/handbook.md."""
