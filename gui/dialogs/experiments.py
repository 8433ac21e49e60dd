"""The windows of the Experiments menu."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from engine.base.language import tr
from engine.base.progress import Event, Observed, Phase
from engine.correction.alternatives import AlternativeScore, alternatives_table
from engine.difficulty.correlation_study import CorrelationStudy
from engine.difficulty.wording import GLOSSES
from engine.experiments import (
    TuningCondition,
    compare_conditions,
    compare_correction,
    condition_table,
    correlate_measures,
)
from engine.summaries.chart import bar_chart
from gui.controllers.session import Session
from gui.dialogs.files import ask_for_folder
from gui.plots.chart import ChartPlot
from gui.plots.difficulty import Scatter
from gui.plots.training import LearningCurves, model_colours
from gui.widgets.basics import Line, across, button, card, down, panel, tick
from gui.widgets.listing import Listing


class ExperimentWindow(QDialog):
    """Runs one experiment on the engine thread, and stops it when closed."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1100, 660)
        self.session = session
        self.status = Line(tr("Waiting for the engine…"), "muted")
        self.heading = down(Line(title, "headline"), self.status, spacing=2)
        self.close_button = button(tr("Close"), self.reject)
        session.runner.progressed.connect(self._on_progress)
        self.finished.connect(lambda: session.runner.supersede("experiment"))

    def _on_progress(self, topic: str, events: list[Event]) -> None:
        for event in events if topic == "experiment" else ():
            self.on_event(event)

    def on_event(self, event: Event) -> None:
        if isinstance(event, Phase):
            self.status.setText(f"{event.text}…")

    def fail(self, error: BaseException) -> None:
        self.status.setText(str(error) or tr("Stopped."))


class ConditionsWindow(ExperimentWindow):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("Untuned, tuned, and tuned on the reduct"))
        self.listing = Listing(tr("Results"), stretch=2)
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

    def _show(self, conditions: list[TuningCondition]) -> None:
        self.status.setText(
            tr("The article's three models on the same folds; accuracy is on held-out rows.")
        )
        self.listing.fill(*condition_table(conditions))
        for condition, title, plot in zip(conditions, self._titles, self.plots, strict=True):
            title.setText(f"{tr(condition.name)}: {condition.standings[0].accuracy:.1%}")
            plot.draw(condition.curves)
            plot.explain([(tr(n), c) for n, c in model_colours(list(condition.curves)).items()])


class AlternativesWindow(ExperimentWindow):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("The corrected network against its rivals"))
        self.resize(1100, 460)
        self.listing, self.plot = Listing(tr("Results")), ChartPlot("F1")
        body = across(
            (panel(down(self.listing, margin=6), "card"), 1), (card("F1", (self.plot, 1)), 1)
        )
        self.setLayout(down(across((self.heading, 1), self.close_button), (body, 1), margin=16))
        problem, settings = session.problem, session.settings
        if problem is not None:
            session.runner.submit(
                "experiment",
                lambda m: compare_correction(problem, settings, m),
                self._show,
                self.fail,
            )

    def _show(self, alternatives: list[AlternativeScore]) -> None:
        self.status.setText(
            tr("On the same folds. The two parts see their own columns; the rivals see all.")
        )
        headings, rows = alternatives_table(alternatives)
        self.listing.fill(headings, rows)
        scores = np.array([alternative.f1 for alternative in alternatives])
        self.plot.show_chart(bar_chart("F1", "F1", [row[0] for row in rows], scores))


class CorrelationWindow(ExperimentWindow):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, tr("Measures against accuracy"))
        self.status.setText(
            tr("Each dot is a table: a measure, and four classifiers' mean accuracy.")
        )
        self.noise = tick(
            tr("Add noise rows"), lambda _: None, tr("A third as many random rows again.")
        )
        self.generate = button(tr("Generate 290 tables"), lambda: self._start(None), "primary")
        self._choose = button(tr("Use a folder of tables…"), self._choose_folder)
        self.stop = button(tr("Stop"), lambda: session.runner.stop("experiment"))
        self.plots = {name: Scatter(gloss.title) for name, gloss in GLOSSES.items()}
        self.listings = [Listing(tr("With accuracy")), Listing(tr("Between the measures"))]
        plots = [(plot, 1) for plot in self.plots.values()]
        self.pages = QTabWidget()
        grid = down((across(*plots[:3]), 1), (across(*plots[3:]), 1), margin=10)
        self.pages.addTab(panel(grid, "card"), tr("Scatter plots"))
        titles = tr("Pearson's r with accuracy"), tr("Pearson's r between the measures")
        cards = (card(title, listing) for title, listing in zip(titles, self.listings, strict=True))
        self.pages.addTab(panel(down(*cards)), tr("Correlations"))
        controls = self.noise, self._choose, self.generate, self.stop, self.close_button
        self.setLayout(down(across((self.heading, 1), *controls), (self.pages, 1), margin=16))
        self._restart(running=False)

    def _restart(self, running: bool) -> None:
        for name, plot in self.plots.items():
            plot.restart(GLOSSES[name].title)
        for listing in self.listings:
            listing.fill((), ())
        self._show_running(running)

    def _show_running(self, running: bool) -> None:
        self.stop.setVisible(running)
        for control in (self.noise, self._choose, self.generate):
            control.setVisible(not running)

    def _choose_folder(self) -> None:
        if folder := ask_for_folder(self, tr("Choose a folder of tables")):
            self._start(folder)

    def _start(self, folder: Path | None) -> None:
        noise, cores = self.noise.isChecked(), self.session.settings.cores
        self._restart(running=True)
        self.session.runner.submit(
            "experiment",
            lambda monitor: correlate_measures(folder, noise, monitor=monitor, cores=cores),
            self._show,
            self.fail,
        )

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, Observed):
            accuracy = sum(event.accuracies) / len(event.accuracies)
            for name, plot in self.plots.items():
                plot.points.addPoints([event.measures[name]], [accuracy])

    def fail(self, error: BaseException) -> None:
        super().fail(error)
        self._show_running(False)

    def _show(self, study: CorrelationStudy) -> None:
        parts = [tr("Studied {count} tables.", count=len(study.tables))]
        if study.skipped:
            parts += [tr("Skipped {count}:", count=len(study.skipped)), *study.skipped]
        self.status.setText(" ".join(parts))
        for listing, (headings, rows) in zip(self.listings, study.listings(), strict=True):
            listing.fill(headings, rows)
        self._show_running(False)


WINDOWS: dict[str, Callable[[QWidget, Session], ExperimentWindow]] = {
    "conditions": ConditionsWindow,
    "alternatives": AlternativesWindow,
    "correlation": CorrelationWindow,
}
