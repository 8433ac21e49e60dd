"""Queues scoring new rows, and explaining the one that is selected."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.inference.case import Case, Explanation
from engine.inference.decisions import Decisions
from engine.inference.scoring import Scored
from engine.storage.model_file import load_model
from engine.training.model import Model
from engine.workspace.prediction import PredictionState
from engine.workspace.related_rows import RelatedRows
from gui.controllers.session import Session
from gui.controllers.training import Training

# The jobs whose results belong to one model and one file.
_SCORING = ("score", "trial", "reasons")


class Predicting(QObject):
    model_opened = Signal()

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__(session)
        self._session, self._training, self._runner = session, training, session.runner
        self.state = PredictionState()
        training.delivered.connect(self._use_trained)
        session.replaced.connect(self._forget_rows)

    @property
    def model(self) -> Model | None:
        return self.state.model

    @property
    def scored(self) -> Scored | None:
        return self.state.scored

    def _forget_rows(self) -> None:
        self.state.choose_file(None)
        self._runner.supersede(*_SCORING)

    def _use_trained(self) -> None:
        before = self.model
        self.state.use_trained(self._training.trained)
        if self.model is not before:
            self._runner.supersede(*_SCORING)

    def load_model(self, path: Path) -> None:
        def done(model: Model) -> None:
            self.state.use_saved(model, path)
            self._runner.supersede(*_SCORING)
            self.model_opened.emit()

        self._runner.submit("load", lambda _: load_model(path), done)

    def score(
        self, path: Path, options: ReadOptions | None = None, related: RelatedRows | None = None
    ) -> None:
        if self.model is not None:
            self.state.choose_file(path, options, related)
            self._session.inputs |= {path, *self.state.related.paths.values()}
            self.score_if_needed()

    def score_own_table(self) -> None:
        self.state.choose_own_table()
        self.score_if_needed()

    def change_list(self, **changes: Any) -> None:
        self.state.change_list(**changes)
        self.score_if_needed()

    def show_full_results(self) -> None:
        """They need every row, so a file of which only the best are held is read again, whole."""
        if (scored := self.scored) and scored.is_whole:
            self._training.show_scored(scored)
        elif scored:
            work = self.state.whole_file_scorer()
            self._runner.submit("score", work, self._training.show_scored)

    def set_coverage(self, coverage: float) -> None:
        self.state.set_coverage(coverage)
        self.score_if_needed()

    def score_if_needed(self) -> None:
        """Score and list the chosen rows, unless that has already been tried."""
        if job := self.state.score():
            self._session.submit("score", job, supersedes=_SCORING)

    def look_at(self, scored: Scored, row: int, found: Callable[[Case], object]) -> None:
        self._runner.supersede("trial", "reasons")
        self._runner.submit(
            "trial", lambda _: Case.in_table(scored.model, scored.table, row), found
        )

    def what_if(
        self,
        case: Case,
        changes: dict[str, str],
        decided: Callable[[Decisions | str, dict[str, str]], object],
    ) -> None:
        """`decided` gets the model's answer and the row's values as changed or, for a value that
        is ambiguous, why it has none."""

        def work(monitor: Monitor) -> tuple[Decisions | str, dict[str, str]]:
            try:
                changed = case.changed(changes)
                return changed.decide(monitor), changed.values
            except InputError as error:
                return str(error), {}

        self._runner.supersede("trial", "reasons")
        self._runner.submit("trial", work, lambda found: decided(*found))

    def reasons(
        self, case: Case, changes: dict[str, str], found: Callable[[Explanation], object]
    ) -> None:
        self._runner.supersede("reasons")
        self._runner.submit("reasons", lambda m: case.changed(changes).explain(m), found)
