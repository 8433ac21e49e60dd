"""The few operations in which a whole model is stated once, for every export format to render.

A node's value is a matrix of shape (n_rows, width) and of one `Type`. Arithmetic is IEEE 754 in
that type: a FLOAT result is the exact one rounded to float32. NaN is a gap, and passes through
every operation that does not say otherwise. Nodes are compared by identity, and may be shared.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, TypeAlias

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Kind

# An array, of shape (width,), is the same for every row. A number takes the other operand's type.
Operand: TypeAlias = "Node | Array | float"  # not translated: a type


# not translated: NumPy's names
class Type(StrEnum):
    BOOL = "bool"
    FLOAT = "float32"
    DOUBLE = "float64"
    TEXT = "object"


class Op(Enum):
    ADD = auto()
    SUB = auto()
    MUL = auto()
    DIV = auto()
    POW = auto()
    # Of (a, b): a, unless b is less or greater. So a NaN in a stays.
    MIN = auto()
    MAX = auto()
    ABS = auto()
    SQRT = auto()
    EXP = auto()
    LOG = auto()
    TANH = auto()
    SIN = auto()
    COS = auto()
    FLOOR = auto()
    # Halves go to the even number.
    ROUND = auto()
    # The rest give BOOL, which is never a gap: a comparison with NaN is false.
    LESS = auto()
    AT_LEAST = auto()
    EQUAL = auto()
    IS_NAN = auto()
    AND = auto()
    OR = auto()
    NOT = auto()


_TESTS = {Op.LESS, Op.AT_LEAST, Op.EQUAL, Op.IS_NAN, Op.AND, Op.OR, Op.NOT}


class TextOp(Enum):
    """Places count characters from 1. LOWER and UPPER need change only the letters A to Z."""

    LOWER = auto()
    UPPER = auto()
    TRIM = auto()
    SUBSTRING = auto()
    RIGHT = auto()
    JOIN = auto()
    REPLACE = auto()
    # The rest give DOUBLE.
    LENGTH = auto()
    POSITION = auto()
    NUMBER = auto()
    # 1 where it holds, and 0 elsewhere.
    LIKE = auto()


_MEASURES = {TextOp.LENGTH, TextOp.POSITION, TextOp.NUMBER, TextOp.LIKE}


class Reduction(Enum):
    SUM = auto()
    MAX = auto()
    # Counted from 0; of equals, the first.
    ARGMAX = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    width: int = field(init=False)
    type: Type = field(init=False)

    def _gives(self, width: int, kind: Type) -> None:
        object.__setattr__(self, "width", width)
        object.__setattr__(self, "type", kind)

    @property
    def sources(self) -> tuple["Node", ...]:
        held = (v if isinstance(v, tuple) else (v,) for v in vars(self).values())
        return tuple(each for values in held for each in values if isinstance(each, Node))

    def __add__(self, other: Operand) -> "Node":
        return apply(Op.ADD, self, other)

    def __sub__(self, other: Operand) -> "Node":
        return apply(Op.SUB, self, other)

    def __mul__(self, other: Operand) -> "Node":
        return apply(Op.MUL, self, other)

    def __truediv__(self, other: Operand) -> "Node":
        return apply(Op.DIV, self, other)

    def __lt__(self, other: Operand) -> "Node":
        return apply(Op.LESS, self, other)

    def __ge__(self, other: Operand) -> "Node":
        return apply(Op.AT_LEAST, self, other)

    def __and__(self, other: "Node") -> "Node":
        return apply(Op.AND, self, other)

    def __or__(self, other: "Node") -> "Node":
        return apply(Op.OR, self, other)

    def __invert__(self) -> "Node":
        return apply(Op.NOT, self)

    def equals(self, other: Operand) -> "Node":
        return apply(Op.EQUAL, self, other)

    def is_nan(self) -> "Node":
        return apply(Op.IS_NAN, self)

    def filled(self, gap: Operand) -> "Node":
        return where(self.is_nan(), gap, self)

    def clip(self, low: "Operand | None", high: "Operand | None") -> "Node":
        raised = self if low is None else apply(Op.MAX, self, low)
        return raised if high is None else apply(Op.MIN, raised, high)

    def cast(self, kind: Type) -> "Node":
        if isinstance(self, Constant):
            return Constant(self.values.astype(kind.value))
        return self if self.type is kind else Cast(self, kind)

    def single(self) -> "Node":
        return self.cast(Type.FLOAT)

    def double(self) -> "Node":
        return self.cast(Type.DOUBLE)

    def take(self, columns: Array | Sequence[int]) -> "Node":
        columns = np.arange(self.width)[np.asarray(columns, dtype=np.int64)]
        if not len(columns):
            return Constant(np.empty(0, self.type.value))
        if isinstance(self, Take):
            return self.source.take(self.columns[columns])
        return self if np.array_equal(columns, range(self.width)) else Take(self, columns)


@dataclass(frozen=True, eq=False, repr=False)
class Input(Node):
    """One of the table's columns.

    A category is TEXT, with "" for a gap. A number is DOUBLE, and so is a date: days since
    1970-01-01, with the time of day as a fraction. An infinity is read as a gap.
    """

    name: str
    kind: Kind

    def __post_init__(self) -> None:
        self._gives(1, Type.TEXT if self.kind is Kind.CATEGORY else Type.DOUBLE)


@dataclass(frozen=True, eq=False, repr=False)
class Lookup(Node):
    """A category's code, or NaN. Spellings match exactly, in case and spaces too."""

    # TEXT.
    source: Node
    # It always lists "".
    codes: Mapping[str, float]
    default: float
    # Lower-case keys, where a model does not know how the categories were typed. A value that
    # `codes` lacks is looked for among these regardless of case, before it takes the default.
    caseless: Mapping[str, float]
    # Otherwise, a format may ignore case altogether.
    matches_case: bool = False

    def __post_init__(self) -> None:
        self._gives(1, Type.FLOAT)


