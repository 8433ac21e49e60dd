"""Saving the work, by hand and by itself, and knowing whether any of it would be lost."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from engine.base.errors import InputError
from engine.base.files import Watched
from engine.base.language import tr
from engine.base.progress import Monitor, Stopped
from engine.report.page import report_html, save_report
from engine.storage.model_file import save_model
from engine.storage.project import ProjectState
from engine.storage.project_file import open_project, save_project
from engine.storage.shared_project import save_watched
from gui.app import preferences
from gui.app.pdf import save_pdf
from gui.app.recovery import Recovery
from gui.controllers.session import Session
from gui.controllers.training import Trained, Training

AUTOSAVE_MS = 2000
_LAYOUT = ("sheet", "encoding", "delimiter", "header_row", "keep_notes")


class ProjectController(QObject):
    # A project was not saved, being changed elsewhere: its file, and what was to follow the save.
    conflicted = Signal(object, object)

    def __init__(self, session: Session, training: Training) -> None:
        super().__init__(session)
        self._session, self._training = session, training
        self._file: Watched | None = None
        self._recovery = Recovery()
        self._recovered: tuple[ProjectState, Recovery] | None = None
        # The state that a project file holds, the one that the autosave holds, and the last
        # result that went into a file of either kind.
        self._saved: object = None
        self._autosaved: object = None
        self._kept: Trained | None = None
        self._timer = QTimer(self, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self._autosave)
        self._timer.start()
        session.opened.connect(self._on_opened)
        session.sheet_changed.connect(self._leave_project)

    @property
    def project(self) -> Path | None:
        return self._file.path if self._file else None

    def _leave_project(self) -> None:
        self._file = None

    @property
    def _state(self) -> object:
        return self._session.problem, self._session.settings, self._training.trained

    @property
    def has_unsaved_work(self) -> bool:
        trained = self._training.trained
        return bool(trained and trained is not self._kept) or (
            self.project is not None and self._state != self._saved
        )

    def _on_opened(self, work: ProjectState, file: Watched | None) -> None:
        found = self._recovered[1] if self._recovered and self._recovered[0] is work else None
        self._recovery.discard()
        self._recovery, self._file, self._recovered = found or Recovery(), file, None
        self._saved = self._autosaved = self._state
        # Recovered work has no file of the user's yet.
        self._kept = None if found else self._training.trained
        self._saved = None if found else self._saved

    def open_project(self, path: Path) -> None:
        self._session.open_work(lambda monitor: open_project(path, monitor), path)

    def recover(self, found: Recovery) -> None:
        def read(monitor: Monitor) -> ProjectState:
            work = open_project(found.path, monitor)
            self._recovered = work, found
            return work

        self._session.open_work(read)

    def _work(self) -> ProjectState | None:
        """A result goes with the table unless the file has since been cut into other cells."""
        work, training = self._session.work, self._training
        if work is None:
            return None
        work, trained = replace(work, history=training.history), training.trained
        if trained is None or any(
            getattr(trained.basis.options, name) != getattr(work.options, name) for name in _LAYOUT
        ):
            return work
        earlier = None if trained.problem is work.problem else trained.basis
        return replace(
            work,
            result=trained.result,
            events=trained.events,
            effects=training.effects,
            earlier=earlier,
        )

    def save_project(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """Any file but the open project's own is one that the user has agreed to replace."""
        own = self._file
        self.save_to(own if own and own.path.resolve() == path.resolve() else Watched(path), then)

    def save_to(self, file: Watched, then: Callable[[], object]) -> None:
        work, state, trained = self._work(), self._state, self._training.trained
        if work is None:
            return

        def saved() -> None:
            preferences.remember_file(file.path)
            if (
                self._session.problem
                and self._session.problem.table.source is work.problem.table.source
            ):
                self._file, self._saved = file, state
            if trained and work.result is None:
                raise InputError(
                    tr(
                        "The project was saved without the model, which was trained with other "
                        "import settings; save the model too, or run again."
                    )
                )
            self._kept = trained
            then()

        def conflicted() -> None:
            self.conflicted.emit(file, then)

        self._session.save(file.path, lambda m: save_watched(work, file, m), saved, conflicted)

    def save_model(self, path: Path) -> None:
        if trained := self._training.trained:

            def saved() -> None:
                self._kept = trained

            self._session.save(path, lambda _: save_model(trained.result.model, path), saved)

    def save_report(self, path: Path) -> None:
        if trained := self._training.trained:
            effects, save = (
                self._training.effects,
                save_pdf if path.suffix.lower() == ".pdf" else save_report,
            )
            self._session.save(
                path, lambda m: save(report_html(trained.problem, trained.result, m, effects), path)
            )

    def _autosave(self) -> None:
        state, runner, recovery = self._state, self._session.runner, self._recovery
        if state == self._autosaved or not runner.is_idle or not (work := self._work()):
            return
        if (trained := self._training.trained) and work.result is None:
            # Import settings are soon chosen again, and a run is not.
            work = replace(
                trained.basis, result=trained.result, events=trained.events, history=work.history
            )

        def write(monitor: Monitor) -> str:
            try:
                save_project(work, recovery.path, monitor)
            except InputError as error:
                return tr("Autosave failed. {cause}", cause=error)
            return ""

        def done(failure: str) -> None:
            self._autosaved = state
            if failure:
                self._session.said.emit(failure)

        if state == self._saved and self._kept is self._training.trained:
            self._autosaved = state
            recovery.discard()
        else:
            recovery.claim()
            runner.submit("autosave", write, done, lambda error: self._give_up(state, error))

    def _give_up(self, state: object, error: BaseException) -> None:
        """An autosave that gave way to other work is tried again; one that broke is not."""
        if not isinstance(error, Stopped):
            self._autosaved = state

    def autosave_now(self) -> None:
        """End a run with its best model so far, and wait until the work is in the autosave."""
        runner, kept = self._session.runner, ("save", "autosave", "amend")
        runner.finish(*kept)
        self._autosave()
        runner.finish(*kept)

    def close(self, keeps_autosave: bool) -> None:
        self._timer.stop()
        if not keeps_autosave:
            self._recovery.discard()
        self._recovery.release()
