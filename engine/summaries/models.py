"""What else was tried: the comparison, the ensemble's members, and the earlier runs."""

from collections.abc import Iterable, Sequence

from engine.base.language import marked, tr
from engine.base.model_names import lineage
from engine.base.progress import LeaderboardRow
from engine.base.settings import Metric
from engine.evaluation.comparison import BASELINE, Compared, Rank
from engine.evaluation.scorers import SCORERS
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.palette import Ink
from engine.summaries.table import TableCell, TextTable
from engine.summaries.verdict import title
from engine.tables.notices import quoted
from engine.training.history import PastRun
from engine.training.result import Result

_RANKS = {
    Rank.RECOMMENDED: marked("Recommended"),
    Rank.TIED: marked("Practically tied"),
    Rank.UNCLEAR: marked("Too close to call"),
    Rank.WORSE: marked("Worse"),
    Rank.BETTER: marked("Better on these rows"),
}


def comparison_chart(result: Result) -> Chart:
    scorer, rows, series = SCORERS[result.scores.metric], result.comparison, []
    for at, row in enumerate(rows):
        colour = Ink.ACCENT if row.name == result.model.method else Ink.MUTED
        series.append(Series(Mark.LINE, row.interval, (at, at), colour))
        series.append(Series(Mark.POINTS, [row.score], [at], colour, dot_size=6))
    return Chart(
        tr("{metric} with 95% intervals; higher is better", metric=scorer.caption)
        if scorer.greater_is_better
        else tr("{metric} with 95% intervals; lower is better", metric=scorer.caption),
        Axis(scorer.caption),
        Axis(names=[title(row.name) for row in rows]),
        series,
        [ReferenceLine(rows[0].score, Ink.FAINT, is_vertical=True)],
    )


def comparison_table(result: Result) -> TextTable:
    scorer, rows = SCORERS[result.scores.metric], result.comparison

    def rank(row: Compared) -> str:
        if rows[0].beats_guessing:
            return tr(_RANKS[row.rank])
        return "" if row.name == BASELINE or row.beats_guessing else tr("Like guessing")

    def p_value(row: Compared) -> str:
        if row.rank is Rank.RECOMMENDED:
            return ""
        return "<0.001" if row.p_value < 0.001 else f"{row.p_value:.3f}"

    held_out = tr("On rows that the model had not seen; the same rows for every model.")
    columns = [
        (
            tr("Model"),
            tr("The shaded line is the model that is saved and that scores new rows."),
            [title(row.name) for row in rows],
        ),
        (scorer.caption, held_out, [scorer.format(row.score) for row in rows]),
        (
            tr("95% interval"),
            tr("Where the score on new rows is likely to lie."),
            ["–".join(map(scorer.format, row.interval)) for row in rows],
        ),
        (tr("Accuracy"), held_out, [f"{row.accuracy:.1%}" for row in rows]),
        (
            "p",
            tr("The chance of so large a gap from the recommended model by luck alone."),
            [p_value(row) for row in rows],
        ),
        (
            tr("Verdict"),
            tr("A tie is a gap too small to matter, even where it is real."),
            [rank(row) for row in rows],
        ),
    ]
    if result.scores.metric is Metric.ACCURACY:
        del columns[3]
    headings, tips, texts = zip(*columns, strict=True)
    delivered = [row.name for row in rows].index(result.model.method)
    return TextTable.of(headings, zip(*texts, strict=True), tips, delivered)


def model_colours(names: Iterable[str]) -> dict[str, int]:
    """A colour for each kind of model, in order of appearance. Tuned models share their kind's."""
    return {kind: at for at, kind in enumerate(dict.fromkeys(map(lineage, names)))}


def leaderboard_table(
    leaderboard: Sequence[LeaderboardRow], metric: Metric, plotted: Iterable[str]
) -> TextTable:
    """The recommended model, then the others from best to worst, each in the colour of its
    learning curve. `plotted` names the models that have one."""
    colours, scorer = model_colours(plotted), SCORERS[metric]
    sign = -1 if scorer.greater_is_better else 1
    ranked = [*leaderboard[:1], *sorted(leaderboard[1:], key=lambda row: sign * row.score)]
    second = SCORERS[Metric.LOG_LOSS if metric is Metric.ACCURACY else Metric.ACCURACY]
    rows: list[Sequence[str | TableCell]] = [
        (
            TableCell(
                title(row.name), colours.get(lineage(row.name), Ink.FAINT) if at else Ink.ACCENT
            ),
            scorer.format(row.score),
            second.format(row.log_loss if metric is Metric.ACCURACY else row.accuracy),
            f"{row.weight:.0%}" if at and row.weight >= 0.005 else "",
            f"{row.seconds:.1f} s",
        )
        for at, row in enumerate(ranked)
    ]
    tips = (
        tr("The first line is the model that is recommended."),
        tr(
            "On rows that the model had not seen. The best of many tries is partly luck; the "
            "first line's score allows for that."
        ),
        tr("On rows that the model had not seen."),
        tr("The model's share in the ensemble."),
        tr("For a member, summed over the cores."),
    )
    headings = tr("Model"), scorer.caption, second.caption, tr("Weight"), tr("Time")
    return TextTable.of(headings, rows, tips, highlighted=0)


def history_table(history: Sequence[PastRun]) -> TextTable:
    """The latest run first."""
    headings = (
        tr("Run"), tr("When"), tr("Target"), tr("Model"), tr("Aim"), tr("Accuracy"), tr("Log loss"),
        tr("Time"), tr("Inputs"), tr("Change"),
    )  # fmt: skip
    rows = [
        (
            str(number + 1),
            run.when,
            run.target,
            title(run.model),
            f"{SCORERS[run.metric].caption} {SCORERS[run.metric].format(run.score)}",
            f"{run.accuracy:.1%}",
            f"{run.log_loss:.4f}",
            f"{run.seconds:.1f} s",
            f"{len(run.inputs):,}",
            _change(history[number - 1], run) if number else "",
        )
        for number, run in enumerate(history)
    ]
    return TextTable.of(headings, rows[::-1])


def _change(before: PastRun, after: PastRun) -> str:
    parts = []
    if dropped := sorted(set(before.inputs) - {*after.inputs, after.target}):
        parts.append(tr("without {columns}", columns=quoted(dropped)))
    if added := sorted(set(after.inputs) - set(before.inputs)):
        parts.append(tr("with {columns}", columns=quoted(added)))
    return "; ".join(parts)
