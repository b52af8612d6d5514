"""/ask: a question in plain words is computed, passed to another command, or answered with a quote."""
