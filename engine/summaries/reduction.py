"""What the kept columns, and each number of columns, are worth."""

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import Metric, ReduceSettings, TaskKind
from engine.evaluation.scorers import SCORERS
from engine.evaluation.wording import in_sentence
from engine.roughset.evidence import Cost, Verdict
from engine.roughset.reduction import ColumnVerdict, Reduction
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series, log_ticks
from engine.summaries.lead import is_percent, plot_scale
from engine.summaries.palette import ORANGE, Ink
from engine.summaries.table import TextTable
from engine.tables.amount_text import amount
from engine.tables.column import Format
from engine.tables.notices import counted

_LINEAR_COLUMNS = 40
# The measures that are in the target's units.
_ERRORS = Metric.RMSE, Metric.MAE
# For one kept column, and for several.
_HEADLINES = {
    Verdict.AS_GOOD: (
        marked("{kept} of {count} columns does as well as all of them"),
        marked("{kept} of {count} columns do as well as all of them"),
    ),
    Verdict.COSTS: (marked("Keeping {kept} of {count} columns costs {cost}"),) * 2,
    Verdict.UNCLEAR: (marked("Too few rows to tell whether {kept} of {count} columns will do"),)
    * 2,
    Verdict.NO_SIGNAL: (marked("No choice of columns does clearly better than guessing"),) * 2,
}
# The quick model's score alone, and against that of all columns.
_AS_A_SCORE = (
    marked("{measure} of a quick model on held-out rows: {score}."),
    marked("{measure} of a quick model on held-out rows: {score}, against {full} with all."),
)
_IN_UNITS = (
    marked("On held-out rows a quick model is typically off by {score} ({measure})."),
    marked(
        "On held-out rows a quick model is typically off by {score} ({measure}), "
        "against {full} with all."
    ),
)
_HIDDEN_COSTS = {
    Metric.AUC: marked("They rank the rows less well: {measure} {score}, against {full}."),
    Metric.MAE: marked("They fit ordinary rows less well: {measure} {score}, against {full}."),
    Metric.RMSE: marked("They make more large errors: {measure} {score}, against {full}."),
}


def _digits(cost: Cost) -> int:
    """Enough to show a cost that is sure, however small it is beside the error itself."""
    if cost.verdict is not Verdict.COSTS or not cost.full_score:
        return 3
    return int(
        np.clip(np.floor(np.log10(cost.full_score)) - np.floor(np.log10(cost.loss)) + 1, 3, 6)
    )


def _figure(cost: Cost, score: float, target_format: Format) -> str:
    if cost.metric in _ERRORS:
        return amount(score, target_format, _digits(cost))
    return SCORERS[cost.metric].format(score)


def _amount(cost: Cost, size: float, target_format: Format) -> str:
    scorer, measure = SCORERS[cost.metric], in_sentence(cost.metric)
    if cost.metric in _ERRORS:
        # The shortest form that is exact, since a difference of rounded figures has few digits.
        digits = next((n for n in (1, 2) if np.isclose(float(f"{size:.{n}g}"), size, atol=0)), 3)
        return amount(size, target_format, digits)
    phrase = (
        marked("{size} points of {measure}")
        if is_percent(cost.metric)
        else marked("{size} of {measure}")
    )
    return tr(phrase, size=scorer.format(size).rstrip("%"), measure=measure)


def _shown_loss(cost: Cost) -> float:
    """The difference of the figures as they are shown, so that the two lines agree."""
    scores = cost.score, cost.full_score
    if cost.metric in _ERRORS:
        score, full = (float(f"{each:.{_digits(cost)}g}") for each in scores)
    else:
        score, full = (float(SCORERS[cost.metric].format(each).rstrip("%")) for each in scores)
    return abs(full - score) / (100 if is_percent(cost.metric) else 1)


def headline(found: Reduction, target_format: Format) -> str:
    kept, count, cost = len(found.reduct), len(found.columns), found.costs[-1]
    if count == 1:
        return tr("There is only one column")
    if kept == count and found.verdict is not Verdict.NO_SIGNAL:
        return (
            tr("Keep both columns") if count == 2 else tr("Keep all {count} columns", count=count)
        )
    phrase = _HEADLINES[found.verdict][kept > 1]
    if found.verdict is Verdict.COSTS and cost.metric in _ERRORS:
        phrase = marked("Keeping {kept} of {count} columns adds {cost} to the error")
    return tr(phrase, kept=kept, count=count, cost=_amount(cost, _shown_loss(cost), target_format))


def _with_fewer(found: Reduction, target_format: Format) -> list[str]:
    """The best score of fewer columns and, if it looks as good, why they were not taken."""
    lead, fewer = found.costs[0], found.curve[:-1]
    if not fewer or found.verdict is Verdict.NO_SIGNAL:
        return []
    scorer = SCORERS[lead.metric]
    sign = 1 if scorer.greater_is_better else -1
    best = max(fewer, key=lambda point: sign * point.score)
    is_close = sign * (lead.full_score - best.score) <= scorer.negligible_gap(lead.full_score)
    phrase = (
        marked("With {columns} it is {score}, but a loss cannot be ruled out.")
        if is_close and not found.by_dependency
        else marked("With {columns} it is {score}.")
    )
    score = _figure(lead, best.score, target_format)
    return [tr(phrase, columns=counted(best.columns, "column"), score=score)]


