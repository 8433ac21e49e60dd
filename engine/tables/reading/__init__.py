"""From a file to a table: formats, then layout, then values."""
