"""Boosted trees, forests, networks and linear models that learn in small steps."""
