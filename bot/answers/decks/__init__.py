"""/deck and /commander."""
