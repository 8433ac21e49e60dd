"""What else was tried: the comparison, the ensemble's members, and the earlier runs."""

from collections.abc import Iterable, Iterator, Sequence

from engine.base.language import marked, tr
from engine.base.model_names import lineage
from engine.base.progress import LeaderboardRow
from engine.base.settings import Metric
from engine.evaluation.comparison import Compared, Rank
from engine.evaluation.scorers import SCORERS
from engine.summaries.advice import better_model, is_real_tie
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.lead import Lead, figure, meaning, plot_scale
from engine.summaries.names import title
from engine.summaries.palette import Ink
from engine.summaries.table import TableCell, TextTable
from engine.tables.notices import quoted
from engine.training.history import PastRun
from engine.training.result import Result

_P_VALUE = marked("p is the chance of so large a gap from the first model by luck alone.")
_RANKS = {
    Rank.RECOMMENDED: marked("Recommended"),
    Rank.TIED: marked("Practically tied"),
    Rank.UNCLEAR: marked("Too close to call"),
    Rank.WORSE: marked("Worse"),
    Rank.BETTER: marked("Better on these rows"),
}


def comparison_chart(result: Result) -> Chart:
    scorer, series = SCORERS[result.lead_metric], []
    *rows, guess = result.comparison
    low, high = min(row.interval[0] for row in rows), max(row.interval[1] for row in rows)
    label, scale = plot_scale(result.lead_metric)
    # Far from the models, guessing would leave their intervals too short to read.
    if max(low - guess.score, guess.score - high) <= (high - low) / 2:
        rows.append(guess)
    else:
        text = marked("{metric}; guessing gives {score}")
        label = tr(text, metric=label, score=scorer.format(Lead.of(result).baseline))
    for at, row in enumerate(rows):
        colour = Ink.ACCENT if row.name == result.model.method else Ink.MUTED
        series.append(Series(Mark.LINE, [scale * end for end in row.interval], (at, at), colour))
        series.append(Series(Mark.POINTS, [scale * row.score], [at], colour, dot_size=6))
    return Chart(
        tr("{metric} with 95% intervals; higher is better", metric=scorer.caption)
        if scorer.greater_is_better
        else tr("{metric} with 95% intervals; lower is better", metric=scorer.caption),
        Axis(label),
        Axis(names=[title(row.name) for row in rows]),
        series,
        [ReferenceLine(scale * rows[0].score, Ink.FAINT, is_vertical=True)],
    )


def comparison_table(result: Result) -> TextTable:
    lead, rows = result.lead_metric, result.comparison
    scorer = SCORERS[lead]

    def p_value(row: Compared) -> str:
        if row.rank is Rank.RECOMMENDED:
            return ""
        return "<0.001" if row.p_value < 0.001 else f"{row.p_value:.3f}"

    columns = [
        (
            tr("Model"),
            tr("The shaded line is the model that is saved and that scores new rows."),
            [title(row.name) for row in rows],
        ),
        (scorer.caption, meaning(lead), [scorer.format(row.score) for row in rows]),
        (
            tr("95% interval"),
            tr("Where the score on new rows is likely to lie."),
            ["–".join(map(scorer.format, row.interval)) for row in rows],
        ),
        *_other_scores(result),
        ("p", tr(_P_VALUE), [p_value(row) for row in rows]),
        (
            tr("Verdict"),
            tr("A tie is a gap too small to matter, even where it is real."),
            [_rank_text(result, row) for row in rows],
        ),
    ]
    headings, tips, texts = zip(*columns, strict=True)
    delivered = [row.name for row in rows].index(result.model.method)
    return TextTable.of(headings, zip(*texts, strict=True), tips, delivered)


def comparison_note(result: Result) -> str:
    """What a reader of the table cannot tell from it."""
    notes = [tr(_P_VALUE)]
    if result.lead_metric is not result.scores.metric:
        notes.append(tr("With a threshold set, models are compared by AUC, which it leaves alone."))
    if result.skipped:
        methods = quoted(map(tr, result.skipped))
        notes.append(tr("There was no time to try {methods}.", methods=methods))
    return " ".join(notes)


def _other_scores(result: Result) -> Iterator[tuple[str, str, list[str]]]:
    """The heading, tip and cells of each column of scores beside the lead measure."""
    lead, rows = result.lead_metric, result.comparison
    if lead is not Metric.AUC and Metric.AUC in result.comparisons:
        scorer, lines = SCORERS[Metric.AUC], (result.compared(r.name, Metric.AUC) for r in rows)
        texts = [scorer.format(line.score) if line else "" for line in lines]
        yield scorer.caption, meaning(Metric.AUC), texts
    # These accuracies are not at the user's threshold, so they would differ from the model's.
    if lead is not Metric.ACCURACY and not result.model.policy.sets_threshold:
        scorer = SCORERS[Metric.ACCURACY]
        yield (
            scorer.caption,
            meaning(Metric.ACCURACY),
            [scorer.format(r.accuracy or 0) for r in rows],
        )


def _rank_text(result: Result, row: Compared) -> str:
    first = result.comparison[0]
    if row.name == SCORERS[result.lead_metric].baseline and not first.beats_guessing:
        return ""
    if not row.beats_guessing and not first.beats_guessing:
        return tr("May be guessing")
    if row is first and better_model(result):
        return tr("Default")
    if is_real_tie(row):
        return tr("Real gap, but tiny")
    return tr(_RANKS[row.rank])


def model_colours(names: Iterable[str]) -> dict[str, int]:
    """A colour for each kind of model, in order of appearance. Tuned models share their kind's."""
    return {kind: at for at, kind in enumerate(dict.fromkeys(map(lineage, names)))}


def leaderboard_table(
    leaderboard: Sequence[LeaderboardRow], metric: Metric, plotted: Iterable[str]
) -> TextTable:
    """The method's own model, then the others from best to worst, each in the colour of its
    learning curve. `plotted` names the models that have one."""
    colours, scorer = model_colours(plotted), SCORERS[metric]
    sign = -1 if scorer.greater_is_better else 1
    ranked = [*leaderboard[:1], *sorted(leaderboard[1:], key=lambda row: sign * row.score)]
    # The learning curves are in log loss, so it has a column whatever the lead measure is.
    shown = list(dict.fromkeys([metric, Metric.LOG_LOSS]))
    rows: list[Sequence[str | TableCell]] = [
        (
            TableCell(
                title(row.name), colours.get(lineage(row.name), Ink.FAINT) if at else Ink.ACCENT
            ),
            *(SCORERS[m].format(row.score if m is metric else row.loss) for m in shown),
            f"{row.weight:.0%}" if at and row.weight >= 0.005 else "",
            f"{row.seconds:.1f} s",
        )
        for at, row in enumerate(ranked)
    ]
    tips = (
        tr("The best of many tries is partly luck; the first line's score allows for that."),
        *map(meaning, shown),
        tr("The model's share in the ensemble."),
        tr("For a member, summed over the cores."),
    )
    headings = tr("Model"), *(SCORERS[m].caption for m in shown), tr("Weight"), tr("Time")
    return TextTable.of(headings, rows, tips, highlighted=0)


def history_table(history: Sequence[PastRun]) -> TextTable:
    """The latest run first."""
    headings = (
        tr("Run"), tr("When"), tr("Target"), tr("Model"), tr("Score"), tr("Accuracy"),
        tr("Log loss"), tr("Time"), tr("Columns used"), tr("Change"),
    )  # fmt: skip
    rows = [
        (
            str(number + 1),
            run.when,
            run.target,
            title(run.model),
            figure(run.metric, run.score),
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
