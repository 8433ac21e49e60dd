"""What is said about scored rows as a whole. It is added up piece by piece, in little memory."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from engine.base.arrays import Array
from engine.base.language import marked, tr
from engine.base.settings import Kind
from engine.evaluation.drift import Drift, find_drift
from engine.evaluation.overlap import Overlap, OverlapTally
from engine.evaluation.profiles import count_bins
from engine.inference.decisions import Decisions
from engine.inference.own_predictions import ScoredAs
from engine.tables.column import Column
from engine.tables.notices import counted, quoted
from engine.training.model import Model

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

_DRIFT_COLUMNS = 300
_ORIGINS = {
    ScoredAs.HELD_OUT: marked(
        "Rows that the model learned from have their held-out predictions ({count})."
    ),
    ScoredAs.STAND_IN: marked(
        "Those that were never held out are predicted by a quick stand-in that did not see them "
        "({count})."
    ),
    ScoredAs.NEW: marked("The others are scored as new ({count})."),
}


class ScoringSummary(ABC):
    """The part that classes and numbers share."""

    def __init__(self, model: Model, trained_on: "Problem | None" = None) -> None:
        self.rows = self.to_review = self.labelled = 0
        # The rows outside the model's filters, whose labels count in no figure.
        self.outside = 0
        # The rows of each `ScoredAs`. Empty unless this is the table that the model learned from.
        self.origins: Counter[ScoredAs] = Counter()
        self._model = model
        self._overlap = model.row_sketch and OverlapTally(model.row_sketch, trained_on)
        # Dates are left out of the drift check: new rows are nearly always later.
        self._profiles = [
            profile
            for profile in model.used_profiles[:_DRIFT_COLUMNS]
            if model.places[profile.name][0].format.kind is not Kind.DATE
        ]
        self._counts = [np.zeros_like(profile.counts) for profile in self._profiles]
        self.drift: tuple[Drift, ...] = ()

    def add_features(self, matrix: Array) -> None:
        for profile, counts in zip(self._profiles, self._counts, strict=True):
            first_feature = self._model.places[profile.name][1].start
            counts += count_bins(matrix[:, first_feature], profile.edges)

    def add_origins(self, scored_as: Array) -> None:
        self.origins.update({kind: int(np.count_nonzero(scored_as == kind)) for kind in ScoredAs})

    def add(
        self,
        found: Decisions,
        target: Column | None,
        inputs: Sequence[Column | None],
        note_rows: Array,
    ) -> None:
        """The next piece. `note_rows` are its rows that look like totals or remarks."""
        known = self._add(found, target, note_rows)
        self.rows += len(found.review)
        self.to_review += int(np.count_nonzero(found.review != ""))
        self.labelled += len(known)
        if self._overlap and len(known) and not self.origins:
            named = zip(self._model.encoders, inputs, strict=True)
            self._overlap.add({e.name: column for e, column in named if column}, known)

    @abstractmethod
    def _add(self, found: Decisions, target: Column | None, note_rows: Array) -> Array:
        """Returns the positions in the piece of the rows that have a label."""

    def conclude(self) -> None:
        """After the last piece."""
        self.drift = find_drift(self._profiles, self._counts)
        if self.labelled and self.origins:
            # No row was predicted by a model that had learned from it.
            self._judge(Overlap(0.0, 0.0))
        elif self.labelled:
            self._judge(self._overlap.overlap() if self._overlap else None)

    @abstractmethod
    def _judge(self, overlap: Overlap | None) -> None: ...

    @property
    def accuracy(self) -> float | None:
        """None without labels and, like `log_loss`, for a number."""
        return None

    @property
    def log_loss(self) -> float | None:
        return None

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
        return f"{self.score} {self.about_predictions}".strip()

    @property
    @abstractmethod
    def about_predictions(self) -> str:
        """What can be said without labels."""

    @property
    def score(self) -> str:
        """What the labels show or, where the run has told that already, how rows were scored."""
        if not self.origins:
            return " ".join([self._score(), *self._on_weights()])
        counts = ((text, self.origins[kind]) for kind, text in _ORIGINS.items())
        return " ".join(tr(text, count=f"{count:,}") for text, count in counts if count)

    def _on_weights(self) -> list[str]:
        if not self.labelled or self._model.weight_column is None:
            return []
        text = tr(
            "Here each row counts once, while the expected figures are weighted by {name}.",
            name=quoted([self._model.weight_column]),
        )
        return [text]

    @abstractmethod
    def _score(self) -> str: ...

    @abstractmethod
    def _cautions(self, is_comparable: bool) -> list[str]: ...

    @property
    def cautions(self) -> list[str]:
        # For a weighted model, these rows may need weights too, which scoring does not read.
        return self.cautions_if(self._model.weight_column is None)

    def cautions_if(self, is_comparable: bool) -> list[str]:
        """`is_comparable`: whether unweighted scores here can be held to the expected ones."""
        found = [] if self.origins else self._cautions(is_comparable)
        if self.outside:
            text = (
                marked("Outside the training filter, and left out of the scores: {rows}.")
                if self.labelled and not self.origins
                else marked("Outside the training filter, and so less reliable: {rows}.")
            )
            found.append(tr(text, rows=counted(self.outside, "row")))
        if drift := self.drift:
            found.append(
                tr(
                    "These rows have drifted from the training rows in {columns}, so the "
                    "predictions may be less reliable.",
                    columns=quoted((each.column for each in drift), 5),
                )
            )
        return found
