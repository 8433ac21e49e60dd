"""What every metric provides, for classes and for numbers.

`outputs` are a model's, (n_rows, n_outputs): probabilities, or one column of numbers. `predicted`
and `truth` are (n_rows,): classes, or numbers. `positive` is the class of interest among two.
With a `sample_weight`, scores are weighted, and each influence is already times its row's weight.
"""

from abc import ABC, abstractmethod

from engine.base.arrays import Array
from engine.base.language import tr
from engine.evaluation.cross_fit import CrossFit
from engine.evaluation.metrics import standard_error


class Scorer(ABC):
    name: str
    # The name of the model that `guess` describes.
    baseline: str
    greater_is_better: bool
    # The least and the most that a score can be.
    bounds: tuple[float, float]
    # True if it reads the predicted classes, and not the outputs alone.
    depends_on_threshold: bool
    # True if a score is in the target's units.
    has_units = False
    number_format = ".3f"
    # The work of comparing models by it, in multiples of a mean of the rows' losses.
    effort = 1.0

    @property
    def caption(self) -> str:
        return tr(self.name)

    def format(self, score: float) -> str:
        return format(score, self.number_format)

    @abstractmethod
    def score(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
        /,
    ) -> float: ...

    @abstractmethod
    def influences(
        self,
        outputs: Array,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
        /,
    ) -> Array:
        """The influence function, (n_rows,): what each row adds to the score. Its mean is zero."""

    @abstractmethod
    def guess(
        self, truth: Array, n_outputs: int, sample_weight: Array | None = None, /
    ) -> tuple[Array, Array]:
        """`outputs` and `predicted` of a model that has no columns."""

    def best_guess(
        self,
        truth: Array,
        n_outputs: int,
        positive: int | None,
        sample_weight: Array | None = None,
        /,
    ) -> tuple[float, Array]:
        """The best score that can be had without reading the rows, and its influences."""
        guess = *self.guess(truth, n_outputs, sample_weight), truth, positive, sample_weight
        return self.score(*guess), self.influences(*guess)

    def chance_error(
        self,
        predicted: Array,
        truth: Array,
        positive: int | None,
        sample_weight: Array | None = None,
        /,
    ) -> float:
        """The standard error of a model that knows nothing, if the influences can understate it."""
        return 0.0

    def lead_error(
        self,
        outputs: Array,
        truth: Array,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
        /,
    ) -> float:
        """The standard error of a model's lead over guessing, which has these `influences`."""
        return standard_error(influences, groups)

    @abstractmethod
    def fit_decision(
        self,
        outputs: Array,
        truth: Array,
        cross_fit: CrossFit,
        positive: int | None,
        sample_weight: Array | None = None,
        /,
    ) -> tuple[Array, Array]:
        """Weights for new rows' outputs, (n_outputs,), and the cross-fitted `predicted`."""

    @abstractmethod
    def interval(
        self,
        score: float,
        influences: Array,
        groups: Array | None,
        sample_weight: Array | None = None,
    ) -> tuple[float, float]:
        """The score's 95% confidence interval."""

    @abstractmethod
    def negligible_gap(self, score: float) -> float:
        """A difference from `score` that matters to nobody."""
