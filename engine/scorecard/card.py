"""The stored scorecard: a look-up of points for each column, their sum, and a link."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.schema import stored
from engine.evaluation.links import AffineLink, Softmax
from engine.learners.pushes import Pushes


@stored("bins")
@dataclass(frozen=True, eq=False)
class Bins:
    """One feature's intervals or groups of categories, and last a bin for gaps."""

    feature: int
    # Of a quantity, ascending: in the column's own units, and as the float32 that such a value is
    # encoded to. A value on a cut belongs to the interval above it.
    cuts: Array
    encoded_cuts: Array
    # Of a category, (n_levels,): each code's bin. Empty for a quantity. A category that training
    # never saw has the last code if its encoder `has_other`, and is otherwise a gap.
    bin_of_code: Array
    is_by_hand: bool = False

    @property
    def is_category(self) -> bool:
        return len(self.bin_of_code) > 0

    @property
    def gap_bin(self) -> int:
        return int(self.bin_of_code.max() if self.is_category else len(self.cuts)) + 1

    @property
    def n_bins(self) -> int:
        return self.gap_bin + 1

    def assign(self, values: Array) -> Array:
        """The bin of each of the feature's encoded values."""
        if self.is_category:
            is_known = (values >= 0) & (values < len(self.bin_of_code))
            found = self.bin_of_code[np.where(is_known, values, 0).astype(np.intp)]
        else:
            is_known = ~np.isnan(values)
            found = self.encoded_cuts.searchsorted(values.astype(np.float32, copy=False), "right")
        return np.where(is_known, found, self.gap_bin)

    def check(self, width: int) -> None:
        codes, cuts = self.bin_of_code, self.encoded_cuts
        if not (
            0 <= self.feature < width
            and codes.ndim == cuts.ndim == 1
            and codes.dtype.kind == "i"
            and ((codes >= 0) & (codes < len(codes))).all()
            and cuts.shape == self.cuts.shape
            and np.isfinite([cuts, self.cuts]).all()
            and (cuts[1:] > cuts[:-1]).all()
        ):
            raise ValueError("a scorecard's bins do not fit the table")


@stored("characteristic")
@dataclass(frozen=True, eq=False)
class Characteristic:
    """One column of the card."""

    bins: Bins
    # (n_bins, n_scores), whole numbers.
    points: Array
    # (n_bins,): the training rows. Those of a bin that too few people share are counted in the
    # largest bin, so that subtraction cannot reveal them; its own count is then 0.
    counts: Array
    # (n_bins, n_scores), and NaN where the count is 0. The rate is the share of the positive class
    # or of each of many classes, or a number's mean. The weight of evidence rises with the score;
    # for a number, it is the bin's mean less the table's.
    rates: Array
    weights_of_evidence: Array
    # Of many classes, the mean over them. Of a number, the share of its variance between the bins.
    information_value: float

    def points_of(self, matrix: Array) -> Array:
        """(n_rows, n_scores)"""
        points: Array = self.points[self.bins.assign(matrix[:, self.bins.feature])]
        return points

    def check(self, width: int, n_scores: int) -> None:
        self.bins.check(width)
        shape = (self.bins.n_bins, n_scores)
        if not (
            self.points.shape == self.rates.shape == self.weights_of_evidence.shape == shape
            and self.counts.shape == shape[:1]
            and self.points.dtype.kind == "i"
        ):
            raise ValueError("a scorecard's points do not fit its bins")


