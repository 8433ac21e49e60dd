"""A model as one SELECT, after a WITH clause of steps."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
from sqlglot import exp

from engine.base.errors import InputError
from engine.base.language import tr
from engine.evaluation.decision import decide
from engine.export import graph
from engine.export.errors import NotExportable
from engine.export.lowering.model import graph_of
from engine.export.sql import terms
from engine.export.sql.dialects import MAX_EXPRESSION_SIZE, MAX_STEPS, Dialect
from engine.export.sql.names import as_held, fault_in, table_parts, twins
from engine.export.sql.steps import Layout
from engine.export.sql.suitability import check_model, unsuitable
from engine.export.sql.syntax import SOURCE, Syntax
from engine.export.sql.terms import Op, Term
from engine.export.sql.unrolling import OPS, Unroller
from engine.scorecard.card import Scorecard
from engine.training.model import Model

# No split is written in fewer, with its leaf.
_SPLIT_BYTES = 40
_LINE_WIDTH = 100
# Where it may, a database merges the steps and writes out a column's expression at each use of it,
# which grows exponentially. These stop that: they go after SELECT, and after FROM.
# not translated: SQL
_FENCES = {
    Dialect.SQLITE: ("", "LIMIT -1 OFFSET 0"),
    Dialect.POSTGRES: ("", "OFFSET 0"),
    Dialect.SQLSERVER: (" TOP 9223372036854775807", ""),
    Dialect.MYSQL: ("", "LIMIT 9223372036854775807"),
    Dialect.ORACLE: (" /*+ NO_MERGE */", ""),
}
# not translated: a comment in SQL, which holds nothing of the user's
_HEADER = """\
-- A model from Discern, for {database}. It gives one row for each row of the table.
-- Values must be clean and typed, with NULL for a gap. Dates are compared as days since 1970.
-- A cut such as 29.999999046325684 is where a number begins to be 30 in the model's precision.
-- {fence} drops no row. It keeps the steps apart; do not remove it.
"""
_ADVICE = {
    Dialect.POSTGRES: "-- Run SET jit = off first, or compiling a long query can take minutes.\n",
    Dialect.ORACLE: "-- In SQL*Plus, run SET DEFINE OFF first.\n",
}


def write_query(model: Model, dialect: Dialect, table: str, keys: Sequence[str]) -> str:
    if fault := fault_in(
        (as_held(name, dialect) for name in (*table_parts(table), *keys)), dialect
    ):
        raise InputError(fault[1])
    check_model(model, dialect)
    whole = graph_of(model)
    nodes, limits = whole.nodes, dialect.limits
    if any(isinstance(node, graph.Apply) and node.op not in OPS for node in nodes):
        raise unsuitable()
    n_splits = sum(len(node.children) // 2 for node in nodes if isinstance(node, graph.Trees))
    if n_splits * _SPLIT_BYTES > limits.query_bytes:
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
        raise NotExportable(
            tr(
                "This model has more categories or steps than a query in {database} can hold.",
                database=dialect.label,
            )
        )
    text = _statement(layout, outputs, dialect, table)
    if len(text.encode()) > limits.query_bytes:
        raise _too_long(dialect)
    return text


def _too_long(dialect: Dialect) -> NotExportable:
    return NotExportable(
        tr(
            "This model's query would be over {size} MB, which is too long for {database}.",
            size=dialect.limits.query_bytes // 1_000_000,
            database=dialect.label,
        )
    )


def _answers(model: Model, whole: graph.Graph) -> dict[str, Term]:
    """The result's columns, named as in a scored file."""
    unroller = Unroller(whole, {each.name for each in model.encoders if each.format.matches_case})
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


def _statement(layout: Layout, outputs: dict[str, Term], dialect: Dialect, table: str) -> str:
    syntax, names = Syntax(dialect, layout.names), layout.names
    before, after = _FENCES[dialect]
    source = syntax.write(exp.alias_(syntax.table(table), SOURCE, table=True))
    # A step of the table's name would hide the table.
    stem = "stage" if table_parts(table)[-1].lower().startswith("step") else "step"
    steps = []
    for number, step in enumerate(layout.steps, 1):
        columns = [names[each] for each in step.carried]
        columns = [", ".join(columns[at : at + 6]) for at in range(0, len(columns), 6)]
        columns += [f"{_laid_out(each, syntax, names)} AS {names[each]}" for each in step.computed]
        select = _select(before, columns or ["1 AS one_row"], f"{source} {after}".strip())
        source = f"{stem}_{number}"
        steps.append(f"{source} AS (\n{select}\n)")
    columns = [
        f"{names.get(value) or _laid_out(value, syntax, names)} AS {syntax.write(syntax.name(key))}"
        for key, value in outputs.items()
    ]
    fence = "NO_MERGE" if dialect is Dialect.ORACLE else (before or after).strip()
    header = _HEADER.format(database=dialect.label, fence=fence) + _ADVICE.get(dialect, "")
    return f"{header}WITH {', '.join(steps)}\n{_select('', columns, source)}\n"


def _select(option: str, columns: Sequence[str], source: str) -> str:
    return f"SELECT{option}\n  " + ",\n  ".join(columns) + f"\nFROM {source}"


def _laid_out(value: Term, syntax: Syntax, names: dict[Term, str]) -> str:
    """A CASE with a line for each branch."""
    if value.op is Op.NAMED and value.args[0] not in names:
        value = value.args[0]
    if value.op is not Op.CASE:
        return syntax.write(syntax.defined(value))
    *parts, default = (syntax.write(syntax.of(each)) for each in value.args)
    lines = [f"WHEN {when} THEN {then}" for when, then in zip(parts[::2], parts[1::2], strict=True)]
    lines.append(f"ELSE {default}")
    if len(parts) == 2 and sum(map(len, lines)) < _LINE_WIDTH:
        return f"CASE {' '.join(lines)} END"
    return "CASE\n    " + "\n    ".join(lines) + "\n  END"
