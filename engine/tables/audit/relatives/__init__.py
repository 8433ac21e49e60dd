"""Finding rows that are not separate cases: by a code that they share, or as near-copies."""