@stored("scorecard")
@dataclass(frozen=True, eq=False)
class Scorecard:
    """Two classes and a number have one score, and many classes one each.

    Of two classes, a high score means that the positive one is unlikely. Of many, the highest
    score is the likeliest class's. A number is its score times `point_value`, within its bounds.
    """

    # The most telling first. There are none if no column tells more than luck would.
    characteristics: tuple[Characteristic, ...]
    # (n_scores,), whole numbers that every row starts from.
    base_points: Array
    # (n_scores, n_outputs) and (n_outputs,): raw scores are totals @ slopes + intercepts.
    slopes: Array
    intercepts: Array
    link: Softmax | AffineLink
    # For classes, the score at which the scale is stated.
    base_score: int = 0

    @property
    def n_scores(self) -> int:
        return len(self.base_points)

    @property
    def features(self) -> Array:
        return np.array([each.bins.feature for each in self.characteristics], dtype=np.int64)

    @property
    def point_value(self) -> float:
        """For a number, a power of ten in its units. For classes, 1."""
        return self.link.deviation if isinstance(self.link, AffineLink) else 1.0

    @property
    def is_by_hand(self) -> bool:
        return any(each.bins.is_by_hand for each in self.characteristics)

    def totals(self, matrix: Array) -> Array:
        """(n_rows, n_scores), whole numbers."""
        totals = np.tile(self.base_points, (len(matrix), 1))
        for each in self.characteristics:
            totals += each.points_of(matrix)
        return totals

    def predict_totals(self, totals: Array) -> Array:
        """(n_rows, n_outputs), from totals of shape (n_rows, n_scores)."""
        outputs = self.link.inverse(totals @ self.slopes + self.intercepts)
        return outputs.astype(np.float32) if isinstance(self.link, Softmax) else outputs

    def in_units(self, points: Array) -> Array:
        """Points as the card shows them: a number's are in its units."""
        value = self.point_value
        if value == 1:
            return points
        # 3 / 10 is 0.3, and 3 × 0.1 is not.
        return points * value if value > 1 else points / float(f"{1 / value:.0e}")

    @property
    def base_name(self) -> str:
        return marked("The best row")

    def pushes(self, inputs: Array, output: int) -> Pushes:
        """The points that each column loses against its best bin."""
        # (n_columns, n_rows, n_scores)
        lost = np.zeros((len(self.characteristics), len(inputs), self.n_scores))
        best = self.base_points.copy()
        for own, each in zip(lost, self.characteristics, strict=True):
            merits = each.points[:, 0]
            if self.n_scores > 1:
                merits = each.points[:, output] - each.points.mean(axis=1)
            best += (most := each.points[merits.argmax()])
            own[:] = each.points_of(inputs) - most
        if isinstance(self.link, AffineLink):
            base = float(self.in_units(best)[0])
            return Pushes(base, self.features, self.in_units(lost[:, :, 0].T))
        base = float(self._log_odds(best, output))
        if self.n_scores == 1:
            slope = self.slopes[0, output] - self.slopes[0, 1 - output]
            return Pushes(base, self.features, slope * lost[:, :, 0].T, 1 / slope)
        # One class's odds against many are no sum, so the columns are changed one by one, down the
        # card and then up it, and each gets the mean of its two steps.
        down, up = (
            np.diff(self._log_odds(best + each.cumsum(axis=0), output), axis=0, prepend=base)
            for each in (lost, lost[::-1])
        )
        return Pushes(base, self.features, (down + up[::-1]).T / 2)

    def _log_odds(self, totals: Array, output: int) -> Array:
        raw = totals @ self.slopes + self.intercepts
        odds: Array = raw[..., output] - np.logaddexp.reduce(np.delete(raw, output, -1), axis=-1)
        return odds

    def predict(self, inputs: Array) -> Array:
        return self.predict_totals(self.totals(inputs))

    def check(self, width: int, n_outputs: int) -> None:
        n_scores = n_outputs if n_outputs > 2 else 1
        if not (
            self.base_points.shape == (n_scores,)
            and self.base_points.dtype == np.int64
            and self.slopes.shape == (n_scores, n_outputs)
            and self.intercepts.shape == (n_outputs,)
            and np.isfinite(self.slopes + self.intercepts).all()
            and isinstance(self.link, Softmax) == (n_outputs > 1)
        ):
            raise ValueError("a scorecard's scale does not fit the target")
        for each in self.characteristics:
            each.check(width, n_scores)
