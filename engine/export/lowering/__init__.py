"""From each part of a model to the operations of the graph.

A lowering reads its part's private constants and plans, so that neither is stated twice.
"""
