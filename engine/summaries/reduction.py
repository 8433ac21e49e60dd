"""What the kept columns, and each number of columns, are worth."""

import numpy as np

from engine.base.language import marked, tr
from engine.base.settings import ReduceSettings
from engine.evaluation.scorers import SCORERS
from engine.evaluation.wording import in_sentence
from engine.roughset.evidence import Cost, Verdict
from engine.roughset.reduction import ColumnVerdict, Reduction
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series, log_ticks
from engine.summaries.lead import is_percent, plot_scale
from engine.summaries.palette import ORANGE, Ink
from engine.summaries.table import TextTable
from engine.tables.notices import counted

_LINEAR_COLUMNS = 40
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


def _amount(cost: Cost, size: float) -> str:
    scorer, measure = SCORERS[cost.metric], in_sentence(cost.metric)
    phrase = (
        marked("{size} points of {measure}")
        if is_percent(cost.metric)
        else marked("{size} of {measure}")
    )
    return tr(phrase, size=scorer.format(size).rstrip("%"), measure=measure)


def headline(found: Reduction) -> str:
    kept, count, cost = len(found.reduct), len(found.columns), found.costs[-1]
    if count == 1:
        return tr("There is only one column")
    if kept == count and found.verdict is not Verdict.NO_SIGNAL:
        return (
            tr("Keep both columns") if count == 2 else tr("Keep all {count} columns", count=count)
        )
    # The difference of the figures as they are shown, so that the two lines agree.
    scorer = SCORERS[cost.metric]
    score, full = (float(scorer.format(s).rstrip("%")) for s in (cost.score, cost.full_score))
    loss = abs(full - score) / (100 if is_percent(cost.metric) else 1)
    phrase = _HEADLINES[found.verdict][kept > 1]
    return tr(phrase, kept=kept, count=count, cost=_amount(cost, loss))


def _with_fewer(found: Reduction) -> list[str]:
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
    return [tr(phrase, columns=counted(best.columns, "column"), score=scorer.format(best.score))]


def detail(found: Reduction) -> str:
    """The figures behind the headline."""
    lead, last = found.costs[0], found.costs[-1]

    def figures(phrase: str, cost: Cost) -> str:
        scorer = SCORERS[cost.metric]
        score, full = scorer.format(cost.score), scorer.format(cost.full_score)
        return tr(phrase, measure=scorer.caption, score=score, full=full)

    if len(found.reduct) == len(found.columns):
        alone = figures(marked("{measure} of a quick model on held-out rows: {score}."), lead)
        return " ".join([alone, *_with_fewer(found)])
    sentences = [
        figures(
            marked(
                "{measure} of a quick model on held-out rows: {score}, against {full} with all."
            ),
            lead,
        )
    ]
    if last is not lead:
        ranking = marked("They rank the rows less well: {measure} {score}, against {full}.")
        sentences.append(figures(ranking, last))
    if found.verdict is not Verdict.NO_SIGNAL and last.most > 0:
        sentences.append(tr("The cost may be up to {cost}.", cost=_amount(last, last.most)))
    return " ".join(sentences)


def dependency_sentence(found: Reduction) -> str:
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


def score_chart(found: Reduction) -> Chart:
    lead, sizes = found.costs[0], [point.columns for point in found.curve]
    scorer = SCORERS[lead.metric]
    label, unit = plot_scale(lead.metric)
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
