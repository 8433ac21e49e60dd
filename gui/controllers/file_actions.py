"""Opening and saving as the user meets them: the dialogs, and the question before work is lost."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget
from shiboken6 import isValid

from engine.base.catalogue import SAMPLES
from engine.base.errors import InputError
from engine.base.files import Watched, is_read_only
from engine.base.language import tr
from engine.base.manifest import kind_to_open
from engine.base.settings import ReadOptions, TargetSpec
from engine.storage.shared_project import beside
from engine.tables.samples import sample_source
from engine.tables.table import Source
from engine.workspace.related_rows import RelatedRows, plans_to_score
from gui.controllers.predicting import Predicting
from gui.controllers.project import ProjectController
from gui.controllers.session import Session
from gui.dialogs import files as file_dialogs
from gui.dialogs.import_retry import ImportRetryDialog
from gui.dialogs.related_files import ask_for_related


@dataclass(frozen=True)
class _FailedRead:
    error: InputError
    options: ReadOptions
    read: Callable[[ReadOptions], None]


class FileActions:
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        project_controller: ProjectController,
        predicting: Predicting,
    ) -> None:
        self._parent, self._session = parent, session
        self._project_controller, self._predicting = project_controller, predicting
        self._question: QMessageBox | None = None
        self._failed_read: _FailedRead | None = None
        project_controller.conflicted.connect(self._offer_to_keep_both)

    def open(self, path: Path) -> None:
        if (kind := kind_to_open(path)) == "model":
            self._predicting.load_model(path)
        elif kind == "project":
            self.once_safe(lambda: self._project_controller.open_project(path))
        else:
            self._open(lambda: Source.file(path))

    def open_sample(self, name: str) -> None:
        self._open(lambda: sample_source(name), TargetSpec(SAMPLES[name].target))

    def open_pasted(self, text: str) -> None:
        self._open(lambda: Source(tr("Pasted table"), text=text))

    def _open(
        self,
        source: Callable[[], Source],
        target_spec: TargetSpec | None = None,
        options: ReadOptions | None = None,
    ) -> None:
        def failed(error: BaseException) -> None:
            # No import setting helps with a file that the system would not open.
            if isinstance(error, InputError) and not isinstance(error.__cause__, OSError):
                read = partial(self._open, source, target_spec)
                self._failed_read = _FailedRead(error, options or ReadOptions(), read)

        self.once_safe(lambda: self._session.open(source, target_spec, options, failed))

    def can_retry_import(self, error: BaseException) -> bool:
        return self._failed_read is not None and self._failed_read.error is error

    def retry_import(self, before_reading: Callable[[], object]) -> None:
        """Ask for other import settings for the table that could not be read."""
        if failed := self._failed_read:

            def read(options: ReadOptions) -> None:
                before_reading()
                failed.read(options)

            ImportRetryDialog(self._parent.window(), str(failed.error), failed.options, read).open()

    def choose_model(self) -> None:
        title = tr("Open a saved model")
        if path := file_dialogs.ask_to_open(self._parent, title, file_dialogs.OPENABLE_MODELS):
            self._predicting.load_model(path)

    def choose_rows(self) -> None:
        if path := file_dialogs.ask_to_open(
            self._parent, tr("Choose a file to score"), file_dialogs.TABLES
        ):
            self.score(path)

    def score(
        self, path: Path, options: ReadOptions | None = None, known: RelatedRows | None = None
    ) -> None:
        """Once the user has named the related tables that the model needs."""
        if model := self._predicting.model:
            score = partial(self._predicting.score, path, options)
            ask_for_related(self._parent, plans_to_score(model), path, score, known)

    def _ask_for_path(self, title: str, kinds: str) -> Path | None:
        problem = self._session.problem
        stem = Path(problem.table.source.name).stem if problem else ""
        return file_dialogs.ask_to_save(self._parent, title, stem, kinds)

    def save_project(self, then: Callable[[], object] = lambda: None, anew: bool = False) -> None:
        known = self._project_controller.project
        if anew or (known and is_read_only(known)):
            known = None
        if path := known or self._ask_for_path(tr("Save project"), file_dialogs.PROJECTS):
            self._project_controller.save_project(path, then)

    def _offer_to_keep_both(self, file: Watched, then: Callable[[], object]) -> None:
        choice, other = QMessageBox.StandardButton, beside(file)
        text = tr(
            "Another window or command has saved “{name}” in the meantime. To keep both, your "
            "work will be saved beside it as “{other}”.",
            name=file.path.name,
            other=other.path.name,
        )
        box = self._ask_question(text, choice.Save | choice.Cancel)
        box.button(choice.Save).setText(tr("Keep both"))
        box.button(choice.Save).clicked.connect(
            lambda: self._project_controller.save_to(other, then)
        )
        box.open()

    def _ask_question(self, text: str, buttons: QMessageBox.StandardButton) -> QMessageBox:
        """A question that takes the place of any that is still unanswered."""
        if self._question and isValid(self._question):
            self._question.close()
        self._question = file_dialogs.message_box(self._parent, text, buttons)
        return self._question

    def save_model(self) -> None:
        last = self._session.workspace and self._session.workspace.runs.last
        if last and not file_dialogs.may_save(self._parent, last.result.model):
            return
        if path := self._ask_for_path(tr("Save model"), file_dialogs.MODELS):
            self._project_controller.save_model(path)

    @property
    def would_lose_work(self) -> bool:
        return self._project_controller.has_unsaved_work or self._session.is_doing("train")

    def once_safe(self, proceed: Callable[[], object]) -> None:
        """Go on at once or, if that would lose work, when the user has saved or given it up."""
        if not self.would_lose_work:
            proceed()
            return
        choice, is_training = QMessageBox.StandardButton, self._session.is_doing("train")
        box = self._ask_question(
            tr("Training is under way. Save stops it, and saves the best so far as a project.")
            if is_training
            else tr("Your work has not been saved. Save it as a project?"),
            choice.Save | choice.Discard | choice.Cancel,
        )

        def on_answer(answer: int) -> None:
            if answer == choice.Save:
                self._session.runner.stop("train")
                self._session.runner.after_queued("wait", lambda: self.save_project(proceed))
            elif answer == choice.Discard:
                proceed()

        box.finished.connect(on_answer)
        box.open()
