"""A training result in words, the same in the window, the report and on the command line."""

from collections.abc import Collection
from enum import Enum, auto

import numpy as np

from engine.base.language import marked, tr
from engine.base.model_names import parent_and_trial
from engine.base.settings import MethodName, Metric
from engine.correction.classifier import NAME as CORRECTED
from engine.correction.disputes import Disputes
from engine.correction.parts import FOREST, NETWORK
from engine.ensemble.portfolio import ADDITIVE, BOOSTED, LINEAR
from engine.evaluation import metrics
from engine.evaluation.comparison import BASELINE, Compared, Rank
from engine.evaluation.scorers import SCORERS
from engine.evolution.classifier import NAME as EVOLUTION
from engine.evolution.fold_searches import PUBLISHED_ROWS
from engine.roughset.classifier import NAME as RULES
from engine.summaries.decision import BandSummary, ThresholdSummary
from engine.summaries.timing import cut_short
from engine.tables.audit import time_order
from engine.tables.notices import counted, quoted
from engine.training.result import Result

# From the easiest to explain to the hardest; anything else is harder still.
_BY_SIMPLICITY = (RULES, LINEAR, ADDITIVE, EVOLUTION, FOREST, NETWORK, BOOSTED, CORRECTED)
_FOUND_SHARE = 0.1
_SCHEMES = {
    "stratified": marked("Scored on {rows} in {folds} folds."),
    "grouped": marked("Scored on {rows} in {folds} folds that keep groups and copies together."),
    "time": marked("Scored on {rows} in {folds} blocks, each later than the rows learned from."),
}


class VerdictPart(Enum):
    """In the order of reading."""

    HEADLINE = auto()
    DETAIL = auto()
    ADVICE = auto()
    CHOICE = auto()
    CAUTION = auto()
    THRESHOLD = auto()
    BAND = auto()
    DISPUTES = auto()


def paragraphs(
    result: Result, parts: Collection[VerdictPart] = tuple(VerdictPart)
) -> list[tuple[VerdictPart, str]]:
    """Those of the parts that have something to say about this result."""
    return [(part, text) for part in parts for text in _texts(part, result)]


def text_of(result: Result, *parts: VerdictPart) -> str:
    return " ".join(text for _, text in paragraphs(result, parts))


def _texts(part: VerdictPart, result: Result) -> list[str]:
    model, positive = result.model, result.targets.positive
    match part:
        case VerdictPart.HEADLINE:
            return [headline(result)]
        case VerdictPart.DETAIL:
            return [detail(result)]
        case VerdictPart.ADVICE:
            return [advice(result)]
        case VerdictPart.CHOICE if model.method != result.comparison[0].name:
            return [tr("{model} was chosen instead.", model=title(model.method))]
        case VerdictPart.CAUTION:
            return cautions(result)
        case VerdictPart.THRESHOLD if model.policy.sets_threshold and positive is not None:
            return [ThresholdSummary(result, positive).in_use.text]
        case VerdictPart.BAND if model.least_confidence:
            return [BandSummary(result).in_use.text]
        case VerdictPart.DISPUTES if result.settings.method is MethodName.CORRECTION:
            return [disputes(result.disputes, result)] if result.disputes else []
    return []


def title(name: str) -> str:
    """A model's name in the user's language."""
    parent, trial = parent_and_trial(name)
    return tr("{model}, tuned {number}", model=tr(parent), number=trial) if trial else tr(name)


def _missed_classes(result: Result) -> list[str]:
    each = metrics.ClassScores.of(result.scores.confusion)
    missed = np.flatnonzero((each.support > 0) & (each.recall < _FOUND_SHARE))
    return [result.model.classes[at] for at in missed]


def _only_class(result: Result) -> str | None:
    """The one class that the model names, if it all but ignores every other."""
    support, missed = result.scores.confusion.sum(axis=1), _missed_classes(result)
    named = [
        n for n, rows in zip(result.model.classes, support, strict=True) if rows and n not in missed
    ]
    return named[0] if missed and len(named) == 1 else None


def headline(result: Result) -> str:
    scores, name = result.scores, title(result.model.method)
    if not result.comparison[0].beats_guessing and not result.leaderboard_row.beats_guessing:
        return tr("Nothing beats guessing on this table")
    if only := _only_class(result):
        return tr("{model} nearly always says {label}", model=name, label=quoted([only]))
    if result.model.policy.sets_threshold and (positive := result.targets.positive) is not None:
        each = metrics.ClassScores.of(scores.confusion)
        return tr(
            "{model} finds {recall} of {label}, and {precision} of its alarms are right",
            model=name,
            recall=f"{each.recall[positive]:.0%}",
            label=quoted([result.model.classes[positive]]),
            precision=f"{each.precision[positive]:.0%}",
        )
    if scores.metric in (Metric.LOG_LOSS, Metric.ACCURACY):
        accuracy = f"{scores.accuracy:.1%}"
        return tr(
            "{model}: {accuracy} accurate on rows it has not seen", model=name, accuracy=accuracy
        )
    return tr(
        "{model}: {metric} {score} on rows it has not seen",
        model=name,
        metric=SCORERS[scores.metric].caption,
        score=SCORERS[scores.metric].format(scores.score),
    )


