"""Freezing Discern and packing it for each system."""
