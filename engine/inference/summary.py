"""What is said about scored rows as a whole. It is added up piece by piece, in little memory."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Kind, Metric
from engine.evaluation.decision import threshold_of
from engine.evaluation.drift import Drift, find_drift
from engine.evaluation.overlap import OverlapTally
from engine.evaluation.profiles import count_bins
from engine.inference import wording
from engine.inference.judgement import Judgement, judge
from engine.inference.tally import LabelTally
from engine.tables.audit.problem import Problem
from engine.tables.column import Column
from engine.tables.notices import counted, quoted
from engine.training.model import Model

_DRIFT_COLUMNS = 300


class ScoringSummary:
    def __init__(self, model: Model, trained_on: Problem | None = None) -> None:
        self.rows = self.to_review = 0
        self._model = model
        self._tally = LabelTally(len(model.classes), model.labelling.positive)
        self._overlap = model.row_sketch and OverlapTally(model.row_sketch, trained_on)
        # Set by `conclude`, if any row has a label.
        self.judgement: Judgement | None = None
        # Dates are left out of the drift check: new rows are nearly always later.
        self._profiles = [
            profile
            for profile in model.used_profiles[:_DRIFT_COLUMNS]
            if model.places[profile.name][0].format.kind is not Kind.DATE
        ]
        self._counts = [np.zeros_like(profile.counts) for profile in self._profiles]

    def add_features(self, matrix: Array) -> None:
        for profile, counts in zip(self._profiles, self._counts, strict=True):
            first_feature = self._model.places[profile.name][1].start
            counts += count_bins(matrix[:, first_feature], profile.edges)

    def add_labels(
        self, probabilities: Array, predicted: Array, labels: Array, inputs: Sequence[Column | None]
    ) -> None:
        known = np.flatnonzero(labels >= 0)
        if not len(known):
            return
        self._tally.add(probabilities[known], predicted[known], labels[known])
        if self._overlap:
            named = zip(self._model.encoders, inputs, strict=True)
            self._overlap.add({e.name: column for e, column in named if column}, known)

    def conclude(self) -> None:
        """After the last piece."""
        if self.labelled:
            overlap = self._overlap.overlap() if self._overlap else None
            self.judgement = judge(self._model, self._tally, overlap)

    @property
    def labelled(self) -> int:
        return self._tally.rows

    @property
    def accuracy(self) -> float | None:
        return self._tally.score(Metric.ACCURACY)

    @property
    def log_loss(self) -> float | None:
        return self._tally.score(Metric.LOG_LOSS)

    @property
    def drift(self) -> tuple[Drift, ...]:
        return find_drift(self._profiles, self._counts)

    @property
    def headline(self) -> str:
        rows = counted(self.rows, "row")
        if self.to_review > 1:
            return tr("{rows} scored; {count} need review", rows=rows, count=f"{self.to_review:,}")
        if self.to_review:
            return tr("{rows} scored; 1 needs review", rows=rows)
        return tr("{rows} scored; none need review", rows=rows)

    @property
    def detail(self) -> str:
        return f"{self.score} {self.rule}".strip()

    @property
    def rule(self) -> str:
        """Said whenever the prediction is not simply the likelier class."""
        model, positive = self._model, self._model.labelling.positive
        if positive is None or model.decision_rule is None:
            return ""
        if (level := threshold_of(model.decision_rule.class_weights, positive)) == 0.5:
            return ""
        label = quoted([model.classes[positive]])
        return tr("{label} means a probability above {level}.", label=label, level=f"{level:.1%}")

    @property
    def score(self) -> str:
        return wording.score(self._model, self.judgement) if self.judgement else ""

    @property
    def cautions(self) -> list[str]:
        found = wording.cautions(self._model, self.judgement) if self.judgement else []
        if drift := self.drift:
            found.append(
                tr(
                    "These rows have drifted from the training rows in {columns}, so the "
                    "predictions may be less reliable.",
                    columns=quoted((each.column for each in drift), 5),
                )
            )
        return found