def detail(found: Reduction, target_format: Format) -> str:
    """The figures behind the headline."""
    lead, last = found.costs[0], found.costs[-1]

    def figures(phrase: str, cost: Cost) -> str:
        score, full = (_figure(cost, each, target_format) for each in (cost.score, cost.full_score))
        return tr(phrase, measure=SCORERS[cost.metric].caption, score=score, full=full)

    alone, compared = _IN_UNITS if lead.metric in _ERRORS else _AS_A_SCORE
    if len(found.reduct) == len(found.columns):
        return " ".join([figures(alone, lead), *_with_fewer(found, target_format)])
    sentences = [figures(compared, lead)]
    if last is not lead:
        sentences.append(figures(_HIDDEN_COSTS[last.metric], last))
    if found.verdict is not Verdict.NO_SIGNAL and last.most > 0:
        phrase, most = marked("The cost may be up to {cost}."), last.most
        if last.metric in _ERRORS:
            phrase, most = marked("The error may grow by up to {cost}."), float(f"{most:.2g}")
        sentences.append(tr(phrase, cost=_amount(last, most, target_format)))
    return " ".join(sentences)


def dependency_sentence(found: Reduction) -> str:
    if found.costs[0].metric.task is TaskKind.NUMBER:
        return tr(
            "With the target cut into {count} ranges, the kept columns' intervals settle the range "
            "of {kept:.1%} of these rows without exception, and all columns' {full:.1%}. Rough-set "
            "theory calls that share dependency. Even a column of noise raises it, so it does not "
            "say how well new rows are predicted.",
            count=len(found.approximations),
            kept=found.dependency,
            full=found.full_dependency,
        )
    return tr(
        "The kept columns' intervals settle the class of {kept:.1%} of these rows without "
        "exception, and all columns' {full:.1%}. Rough-set theory calls that share dependency. "
        "Even a column of noise raises it, so it does not say how well new rows are predicted.",
        kept=found.dependency,
        full=found.full_dependency,
    )


def columns_table(found: Reduction, settings: ReduceSettings) -> TextTable:
    def cells(column: ColumnVerdict) -> tuple[str, ...]:
        verdict = tr("kept") if column.kept else tr("dropped")
        if column.name in settings.pinned:
            verdict = tr("always kept")
        elif column.name in settings.barred:
            verdict = tr("never kept")
        overlap = ""
        if column.repeats:
            overlap = tr("{name} (the same)", name=column.repeats)
        elif column.stand_in:
            overlap = f"{column.stand_in[0]} ({column.stand_in[1]:.0%})"
        return column.name, verdict, tr("{share:.0%} of tries", share=column.stability), overlap

    return TextTable.of(
        (tr("Column"), tr("Verdict"), tr("Chosen in"), tr("Overlaps with")),
        map(cells, found.columns),
        (
            tr("From most useful to least."),
            tr("The kept columns are what rough-set theory calls a reduct."),
            tr("How often the column is kept when the search is repeated on part of the rows."),
            tr("For a dropped column, another that carries its information, and how much of it."),
        ),
    )


def core_table(found: Reduction) -> TextTable:
    return TextTable.of(
        (tr("Column"), tr("In the core"), tr("Significance")),
        ((c.name, tr("yes") if c.in_core else "", f"{c.significance:.4f}") for c in found.columns),
        (
            tr("From most useful to least."),
            tr("A core column is in every exact reduct: some rows can be told apart by it alone."),
            tr(
                "The dependency lost without it: from the reduct if it is kept, "
                "else from all columns."
            ),
        ),
    )


def score_chart(found: Reduction, target_format: Format) -> Chart:
    lead, sizes = found.costs[0], [point.columns for point in found.curve]
    scorer = SCORERS[lead.metric]
    label, unit = plot_scale(lead.metric)
    if lead.metric in _ERRORS and target_format.unit:
        label = f"{label} ({target_format.unit})"
    scores, margins = unit * np.array([(p.score, p.score_margin) for p in found.curve]).T
    outline = np.append(scores - margins, (scores + margins)[::-1])
    return Chart(
        tr("{measure} by number of columns", measure=scorer.caption),
        _size_axis(found),
        Axis(label),
        [
            Series(Mark.AREA, sizes + sizes[::-1], outline, opacity=0.18),
            Series(Mark.LINE, sizes, scores, dot_size=8, is_clickable=True),
            Series(Mark.POINTS, [len(found.reduct)], [unit * lead.score], ORANGE, dot_size=12),
        ],
        _references(found, unit * lead.full_score),
        [
            (tr("Best columns ± standard error"), Ink.ACCENT),
            (tr("All columns"), Ink.MUTED),
            (tr("Kept columns"), ORANGE),
        ],
    )


def dependency_chart(found: Reduction) -> Chart:
    sizes, dependency = np.array([(p.columns, p.dependency) for p in found.curve]).T
    return Chart(
        tr("Dependency against the number of columns"),
        _size_axis(found),
        Axis(tr("Dependency"), (0, 1)),
        [Series(Mark.LINE, sizes, dependency, dot_size=6)],
        _references(found, found.full_dependency),
    )


def _size_axis(found: Reduction) -> Axis:
    largest = max(len(found.reduct), *(point.columns for point in found.curve))
    is_log = largest > _LINEAR_COLUMNS
    ticks = log_ticks(largest) if is_log else range(1, largest + 1, 1 + largest // 20)
    return Axis(tr("Number of columns"), ticks=ticks, is_log=is_log)


def _references(found: Reduction, with_all_columns: float) -> list[ReferenceLine]:
    return [
        ReferenceLine(with_all_columns, Ink.MUTED),
        ReferenceLine(len(found.reduct), ORANGE, is_vertical=True),
    ]