@dataclass(frozen=True, eq=False, repr=False)
class Literal(Node):
    """Only for a format with text functions, in which "" is a text and None the gap."""

    text: str | None

    def __post_init__(self) -> None:
        self._gives(1, Type.TEXT)


@dataclass(frozen=True, eq=False, repr=False)
class TextCall(Node):
    op: TextOp
    operands: tuple[Node, ...]

    def __post_init__(self) -> None:
        self._gives(1, Type.DOUBLE if self.op in _MEASURES else Type.TEXT)


@dataclass(frozen=True, eq=False, repr=False)
class Derived(Node):
    """Its source, which is a column that a step makes: DOUBLE values, or FLOAT codes."""

    source: Node
    name: str

    def __post_init__(self) -> None:
        self._gives(1, self.source.type)


@dataclass(frozen=True, eq=False, repr=False)
class Constant(Node):
    # (width,). It is the only node whose width may be 0.
    values: Array

    def __post_init__(self) -> None:
        self._gives(len(self.values), Type(self.values.dtype.name))


@dataclass(frozen=True, eq=False, repr=False)
class Take(Node):
    source: Node
    columns: Array

    def __post_init__(self) -> None:
        self._gives(len(self.columns), self.source.type)


@dataclass(frozen=True, eq=False, repr=False)
class Concat(Node):
    parts: tuple[Node, ...]

    def __post_init__(self) -> None:
        self._gives(sum(part.width for part in self.parts), self.parts[0].type)


@dataclass(frozen=True, eq=False, repr=False)
class Cast(Node):
    """To the nearest FLOAT, halves to even; or exactly to DOUBLE. A BOOL becomes 0 or 1."""

    source: Node
    to: Type

    def __post_init__(self) -> None:
        self._gives(self.source.width, self.to)


@dataclass(frozen=True, eq=False, repr=False)
class Apply(Node):
    """Cell by cell, on operands of one type. One of width 1 stands for every column."""

    op: Op
    operands: tuple[Node, ...]

    def __post_init__(self) -> None:
        self._gives(
            _width(self.operands), Type.BOOL if self.op in _TESTS else self.operands[0].type
        )


@dataclass(frozen=True, eq=False, repr=False)
class Where(Node):
    """Cell by cell, like `Apply`. Both branches are of one type."""

    condition: Node
    then: Node
    otherwise: Node

    def __post_init__(self) -> None:
        self._gives(_width(self.sources), self.then.type)


@dataclass(frozen=True, eq=False, repr=False)
class Reduce(Node):
    """Over each row's columns, which hold no gap."""

    reduction: Reduction
    source: Node

    def __post_init__(self) -> None:
        self._gives(1, self.source.type)


@dataclass(frozen=True, eq=False, repr=False)
class Softmax(Node):
    """Over each row's columns, which hold no gap."""

    source: Node

    def __post_init__(self) -> None:
        self._gives(self.source.width, self.source.type)


@dataclass(frozen=True, eq=False, repr=False)
class Product(Node):
    """`source @ weights`, both DOUBLE and without gaps. The order of the sums is free."""

    source: Node
    # (source.width, width)
    weights: Array

    def __post_init__(self) -> None:
        self._gives(self.weights.shape[1], Type.DOUBLE)


