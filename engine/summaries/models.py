"""What else was tried: the comparison, and the ensemble's members."""

from collections.abc import Iterable, Iterator, Sequence

from engine.base.language import marked, tr
from engine.base.model_names import lineage
from engine.base.progress import LeaderboardRow
from engine.base.settings import Metric
from engine.evaluation.comparison import Compared, Rank
from engine.evaluation.lead import training_loss
from engine.evaluation.scorers import SCORERS
from engine.summaries.advice import better_model, is_real_tie
from engine.summaries.chart import Axis, Chart, Mark, ReferenceLine, Series
from engine.summaries.lead import Lead, meaning, plot_scale
from engine.summaries.left_out import left_out_by_directions, left_out_by_weights
from engine.summaries.names import title
from engine.summaries.palette import Ink
from engine.summaries.table import TableCell, TextTable
from engine.summaries.units import (
    compared_digits,
    compared_score,
    digits_to_tell,
    score_heading,
    score_text,
)
from engine.tables.column import Format
from engine.tables.notices import quoted
from engine.training.result import Result

# A heading, its tip and its cells.
_Column = tuple[str, str, list[str]]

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
    label, scale = plot_scale(result.lead_metric, result.model.target_format)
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
    digits = digits_to_tell(*rows[0].interval)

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
        _score_column(result, lead),
        (
            tr("95% interval"),
            tr("Where the score on new rows is likely to lie."),
            [
                "–".join(score_text(lead, end, digits=digits) for end in row.interval)
                for row in rows
            ],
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
    if unable := left_out_by_directions(result):
        methods = quoted(map(tr, unable), len(unable))
        notes.append(tr("Left out, as unable to keep to a direction: {methods}.", methods=methods))
    if unable := left_out_by_weights(result):
        methods = quoted(map(tr, unable), len(unable))
        notes.append(tr("Left out, as unable to learn with weights: {methods}.", methods=methods))
    return " ".join(notes)


def _score_column(result: Result, metric: Metric) -> _Column:
    """One metric's scores, in the order of the lead measure's comparison."""
    digits = compared_digits(result, metric)
    scores = (compared_score(result, row.name, metric) for row in result.comparison)
    texts = ["" if each is None else score_text(metric, each, digits=digits) for each in scores]
    return score_heading(metric, result.model.target_format), meaning(metric), texts


def _other_scores(result: Result) -> Iterator[_Column]:
    """The columns of scores beside the lead measure."""
    lead = result.lead_metric
    for metric in (Metric.AUC, Metric.RMSE, Metric.MAE, Metric.R2):
        if metric is not lead and metric in result.comparisons:
            yield _score_column(result, metric)
    accuracies = [row.accuracy for row in result.comparison if row.accuracy is not None]
    # These accuracies are not at the user's threshold, so they would differ from the model's.
    if accuracies and lead is not Metric.ACCURACY and not result.model.policy.sets_threshold:
        scorer = SCORERS[Metric.ACCURACY]
        yield scorer.caption, meaning(Metric.ACCURACY), list(map(scorer.format, accuracies))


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
    leaderboard: Sequence[LeaderboardRow],
    metric: Metric,
    plotted: Iterable[str],
    target_format: Format | None = None,
) -> TextTable:
    """The method's own model, then the others from best to worst, each in the colour of its
    learning curve. `plotted` names the models that have one."""
    colours, scorer = model_colours(plotted), SCORERS[metric]
    sign = -1 if scorer.greater_is_better else 1
    ranked = [*leaderboard[:1], *sorted(leaderboard[1:], key=lambda row: sign * row.score)]
    # The learning curves are in the training loss, so it has a column whatever the lead measure is.
    shown = list(dict.fromkeys([metric, training_loss(metric)]))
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
    scores = (score_heading(each, target_format) for each in shown)
    headings = tr("Model"), *scores, tr("Weight"), tr("Time")
    return TextTable.of(headings, rows, tips, highlighted=0)
