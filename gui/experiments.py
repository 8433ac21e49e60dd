"""The windows of the Experiments menu."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.experiments import CONDITION_HEADINGS, Condition, compare_conditions, condition_rows
from engine.progress import Event, Phase
from gui.plots.training import LearningCurves, model_colours
from gui.session import Session
from gui.widgets.basics import Line, across, button, card, down, panel
from gui.widgets.listing import Listing


class ExperimentWindow(QDialog):
    """Runs one experiment on the engine thread, and stops it when closed."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1100, 660)
        self.session = session
        self.status = Line("Waiting for the engine…", "muted")
        self.heading = down(Line(title, "headline"), self.status, spacing=2)
        self.close_button = button("Close", self.reject)
        session.runner.progressed.connect(self._on_progress)
        self.finished.connect(lambda: session.runner.supersede("experiment"))

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        for event in events if topic == "experiment" else ():
            self.hear(event)

    def hear(self, event: Event) -> None:
        if isinstance(event, Phase):
            self.status.setText(f"{event.text}…")

    def fail(self, error: BaseException) -> None:
        self.status.setText(str(error) or "Stopped.")


class ConditionsWindow(ExperimentWindow):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Untuned, tuned, and tuned on the reduct")
        self.listing = Listing("Results", stretch=2)
        self._titles = [Line(look="heading") for _ in range(3)]
        self.plots = [LearningCurves() for _ in self._titles]
        cards = [(card(t, (plot, 1)), 1) for t, plot in zip(self._titles, self.plots, strict=True)]
        table = panel(down(self.listing, margin=6), "card")
        top = across((self.heading, 1), self.close_button)
        self.setLayout(down(top, (across(*cards), 4), (table, 5), margin=16))
        problem, settings = session.problem, session.settings
        if problem is not None:
            session.runner.submit(
                "experiment",
                lambda m: compare_conditions(problem, settings, m),
                self._show,
                self.fail,
            )

    def _show(self, conditions: list[Condition]) -> None:
        self.status.setText(
            "The article's three models on the same folds; accuracy is on held-out rows."
        )
        self.listing.fill(CONDITION_HEADINGS, condition_rows(conditions))
        for condition, title, plot in zip(conditions, self._titles, self.plots, strict=True):
            title.setText(f"{condition.name}: {condition.standings[0].accuracy:.1%}")
            plot.draw(condition.curves)
            plot.explain(list(model_colours(list(condition.curves)).items()))
