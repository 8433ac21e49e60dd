"""The steps, with Back, Next and Run. Each step is built when it is first wanted."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QTabBar, QWidget

from engine.base.errors import InputError
from engine.base.language import tr
from engine.base.manifest import kind_to_open
from engine.base.progress import Event, Phase
from engine.tables.preparation.related.newer import plans_in
from engine.workspace.related_rows import RelatedRows
from gui.app.help import PAGES
from gui.controllers.exporting import Exporting
from gui.controllers.file_actions import FileActions
from gui.controllers.predicting import Predicting
from gui.controllers.project import ProjectController
from gui.controllers.reporting import Reporting
from gui.controllers.session import Session
from gui.controllers.training import Training
from gui.dialogs import experiments
from gui.dialogs import files as file_dialogs
from gui.dialogs.export import ExportDialog
from gui.dialogs.related_files import ask_for_related
from gui.runner import Runner
from gui.tabs.base import Tab
from gui.tabs.data import DataTab
from gui.tabs.difficulty import DifficultyTab
from gui.tabs.predict import PredictTab
from gui.tabs.reduce import ReduceTab
from gui.tabs.results import ResultsTab
from gui.tabs.train import TrainTab
from gui.widgets.basics import Line, across, button, down, panel, styled

STEPS = tuple(PAGES)[1:]
_BAR_STEPS = 1000


class Wizard(QWidget):
    def __init__(self, runner: Runner, on_run: Callable[[], None]) -> None:
        super().__init__()
        self.session = session = Session(runner, self)
        self.training = Training(session)
        self.predicting = Predicting(session, self.training)
        self.project_controller = ProjectController(session)
        self.files = FileActions(self, session, self.project_controller, self.predicting)
        self.reporting = Reporting(self, session, self.training)
        self.exporting = Exporting(self.training, self.predicting, self.run)
        self.steps, self._pages = styled(QTabBar(expanding=False), "steps"), QStackedWidget()
        self.steps.setUsesScrollButtons(False)
        self.steps.setAccessibleName(tr("Steps"))
        self.steps.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for number, name in enumerate(STEPS, 1):
            self.steps.addTab(f"{number}  {PAGES[name]}")
            self.steps.setTabToolTip(number - 1, f"Ctrl+{number}")
        self.steps.currentChanged.connect(self._on_step)
        self._file, self.status = Line(look="muted"), Line(look="muted")
        self._bar = QProgressBar(textVisible=False, maximum=_BAR_STEPS)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedWidth(180)
        self.back = button(tr("Back"), lambda: self.step(-1), tip=tr("The step before (Alt+Left)"))
        self.next = button(tr("Next"), lambda: self.step(1), tip=tr("The next step (Alt+Right)"))
        self.stop_button = button(
            tr("Stop"), session.stop, tip=tr("Stop, and keep the best so far (Esc)")
        )
        self.run_button = button(
            tr("Run"), on_run, "primary", tr("Train and compare models (Ctrl+R)")
        )
        self.continue_button = button(
            tr("Continue"), self.continue_evolving, tip=tr("Go on evolving from here")
        )
        header = across(self.steps, None, self._file)
        header.setContentsMargins(4, 0, 16, 0)
        buttons = self.stop_button, self.back, self.next, self.continue_button, self.run_button
        footer = across(self._bar, (self.status, 1), *buttons)
        footer.setContentsMargins(16, 8, 16, 8)
        self.setLayout(
            down(panel(header, "header"), (self._pages, 1), panel(footer, "footer"), spacing=0)
        )
        self._last_message = ""
        session.changed.connect(self._refresh)
        session.opened.connect(lambda: self.go_to("results" if self.training.trained else "data"))
        session.opened.connect(self._build_ahead)
        session.replacing.connect(self._block_step_signals)
        session.replaced.connect(self._renew_steps)
        session.said.connect(self._say)
        self.predicting.model_opened.connect(lambda: self.go_to("predict"))
        self.training.finished.connect(self._on_finished)
        self.training.tested.connect(self._show_test)
        runner.progressed.connect(self._on_progress)
        self._on_step(0)

    @cached_property
    def data(self) -> DataTab:
        return DataTab(self.session)

    @cached_property
    def difficulty(self) -> DifficultyTab:
        tab = DifficultyTab(self.session)
        tab.row_wanted.connect(self._show_row)
        return tab

    @cached_property
    def reduce(self) -> ReduceTab:
        return ReduceTab(self.session)

    @cached_property
    def train(self) -> TrainTab:
        return TrainTab(self.session, self.training)

    @cached_property
    def results(self) -> ResultsTab:
        tab = ResultsTab(self.session, self.training, self.files, self.reporting)
        tab.rerun_started.connect(lambda: self.go_to("train"))
        tab.export_wanted.connect(self.export_model)
        return tab

    @cached_property
    def predict(self) -> PredictTab:
        return PredictTab(self.session, self.predicting, self.files)

    @property
    def current(self) -> str:
        return STEPS[self.steps.currentIndex()]

    def go_to(self, step: str) -> None:
        self.steps.setCurrentIndex(STEPS.index(step))

    def step(self, by: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + by)

    def restyle(self) -> None:
        for tab in self._pages.findChildren(Tab):
            tab.restyle()

    def run(self) -> None:
        if self.session.can_run:
            # A number that is still being typed counts.
            self.steps.setFocus()
            # The step is built first: once the engine is busy, that would take far longer.
            self.go_to("train")
            self.training.run()

    def run_on_newer_table(self) -> None:
        title = tr("Choose a newer version of the table")
        if path := file_dialogs.ask_to_open(self, title, file_dialogs.TABLES):

            def run(related: RelatedRows) -> None:
                self.training.rerun(path, related, lambda: self.go_to("train"))

            ask_for_related(self, plans_in(self.session.choices.steps), path, run)

    def continue_evolving(self) -> None:
        if self.training.can_continue:
            self.training.continue_evolving()
            self.go_to("train")

    def drop(self, path: Path) -> None:
        """On the Predict tab, a dropped table is new rows to score."""
        if self.current == "predict" and self.predicting.model and kind_to_open(path) == "table":
            self.files.score(path)
        else:
            self.files.open(path)

    def score_file(self) -> None:
        self.go_to("predict")
        self.files.choose_rows()

    def export_model(self) -> None:
        source = self.exporting.source(prefers_saved=self.current == "predict")
        if source and self.exporting.is_possible:
            ExportDialog(self, self.exporting, source).open()

    def experiment(self, name: str) -> None:
        try:
            experiments.WINDOWS[name](self, self.session).open()
        except InputError as refusal:
            self.session.runner.errored.emit(refusal)

    def _block_step_signals(self) -> None:
        """On losing the focus, a field would apply its text to the new table."""
        for tab in self._pages.findChildren(Tab):
            for widget in tab.findChildren(QWidget):
                widget.blockSignals(True)

    def _renew_steps(self) -> None:
        """The steps are built anew, so that nothing ticked, typed or sorted in one carries over."""
        data = self.__dict__.get("data")
        was_importing = data is not None and data.import_toggle.isChecked()
        old = [self.__dict__.pop(step) for step in STEPS if step in self.__dict__]
        self._on_step(self.steps.currentIndex())
        for tab in old:
            self._pages.removeWidget(tab)
            tab.hide()
            tab.deleteLater()
        if was_importing and self.current == "data":
            self.data.import_toggle.setChecked(True)

    def _build_ahead(self) -> None:
        """Run leads to these two, and building them then would add to a busy moment."""
        for delay, step in ((200, "train"), (400, "results")):
            QTimer.singleShot(delay, self, partial(self._build_if_idle, step))

    def _build_if_idle(self, step: str) -> None:
        if self.session.runner.is_idle:
            self._built(step)

    def _built(self, step: str) -> Tab:
        tab: Tab = getattr(self, step)
        if self._pages.indexOf(tab) < 0:
            self._pages.addWidget(tab)
            tab.ensurePolished()
        return tab

    def _show_row(self, row: int) -> None:
        self.go_to("data")
        self.data.show_row(row)

    def _on_step(self, index: int) -> None:
        self._pages.setCurrentWidget(self._built(STEPS[index]))
        self._refresh()

    def _show_test(self) -> None:
        self.go_to("results")
        self.results.show_performance()

    def _on_finished(self) -> None:
        if self.current == "train":
            self.go_to("results")

    def _say(self, text: str) -> None:
        self._last_message = text
        if not self.session.runner.topics:
            self.status.setText(text)

    def _refresh(self) -> None:
        session, index = self.session, self.steps.currentIndex()
        is_busy = bool(session.runner.topics)
        self._file.setText(session.problem.table.source.name if session.problem else "")
        self.back.setEnabled(index > 0)
        self.next.setEnabled(index < len(STEPS) - 1)
        self.run_button.setEnabled(session.can_run)
        self.continue_button.setVisible(self.training.can_continue)
        self.stop_button.setVisible(is_busy)
        self._bar.setVisible(is_busy)
        if is_busy:
            self._last_message = ""
        self.status.setText(tr("Working…") if is_busy else self._last_message)

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        live = self.training.live
        for event in events:
            if isinstance(event, Phase):
                self.status.setText(f"{event.text}…")
                self._bar.setMaximum(0 if event.done is None and topic != "train" else _BAR_STEPS)
                self._bar.setValue(int(_BAR_STEPS * (event.done or 0)))
        if topic == "train" and live and live.started:
            self._bar.setValue(int(_BAR_STEPS * live.countdown.done))
