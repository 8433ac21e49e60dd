"""The Qt side of the open project: they queue work and announce changes."""
