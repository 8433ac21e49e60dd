"""Models that run without Discern: one graph of operations, and the formats made from it."""
