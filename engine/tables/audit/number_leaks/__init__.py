"""Columns that give a numeric target away: as a recoding, in a formula, or by their zeros."""
