"""The steps between reading a table and auditing or scoring it."""
