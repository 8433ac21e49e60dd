"""Whether labelled rows bear out a model's held-out score and, if not, what has changed."""

from dataclasses import dataclass, replace

import numpy as np

from engine.base.arrays import Array
from engine.base.settings import Metric
from engine.evaluation.drift import shifted_class
from engine.evaluation.expectation import Expectation
from engine.evaluation.lead import DOMINANT_SHARE
from engine.evaluation.metrics import Z_95, wilson_interval
from engine.evaluation.overlap import Overlap
from engine.evaluation.ranking import auc_at_mix
from engine.evaluation.scorers import SCORERS
from engine.inference.tally import LabelTally
from engine.training.model import Model

# Standard errors beyond which a gap is no luck: one unchanged file in 200 falls so far short.
_CLEAR = 2.58
# A gain of so many negligible gaps is more than new rows ever bring.
_FLATTERING_GAPS = 5
# In fewer rows, a tenth is too few to speak of.
_ROWS_FOR_A_TENTH = 50


@dataclass(frozen=True, eq=False)
class Judgement:
    metric: Metric
    # None for AUC on a single class; `expected` is None if the model did not record it.
    score: float | None
    expected: float | None
    auc: float | None
    confusion: Array
    # The mean probability of each class, shape (n_classes,).
    predicted_shares: Array
    # The rarer of two classes, and how much of it lies in the tenth of rows likeliest to be it.
    rare_class: int | None
    top_share: float | None
    # None if the model cannot tell.
    overlap: Overlap | None
    shifted_class: int | None = None
    ranks_worse: bool | None = None
    # By the lead measure or, if the model did not record one, by accuracy.
    scores_worse: bool = False
    # Short of proof: the score is too good, or the classes have just the training rows' counts.
    may_be_training_rows: bool = False

    @property
    def class_counts(self) -> Array:
        counts: Array = self.confusion.sum(axis=1)
        return counts

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float:
        return float(np.trace(self.confusion) / self.rows)

    @property
    def has_training_rows(self) -> bool:
        return self.overlap is not None and self.overlap.share > 0


def judge(model: Model, tally: LabelTally, overlap: Overlap | None) -> Judgement:
    expectation, counts = model.class_expectation, tally.class_counts
    auc, rare_class, top_share = tally.score(Metric.AUC), None, None
    if len(counts) == 2:
        usual = expectation.class_counts if expectation else counts
        positive = model.labelling.positive or 0
        rare_class = 1 - positive if usual[positive] > DOMINANT_SHARE * usual.sum() else positive
        if auc is not None and tally.rows >= _ROWS_FOR_A_TENTH:
            top_share = tally.top_share(rare_class)
    if expectation:
        metric, expected = expectation.lead.metric, expectation.lead.score
    elif counts.max() > DOMINANT_SHARE * tally.rows:
        metric, expected = Metric.AUC, None
    else:
        metric, expected = Metric.ACCURACY, model.accuracy
    found = Judgement(
        metric,
        tally.score(metric),
        expected,
        auc,
        tally.confusion,
        tally.predicted_counts / tally.rows,
        rare_class,
        top_share,
        overlap,
    )
    return _against(expectation, found, tally) if expectation else _by_accuracy(model, found)


def _by_accuracy(model: Model, found: Judgement) -> Judgement:
    if found.auc is None:
        return found
    low, high = wilson_interval(found.accuracy, found.rows)
    least, most = model.accuracy_interval
    return replace(found, scores_worse=high < least, may_be_training_rows=low > most)


def _against(expectation: Expectation, found: Judgement, tally: LabelTally) -> Judgement:
    counts, lead = found.class_counts, expectation.lead
    shifted = shifted_class(expectation.class_counts, counts, expectation.design_effect)
    if shifted is not None and found.rare_class is not None:
        shifted = found.rare_class
    if found.auc is None or found.score is None:
        return replace(found, shifted_class=shifted)

    def clear_gain(metric: Metric, gain: float, least_error: float, held_out_error: float) -> float:
        """In negligible gaps, or 0 if luck could account for it."""
        # A few rows can show no spread of their own, and rows in groups show too little.
        usual_error = held_out_error * np.sqrt(expectation.scored_rows / found.rows)
        error = np.hypot(max(tally.error(metric), least_error, usual_error), held_out_error)
        return (
            gain / SCORERS[metric].negligible_gap(lead.score) if abs(gain) > _CLEAR * error else 0
        )

    # With three classes or more, "the rest" that a class is ranked against changes with the mix.
    low, high = sorted([expectation.auc, auc_at_mix(expectation.pair_aucs, counts)])
    auc = min(max(found.auc, low), high)
    # Hanley and McNeil's error is about this, for the class with the fewest rows.
    present = counts[counts > 0]
    least_error = np.sqrt(auc * (1 - auc) / 2 * np.sum(1 / present)) / (len(present) - 1)
    gain = ranking = clear_gain(Metric.AUC, found.auc - auc, least_error, expectation.auc_error)
    if lead.metric is not Metric.AUC:
        sign = 1 if SCORERS[lead.metric].greater_is_better else -1
        error = (lead.interval[1] - lead.interval[0]) / (2 * Z_95)
        gain = clear_gain(lead.metric, sign * (found.score - lead.score), 0, error)
    is_too_good = (gain if shifted is None else ranking) > _FLATTERING_GAPS
    has_same_counts = np.array_equal(counts, expectation.class_counts)
    return replace(
        found,
        shifted_class=shifted,
        ranks_worse=bool(ranking < -1),
        scores_worse=bool(gain < -1),
        may_be_training_rows=bool(is_too_good or (found.overlap is None and has_same_counts)),
    )
