"""Handing a model to those who lack Discern: the export, its guide and its check rows."""
