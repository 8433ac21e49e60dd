"""The table in which each stored part of a model states its export."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.base.language import tr
from engine.export.errors import NotExportable
from engine.export.graph import Node

Lowering = TypeVar("Lowering", bound=Callable[..., Node])

LOWERINGS: dict[type, Callable[..., Node]] = {}


def lowers(kind: type) -> Callable[[Lowering], Lowering]:
    """The function takes the part, then a node for each array that the part's own method takes."""

    def declare(lowering: Lowering) -> Lowering:
        LOWERINGS[kind] = lowering
        return lowering

    return declare


def lower(part: object, *operands: Any) -> Node:
    """What the part's `apply`, `predict`, `inverse`, `combine` or `scores` computes."""
    if type(part) not in LOWERINGS:
        raise NotExportable(tr("This kind of model cannot be exported."))
    return LOWERINGS[type(part)](part, *operands)
