"""Release notes: which card each is on, today's numbers for the rules that they cite, and their tables."""
