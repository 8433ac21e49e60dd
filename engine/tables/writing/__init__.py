"""Saving tables."""