@dataclass(frozen=True, eq=False, repr=False)
class Bins(Node):
    """How many of `cuts` a value reaches, so one on a cut is in the bin above it.

    A gap has the bin after the last, `len(cuts) + 1`.
    """

    # Of width 1.
    source: Node
    # Ascending, and of the source's type.
    cuts: Array

    def __post_init__(self) -> None:
        self._gives(1, Type.DOUBLE)


@dataclass(frozen=True, eq=False, repr=False)
class Gather(Node):
    """A row of `table`. The index has width 1, and is always a whole number within range."""

    index: Node
    # (n_entries, width)
    table: Array

    def __post_init__(self) -> None:
        self._gives(self.table.shape[1], Type(self.table.dtype.name))


@dataclass(frozen=True, eq=False, repr=False)
class Trees(Node):
    """The sum of the leaves that a row reaches, one in each tree. The source is FLOAT.

    A split that is in `sets` sends a row left if its value is one of those codes, and a gap right.
    Any other sends it left if its value is at most the threshold, and a gap as `gaps_left` says.
    """

    source: Node
    # (n_trees,): positions among the nodes of all trees.
    roots: Array
    # (n_nodes, 2), left and right; -1 for a leaf.
    children: Array
    # Each (n_nodes,), and meaningless for a leaf. The thresholds are float32, and may be infinite.
    features: Array
    thresholds: Array
    gaps_left: Array
    sets: Mapping[int, tuple[int, ...]]
    # A SciPy csr_array of float64, (n_nodes, width): what each leaf adds.
    values: Any

    def __post_init__(self) -> None:
        self._gives(self.values.shape[1], Type.DOUBLE)


@dataclass(frozen=True, eq=False)
class Graph:
    # One for each column that the model needs, in the table's order. Not all need be read.
    inputs: tuple[Input, ...]
    # All DOUBLE. For classes: `prediction`, a position in `classes`, and `probabilities`, with a
    # column for each. For a number: `prediction`, `low` and `high`.
    outputs: Mapping[str, Node]
    # Empty for a number.
    classes: tuple[str, ...]
    # A scorecard's total points, DOUBLE: one column or, of many classes, one for each.
    score: Node | None = None
    # Whether training rows can be read from its constants.
    holds_rows: bool = False

    @property
    def nodes(self) -> list[Node]:
        return in_order(self.outputs.values())


def in_order(ends: Iterable[Node]) -> list[Node]:
    """These and all that they depend on, each once and after its sources."""
    done: dict[Node, None] = {}
    waiting = list(ends)[::-1]
    while waiting:
        if waiting[-1] in done:
            waiting.pop()
        elif needed := [source for source in waiting[-1].sources if source not in done]:
            waiting += needed[::-1]
        else:
            done[waiting.pop()] = None
    return list(done)


def _width(operands: Iterable[Node]) -> int:
    return int(np.broadcast_shapes(*((operand.width,) for operand in operands))[0])


def _alike(operands: Sequence[Operand]) -> tuple[Node, ...]:
    """As nodes of the type that NumPy would compute in."""
    kinds = [
        each.type.value if isinstance(each, Node) else getattr(each, "dtype", each)
        for each in operands
    ]
    kind = Type(np.result_type(*kinds).name)
    return tuple(
        each.cast(kind) if isinstance(each, Node) else Constant(np.array(each, kind.value, ndmin=1))
        for each in operands
    )


def _unless_empty(node: Node) -> Node:
    return node if node.width else Constant(np.empty(0, node.type.value))


def apply(op: Op, *operands: Operand) -> Node:
    return _unless_empty(Apply(op, _alike(operands)))


def where(condition: Node, then: Operand, otherwise: Operand) -> Node:
    return _unless_empty(Where(condition, *_alike([then, otherwise])))


def concat(parts: Sequence[Node]) -> Node:
    kept = _alike([part for part in parts if part.width] or parts[:1])
    return Concat(kept) if len(kept) > 1 else kept[0]


def product(source: Node, weights: Array) -> Node:
    if not weights.size:
        return Constant(np.zeros(weights.shape[1]))
    return Product(source.double(), weights.astype(np.float64))


def total(terms: Iterable[Node]) -> Node:
    first, *others = terms
    return sum(others, first)


def mean(terms: Sequence[Node]) -> Node:
    return total(terms) / len(terms) if len(terms) > 1 else terms[0]


def argmax(source: Node) -> Node:
    return Reduce(Reduction.ARGMAX, source)


def row_sum(source: Node) -> Node:
    return Reduce(Reduction.SUM, source)
