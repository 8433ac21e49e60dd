"""From a model to the columns of its query, within a database's limits."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from engine.base.errors import InputError
from engine.base.language import tr
from engine.evaluation.decision import decide
from engine.export import graph
from engine.export.errors import NotExportable
from engine.export.lowering.model import graph_of
from engine.export.sql import terms
from engine.export.sql.dialects import (
    MAX_EXPRESSION_SIZE,
    MAX_QUERY_BYTES,
    MAX_SPLITS,
    MAX_STEPS,
    Dialect,
)
from engine.export.sql.names import as_held, fault_in, table_parts, twins
from engine.export.sql.statement import statement
from engine.export.sql.steps import Layout
from engine.export.sql.suitability import check_model, unsuitable
from engine.export.sql.terms import Op, Term
from engine.export.sql.texts import text_support
from engine.export.sql.unrolling import OPS, Unroller
from engine.scorecard.card import Scorecard
from engine.training.model import Model

# not translated: a comment in SQL
_HOLDS_ROWS = "-- This model holds training rows. Share it only with those who may see the table.\n"


def write_query(model: Model, dialect: Dialect, table: str, keys: Sequence[str]) -> str:
    if fault := fault_in(
        (as_held(name, dialect) for name in (*table_parts(table), *keys)), dialect
    ):
        raise InputError(fault[1])
    check_model(model, dialect)
    try:
        return _query(model, dialect, table, keys)
    except RecursionError:
        # Only formulas nest so deeply.
        raise _too_many_steps(dialect) from None


def _query(model: Model, dialect: Dialect, table: str, keys: Sequence[str]) -> str:
    whole = graph_of(model, text_support(dialect))
    nodes, limits = whole.nodes, dialect.limits
    if any(isinstance(node, graph.Apply) and node.op not in OPS for node in nodes):
        raise unsuitable()
    n_splits = sum(len(node.children) // 2 for node in nodes if isinstance(node, graph.Trees))
    if n_splits > MAX_SPLITS:
        raise _too_long(dialect)
    answers = _answers(model, whole)
    for key in keys:
        if any(twins([key, name], dialect) for name in answers):
            raise InputError(
                tr("The key column “{name}” has the name of a result column (--key).", name=key)
            )
    outputs = {key: terms.term(Op.COLUMN, value=key) for key in keys} | answers
    layout = Layout(list(outputs.values()))
    width = max(len(outputs), *(len(step.carried) + len(step.computed) for step in layout.steps))
    if width > limits.columns:
        raise NotExportable(
            tr(
                "This model needs {count:,} columns at once, and {database} allows {most:,}.",
                count=width,
                database=dialect.label,
                most=limits.columns,
            )
        )
    if len(layout.steps) > MAX_STEPS or layout.largest > MAX_EXPRESSION_SIZE:
        raise _too_many_steps(dialect)
    text = _HOLDS_ROWS * model.holds_rows + statement(layout, outputs, dialect, table)
    if len(text.encode()) > MAX_QUERY_BYTES:
        raise _too_long(dialect)
    return text


def _too_many_steps(dialect: Dialect) -> NotExportable:
    return NotExportable(
        tr(
            "This model has more categories or steps than a query in {database} can hold.",
            database=dialect.label,
        )
    )


def _too_long(dialect: Dialect) -> NotExportable:
    return NotExportable(
        tr(
            "This model is too large for a query in {database}, which may have {size} MB.",
            size=MAX_QUERY_BYTES // 1_000_000,
            database=dialect.label,
        )
    )


def _answers(model: Model, whole: graph.Graph) -> dict[str, Term]:
    """The result's columns, named as in a scored file."""
    unroller = Unroller(whole)
    found = {name: unroller.terms(node) for name, node in whole.outputs.items()}
    probabilities = found.pop("probabilities", [])
    answers = {name: value for name, (value,) in found.items()}
    if not model.is_number:
        answers["prediction"] = _labelled(answers["prediction"], model.classes)
        answers |= {f"p_{name}": p for name, p in zip(model.classes, probabilities, strict=True)}
    if whole.score is not None:
        card = model.predictor
        assert isinstance(card, Scorecard)
        points = terms.greatest(unroller.terms(whole.score))
        unit = card.point_value
        # As in `Scorecard.in_units`, since 3 / 10 is 0.3 and 3 × 0.1 is not.
        answers["score"] = points * unit if unit >= 1 else points / float(f"{1 / unit:.0e}")
        if len(model.classes) == 2:
            answers["prediction"] = _by_cutoff(points, card, model)
    return answers


def _by_cutoff(score: Term, card: Scorecard, model: Model) -> Term:
    """The class by the score, which settles a score whose odds are exactly at the threshold."""

    def class_at(points: int) -> str:
        probabilities = card.predict_totals(np.array([[points]]))
        probabilities = probabilities / probabilities.sum(dtype=np.float64)
        return model.classes[int(decide(probabilities, model.class_weights)[0])]

    reach = sum(int(np.abs(each.points).max()) for each in card.characteristics)
    scores = range(int(card.base_points[0]) - reach, int(card.base_points[0]) + reach + 1)
    low, high = class_at(scores[0]), class_at(scores[-1])
    cutoff = scores[bisect_left(scores, True, key=lambda points: class_at(points) == high)]
    is_low = terms.compare(score, "<", cutoff)
    return terms.case([(is_low, terms.constant(low))], terms.constant(high))


def _labelled(position: Term, classes: Sequence[str]) -> Term:
    if position.op is Op.NUMBER:
        return terms.constant(classes[int(position.value)])
    labels = (_labelled(each, classes) for each in terms.results_of(position))
    return terms.with_results(position, labels)
