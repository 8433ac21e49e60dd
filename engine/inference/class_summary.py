"""What is said about rows that were given a class."""

from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Metric
from engine.evaluation.decision import threshold_of
from engine.evaluation.overlap import Overlap
from engine.inference import wording
from engine.inference.decisions import Decisions
from engine.inference.judgement import Judgement, judge
from engine.inference.summary import ScoringSummary
from engine.inference.tally import LabelTally
from engine.tables.column import Column
from engine.tables.notices import quoted
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem


class ClassSummary(ScoringSummary):
    def __init__(self, model: Model, trained_on: "Problem | None" = None) -> None:
        super().__init__(model, trained_on)
        self._tally = LabelTally(len(model.classes), model.labelling.positive)
        # Set by `conclude`, if any row has a label.
        self.judgement: Judgement | None = None

    def _add(self, found: Decisions, target: Column | None, note_rows: Array) -> Array:
        labels = self._model.labelling.labels(target) if target else np.empty(0)
        known = np.flatnonzero(labels >= 0)
        if len(known):
            self._tally.add(found.probabilities[known], found.predicted[known], labels[known])
        return known

    def _judge(self, overlap: Overlap | None) -> None:
        self.judgement = judge(self._model, self._tally, overlap)

    @property
    def accuracy(self) -> float | None:
        return self._tally.score(Metric.ACCURACY)

    @property
    def log_loss(self) -> float | None:
        return self._tally.score(Metric.LOG_LOSS)

    @property
    def about_predictions(self) -> str:
        """Said whenever the prediction is not simply the likelier class."""
        model, positive = self._model, self._model.labelling.positive
        if positive is None or model.decision_rule is None:
            return ""
        if (level := threshold_of(model.decision_rule.class_weights, positive)) == 0.5:
            return ""
        words = {"label": quoted([model.classes[positive]]), "level": f"{level:.1%}"}
        if self.origins and model.policy.threshold is None:
            # Each fold's rows are decided by a threshold that was found without them.
            return tr("{label} means a probability above about {level}.", **words)
        return tr("{label} means a probability above {level}.", **words)

    def _score(self) -> str:
        return wording.score(self._model, self.judgement) if self.judgement else ""

    def _cautions(self, is_comparable: bool) -> list[str]:
        if self.judgement and not is_comparable:
            return wording.on_overlap(self.judgement.overlap)
        return wording.cautions(self._model, self.judgement) if self.judgement else []
