"""What a guide says of a model's steps: those that the export repeats, and those it cannot."""

from collections.abc import Container, Iterator

from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.export.lowering.steps import repeated_steps
from engine.summaries.table import TextTable
from engine.tables.preparation.related.matching import as_of_text
from engine.tables.preparation.related.plan import Plan, Statistic, Summary
from engine.tables.preparation.related.steps import Relate
from engine.tables.preparation.steps import Filter
from engine.training.model import Model

# Each may have the places {column}, {days} and {value}.
STATISTICS = {
    Statistic.COUNT: marked("The number of rows."),
    Statistic.TOTAL: marked("The total of “{column}”."),
    Statistic.MEAN: marked("The mean of “{column}”."),
    Statistic.HIGHEST: marked("The highest “{column}”."),
    Statistic.LOWEST: marked("The lowest “{column}”."),
    Statistic.SPREAD: marked("The sample standard deviation of “{column}”."),
    Statistic.COUNT_TREND: marked(
        "The number of rows in the last {days} days, less that in the {days} days before."
    ),
    Statistic.TOTAL_TREND: marked(
        "The total of “{column}” in the last {days} days, less that in the {days} days before."
    ),
    Statistic.DISTINCT: marked("The number of different values of “{column}”."),
    Statistic.COMMONEST: marked("The commonest “{column}”; of equals, the first in the alphabet."),
    Statistic.SHARE: marked("Among rows with a “{column}”, the fraction where it is “{value}”."),
    Statistic.LATEST: marked("“{column}” of the latest row."),
    Statistic.DAYS_SINCE_FIRST: marked("The days from the first “{column}” to the as-of date."),
    Statistic.DAYS_SINCE_LAST: marked(
        "The days from the last “{column}” that has passed to the as-of date."
    ),
}
_TRENDS = Statistic.COUNT_TREND, Statistic.TOTAL_TREND


def on_steps(model: Model, inputs: Container[str]) -> Iterator[str | TextTable]:
    if steps := repeated_steps(model):
        yield tr("The export takes these steps itself, so give it the columns as they were before.")
        rows = ((each.makes[0], each.step.describe()) for each in steps)
        yield TextTable.of((tr("Column"), tr("Step")), rows)
    for step in (each.step for each in model.steps):
        if isinstance(step, Filter):
            yield tr(
                "The model learned only from rows where {condition}. The export scores every row, "
                "and does not flag the others.",
                condition=step.condition,
            )
        elif isinstance(step, Relate):
            yield from _on_related(step.plan, [s for s in step.plan.summaries if s.name in inputs])


def _on_related(plan: Plan, summaries: list[Summary]) -> Iterator[str | TextTable]:
    if not summaries:
        return
    sentences = [
        tr(
            "Make these inputs yourself, from the rows of “{file}” whose “{related_key}” is the "
            "row's “{key}”. Gaps are skipped. Without such rows, counts and totals are 0 and all "
            "else is a gap; without a key, all are gaps.",
            file=plan.file,
            related_key=plan.related_key,
            key=plan.key,
        )
    ]
    if plan.has_as_of:
        text = tr(
            "The as-of date is when the prediction is made; in training it was {as_of}.",
            as_of=as_of_text(plan),
        )
        sentences.append(text)
    if plan.dated is not None:
        text = (
            marked("Only rows whose month in “{dated}” is over by then count.")
            if plan.is_monthly
            else marked(
                "Only rows whose “{dated}” is before it count; a day counts once it is over."
            )
        )
        sentences.append(tr(text, dated=plan.dated))
    yield " ".join(sentences)
    rows = ((each.name, _how_made(plan, each)) for each in summaries)
    yield TextTable.of((tr("Name"), tr("How it is made")), rows)


def _how_made(plan: Plan, summary: Summary) -> str:
    statistic, text = summary.statistic, STATISTICS[summary.statistic]
    if statistic is Statistic.LATEST and plan.dated is None:
        text = marked("“{column}” of that row.")
    elif statistic is Statistic.COUNT and summary.column is not None:
        has_passed = plan.has_as_of and plan.formats[summary.column].kind is Kind.DATE
        text = (
            marked("The number of rows whose “{column}” has passed.")
            if has_passed
            else marked("The number of rows with a “{column}”.")
        )
    elif statistic is Statistic.COUNT and plan.is_lookup:
        text = marked("1 if there is such a row, and otherwise 0.")
    found = tr(text, column=summary.column, days=summary.days, value=summary.value)
    if summary.days is None or statistic in _TRENDS:
        return found
    return f"{found} {tr('Only rows of the last {days} days count.', days=summary.days)}"
