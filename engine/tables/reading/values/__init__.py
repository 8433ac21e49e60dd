"""From cells to the numbers, dates and categories that they mean."""
