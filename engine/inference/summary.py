"""What is said about scored rows as a whole. It is added up piece by piece, in little memory."""

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Kind
from engine.evaluation import metrics
from engine.evaluation.decision import threshold_of
from engine.evaluation.drift import Drift, find_drift
from engine.evaluation.profiles import count_bins
from engine.tables.notices import counted, quoted
from engine.training.model import Model

_DRIFT_COLUMNS = 300


class ScoringSummary:
    def __init__(self, model: Model) -> None:
        self.rows = self.to_review = 0
        self.confusion = np.zeros((len(model.classes),) * 2, dtype=np.int64)
        self._model, self._loss = model, 0.0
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

    def add_labels(self, probabilities: Array, predicted: Array, labels: Array) -> None:
        known = np.flatnonzero(labels >= 0)
        if len(known):
            self.confusion += metrics.confusion(
                labels[known], predicted[known], len(self.confusion)
            )
            self._loss += len(known) * metrics.log_loss(probabilities[known], labels[known])

    @property
    def labelled(self) -> int:
        return int(self.confusion.sum())

    @property
    def accuracy(self) -> float | None:
        return float(np.trace(self.confusion) / self.labelled) if self.labelled else None

    @property
    def log_loss(self) -> float | None:
        return self._loss / self.labelled if self.labelled else None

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
        return f"{self._rule} {self._score}".strip()

    @property
    def _rule(self) -> str:
        """Said whenever the prediction is not simply the likelier class."""
        model, positive = self._model, self._model.labelling.positive
        if positive is None or model.decision_rule is None:
            return ""
        if (level := threshold_of(model.decision_rule.class_weights, positive)) == 0.5:
            return ""
        label = quoted([model.classes[positive]])
        return tr("{label} means a probability above {level}.", label=label, level=f"{level:.1%}")

    @property
    def _score(self) -> str:
        if self.accuracy is None:
            return ""
        return tr(
            "Of the {rows} with a label, {accuracy} are right; {expected} was expected.",
            rows=counted(self.labelled, "row"),
            accuracy=f"{self.accuracy:.1%}",
            expected=f"{self._model.accuracy:.1%}",
        )

    @property
    def cautions(self) -> list[str]:
        found = []
        if drift := self.drift:
            found.append(
                tr(
                    "These rows have drifted from the training rows in {columns}, so the "
                    "predictions may be less reliable.",
                    columns=quoted((each.column for each in drift), 5),
                )
            )
        if self.accuracy is not None:
            low, high = metrics.wilson_interval(self.accuracy, self.labelled)
            least, most = self._model.accuracy_interval
            if high < least:
                found.append(tr("The model does clearly worse on these rows than was expected."))
            elif low > most:
                found.append(
                    tr("If the model was trained on these rows, their score is not a fair test.")
                )
        return found
