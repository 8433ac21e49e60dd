"""What a method declares to take part in runs and projects. See docs/development.md."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import Field, dataclass
from types import NoneType
from typing import Any, ClassVar, Protocol, runtime_checkable

from engine.base.arrays import Array
from engine.base.language import marked
from engine.base.progress import Monitor
from engine.base.settings import TrainSettings
from engine.evaluation.folds import FOLDS
from engine.learners.base import Predictor
from engine.learners.data import TrainingData
from engine.learners.method import MethodResult
from engine.learners.scoring import ScoringPlugin
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import ColumnEncoder


class Resumable(Protocol):
    """An output from which a run can be continued, with the same features and encoding."""

    @property
    def allowed(self) -> tuple[Array, ...] | None: ...

    @property
    def encoders(self) -> tuple[ColumnEncoder, ...]: ...


class FrontOption(Protocol):
    @property
    def model(self) -> Predictor: ...

    @property
    def oof_predictions(self) -> Array: ...


@runtime_checkable
class Front(Protocol):
    """An output that offers variants of a method's model for the user to pick from."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def options(self) -> Sequence[FrontOption]: ...

    @property
    def chosen(self) -> int: ...

    @property
    def is_picked(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class RunContext:
    """What a run gives to a method."""

    problem: Problem
    encoders: tuple[ColumnEncoder, ...]
    data: TrainingData
    settings: TrainSettings
    resume: Resumable | None = None
    # In a replay, the method's own record.
    replay: Any = None
    # True when an automatic run tries the method beside the one that leads it.
    is_extra: bool = False
    # For the method that leads an automatic run: the others' results, trained as it iterates.
    extra_models: Iterable[MethodResult] | None = None


class MethodPlugin(ScoringPlugin, ABC):
    """Holds no state: one instance serves every run."""

    # Marked text: what it does, and its progress message.
    description: str
    phase = marked("Training")
    # Whether every model that it offers is monotone as `TrainingData.directions` says.
    obeys_directions = False
    # Whether all that it learns and chooses allows for `TrainingData.sample_weight`.
    takes_weights = False
    # The stored class of `MethodResult.record`.
    record_type: type = NoneType
    # Whether it trains on the reduct where that costs no accuracy, and always when published.
    tries_reduct = True
    # Whether a reduct for its published form is found as in the ensemble article.
    uses_published_reduct = True
    # The share of an automatic run's time that it may have, if the usual share is too little.
    greatest_share = 0.0

    @abstractmethod
    def learn(self, context: RunContext, monitor: Monitor, deadline: float) -> MethodResult:
        """Learn until `deadline` on `clock.now`, or until stopped.

        The published form has a fixed amount of work, and its deadline may be infinite. It ends
        when that work is done, and lists in `MethodResult.cut_short` whatever it left undone.
        """

    def published_seconds(self, context: RunContext) -> float:
        """What `learn` needs to finish the published form, within about a factor of two."""
        return self.expected_seconds(context) or 0.0

    def expected_seconds(self, context: RunContext) -> float | None:
        """The least time for a model worth comparing. None keeps it out of the extra models."""
        return None

    def fold_count(self, problem: Problem, settings: TrainSettings) -> int:
        return FOLDS

    def check_settings(self, context: RunContext) -> None:
        """Raise InputError if its settings do not suit the table. Called before every run."""
        return

    def select_features(self, context: RunContext) -> Sequence[Array] | None:
        """In place of any reduct: the features of each fold, then of the delivered model."""
        return None

    def learn_fallback(
        self, context: RunContext, monitor: Monitor, deadline: float
    ) -> MethodResult | None:
        """A quick model, to deliver if the run is stopped while it looks for a reduct."""
        return None

    def describe_model(
        self,
        predictor: Any,
        problem: Problem,
        encoders: Sequence[ColumnEncoder],
        columns_used: Sequence[str],
    ) -> object | None:
        """A stored output about the delivered model, made again whenever another is delivered."""
        return None

    def index_ranges(
        self, output: object, problem: Problem, n_scored: int
    ) -> Iterable[tuple[Array, int]]:
        """If the output is its own: each array of indices in it, with the length that it indexes.

        A project file in which one is out of range is refused.
        """
        return ()
