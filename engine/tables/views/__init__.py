"""Sorting, filtering and searching rows, without changing the table."""
