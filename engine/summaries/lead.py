"""The lead measure in words: what it means, how good the delivered model is, and how sure."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.base.language import marked, tr
from engine.base.settings import Metric
from engine.evaluation import wording
from engine.evaluation.ranking import top_share
from engine.evaluation.scorers import SCORERS
from engine.summaries.names import title
from engine.summaries.units import score_heading, score_text
from engine.tables.column import Format
from engine.tables.notices import quoted

if TYPE_CHECKING:
    from engine.training.result import Result

_TOP_FRACTION = 0.1
_MEANINGS = {
    Metric.LOG_LOSS: marked("Log loss rates the probabilities: 0 is perfect."),
    Metric.ACCURACY: marked("Accuracy is the share of rows that are right."),
    Metric.BALANCED_ACCURACY: marked("Balanced accuracy counts every class alike."),
    Metric.F1: marked("F1 counts both misses and wrong picks."),
    Metric.AUC: marked("AUC rates the ranking: 0.5 is guessing, 1 is perfect."),
    Metric.RMSE: marked("RMSE is the typical miss, with large ones weighing more: 0 is perfect."),
    Metric.MAE: marked("MAE is the average miss: 0 is perfect."),
    Metric.R2: marked("R² is the share of the variation explained: 0 is guessing, 1 is perfect."),
}


def meaning(metric: Metric) -> str:
    return tr(_MEANINGS[metric])


def figure(metric: Metric, score: float, target_format: Format | None = None) -> str:
    """A score with its name, such as "AUC 0.687" or "RMSE $18,400"."""
    return f"{SCORERS[metric].caption} {score_text(metric, score, target_format)}"


def is_percent(metric: Metric) -> bool:
    return SCORERS[metric].number_format.endswith("%")


def plot_scale(metric: Metric, target_format: Format | None = None) -> tuple[str, int]:
    """An axis's label, and the factor that puts scores in the unit in which they are written."""
    caption = score_heading(metric, target_format)
    return (f"{caption} (%)", 100) if is_percent(metric) else (caption, 1)


@dataclass(frozen=True)
class Lead:
    """The delivered model in the lead measure."""

    metric: Metric
    score: float
    interval: tuple[float, ...]
    # The best score that can be had without reading the rows.
    baseline: float
    beats_guessing: bool

    @staticmethod
    def of(result: "Result") -> "Lead":
        metric, row, targets = result.lead_metric, result.leaderboard_row, result.targets
        n_outputs = result.oof_predictions.shape[1]
        baseline, _ = targets.best_guess(metric, n_outputs)
        return Lead(metric, row.score, row.interval, baseline, row.beats_guessing)


def sentence(result: "Result") -> str:
    """What the delivered model of classes achieves, for a reader who knows no statistics."""
    model, lead = title(result.model.method), Lead.of(result)
    # A threshold of the user's is judged as F1 is: by what it finds, and how often it is right.
    metric = Metric.F1 if result.model.policy.sets_threshold else lead.metric
    match metric:
        case Metric.AUC:
            return tr("{model}: {achievement}", model=model, achievement=_ranking(result, lead))
        case Metric.F1:
            return wording.found_and_right(
                model, result.class_scores.confusion, result.model.classes, result.targets.positive
            )
        case Metric.BALANCED_ACCURACY:
            return wording.found_on_average(model, lead.score)
        case Metric.LOG_LOSS:
            return tr(
                "{model} removes {share} of the uncertainty about {target}",
                model=model,
                share=f"{1 - lead.score / max(lead.baseline, lead.score, 1e-12):.0%}",
                target=quoted([result.model.labelling.target]),
            )
        case Metric.ACCURACY:
            text = marked("{model}: {accuracy} accurate on rows it has not seen")
            return tr(text, model=model, accuracy=f"{lead.score:.1%}")
    raise ValueError(f"{metric} is not a metric of classes")


def evidence(result: "Result") -> list[str]:
    """The sentences that back `sentence` up: the score with its interval, and the baseline."""
    lead, found = Lead.of(result), []
    scorer, by_threshold = SCORERS[lead.metric], result.model.policy.sets_threshold
    if lead.metric is Metric.AUC and lead.beats_guessing and not by_threshold:
        found += _concentration(result)
    score = tr(
        "{metric} is {score} (95% interval {low} to {high}).",
        metric=scorer.caption,
        score=scorer.format(lead.score),
        low=scorer.format(lead.interval[0]),
        high=scorer.format(lead.interval[1]),
    )
    return [*found, score, _baseline(result, lead), *on_paired_test(lead)]


def on_paired_test(lead: Lead) -> list[str]:
    """The test against guessing is paired and stricter, so the interval alone can mislead."""
    (low, high), scorer = lead.interval, SCORERS[lead.metric]
    looks_clear = lead.baseline < low if scorer.greater_is_better else high < lead.baseline
    if lead.beats_guessing and not looks_clear:
        return [tr("That is within the interval, but on the same rows the lead is real.")]
    if looks_clear and not lead.beats_guessing:
        return [tr("On these rows, a lead of this size can still be luck.")]
    return []


def _baseline(result: "Result", lead: Lead) -> str:
    score, positive = SCORERS[lead.metric].format(lead.baseline), result.targets.positive
    if lead.metric is Metric.ACCURACY:
        return tr("Always naming the largest class gives {score}.", score=score)
    if lead.metric is Metric.F1 and positive is not None:
        label = _label(result, positive)
        return tr("Calling every row {label} gives {score}.", label=label, score=score)
    return tr("Guessing gives {score}.", score=score)


def _label(result: "Result", label: int) -> str:
    return quoted([result.model.classes[label]])


def _rare_class(result: "Result") -> int | None:
    return wording.rare_class(result.class_scores.confusion.sum(axis=1))


def _share_in_top(result: "Result", label: int) -> float:
    is_member, sample_weight = result.targets.truth == label, result.targets.sample_weight
    return top_share(result.oof_predictions[:, label], is_member, _TOP_FRACTION, sample_weight)


def _ranking(result: "Result", lead: Lead) -> str:
    classes = result.model.classes
    if (rare := _rare_class(result)) is not None:
        return wording.top_tenth(f"{_share_in_top(result, rare):.0%}", classes[rare])
    return wording.ranked_pairs(f"{lead.score:.0%}", classes, result.targets.positive)


def _concentration(result: "Result") -> list[str]:
    """Even a perfect top tenth holds only part of a class that is larger than a tenth."""
    if (rare := _rare_class(result)) is None:
        return []
    overall = result.targets.mean(result.targets.truth == rare)
    text = tr(
        "{label} makes up {inside} of that tenth, against {overall} of all rows.",
        label=_label(result, rare),
        inside=f"{_share_in_top(result, rare) * overall / _TOP_FRACTION:.1%}",
        overall=f"{overall:.1%}",
    )
    return [text]
