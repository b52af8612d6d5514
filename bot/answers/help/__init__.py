"""The commands on the bot itself."""
