"""A network and a forest that look at different columns, and a referee for their disputes."""
