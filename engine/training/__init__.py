"""One training run: its methods, its share of time, and what it leaves behind."""
