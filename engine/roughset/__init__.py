"""Rough sets: discretisers, dependency, reducts, the evidence for them, and rules."""
