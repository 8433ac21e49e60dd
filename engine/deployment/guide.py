"""The page that tells a developer or a DBA how to call an export, and how to check it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import jinja2

import resources
from engine import __version__
from engine.base.language import marked, tr
from engine.base.settings import Kind, Metric
from engine.deployment import snippets
from engine.deployment.check_rows import CheckRows
from engine.deployment.formats import ExportFormat, ExportPaths, SqlFormat
from engine.deployment.inputs import Input
from engine.deployment.preparation import on_steps
from engine.deployment.wording import CLEAN_VALUES, decision_sentence
from engine.evaluation.scorers import SCORERS
from engine.export.lowering.model import graph_of
from engine.export.lowering.steps import repeated_steps
from engine.export.onnx_file import output_names
from engine.export.sql import Dialect
from engine.summaries.held_rows import about_held_rows
from engine.summaries.names import title
from engine.summaries.table import TextTable
from engine.summaries.units import score_text
from engine.tables.amount_text import unit_symbol
from engine.tables.column import Format
from engine.tables.notices import listed, quoted
from engine.tables.preparation.steps import Recode
from engine.tables.reading.values.units import FRACTION, PERCENT
from engine.training.model import Model

# not translated: a later export knows the file by it
SIGNATURE = "<!-- Discern export -->"
_LISTED_CATEGORIES = 1000
# not translated: the formats' own names for types
_ONNX_TYPES = {Kind.NUMBER: "double", Kind.DATE: "double", Kind.CATEGORY: "string"}
_SQL_TYPES = {
    Kind.NUMBER: marked("Number"),
    Kind.DATE: marked("Date"),
    Kind.CATEGORY: marked("Text"),
}


@dataclass(frozen=True)
class _Code:
    code: str


@dataclass(frozen=True)
class _Caution:
    caution: str


Block = str | _Code | _Caution | TextTable


def guide_html(wanted: ExportFormat, checks: CheckRows, paths: ExportPaths) -> str:
    """The template escapes whatever it is given."""
    model, target = checks.model, checks.model.labelling.target
    outputs = (
        _sql_outputs(wanted, checks) if isinstance(wanted, SqlFormat) else _onnx_outputs(model)
    )
    sections = {
        tr("The model"): _on_model(model),
        tr("Calling it"): _calling(wanted, checks, paths),
        tr("Inputs"): _inputs(wanted, checks),
        tr("Preparation"): on_steps(model, {each.name for each in checks.inputs}),
        tr("Outputs"): outputs,
        tr("Checking it"): _checking(wanted, checks, paths),
        tr("Known categories"): _categories(checks),
    }
    source = (resources.FOLDER / "export_guide.html").read_text("utf-8")
    template = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(source)
    return template.render(
        signature=SIGNATURE,
        title=tr("Predicting “{target}” in {format}", target=target, format=wanted.label),
        subtitle=f"{paths.export.name} · {date.today()} · Discern {__version__}",
        sections={heading: list(blocks) for heading, blocks in sections.items()},
    )


def _on_model(model: Model) -> Iterator[Block]:
    name = title(model.method)
    if model.expectation:
        lead = model.expectation.lead
        score, low, high = (
            score_text(lead.metric, each, model.target_format)
            for each in (lead.score, *lead.interval)
        )
        yield tr(
            "{model}. On held-out rows: {metric} {score} (95% interval {low} to {high}).",
            model=name,
            metric=SCORERS[lead.metric].caption,
            score=score,
            low=low,
            high=high,
        )
        if model.weight_column is not None:
            weights = quoted([model.weight_column])
            yield tr("That score is weighted by {name}, which scoring does not need.", name=weights)
    else:
        yield name
    yield from map(_Caution, about_held_rows(model))
    yield _Caution(tr(CLEAN_VALUES))
    yield tr("It gives scores alone: no reasons, no flags for review and no warning of drift.")


def _calling(wanted: ExportFormat, checks: CheckRows, paths: ExportPaths) -> Iterator[Block]:
    file = paths.export.name
    if not isinstance(wanted, SqlFormat):
        yield tr(
            "ONNX Runtime loads “{file}” in many languages. In Python, after “pip install "
            "onnxruntime”, this scores one row; longer arrays score more.",
            file=file,
        )
        yield _Code(snippets.onnx_call(checks, paths))
        return
    yield tr(
        "“{file}” is one SELECT, in UTF-8. It reads “{table}”, changes nothing, and gives one row "
        "for each of that table's. Run it in any client, or put CREATE VIEW scores AS before it.",
        file=file,
        table=wanted.table,
    )
    if command := snippets.sql_command(wanted.dialect, paths.export, needs_table=True):
        yield _Code(command)
    else:
        text = tr(
            "Discern's queries for {database} have been parsed, but never run on it; run the "
            "check below before you rely on this one.",
            database=wanted.label,
        )
        yield _Caution(text)
    if not wanted.keys:
        yield tr(
            "Rows may come in any order. To tell which is which, export again with a key column "
            "(--key COL)."
        )


def _inputs(wanted: ExportFormat, checks: CheckRows) -> Iterator[Block]:
    is_sql = isinstance(wanted, SqlFormat)
    if is_sql:
        yield tr("The table needs these columns, under exactly these names. A gap is NULL.")
    else:
        yield tr(
            "Each input is a one-dimensional array with a value for every row. A gap is NaN in a "
            "double, and the empty string in a string."
        )
    rows = (
        (
            each.name,
            tr(_SQL_TYPES[each.kind]) if is_sql else _ONNX_TYPES[each.kind],
            " ".join(_how_given(wanted, each)),
            _example(wanted, checks, each),
        )
        for each in checks.inputs
    )
    yield TextTable.of((tr("Name"), tr("Type"), tr("How it is given"), tr("Example")), rows)


def _example(wanted: ExportFormat, checks: CheckRows, column: Input) -> str:
    value = checks.columns[column.name][0].as_py()
    if column.kind is Kind.DATE and not isinstance(wanted, SqlFormat):
        return f"{column.usual:.0f} ({value})"
    return f"{value:.15g}" if isinstance(value, float) else value or ""


def _how_given(wanted: ExportFormat, column: Input) -> Iterator[str]:
    how = column.encoder.format
    if column.kind is Kind.CATEGORY:
        yield tr("A category, as listed below.") if column.is_used else tr("Any text.")
    elif column.kind is Kind.NUMBER:
        yield _on_unit(how) or tr("A plain number.")
    elif not isinstance(wanted, SqlFormat):
        yield tr("Days since 1970-01-01, with the time of day as a fraction.")
    elif wanted.dialect is Dialect.SQLITE:
        yield tr("Text, as YYYY-MM-DD or YYYY-MM-DD HH:MM:SS.")
    else:
        yield tr("A date, or a timestamp without a time zone.")
    if column.kind is Kind.DATE and how.zone:
        yield tr("On the clock of the zone {zone}.", zone=how.zone)
    if how.codebook and column.kind is Kind.CATEGORY and how.codebook.labels:
        yield tr("Give the value's label, not its code.")
    if how.codebook and (how.codebook.gaps or how.codebook.gap_range):
        yield tr("Give the file's codes for “no value” as gaps.")


def _on_unit(how: Format) -> str:
    if how.unit == FRACTION:
        return tr("A fraction: 0.125 for 12.5%.")
    if how.unit == PERCENT:
        return tr("In per cent: 12.5 for 12.5%.")
    return tr("In {unit}.", unit=unit_symbol(how.unit)) if how.unit else ""


def _output_rows(model: Model) -> list[tuple[str, str]]:
    if not model.is_number:
        return [("prediction", tr("The predicted class, as text."))]
    return [
        ("prediction", f"{tr('The predicted number.')} {_on_unit(model.target_format)}".strip()),
        ("low", tr("The low end of its range.")),
        ("high", tr("The high end of its range.")),
    ]


def _sql_outputs(wanted: SqlFormat, checks: CheckRows) -> Iterator[Block]:
    model = checks.model
    rows = [(key, tr("Passed on from the table.")) for key in wanted.keys] + _output_rows(model)
    if not model.is_number:
        rows += [(f"p_{c}", tr("The probability of “{name}”.", name=c)) for c in model.classes]
    if checks.points is not None:
        rows.append(("score", tr("The scorecard's total.")))
    yield TextTable.of((tr("Name"), tr("Meaning")), rows)
    yield from _on_decision(model)


def _onnx_outputs(model: Model) -> Iterator[Block]:
    meanings = [meaning for _, meaning in _output_rows(model)]
    if not model.is_number:
        order = _in_full(model.classes, len(model.classes))
        meanings.append(tr("A column for each class, in this order: {classes}.", classes=order))
    rows = zip(output_names(graph_of(model)), meanings, strict=True)
    yield TextTable.of((tr("Name"), tr("Meaning")), rows)
    yield from _on_decision(model)


def _on_decision(model: Model) -> Iterator[Block]:
    yield decision_sentence(model)
    lead = model.expectation.lead.metric if model.expectation else None
    if lead is Metric.AUC and not model.policy.sets_threshold:
        yield tr(
            "The model was chosen for how it ranks rows, and no threshold was set. Of a rare class "
            "it will name few, so rank by the probability."
        )
    if (
        not model.is_number
        and model.labelling.positive is None
        and (model.class_weights != 1).any()
    ):
        weights = (f"{weight:.6g}" for weight in model.class_weights)
        yield TextTable.of((tr("Class"), tr("Weight")), zip(model.classes, weights, strict=True))


def _checking(wanted: ExportFormat, checks: CheckRows, paths: ExportPaths) -> Iterator[Block]:
    yield tr(
        "“{file}” has {count} invented rows: typical values, gaps and, where the model has them, "
        "unseen categories and values on each side of a cut. Its expected_ columns are Discern's "
        "own answers, and each figure should agree within {tolerance}.",
        file=paths.rows.name,
        count=len(checks.rows),
        tolerance=f"{checks.tolerance:g}",
    )
    yield tr(
        "In that file an empty cell is a gap, and text that a spreadsheet would run as a formula "
        "has an apostrophe before it, which is no part of the value."
    )
    if not (isinstance(wanted, SqlFormat) and paths.script):
        yield _Code(snippets.onnx_check(checks, paths))
        return
    yield tr(
        "“{file}” puts those rows in a table of its own, runs the same query on it, and drops it "
        "again. It lists any rows that disagree, and counts them: rows_wrong should be 0.",
        file=paths.script.name,
    )
    if command := snippets.sql_command(wanted.dialect, paths.script, needs_table=False):
        yield _Code(command)


def _categories(checks: CheckRows) -> Iterator[Block]:
    rows = [
        (
            each.name,
            _in_full(_known_values(checks.model, each), _LISTED_CATEGORIES),
            tr("A rare value") if each.encoder.has_other else tr("A gap"),
        )
        for each in checks.inputs
        if each.kind is Kind.CATEGORY and each.is_used
    ]
    if rows:
        yield tr("Spell them as here, with no spaces around them.")
        yield TextTable.of((tr("Name"), tr("Values"), tr("Any other counts as")), rows)


def _known_values(model: Model, column: Input) -> list[str]:
    """Its categories and, before those, the values that steps rename."""
    steps = (each.step for each in repeated_steps(model) if column.name in each.makes)
    olds = (old for step in steps if isinstance(step, Recode) for old in step.new_names)
    return list(dict.fromkeys([*olds, *column.categories]))


def _in_full(values: Sequence[str], most: int) -> str:
    return listed([f"“{value}”" for value in values], most)
