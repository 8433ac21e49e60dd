"""`discern selftest`: the real window, driven through a sample."""
