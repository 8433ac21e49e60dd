"""A trained model: the whole path from raw columns to predictions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from engine.base.arrays import Array
from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.base.settings import Direction, Policy
from engine.base.steps import AppliedStep
from engine.evaluation.background import Background
from engine.evaluation.decision import confidence, decide
from engine.evaluation.expectation import Expectation, NumberExpectation
from engine.evaluation.overlap import RowSketch
from engine.evaluation.profiles import Profile
from engine.evaluation.profit import ProfitPlan
from engine.evaluation.stability import ScoreProfile
from engine.learners.base import Predictor
from engine.tables.audit.target import Labelling
from engine.tables.column import Format
from engine.tables.encoding.encoders import ColumnEncoder
from engine.tables.preparation.lineage import sources_of
from engine.tables.table import Expected
from engine.training.intervals import PredictionIntervals

_CHUNK_ROWS = 4096
_CHUNK_CELLS = 2_000_000


@stored("decision_rule")
@dataclass(frozen=True, eq=False)
class DecisionRule:
    """How probabilities become a class, and which rows are too unsure to decide."""

    # What the user chose. Its threshold is in `class_weights`, and its band in `least_confidence`.
    policy: Policy
    # Shape (n_classes,): multiplied into the probabilities before the largest is taken.
    class_weights: Array
    least_confidence: float = 0.0

    def predict(self, probabilities: Array) -> Array:
        return decide(probabilities, self.class_weights)

    def is_unsure(self, probabilities: Array) -> Array:
        return confidence(probabilities, self.class_weights) < self.least_confidence


@stored("model")
@dataclass(frozen=True, eq=False)
class Model:
    method: ModelName
    # Every column of the training file in its order, and the words that meant "no value" there.
    table_columns: tuple[str, ...]
    gaps: tuple[str, ...]
    labelling: Labelling
    target_format: Format
    encoders: tuple[ColumnEncoder, ...]
    # The inputs that the predictor reads.
    columns_used: tuple[str, ...]
    predictor: Predictor
    # On held-out rows. None and empty for a number.
    accuracy: float | None = None
    accuracy_interval: tuple[float, ...] = ()
    # None: the likeliest class is predicted, and no row is too unsure.
    decision_rule: DecisionRule | None = None
    # Empty in a model from format version 1.
    profiles: tuple[Profile, ...] = ()
    # The training file's, unless that was Unicode.
    encoding: str | None = None
    # These three are None in a model from format version 1 or 2.
    expectation: Expectation | NumberExpectation | None = None
    row_sketch: RowSketch | None = None
    background: Background | None = None
    # None for classes.
    intervals: PredictionIntervals | None = None
    # None in a model from format version 1 or 2.
    score_profile: ScoreProfile | None = None
    # None until the user enters a campaign.
    profit_plan: ProfitPlan | None = None
    # The column by which its training rows and scores were weighted. Scoring does not need it.
    weight_column: str | None = None
    # The inputs in which it is monotone.
    directions: Mapping[str, Direction] = field(default_factory=dict)
    # What is done to new rows before they are encoded, and how the columns for that were read.
    steps: tuple[AppliedStep, ...] = ()
    source_formats: Mapping[str, Format] = field(default_factory=dict)

    @property
    def holds_rows(self) -> bool:
        return bool(getattr(self.predictor, "holds_rows", False))

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labelling.classes

    @property
    def is_number(self) -> bool:
        return self.labelling.is_number

    @property
    def class_expectation(self) -> Expectation | None:
        return self.expectation if isinstance(self.expectation, Expectation) else None

    @property
    def number_expectation(self) -> NumberExpectation:
        assert isinstance(self.expectation, NumberExpectation)
        return self.expectation

    @property
    def policy(self) -> Policy:
        policy = self.decision_rule.policy if self.decision_rule else Policy()
        if self.intervals:
            policy = Policy(coverage=self.intervals.coverage)
        return replace(policy, campaign=self.profit_plan.campaign if self.profit_plan else None)

    @property
    def class_weights(self) -> Array:
        rule = self.decision_rule
        return rule.class_weights if rule else np.ones(len(self.classes))

    @property
    def least_confidence(self) -> float:
        return self.decision_rule.least_confidence if self.decision_rule else 0.0

    @cached_property
    def columns_needed(self) -> list[str]:
        """Those that `columns_used` come from. New rows need have no others."""
        return sources_of(self.steps, self.columns_used)

    @cached_property
    def width(self) -> int:
        return sum(len(encoder.levels) for encoder in self.encoders)

    @cached_property
    def places(self) -> dict[str, tuple[ColumnEncoder, slice]]:
        """Each input's encoder, and where its features stand in an encoded row."""
        ends = np.cumsum([len(encoder.levels) for encoder in self.encoders]).tolist()
        return {
            encoder.name: (encoder, slice(end - len(encoder.levels), end))
            for encoder, end in zip(self.encoders, ends, strict=True)
        }

    @cached_property
    def used_profiles(self) -> tuple[Profile, ...]:
        used = set(self.columns_used)
        return tuple(profile for profile in self.profiles if profile.name in used)

    @cached_property
    def used_features(self) -> Array:
        """Their positions in an encoded row, in the order of `used_profiles`."""
        places = (self.places[profile.name][1] for profile in self.used_profiles)
        return np.array([at for own in places for at in range(own.start, own.stop)], np.int64)

    @property
    def chunk_rows(self) -> int:
        """How many rows to score at once, so that memory stays small and Stop is quick."""
        return max(64, min(_CHUNK_ROWS, _CHUNK_CELLS // self.width))

    @cached_property
    def expected(self) -> Expected:
        added = {name for each in self.steps for name in each.adds}
        formats = {each.name: each.format for each in self.encoders if each.name not in added}
        target = self.labelling.target
        return Expected(
            self.table_columns,
            target,
            {**formats, target: self.target_format, **self.source_formats},
            self.gaps,
            keeps_rows=True,
            encoding=self.encoding,
        )
