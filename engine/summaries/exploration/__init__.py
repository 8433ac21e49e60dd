"""Looking at a table before any model: each column against the target, and any two together."""
