"""Whether labelled rows bear out the errors, totals and ranges that a model of a number promised.

Under heavy tails a few rows decide the RMSE and the total of any file, and no standard error of
those can be trusted. So the tests are made on capped errors, whose means are nearly normal.
"""

import math
from dataclasses import dataclass

import scipy

from engine.evaluation.expectation import HeldOutMean, NumberExpectation
from engine.evaluation.overlap import Overlap
from engine.inference.error_tally import ErrorTally, Moments

# Standard errors beyond which a gap is no luck. There are three tests, one of them two-sided.
_CLEAR = 3.0
_FEWEST_ROWS = 10
# A change of the errors' size, or of their mean, by less than this share of their size is slight.
_NOTABLE_CHANGE = 0.1
# Ranges are promised to hold their share of the rows to within this.
_COVERAGE_SLACK = 0.03
# Errors under this share of the held-out ones are smaller than new rows ever bring.
_FLATTERING_SHARE = 0.6


@dataclass(frozen=True)
class NumberJudgement:
    rows: int
    # In the lead measure. Like `r2`, None for R² if the labels never vary.
    score: float | None
    rmse: float
    mae: float
    r2: float | None
    # The share of the labels that lie in their ranges.
    coverage: float
    # Of the labelled rows.
    actual_total: float
    predicted_total: float
    # The position of a row that has most of the squared error, and that share.
    dominant_row: tuple[int, float] | None
    # None if the model cannot tell.
    overlap: Overlap | None
    errors_larger: bool
    is_biased: bool
    ranges_too_narrow: bool
    # Short of proof: the errors are too small, or the labels have just the training rows' mean.
    may_be_training_rows: bool

    @property
    def bias(self) -> float | None:
        """The share by which the predictions' total exceeds the labels', if that is positive."""
        return self.predicted_total / self.actual_total - 1 if self.actual_total > 0 else None

    @property
    def has_training_rows(self) -> bool:
        return self.overlap is not None and self.overlap.share > 0


def judge_numbers(
    expectation: NumberExpectation, coverage: float, tally: ErrorTally, overlap: Overlap | None
) -> NumberJudgement:
    """`coverage` is the share of the rows that the ranges are meant to hold."""
    rows, usual_size = tally.rows, expectation.capped_size.mean

    def clear_change(found: Moments, held_out: HeldOutMean) -> float:
        """0 if it is slight, or if luck could account for it."""
        # A few rows can show no spread of their own, and rows in groups show too little.
        usual_error = held_out.error * math.sqrt(expectation.scored_rows / rows)
        error = math.hypot(max(found.error, usual_error), held_out.error)
        change, least = found.mean - held_out.mean, _NOTABLE_CHANGE * usual_size
        return change if rows >= _FEWEST_ROWS and abs(change) > max(_CLEAR * error, least) else 0

    growth = clear_change(tally.capped_sizes, expectation.capped_size)
    shift = clear_change(tally.capped_errors, expectation.capped_error)
    has_same_labels = rows == expectation.scored_rows and math.isclose(
        tally.labels.mean, expectation.mean
    )
    is_too_good = growth < -(1 - _FLATTERING_SHARE) * usual_size
    return NumberJudgement(
        rows,
        tally.score(expectation.lead.metric),
        tally.rmse,
        tally.mae,
        tally.r2,
        tally.n_inside / rows,
        rows * tally.labels.mean,
        rows * (tally.labels.mean + tally.errors.mean),
        _dominant_row(expectation, tally),
        overlap,
        errors_larger=growth > 0 and tally.mae > expectation.mae,
        is_biased=shift * tally.errors.mean > 0,
        ranges_too_narrow=rows >= _FEWEST_ROWS and _holds_too_few(expectation, coverage, tally),
        may_be_training_rows=is_too_good or (overlap is None and has_same_labels),
    )


def _holds_too_few(expectation: NumberExpectation, coverage: float, tally: ErrorTally) -> bool:
    """A binomial test, on as many independent rows as this file and the held-out rows are worth."""
    count = 1 / (expectation.design_effect * (1 / tally.rows + 1 / expectation.scored_rows))
    inside, least = count * tally.n_inside / tally.rows, coverage - _COVERAGE_SLACK
    return tally.n_inside < least * tally.rows and bool(
        scipy.special.betainc(count - inside, inside + 1, 1 - least) < scipy.special.ndtr(-_CLEAR)
    )


def _dominant_row(expectation: NumberExpectation, tally: ErrorTally) -> tuple[int, float] | None:
    is_raised = tally.rmse > (1 + _NOTABLE_CHANGE) * expectation.rmse
    if tally.rows < 2 * _FEWEST_ROWS or not is_raised:
        return None
    share = (tally.worst_error / tally.rmse) ** 2 / tally.rows
    return (tally.worst_row, share) if share > 0.5 else None