def detail(result: Result) -> str:
    scores = result.scores
    low, high = scores.accuracy_interval
    expected = tr(
        "Expect an accuracy of {low} to {high} (95% interval); always naming the largest class "
        "gives {baseline}.",
        low=f"{low:.1%}",
        high=f"{high:.1%}",
        baseline=f"{scores.baseline_accuracy:.1%}",
    )
    rows = counted(len(result.scored_rows), "row")
    text = f"{expected} {tr(_SCHEMES[result.scheme], rows=rows, folds=result.folds)}"
    return f"{text} {time_order.reason(result.time_order)}" if result.time_order else text


def simpler_tie(result: Result) -> Compared | None:
    """The simplest model that can be delivered and is practically as good as the first."""
    kept = {candidate.name for candidate in result.candidates}
    rows = {row.name: row for row in result.comparison if row.name in kept and row.beats_guessing}
    for name in _BY_SIMPLICITY:
        if name == result.comparison[0].name:
            break
        if name in rows and rows[name].rank in (Rank.TIED, Rank.BETTER):
            return rows[name]
    return None


def advice(result: Result) -> str:
    """Which model to use."""
    first, scorer = result.comparison[0], SCORERS[result.scores.metric]
    name = title(first.name)
    if not first.beats_guessing:
        return tr(
            "Do not rely on any of these models: none is clearly better than always naming the "
            "largest class. More rows, or other columns, may help."
        )
    if tie := simpler_tie(result):
        return tr(
            "Use {model} for the best predictions. {simpler} is simpler and practically tied "
            "({metric} {theirs} against {own}), so prefer it if you must explain the model.",
            model=name,
            simpler=title(tie.name),
            metric=scorer.caption,
            theirs=scorer.format(tie.score),
            own=scorer.format(first.score),
        )
    others = [row for row in result.comparison[1:] if row.name != BASELINE]
    if not others:
        return tr("Use {model}: it is clearly better than guessing.", model=name)
    if all(row.rank is Rank.WORSE for row in others):
        return tr("Use {model}: it is clearly better than every other model tried.", model=name)
    return tr(
        "Use {model}. It is clearly better than guessing; {other} comes closest to it.",
        model=name,
        other=title(others[0].name),
    )


def cautions(result: Result) -> list[str]:
    scores, found = result.scores, []
    by_accuracy = scores.metric in (Metric.LOG_LOSS, Metric.ACCURACY, Metric.AUC)
    is_plain = by_accuracy and not result.model.policy.sets_threshold
    if is_plain and scores.accuracy_interval[0] <= scores.baseline_accuracy:
        found.append(tr("This is not clearly more accurate than always naming the largest class."))
    if missed := _missed_classes(result):
        found.append(tr("It finds under a tenth of the rows of {classes}.", classes=quoted(missed)))
        if is_plain and result.leaderboard_row.beats_guessing:
            found[-1] += f" {_remedy(result)}"
    if result.rows_left_out:
        found.append(
            tr(
                "As published, it learns from at most {most} rows and none with a gap, which left "
                "out {rows}.",
                most=f"{PUBLISHED_ROWS:,}",
                rows=counted(result.rows_left_out, "row"),
            )
        )
    if result.cut_short:
        found.append(cut_short(result.cut_short))
    if result.failure:
        found.append(tr("A model was left out. {cause}", cause=result.failure))
    if result.stopped:
        found.append(tr("Training was stopped early; this is the best model so far."))
    return found


def _remedy(result: Result) -> str:
    if result.targets.positive is None:
        return tr("To favour rare classes, train for balanced accuracy or F1.")
    return tr(
        "Its probabilities do rank the rows (AUC {auc}), so set what each mistake costs under "
        "Threshold (--costs), or train for balanced accuracy.",
        auc=f"{metrics.auc(result.oof_predictions, result.targets.truth):.2f}",
    )


def skipped(result: Result) -> str:
    if not result.skipped:
        return ""
    return tr("There was no time to try {methods}.", methods=quoted(map(tr, result.skipped)))


def disputes(found: Disputes, result: Result) -> str:
    text = tr(
        "The network and the forest disagree on {rows} ({share}). Against {better}, the referee "
        "fixed {fixed} and broke {broken}.",
        rows=counted(len(found.rows), "row"),
        share=f"{len(found.rows) / len(result.scored_rows):.1%}",
        better=title(found.better),
        fixed=f"{found.fixed:,}",
        broken=f"{found.broken:,}",
    )
    kept = tr("That is no help, so {better} stands in for it.", better=title(found.better))
    return f"{text} {kept}" if found.fell_back else text
