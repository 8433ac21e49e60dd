"""Every figure of performance, from held-out rows of any origin."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from engine.base import weighting
from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, Metric
from engine.evaluation.curves import Curve, calibration_bins, curves_of
from engine.evaluation.estimates import Estimate, Separation, plain_estimate, score_estimate
from engine.evaluation.gains import N_DECILES, Gains, Parts, Ranking, gini_and_influences
from engine.evaluation.stability import Stability, score_of
from engine.inference.held_out import HeldOut, Origin
from engine.inference.scoring import matched
from engine.tables.encoding.encoders import encode

# A column's stability is measured on at most so many rows, and so many encoded cells.
_STABILITY_ROWS, _STABILITY_CELLS = 100_000, 4_000_000


@dataclass(frozen=True, eq=False)
class RankedRows:
    """The rows in the order of one score, against one outcome."""

    gains: Gains
    # None for a number.
    calibration: Parts | None = None
    # Of a class against the rest, if the rows hold both: "auc", "gini" and "ks", and its curves.
    scores: Mapping[str, Estimate] = field(default_factory=dict)
    curves: Mapping[str, Curve] = field(default_factory=dict)
    # Of a number: each decile's "rmse", "mae" and "coverage", (n_deciles,).
    errors: Mapping[str, Array] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class PopulationStability:
    # None for a model from format version 1 or 2.
    score: Stability | None
    # The least stable first.
    columns: tuple[Stability, ...]
    # The columns that hold dates. Later rows have later dates, which is no finding.
    dates: frozenset[str]


@dataclass(frozen=True, eq=False)
class Performance:
    held_out: HeldOut
    # By `Metric` value, and "gini", "ks", "brier", "bias" and "coverage". One that does not suit
    # the task, or that these rows cannot tell, is absent. Of many classes, "auc", "gini" and "ks"
    # are the means of each class's against the rest.
    scores: Mapping[str, Estimate]
    # By the positive class's probability, or the predicted number. Of many classes, by the
    # probability of the class that is named, against whether that is right.
    ranked: RankedRows
    # For a number, empty and None. The matrix is true by predicted.
    by_class: tuple[RankedRows, ...]
    confusion: Array | None
    # None for the folds, which are the training rows.
    stability: PopulationStability | None


def evaluate(held_out: HeldOut, monitor: Monitor | None = None) -> Performance:
    monitor = monitor or Monitor()
    monitor.begin(tr("Measuring the model"))
    stability = None if held_out.origin is Origin.FOLDS else _stability(held_out, monitor)
    if held_out.model.is_number:
        return _of_numbers(held_out, stability, monitor)
    return _of_classes(held_out, stability, monitor)


def _scores(held_out: HeldOut, monitor: Monitor, *wanted: Metric) -> dict[str, Estimate]:
    targets, found = held_out.targets, {}
    given = held_out.predictions, held_out.predicted
    for metric in wanted:
        monitor.check()
        score, influences = targets.score(metric, *given), targets.influences(metric, *given)
        found[metric.value] = score_estimate(metric, score, influences, targets)
    return found


def _mean(values: Array, held_out: HeldOut, *bounds: float) -> Estimate:
    targets, (low, high) = held_out.targets, bounds or (-np.inf, np.inf)
    influences = weighting.mean_influences(values.astype(np.float64), targets.sample_weight)
    return plain_estimate(targets.mean(values.astype(np.float64)), influences, targets, (low, high))


def _of_classes(
    held_out: HeldOut, stability: PopulationStability | None, monitor: Monitor
) -> Performance:
    probabilities, predicted, targets = held_out.predictions, held_out.predicted, held_out.targets
    truth, (n_rows, n_classes) = targets.truth, probabilities.shape
    by_class, total = [], None
    for label in range(n_classes):
        monitor.begin(tr("Measuring the model"), label / n_classes)
        chances, is_member = probabilities[:, label], truth == label
        ranking, own = Ranking.of(chances, targets.sample_weight), {}
        if curves := curves_of(chances, is_member, ranking):
            separation = Separation.of(ranking, is_member)
            own = separation.estimates(targets)
            total = total.plus(separation) if total else separation
        gains, bins = Gains.of(ranking, is_member), calibration_bins(ranking, is_member)
        by_class.append(RankedRows(gains, bins, own, curves))
    rows = np.arange(n_rows)
    squares = np.einsum("ij,ij->i", probabilities, probabilities, dtype=np.float64)
    squares += 1 - 2 * probabilities[rows, truth].astype(np.float64)
    scores = _scores(
        held_out, monitor, Metric.ACCURACY, Metric.BALANCED_ACCURACY, Metric.F1, Metric.LOG_LOSS
    )
    # As is usual, only one of two classes counts.
    scores["brier"] = _mean(squares.clip(0) / (2 if n_classes == 2 else 1), held_out, 0, 2)
    if targets.positive is None:
        ranking = Ranking.of(probabilities[rows, predicted], targets.sample_weight)
        is_right = predicted == truth
        ranked = RankedRows(Gains.of(ranking, is_right), calibration_bins(ranking, is_right))
        if total:
            scores |= total.over(sum(bool(each.scores) for each in by_class)).estimates(targets)
    else:
        ranked = by_class[targets.positive]
        scores |= ranked.scores
    confusion = targets.confusion(predicted, n_classes)
    return Performance(held_out, scores, ranked, tuple(by_class), confusion, stability)


def _of_numbers(
    held_out: HeldOut, stability: PopulationStability | None, monitor: Monitor
) -> Performance:
    assert held_out.bounds is not None
    targets, (low, high) = held_out.targets, held_out.bounds.T
    actual = targets.truth
    errors, is_covered = held_out.predicted - actual, (low <= actual) & (actual <= high)
    ranking = Ranking.of(held_out.predicted, targets.sample_weight)
    scores = _scores(held_out, monitor, Metric.RMSE, Metric.MAE)
    if np.ptp(actual):
        scores |= _scores(held_out, monitor, Metric.R2)
        scores["gini"] = plain_estimate(*gini_and_influences(ranking, actual), targets, (-1, 1))
    scores["bias"], coverage = _mean(errors, held_out), targets.mean(is_covered)
    influences = weighting.mean_influences(is_covered, targets.sample_weight)
    scores["coverage"] = score_estimate(Metric.ACCURACY, coverage, influences, targets)
    monitor.check()
    gains = Gains.of(ranking, actual)
    squared, absolute, covered = (
        ranking.totals(values, N_DECILES).clip(0) / gains.deciles.rows
        for values in (errors**2, np.abs(errors), is_covered)
    )
    by_decile = {"rmse": np.sqrt(squared), "mae": absolute, "coverage": covered}
    return Performance(held_out, scores, RankedRows(gains, errors=by_decile), (), None, stability)


def _stability(held_out: HeldOut, monitor: Monitor) -> PopulationStability:
    model, profiles = held_out.model, held_out.model.used_profiles
    inputs = dict(zip(model.places, matched(model, held_out.table), strict=True))
    columns, n_tests = [], len(profiles) + 1
    for profile in profiles:
        encoder, _ = model.places[profile.name]
        most = min(_STABILITY_ROWS, _STABILITY_CELLS // len(encoder.levels))
        rows = held_out.rows[spread(len(held_out.rows), most)]
        values = encode([encoder], [inputs[profile.name]], rows, 1, monitor).matrix[:, 0]
        columns.append(Stability.of(profile.name, profile.edges, profile.counts, values, n_tests))
    score = None
    if own := model.score_profile:
        scores = score_of(held_out.predictions, model.labelling.positive)
        score = own.stability(model.labelling.target, scores, n_tests)
    dates = frozenset(each.name for each in model.encoders if each.format.kind is Kind.DATE)
    columns.sort(key=lambda each: (each.name in dates, not each.has_shifted, -each.psi))
    return PopulationStability(score, tuple(columns), dates)
