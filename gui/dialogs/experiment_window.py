"""What every experiment's window has: a forecast, a time limit, Start and Stop."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from engine.base.language import tr
from engine.base.progress import Event, Monitor, Phase
from engine.base.settings import MAX_SECONDS
from engine.experiments.articles import ARTICLES
from engine.experiments.findings import ending, forecast
from engine.learners.method import Shortfall
from gui.controllers.session import Session
from gui.widgets.basics import (
    Item,
    Line,
    across,
    button,
    down,
    label,
    panel,
    tick,
)
from gui.widgets.inputs import Number

_TOPIC = "experiment"
Work = Callable[[Monitor], Any]


class ExperimentWindow(QDialog):
    """Says how long its experiment needs, runs it on the engine thread when asked, and stops it
    when closed."""

    article_id: str

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.session, self._article = session, ARTICLES[self.article_id]
        self.setWindowTitle(self._article.title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1180, 680)
        self._expected: float | None = None
        self.status = Line(look="heading")
        self.notes = label(tr(self._article.measured_on), "muted", wrap=True)
        self.is_limited = tick(tr("Cut it short after"), lambda _: self._show_forecast())
        self.seconds = Number(lambda _: self._show_forecast(), 1, MAX_SECONDS)
        self.seconds.setSuffix(" s")
        self.seconds.setAccessibleName(tr("Seconds"))
        self.seconds.put(60)
        self.start = button(tr("Start"), self._start, "primary")
        self.stop = button(tr("Stop"), lambda: session.runner.stop(_TOPIC))
        self._options = QWidget()
        self._body = QStackedWidget()
        self._placeholder = label(look="muted")
        self._placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        session.runner.progressed.connect(self._on_progress)
        self.finished.connect(lambda: session.runner.supersede(_TOPIC))

    def estimate(self) -> Work:
        """The work that gives the seconds needed."""
        raise NotImplementedError

    def work(self, limit: float | None) -> Work:
        raise NotImplementedError

    def show_found(self, found: Any) -> None:
        raise NotImplementedError

    def lay_out(self, results: QWidget, *options: Item) -> None:
        """Ends a subclass's constructor."""
        self._options.setLayout(across(*options, None, self.is_limited, self.seconds))
        self._body.addWidget(panel(down(self._placeholder), "card"))
        self._body.addWidget(results)
        titles = Line(self._article.title, "headline"), Line(tr(self._article.summary), "muted")
        controls = self.start, self.stop, button(tr("Close"), self.reject)
        top = across((down(*titles, spacing=2), 1), *controls)
        self.setLayout(
            down(top, self._options, self.status, (self._body, 1), self.notes, margin=16)
        )
        self.forecast_again()

    def forecast_again(self) -> None:
        self._expected = None
        self._show_running(False)
        self.status.setText(tr("Working out how long this needs…"))
        self.session.runner.submit(
            _TOPIC, self.estimate(), self._take_forecast, self._fail, supersedes=(_TOPIC,)
        )

    def show_results(self, are_shown: bool = True) -> None:
        self._body.setCurrentIndex(int(are_shown))

    def conclude(self, cut_short: Sequence[Shortfall], remarks: Sequence[str]) -> None:
        self.status.setText(ending(cut_short))
        self.notes.setText(" ".join([*remarks, tr(self._article.measured_on)]))
        self._show_running(False)
        self.show_results()

    def on_event(self, event: Event) -> None:
        if isinstance(event, Phase):
            self.show_progress(event.text)

    def show_progress(self, step: str) -> None:
        needed = forecast(self._expected or 0, self._limit)
        self.status.setText(tr("{forecast} {step}…", forecast=needed, step=step))

    @property
    def _limit(self) -> float | None:
        return self.seconds.value() if self.is_limited.isChecked() else None

    def _take_forecast(self, seconds: float) -> None:
        self._expected = seconds
        self._show_running(False)
        self._show_forecast()

    def _show_forecast(self) -> None:
        self.seconds.setEnabled(self.is_limited.isChecked())
        if self._expected is not None:
            self.status.setText(forecast(self._expected, self._limit))

    def _start(self) -> None:
        self._show_forecast()
        self._show_running(True)
        self.show_results(False)
        self.notes.setText(tr(self._article.measured_on))
        self.session.runner.submit(_TOPIC, self.work(self._limit), self.show_found, self._fail)

    def _show_running(self, is_running: bool) -> None:
        self.stop.setVisible(is_running)
        self.start.setVisible(not is_running)
        self.start.setEnabled(self._expected is not None)
        self._options.setEnabled(not is_running)
        self._placeholder.setText(
            tr("The results will appear here.")
            if is_running
            else tr("Press Start, and the results will appear here.")
        )

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        for event in events if topic == _TOPIC and self._expected is not None else ():
            self.on_event(event)

    def _fail(self, error: BaseException) -> None:
        self.status.setText(str(error) or tr("Stopped."))
        self._show_running(False)
