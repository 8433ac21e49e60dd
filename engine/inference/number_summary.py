"""What is said about rows that were given a number."""

from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.language import tr
from engine.base.settings import Kind, Metric
from engine.evaluation.overlap import Overlap
from engine.inference import number_wording
from engine.inference.decisions import Decisions
from engine.inference.error_tally import ErrorTally
from engine.inference.number_judgement import NumberJudgement, judge_numbers
from engine.inference.precision import is_percentage, shown
from engine.inference.summary import ScoringSummary
from engine.inference.wording import on_overlap
from engine.tables.amount_text import amount
from engine.tables.column import Column
from engine.tables.notices import counted
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

# A larger label counts as infinite, since its square nearly is.
LARGEST_LABEL = 1e100


class NumberSummary(ScoringSummary):
    """A row that looks like a total or a remark is scored, but counts in no figure here."""

    def __init__(self, model: Model, trained_on: "Problem | None" = None) -> None:
        super().__init__(model, trained_on)
        self._tally = ErrorTally(model.number_expectation.cap)
        self.total = 0.0
        self.unreadable_labels = self._note_rows = 0
        # Set by `conclude`, if any row has a label.
        self.judgement: NumberJudgement | None = None

    def _add(self, found: Decisions, target: Column | None, note_rows: Array) -> Array:
        is_counted = np.ones(len(found.predicted), dtype=bool)
        is_counted[note_rows] = False
        self._note_rows += len(note_rows)
        self.total += float(found.predicted[is_counted].sum())
        if target is None or found.bounds is None:
            return np.arange(0)
        labels, is_filled = self._model.labelling.labels(target), ~target.gaps
        is_filled[target.unreadable] = True
        is_read = target.kind is Kind.NUMBER and not target.doubt
        is_known = (np.abs(labels) < LARGEST_LABEL) & is_read
        self.unreadable_labels += int(np.count_nonzero(is_counted & is_filled & ~is_known))
        known = np.flatnonzero(is_counted & is_known)
        if len(known):
            positions = self.rows + known
            self._tally.add(found.predicted[known], found.bounds[known], labels[known], positions)
        return known

    def _judge(self, overlap: Overlap | None) -> None:
        expectation, coverage = self._model.number_expectation, self._model.policy.coverage
        self.judgement = judge_numbers(expectation, coverage, self._tally, overlap)

    @property
    def mean(self) -> float | None:
        count = self.rows - self._note_rows
        return self.total / count if count else None

    @property
    def about_predictions(self) -> str:
        model = self._model
        if self.mean is None:
            return ""
        mean = shown(self.mean, model)
        if is_percentage(model):
            return tr("The predictions average {mean}.", mean=mean)
        if model.number_expectation.lead.metric is Metric.MAE:
            return tr(
                "The predictions average {mean}; medians do not add up to a total.", mean=mean
            )
        total = amount(self.total, model.target_format)
        return tr("The predictions average {mean} and total {total}.", mean=mean, total=total)

    def _score(self) -> str:
        return number_wording.score(self._model, self.judgement) if self.judgement else ""

    def _cautions(self, is_comparable: bool) -> list[str]:
        model = self._model
        said = number_wording.cautions(model, self.judgement) if self.judgement else []
        if self.judgement and not is_comparable:
            said = on_overlap(self.judgement.overlap)
        if self.unreadable_labels:
            rows = counted(self.unreadable_labels, "row")
            said.append(
                tr("The score leaves out {rows} whose label is not a finite number.", rows=rows)
            )
        if self._note_rows:
            rows = counted(self._note_rows, "row")
            said.append(tr("These figures leave out {rows} of totals or remarks.", rows=rows))
        return said
