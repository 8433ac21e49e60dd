"""The evolutionary classifier: a Pareto search for labelled prototypes."""
