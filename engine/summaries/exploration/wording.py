"""A column's summary in words and tables, for the window and the command."""

from engine.base.language import tr
from engine.summaries.exploration.bins import briefly
from engine.summaries.exploration.columns import ColumnSummary
from engine.summaries.numbers import Numbers
from engine.summaries.table import TextTable
from engine.tables.amount_text import amount
from engine.tables.audit.problem import Problem


def link_text(summary: ColumnSummary | None) -> str:
    return "" if summary is None or summary.link is None else f"{summary.link:.2f}"


def quartiles_text(summary: ColumnSummary) -> str:
    """Empty for a column that has none."""
    if (quartiles := summary.bins.quartiles) is None:
        return ""
    lower, median, upper = briefly(quartiles.tolist(), summary.column.kind)
    return tr("Quartiles {lower} · {median} · {upper}", lower=lower, median=median, upper=upper)


def shown_outputs(problem: Problem) -> dict[int, str]:
    """The columns of `ColumnSummary.means` to show, with their headings."""
    if not len(problem.rows):
        return {}
    if problem.is_number:
        return {0: tr("Average {name}", name=problem.target.name)}
    positive = problem.labelling.positive
    shown = range(len(problem.classes)) if positive is None else [positive]
    return {at: tr("Rate of {label}", label=problem.classes[at]) for at in shown}


def mean_text(problem: Problem, mean: float) -> str:
    return amount(mean, problem.target.format, 4) if problem.is_number else f"{mean:.1%}"


def bin_table(problem: Problem, summary: ColumnSummary) -> TextTable:
    outputs = shown_outputs(problem)
    rows = [
        (name, f"{size:,}", *(mean_text(problem, means[at]) for at in outputs))
        for name, size, means in zip(summary.bins.names, summary.sizes, summary.means, strict=True)
    ]
    return TextTable.of((summary.column.name, tr("Rows"), *outputs.values()), rows)


def bin_readout(problem: Problem, summary: ColumnSummary, at: int) -> str:
    """One bin, with only its commonest classes."""
    outputs, means = shown_outputs(problem), summary.means[at]
    leading = sorted(outputs, key=lambda output: -means[output])[:5]
    return "\n".join(
        [
            f"{summary.column.name}: {summary.bins.names[at]}",
            *(f"{outputs[output]}: {mean_text(problem, means[output])}" for output in leading),
            f"{tr('Rows')}: {summary.sizes[at]:,}",
        ]
    )


def bin_numbers(problem: Problem, summaries: list[ColumnSummary]) -> Numbers:
    outputs = shown_outputs(problem)
    rows = [
        [each.column.name, each.link, name, int(size), *means[list(outputs)].tolist()]
        for each in summaries
        for name, size, means in zip(each.bins.names, each.sizes, each.means, strict=True)
    ]
    return Numbers((tr("Column"), tr("Link"), tr("Bin"), tr("Rows"), *outputs.values()), rows)


def short_names(summary: ColumnSummary) -> list[str]:
    """For an axis: a range by the value at which it starts."""
    bins = summary.bins
    if bins.ends is None:
        return list(bins.names)
    starts = briefly(bins.ends[:, 0].tolist(), summary.column.kind)
    return [*starts, *bins.names[len(starts) :]]
