"""A decklist: read from any exporter's text, put in its zones, and checked. No I/O."""
