"""A form for each kind of step that prepares a table."""
