"""One reader per file format. Each returns cells as they were saved and interprets none."""
