"""Asks what a report is to say and where it goes, and queues writing it."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.base.language import tr
from engine.base.progress import Monitor
from engine.inference.held_out import Origin
from engine.inference.labelled_file import LabelledFile
from engine.report.options import MAX_LETTERS, ReportOptions, save_report
from engine.report.page import report_html
from engine.report.run import Run
from gui.app import preferences
from gui.app.pdf import save_pdf
from gui.controllers.session import Session
from gui.controllers.training import Training
from gui.dialogs import files as file_dialogs
from gui.dialogs.report import ReportDialog


class Reporting:
    def __init__(self, parent: QWidget, session: Session, training: Training) -> None:
        self._parent, self._session, self._training = parent, session, training
        # The last report's table and target, and its options, which the next one on them offers.
        self._last: tuple[object, ReportOptions] = None, ReportOptions()

    def _subject(self) -> tuple[Run | None, LabelledFile | None]:
        """A labelled file is reported on while Results shows it."""
        training, held_out = self._training, self._training.held_out
        file = training.validation.file if held_out and held_out.origin is Origin.FILE else None
        if training.shows_saved_model or not (trained := training.trained):
            return None, file
        return Run(trained.problem, trained.result, training.effects, training.history), file

    def ask(self) -> None:
        """The report is of what was shown when it was asked for, whatever ends meanwhile."""
        subject, trained = self._subject(), self._training.trained
        own = (trained.final_test or trained.held_out) if trained else None
        if (rows := subject[1].held_out if subject[1] else own) is None:
            return
        name = (subject[0].problem.table if subject[0] else rows.table).source.name
        topic = name, rows.model.labelling.target

        def choose_file(options: ReportOptions) -> None:
            self._last = topic, options
            preferences.set_author(options.author)
            stem = options.title.strip()[:60] or Path(name).stem
            kinds = file_dialogs.REPORTS
            if path := file_dialogs.ask_to_save(self._parent, tr("Save report"), stem, kinds):
                self._save(subject, path, options)

        last = self._last[1] if self._last[0] == topic else ReportOptions()
        last = replace(last, author=preferences.author()[:MAX_LETTERS])
        ReportDialog(self._parent.window(), rows, last, choose_file).open()

    def save(self, path: Path) -> None:
        """Without asking anything."""
        if any(subject := self._subject()):
            self._save(subject, path, ReportOptions())

    def _save(
        self, subject: tuple[Run | None, LabelledFile | None], path: Path, options: ReportOptions
    ) -> None:
        workspace = self._session.workspace
        options = replace(options, with_rows=bool(workspace and workspace.report_has_rows))

        def write(monitor: Monitor) -> None:
            save_report(report_html(*subject, options, monitor), path, options.author, save_pdf)

        self._session.save(path, write)
