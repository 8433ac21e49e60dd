"""Columns from related tables: lookups, and summaries of the rows before an as-of date."""
