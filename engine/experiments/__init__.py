"""The four articles' own experiments, a module each."""
