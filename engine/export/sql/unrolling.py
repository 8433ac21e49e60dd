"""A graph's nodes as terms, one for each of their columns."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import singledispatchmethod
from typing import TypeAlias

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Kind
from engine.export import graph
from engine.export.graph import Node, Type
from engine.export.sql import terms
from engine.export.sql.categories import ByCategory, Category, look_up
from engine.export.sql.cuts import below
from engine.export.sql.paths import RisingPath
from engine.export.sql.terms import NULL, ONE, Op, Term, call, case, compare, constant, total
from engine.export.sql.trees import tree_sums

# A probability under e^-100 is zero in float32, and PostgreSQL's EXP fails where it underflows.
_EXP_REACH = 100.0
# Well outside the range of float32.
_MINUTE, _HUGE = 1e-60, 1e60


@dataclass(frozen=True, eq=False)
class _Number:
    """A value that comes from another by rising functions, through which a cut can be moved."""

    term: Term
    path: RisingPath
    # What it is before a floor was put under it, and that floor.
    raised: tuple[Term, float] | None = None


# One column of a node. An array holds one value that is the same for every row.
Cell: TypeAlias = Term | _Number | ByCategory | Array

_UFUNCS: dict[graph.Op, Callable[..., Array]] = {
    graph.Op.ADD: np.add,
    graph.Op.SUB: np.subtract,
    graph.Op.MUL: np.multiply,
    graph.Op.DIV: np.divide,
    graph.Op.POW: np.power,
    graph.Op.MIN: np.minimum,
    graph.Op.MAX: np.maximum,
    graph.Op.ABS: np.abs,
    graph.Op.SQRT: np.sqrt,
    graph.Op.EXP: np.exp,
    graph.Op.LOG: np.log,
    graph.Op.FLOOR: np.floor,
    graph.Op.ROUND: np.rint,
    graph.Op.LESS: np.less,
    graph.Op.AT_LEAST: np.greater_equal,
    graph.Op.EQUAL: np.equal,
    graph.Op.IS_NAN: np.isnan,
    graph.Op.AND: np.logical_and,
    graph.Op.OR: np.logical_or,
    graph.Op.NOT: np.logical_not,
}
OPS = frozenset(_UFUNCS)

_TERMS: dict[graph.Op, Callable[..., Term]] = {
    graph.Op.ADD: lambda a, b: total([*_addends(a), b]),
    graph.Op.SUB: lambda a, b: a - b,
    graph.Op.MUL: lambda a, b: a * b,
    graph.Op.DIV: lambda a, b: a / b,
    graph.Op.POW: lambda a, b: terms.term(Op.CALL, a, b, value="POWER"),
    graph.Op.MIN: lambda a, b: case([(compare(a, ">", b), b)], a),
    graph.Op.MAX: lambda a, b: case([(compare(a, "<", b), b)], a),
    graph.Op.ABS: lambda a: call("ABS", a),
    graph.Op.SQRT: lambda a: call("SQRT", a),
    graph.Op.EXP: lambda a: call("EXP", a),
    graph.Op.LOG: lambda a: call("LN", a),
    graph.Op.FLOOR: lambda a: call("FLOOR", a),
    graph.Op.ROUND: lambda a: _rounded(a),
    graph.Op.LESS: lambda a, b: compare(a, "<", b),
    graph.Op.AT_LEAST: lambda a, b: compare(a, ">=", b),
    graph.Op.EQUAL: lambda a, b: compare(a, "=", b),
    graph.Op.IS_NAN: terms.is_null,
    graph.Op.AND: lambda a, b: terms.all_of([a, b]),
    graph.Op.OR: lambda a, b: terms.any_of([a, b]),
    graph.Op.NOT: terms.negated,
}
_ARITHMETIC = graph.Op.ADD, graph.Op.SUB, graph.Op.MUL, graph.Op.DIV, graph.Op.SQRT
_ORDERINGS = graph.Op.LESS, graph.Op.AT_LEAST, graph.Op.EQUAL
_INPUTS = Op.NUMBER_COLUMN, Op.DATE_COLUMN
_READINGS = {
    Kind.NUMBER: Op.NUMBER_COLUMN,
    Kind.DATE: Op.DATE_COLUMN,
    Kind.CATEGORY: Op.TEXT_COLUMN,
}
_DERIVED = "derived"


class Unroller:
    """A query computes in double precision, but rounds to float32 wherever that could show:
    on reading a column, and at every step on the way to a cut, where `is_exact` is true.
    """

    def __init__(self, whole: graph.Graph) -> None:
        derived = (node for node in whole.nodes if isinstance(node, graph.Derived))
        # A formula is written as it stands, with none of the liberties that a model's sums allow.
        self._in_formulas = dict.fromkeys(graph.in_order(derived))
        # Nobody reads a query of trees, which is better short and quick.
        self._is_for_reading = not any(isinstance(node, graph.Trees) for node in whole.nodes)
        self._score = whole.score
        self._cells: dict[tuple[Node, bool], list[Cell]] = {}
        # From the inputs on, since formulas can be too deep to recurse into.
        for node in self._in_formulas:
            self._of(node, False)

    def terms(self, node: Node, is_exact: bool = False) -> list[Term]:
        return [_term(cell) for cell in self._of(node, is_exact)]

    def _of(self, node: Node, is_exact: bool, width: int = 1) -> list[Cell]:
        """With `width`, a single column stands for so many."""
        key = node, is_exact and not (isinstance(node, graph.Lookup) or node in self._in_formulas)
        if key not in self._cells:
            self._cells[key] = self._unroll(node, is_exact)
            if node is self._score:
                self._cells[key] = [
                    terms.named(_term(c), "score", "total") for c in self._cells[key]
                ]
        return self._cells[key] * (width if node.width == 1 else 1)

    @singledispatchmethod
    def _unroll(self, node: Node, is_exact: bool) -> list[Cell]:
        raise NotImplementedError(type(node).__name__)

    @_unroll.register
    def _input(self, node: graph.Input, is_exact: bool) -> list[Cell]:
        return [terms.term(_READINGS[node.kind], value=node.name)]

    @_unroll.register
    def _literal(self, node: graph.Literal, is_exact: bool) -> list[Cell]:
        return [NULL if node.text is None else constant(node.text)]

    @_unroll.register
    def _text_call(self, node: graph.TextCall, is_exact: bool) -> list[Cell]:
        return [terms.text_call(node.op, *(self.terms(each)[0] for each in node.operands))]

    @_unroll.register
    def _derived(self, node: graph.Derived, is_exact: bool) -> list[Cell]:
        (cell,) = self._of(node.source, False)
        if _is_table(cell):
            return [cell]
        role = _DERIVED if node.type is Type.DOUBLE else "code"
        return [terms.named(terms.to_double(_term(cell)), role, node.name)]

    @_unroll.register
    def _lookup(self, node: graph.Lookup, is_exact: bool) -> list[Cell]:
        category = Category(node, self.terms(node.source)[0], self._is_for_reading)
        return [ByCategory(category, category.codes.astype(np.float32))]

    @_unroll.register
    def _constant(self, node: graph.Constant, is_exact: bool) -> list[Cell]:
        return list(node.values[:, None])

    @_unroll.register
    def _take(self, node: graph.Take, is_exact: bool) -> list[Cell]:
        cells = self._of(node.source, is_exact)
        return [cells[column] for column in node.columns.tolist()]

    @_unroll.register
    def _concat(self, node: graph.Concat, is_exact: bool) -> list[Cell]:
        return [cell for part in node.parts for cell in self._of(part, is_exact)]

    @_unroll.register
    def _cast(self, node: graph.Cast, is_exact: bool) -> list[Cell]:
        def cast(cell: Cell) -> Cell:
            if (found := _tabulated(lambda a: a.astype(node.to.value), [cell])) is not None:
                return found
            if node.source.type is Type.BOOL:
                return case([(_term(cell), 1)], 0)
            is_feature = _column(cell) is not None
            return _single(cell) if node.to is Type.FLOAT and (is_exact or is_feature) else cell

        return [cast(cell) for cell in self._of(node.source, is_exact)]

    @_unroll.register
    def _apply(self, node: graph.Apply, is_exact: bool) -> list[Cell]:
        op, (first, *others) = node.op, node.operands
        if op is graph.Op.DIV and _is_normalised(first, *others):
            return self._of(first, is_exact)
        is_exact = is_exact or (op in _ORDERINGS and first.type is Type.FLOAT)
        operands = (self._of(each, is_exact, node.width) for each in node.operands)
        if node in self._in_formulas:
            return [_as_it_stands(op, own) for own in zip(*operands, strict=True)]
        cells = [self._applied(op, first.type, own) for own in zip(*operands, strict=True)]
        if node.type is not Type.FLOAT or op not in _ARITHMETIC:
            return cells
        # What is left unrounded must not pass for a feature.
        return [
            cell if _is_table(cell) else _single(cell) if is_exact else _term(cell)
            for cell in cells
        ]

    def _applied(self, op: graph.Op, kind: Type, cells: Sequence[Cell]) -> Cell:
        first, last = cells[0], cells[-1]
        is_listed = not isinstance(first, ByCategory) or first.category.goes_by_name
        if (is_listed or op not in _ORDERINGS) and (
            found := _tabulated(_UFUNCS[op], cells)
        ) is not None:
            return found
        if op is graph.Op.IS_NAN:
            return terms.is_null(_path(first).origin)
        if not isinstance(last, np.ndarray) or last.dtype == bool or not np.isfinite(last[0]):
            return _TERMS[op](*map(_term, cells))
        value, path = float(last[0]), _path(first)
        if op in (graph.Op.LESS, graph.Op.AT_LEAST):
            (under,) = below(path, last, self._is_for_reading)
            if op is graph.Op.LESS:
                return under
            return terms.negated(terms.or_gap(under, path.origin))
        result = _TERMS[op](*map(_term, cells))
        if op is graph.Op.MIN and isinstance(first, _Number) and first.raised:
            source, low = first.raised
            result = terms.clipped(source, low, value) if low <= value else result
        if op is graph.Op.MUL and kind is Type.DOUBLE and value > 0 and _column(first):
            result = _within(_term(first), _MINUTE / value, _HUGE / value) * value
        is_rising = op in (graph.Op.ADD, graph.Op.SUB, graph.Op.MIN, graph.Op.MAX)
        if not (is_rising or (op is graph.Op.MUL and value > 0)):
            return result
        raised = (_term(first), value) if op is graph.Op.MAX else None
        return _Number(result, path.then(lambda a: _UFUNCS[op](a, value)), raised)

    @_unroll.register
    def _where(self, node: graph.Where, is_exact: bool) -> list[Cell]:
        def chosen(*cells: Cell) -> Cell:
            if (found := _tabulated(np.where, cells)) is not None:
                return found
            condition, then, otherwise = map(_term, cells)
            if condition is terms.is_null(_path(cells[-1]).origin):
                return terms.filled(otherwise, then)
            return case([(condition, then)], otherwise)

        operands = (self._of(each, is_exact, node.width) for each in node.sources)
        return [chosen(*cells) for cells in zip(*operands, strict=True)]

    @_unroll.register
    def _reduce(self, node: graph.Reduce, is_exact: bool) -> list[Cell]:
        values = [_term(cell) for cell in self._of(node.source, is_exact)]
        if node.reduction is graph.Reduction.SUM:
            return [total(values)]
        if node.reduction is graph.Reduction.MAX:
            return [terms.greatest(values)]
        best = terms.greatest(values[1:])
        branches = [(compare(value, ">=", best), at) for at, value in enumerate(values[:-1])]
        return [case(branches, len(values) - 1)]

    @_unroll.register
    def _softmax(self, node: graph.Softmax, is_exact: bool) -> list[Cell]:
        scores = [_term(cell) for cell in self._of(node.source, is_exact)]
        if len(scores) == 2:
            log_odds = terms.named(scores[1] - scores[0], "odds", "log")
            odds = call("EXP", terms.clipped(log_odds, -_EXP_REACH, _EXP_REACH))
            odds = terms.named(odds, "odds", "class")
            return [ONE / (odds + 1), odds / (odds + 1)]
        best = terms.greatest(scores)
        powers = [call("EXP", terms.clipped(score - best, -_EXP_REACH)) for score in scores]
        whole = total(powers)
        return [power / whole for power in powers]

    @_unroll.register
    def _product(self, node: graph.Product, is_exact: bool) -> list[Cell]:
        cells = self._of(node.source, is_exact)
        # All the flags of one column of categories make one look-up.
        flags: dict[Category, dict[int, Array]] = defaultdict(dict)
        others = {}
        for at, cell in enumerate(cells):
            if isinstance(cell, ByCategory):
                flags[cell.category][at] = cell.values
            else:
                others[at] = _term(cell)

        def weighted(weights: Array) -> Term:
            lookups = (
                ByCategory(category, weights[list(own)] @ np.array(list(own.values()))).term
                for category, own in flags.items()
            )
            products = (term * weights[at] for at, term in others.items() if weights[at])
            return total([*products, *lookups])

        return [weighted(weights) for weights in node.weights.T]

    @_unroll.register
    def _bins(self, node: graph.Bins, is_exact: bool) -> list[Cell]:
        return self._binned(node, np.arange(len(node.cuts) + 2.0)[:, None], is_exact)

    def _binned(self, node: graph.Bins, table: Array, is_exact: bool) -> list[Cell]:
        (cell,) = self._of(node.source, is_exact or node.source.type is Type.FLOAT)
        path = _path(cell)
        conditions = [terms.is_null(path.origin), *below(path, node.cuts, self._is_for_reading)]
        return [
            self._as_points(case(zip(conditions, [gap, *values], strict=True), last), _column(cell))
            for *values, last, gap in table.T.tolist()
        ]

    @_unroll.register
    def _gather(self, node: graph.Gather, is_exact: bool) -> list[Cell]:
        if isinstance(node.index, graph.Bins):
            return self._binned(node.index, node.table, is_exact)
        (index,) = self._of(node.index, is_exact)
        if isinstance(index, np.ndarray):
            return list(node.table[index.astype(np.int64)].T)
        if not isinstance(index, ByCategory):
            return [look_up(_term(index), column) for column in node.table.T]
        rows = node.table[index.values.astype(np.int64)]
        cells = [ByCategory(index.category, column) for column in rows.T]
        return [self._as_points(cell, index.category.name) for cell in cells]

    def _as_points(self, cell: Cell, column: str | None) -> Cell:
        return terms.named(_term(cell), "points", column) if self._score and column else cell

    @_unroll.register
    def _trees(self, node: graph.Trees, is_exact: bool) -> list[Cell]:
        cells = self._of(node.source, True)
        read = np.unique(node.features[node.children[:, 0] >= 0]).tolist()
        return [*tree_sums(node, {at: _path(cells[at]) for at in read})]


def _as_it_stands(op: graph.Op, cells: Sequence[Cell]) -> Cell:
    if (found := _tabulated(_UFUNCS[op], cells)) is not None:
        return found
    operands = [_term(cell) for cell in cells]
    if op in (graph.Op.ADD, graph.Op.SUB, graph.Op.DIV) and not any(o.is_real for o in operands):
        operands = [terms.to_double(each) for each in operands]
    return total(operands) if op is graph.Op.ADD else _TERMS[op](*operands)


def _is_table(cell: Cell) -> bool:
    return isinstance(cell, np.ndarray | ByCategory)


def _tabulated(function: Callable[..., Array], cells: Sequence[Cell]) -> Cell | None:
    """The result, worked out now, of operands that depend on one column of categories at most."""
    categories = {cell.category for cell in cells if isinstance(cell, ByCategory)}
    if len(categories) > 1 or not all(map(_is_table, cells)):
        return None
    with np.errstate(all="ignore"):
        values = function(
            *(cell.values if isinstance(cell, ByCategory) else cell for cell in cells)
        )
    return ByCategory(categories.pop(), values) if categories else values


def _term(cell: Cell) -> Term:
    if isinstance(cell, np.ndarray):
        if cell.dtype == bool:
            return terms.TRUE if cell[0] else terms.FALSE
        return constant(cell[0])
    return cell if isinstance(cell, Term) else cell.term


def _path(cell: Cell) -> RisingPath:
    return cell.path if isinstance(cell, _Number) else RisingPath(_term(cell))


def _column(cell: Cell) -> str | None:
    """The column of numbers or dates that a value is read from, if it is no more than that."""
    if _is_table(cell):
        return None
    origin = _path(cell).origin
    # A column's codes for a gap are made NULL first.
    if origin.op is Op.CASE and origin.args[1] is NULL:
        origin = origin.args[-1]
    if origin.op is Op.NAMED and origin.value[1] == _DERIVED:
        return str(origin.value[0])
    return origin.value if origin.op in _INPUTS else None


def _single(cell: Cell) -> Cell:
    rounded = terms.to_float32(_term(cell))
    return _Number(rounded, _path(cell).then(lambda values: values.astype(np.float32)))


def _within(value: Term, least: float, most: float) -> Term:
    """Of a size at which a product cannot overflow or underflow, which PostgreSQL refuses."""
    is_minute = compare(call("ABS", value), "<", least)
    return case([(is_minute, 0)], terms.clipped(value, -most, most))


def _rounded(value: Term) -> Term:
    """With halves going to the even number, unlike SQL's ROUND."""
    nearest = call("FLOOR", value + 0.5)
    return case([(compare(nearest, "=", value + 0.5), call("FLOOR", nearest / 2) * 2)], nearest)


def _addends(value: Term) -> Sequence[Term]:
    """A sum of named columns, such as a scorecard's points, goes on without brackets."""
    is_list = value.op is Op.SUM and all(each.op in (Op.NAMED, Op.NUMBER) for each in value.args)
    return value.args if is_list else (value,)


def _is_normalised(values: Node, divisor: Node) -> bool:
    """Whether a softmax is divided by its sum, which changes only float32's rounding."""
    is_sum = isinstance(divisor, graph.Reduce) and divisor.reduction is graph.Reduction.SUM
    if not (is_sum and divisor.sources == (values,)):
        return False
    while isinstance(values, graph.Cast):
        values = values.source
    return isinstance(values, graph.Softmax)
