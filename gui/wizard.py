"""The steps, with Back, Next and Run."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QProgressBar, QStackedWidget, QTabBar, QWidget

from engine.progress import Event, Phase
from engine.settings import SAMPLES, Question
from engine.tables.samples import sample_source
from engine.tables.table import Source
from gui.experiments import ConditionsWindow, SurveyWindow
from gui.runner import Runner
from gui.session import Session
from gui.tabs.base import Tab
from gui.tabs.data import DataTab
from gui.tabs.difficulty import DifficultyTab
from gui.tabs.predict import PredictTab
from gui.tabs.reduce import ReduceTab
from gui.tabs.results import ResultsTab
from gui.tabs.train import TrainTab
from gui.widgets.basics import Line, across, button, down, panel, styled
from gui.widgets.dialogs import PROJECTS, ask_to_save

_STEPS = 1000


class Wizard(QWidget):
    def __init__(self, runner: Runner, on_run: Callable[[], None]) -> None:
        super().__init__()
        self.session = session = Session(runner, self)
        self.data, self.reduce = DataTab(session), ReduceTab(session)
        self.train, self.results = TrainTab(session), ResultsTab(session)
        self.difficulty, self.predict = DifficultyTab(session), PredictTab(session)
        self.difficulty.row_wanted.connect(self._show_row)
        self.tabs: list[Tab] = [
            self.data,
            self.difficulty,
            self.reduce,
            self.train,
            self.results,
            self.predict,
        ]
        self.steps, self._pages = styled(QTabBar(expanding=False), "steps"), QStackedWidget()
        self.steps.setUsesScrollButtons(False)
        for number, tab in enumerate(self.tabs, 1):
            self.steps.addTab(f"{number}  {tab.title}")
            self._pages.addWidget(tab)
        self.steps.currentChanged.connect(self._on_step)
        self._file, self.status = Line(look="muted"), Line(look="muted")
        self._bar = QProgressBar(textVisible=False, maximum=_STEPS)
        self._bar.setFixedWidth(180)
        self.back = button("Back", lambda: self.step(-1))
        self.next = button("Next", lambda: self.step(1))
        self.stop_button = button("Stop", session.stop, tip="Stop, and keep the best so far (Esc)")
        self.run_button = button("Run", on_run, "primary", "Train and compare models (Ctrl+R)")
        self.continue_button = button(
            "Continue", self.continue_evolving, tip="Go on evolving from here"
        )
        header = across(self.steps, None, self._file)
        header.setContentsMargins(4, 0, 16, 0)
        footer = across(
            self._bar,
            (self.status, 1),
            self.stop_button,
            self.back,
            self.next,
            self.continue_button,
            self.run_button,
        )
        footer.setContentsMargins(16, 8, 16, 8)
        self.setLayout(
            down(panel(header, "header"), (self._pages, 1), panel(footer, "footer"), spacing=0)
        )
        self._last_word = ""
        session.changed.connect(self._refresh)
        session.opened.connect(lambda: self.go_to(self.results if session.trained else self.data))
        session.model_opened.connect(lambda: self.go_to(self.predict))
        session.run_finished.connect(self._on_finished)
        session.said.connect(self._say)
        runner.progressed.connect(self._on_progress)
        self._refresh()

    @property
    def current(self) -> Tab:
        return self.tabs[self.steps.currentIndex()]

    def go_to(self, tab: Tab) -> None:
        self.steps.setCurrentIndex(self.tabs.index(tab))

    def step(self, by: int) -> None:
        self.steps.setCurrentIndex(self.steps.currentIndex() + by)

    def run(self) -> None:
        if self.session.can_run:
            # A number that is still being typed counts.
            self.run_button.setFocus()
            self.session.run()
            self.go_to(self.train)

    def continue_evolving(self) -> None:
        if self.session.can_continue:
            self.session.continue_evolving()
            self.go_to(self.train)

    def save_project(self) -> None:
        if problem := self.session.problem:
            stem = Path(problem.table.source.name).stem
            if path := ask_to_save(self, "Save project", stem, PROJECTS):
                self.session.save_project(path)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == ".dmodel":
            self.session.load_model(path)
        elif path.suffix.lower() == ".discern":
            self.once_model_is_safe(lambda: self.session.open_project(path))
        else:
            self._open(lambda: Source.file(path))

    def drop(self, path: Path) -> None:
        """On the Predict tab, a dropped table is new rows to score."""
        if (
            self.current is self.predict
            and self.session.model
            and path.suffix.lower() not in (".dmodel", ".discern")
        ):
            self.predict.score(path)
        else:
            self.open_file(path)

    def score_file(self) -> None:
        self.go_to(self.predict)
        self.predict.choose_file()

    def open_sample(self, name: str) -> None:
        self._open(lambda: sample_source(name), Question(SAMPLES[name].target))

    def open_pasted(self, text: str) -> None:
        self._open(lambda: Source("Pasted table", text=text))

    def _open(self, source: Callable[[], Source], question: Question | None = None) -> None:
        self.once_model_is_safe(lambda: self.session.open(source, question))

    def once_model_is_safe(self, proceed: Callable[[], object]) -> None:
        """Go on at once or, if that would lose a model, when the user has saved or given it up."""
        if not self.session.has_unsaved_model:
            proceed()
            return
        choice = QMessageBox.StandardButton
        box = QMessageBox(
            QMessageBox.Icon.NoIcon,
            "Discern",
            "The trained model has not been saved.",
            choice.Save | choice.Discard | choice.Cancel,
            self,
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def on_answer(answer: int) -> None:
            if answer == choice.Save:
                self.results.save_model(proceed)
            elif answer == choice.Discard:
                proceed()

        box.finished.connect(on_answer)
        box.open()

    def compare_conditions(self) -> None:
        ConditionsWindow(self, self.session).open()

    def correlate_measures(self) -> None:
        SurveyWindow(self, self.session).open()

    def _show_row(self, row: int) -> None:
        self.go_to(self.data)
        self.data.show_row(row)

    def _on_step(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._refresh()

    def _on_finished(self) -> None:
        if self.current is self.train:
            self.go_to(self.results)

    def _say(self, text: str) -> None:
        self._last_word = text

    def _refresh(self) -> None:
        session, index = self.session, self.steps.currentIndex()
        is_busy = bool(session.runner.topics)
        self._file.setText(session.problem.table.source.name if session.problem else "")
        self.back.setEnabled(index > 0)
        self.next.setEnabled(index < len(self.tabs) - 1)
        self.run_button.setEnabled(session.can_run)
        self.continue_button.setVisible(session.can_continue)
        self.stop_button.setVisible(is_busy)
        self._bar.setVisible(is_busy)
        if is_busy:
            self._last_word = ""
        self.status.setText("Working…" if is_busy else self._last_word)

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        live = self.session.live
        for event in events:
            if isinstance(event, Phase):
                self.status.setText(f"{event.text}…")
                self._bar.setMaximum(0 if event.done is None and topic != "train" else _STEPS)
                self._bar.setValue(int(_STEPS * (event.done or 0)))
        if topic == "train" and live and live.started:
            done = (time.perf_counter() - live.started) / live.settings.seconds
            self._bar.setValue(int(_STEPS * min(1, done)))
