"""Common subexpression elimination: fold models mostly read the same transforms."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from engine.export.graph import Graph, Input, Lookup, Node, Trees, in_order


def shared(graph: Graph) -> Graph:
    """The same graph, with one node for all that compute the same from the same sources."""
    twin: dict[Node, Node] = {}
    known: dict[tuple[Any, ...], Node] = {}

    def moved(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(moved, value))
        return twin[value] if isinstance(value, Node) else value

    for node in in_order([*graph.outputs.values(), *filter(None, [graph.score])]):
        held = {each.name: moved(getattr(node, each.name)) for each in fields(node) if each.init}
        if isinstance(node, Input):
            twin[node] = node
        elif isinstance(node, Lookup | Trees):
            twin[node] = replace(node, **held)
        else:
            twin[node] = known.setdefault(
                (type(node), *map(_content, held.values())), replace(node, **held)
            )
    outputs = {name: twin[node] for name, node in graph.outputs.items()}
    return replace(graph, outputs=outputs, score=moved(graph.score))


def _content(value: Any) -> Any:
    return (value.dtype, value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value
