"""Queues opening and saving a project, and autosaves it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from engine.base.errors import InputError
from engine.base.files import Watched
from engine.base.language import tr
from engine.base.progress import Monitor, Stopped
from engine.storage.project_file import save_project
from engine.workspace.workspace import Workspace
from gui.app import preferences
from gui.app.recovery import Recovery
from gui.controllers.session import Session

AUTOSAVE_MS = 2000


class ProjectController(QObject):
    # A project was not saved, being changed elsewhere: its file, and what was to follow the save.
    conflicted = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._recovery = Recovery()
        self._autosaved_revision: object = None
        self._timer = QTimer(self, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self._autosave)
        self._timer.start()
        session.opened.connect(self._on_opened)

    @property
    def _file(self) -> Watched | None:
        return self._session.workspace.file if self._session.workspace else None

    @property
    def project(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def has_unsaved_work(self) -> bool:
        return bool(self._session.workspace and self._session.workspace.has_unsaved_work)

    def _on_opened(self) -> None:
        self._recovery.discard()
        self._recovery = Recovery()
        self._autosaved_revision = self._session.workspace and self._session.workspace.revision

    def open_project(self, path: Path) -> None:
        self._session.open_workspace(partial(Workspace.from_project, path))

    def recover(self, found: Recovery) -> None:
        def keep_autosaving_there() -> None:
            self._recovery = found

        read = partial(Workspace.from_autosave, found.path)
        self._session.open_workspace(read, keep_autosaving_there)

    def save_project(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        """Any file but the open project's own is one that the user has agreed to replace."""
        own = self._file
        self.save_to(own if own and own.path.resolve() == path.resolve() else Watched(path), then)

    def save_to(self, file: Watched, then: Callable[[], object]) -> None:
        if self._session.workspace is None:
            return
        job = self._session.workspace.save_project(file)

        def saved() -> None:
            preferences.remember_file(file.path)
            job.commit(None)
            then()

        self._session.save(file.path, job.compute, saved, lambda: self.conflicted.emit(file, then))

    def save_model(self, path: Path) -> None:
        if (workspace := self._session.workspace) and workspace.runs.last:
            job = workspace.save_model(path)
            self._session.save(path, job.compute, lambda: job.commit(None))

    def _autosave(self) -> None:
        workspace, runner, recovery = self._session.workspace, self._session.runner, self._recovery
        if not (workspace and runner.is_idle) or workspace.revision == self._autosaved_revision:
            return
        revision, state = workspace.revision, workspace.autosave_state

        def write(monitor: Monitor) -> str:
            try:
                save_project(state, recovery.path, monitor)
            except InputError as error:
                return tr("Autosave failed. {cause}", cause=error)
            return ""

        def done(failure: str) -> None:
            self._autosaved_revision = revision
            if failure:
                self._session.said.emit(failure)

        def failed(error: BaseException) -> None:
            # An autosave that gave way to other work is tried again; one that broke is not.
            if not isinstance(error, Stopped):
                self._autosaved_revision = revision

        if workspace.is_saved:
            self._autosaved_revision = revision
            recovery.discard()
        else:
            recovery.claim()
            runner.submit("autosave", write, done, failed)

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
