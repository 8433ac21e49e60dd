"""Everything that Discern computes. Nothing here imports Qt."""

__version__ = "0.2.0"
