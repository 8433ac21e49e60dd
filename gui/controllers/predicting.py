"""The model that scores new rows, the file that it scored, and the row that is being looked at."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import ReadOptions
from engine.inference.explanation import Case, Reason
from engine.inference.scoring import Decisions, Scored, score_table
from engine.storage.model_file import load_model
from engine.tables.table import Source
from engine.training.model import Model
from gui.controllers.session import Session
from gui.controllers.training import Training


class Predicting(QObject):
    model_opened = Signal()

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__(session)
        self._session, self._training, self._runner = session, training, session.runner
        self.model: Model | None = None
        self.model_name = ""
        self.path: Path | None = None
        self.options = ReadOptions()
        self.scored: Scored | None = None
        self._is_from_file = self._is_tried = False
        training.delivered.connect(self._use_trained)
        session.replaced.connect(self._forget_rows)

    def _forget_rows(self) -> None:
        self.path, self.options = None, ReadOptions()
        self._use(self.model, self.model_name, self._is_from_file)

    @property
    def is_stale(self) -> bool:
        return bool(self.model and not self._is_from_file and not self._training.is_current)

    def _use_trained(self) -> None:
        if trained := self._training.trained:
            table = trained.problem.table.source.name
            self._use(trained.result.model, tr("the model trained on {table}", table=table), False)
        elif not self._is_from_file:
            self._use(None, "", False)

    def _use(self, model: Model | None, name: str, is_from_file: bool) -> None:
        if not (model and self.model and model.table_columns == self.model.table_columns):
            self.path = None
        self.model, self.model_name, self._is_from_file = model, name, is_from_file
        self.scored, self._is_tried = None, False
        self._runner.supersede("score", "trial", "reasons")

    def load_model(self, path: Path) -> None:
        def done(model: Model) -> None:
            self._use(model, path.name, True)
            self.model_opened.emit()

        self._runner.submit("load", lambda _: load_model(path), done)

    def score(self, path: Path, options: ReadOptions | None = None) -> None:
        if (model := self.model) is None:
            return
        self.path, self.options = path, (chosen := options or ReadOptions())
        self.scored, self._is_tried = None, True
        self._session.inputs.add(path)

        def done(scored: Scored) -> None:
            self.scored = scored

        self._runner.supersede("score", "trial", "reasons")
        self._runner.submit(
            "score", lambda m: score_table(model, Source.file(path), chosen, m), done
        )

    def catch_up(self) -> None:
        """Score the same file again, if the model has changed since."""
        if self.path and not self._is_tried:
            self.score(self.path, self.options)

    def look_at(self, scored: Scored, row: int, found: Callable[[Case], object]) -> None:
        self._runner.supersede("trial", "reasons")
        self._runner.submit("trial", lambda _: Case.of(scored.model, scored.inputs, row), found)

    def what_if(
        self,
        case: Case,
        changes: dict[str, str],
        decided: Callable[[Decisions | str], object],
    ) -> None:
        """`decided` hears the model's answer or, for a value that is ambiguous, why it has none."""

        def work(monitor: Monitor) -> Decisions | str:
            try:
                return case.changed(changes).decide(monitor)
            except InputError as error:
                return str(error)

        self._runner.supersede("trial", "reasons")
        self._runner.submit("trial", work, decided)

    def reasons(
        self, case: Case, changes: dict[str, str], found: Callable[[tuple[Reason, ...]], object]
    ) -> None:
        self._runner.supersede("reasons")
        self._runner.submit("reasons", lambda m: case.changed(changes).reasons(m), found)
