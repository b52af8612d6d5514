"""The layers (613)."""
