"""From each part of a model to the operations of the graph."""
