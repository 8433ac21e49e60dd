"""A training result in words, the same in the window and on the command line."""

from engine.evaluation.metrics import ClassScores
from engine.evolution.colony import PUBLISHED_ROWS
from engine.settings import Metric
from engine.study import Result
from engine.tables.notices import counted, quoted

_SCHEMES = {
    "stratified": "in {folds} folds",
    "grouped": "in {folds} folds that keep groups and copies together",
    "time": "in {folds} blocks, each later than the rows learned from",
}


def headline(result: Result) -> str:
    scores, name = result.scores, result.model.method
    if scores.metric in (Metric.LOG_LOSS, Metric.ACCURACY):
        return f"{name}: {scores.accuracy:.1%} accurate on rows it has not seen"
    value = scores.metric.spell(scores.score)
    return f"{name}: {scores.metric.caption} {value} on rows it has not seen"


def detail(result: Result) -> str:
    scores = result.scores
    low, high = scores.accuracy_interval
    how = _SCHEMES[result.scheme].format(folds=result.folds)
    return (
        f"Expect an accuracy of {low:.1%} to {high:.1%} (95% interval); always naming the largest "
        f"class gives {scores.baseline_accuracy:.1%}. Scored on "
        f"{counted(len(result.scored_rows), 'row')} {how}."
    )


def cautions(result: Result) -> list[str]:
    scores, found = result.scores, []
    by_accuracy = scores.metric in (Metric.LOG_LOSS, Metric.ACCURACY)
    if by_accuracy and scores.accuracy_interval[0] <= scores.baseline_accuracy:
        found.append("This is not clearly more accurate than always naming the largest class.")
    per_class = ClassScores.of(scores.confusion)
    missed = [
        name
        for name, rows, recall in zip(
            result.model.classes, per_class.support, per_class.recall, strict=True
        )
        if rows and recall < 0.1
    ]
    if missed:
        advice = (
            "; to favour rare classes, train for balanced accuracy or F1" if by_accuracy else ""
        )
        found.append(f"It finds under a tenth of the rows of {quoted(missed)}{advice}.")
    if result.rows_left_out:
        found.append(
            f"As published, it learns from at most {PUBLISHED_ROWS:,} rows and none with a gap, "
            f"which left out {counted(result.rows_left_out, 'row')}."
        )
    if result.failure:
        found.append(f"A model was left out. {result.failure}")
    if result.stopped:
        found.append("Training was stopped early; this is the best model so far.")
    return found
