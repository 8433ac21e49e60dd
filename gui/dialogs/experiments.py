"""The windows of the Experiments menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import tr
from engine.base.progress import Event, Generation, Monitor, Observed
from engine.base.settings import EVOLUTION_PARAMETERS, TrainSettings
from engine.difficulty.wording import GLOSSES
from engine.experiments import correction, ensemble, evolution, uncertainty
from engine.experiments.findings import Findings, require_classes, with_mark
from engine.summaries.chart import bar_chart
from engine.tables.audit.problem import Problem
from gui.controllers.session import Session
from gui.dialogs.experiment_window import ExperimentWindow, Work
from gui.dialogs.files import ask_for_folder
from gui.plots.chart import ChartPlot
from gui.plots.difficulty import Scatter
from gui.plots.training import LearningCurves, model_colours
from gui.widgets.basics import Line, across, card, down, field, panel, tick, tooltip
from gui.widgets.inputs import Choice, Number
from gui.widgets.listing import Listing


class ComparisonWindow(ExperimentWindow):
    """An experiment on the open table. It raises InputError for one that it cannot study."""

    seconds_needed: Callable[[Problem, TrainSettings, Monitor], float]
    compare: Callable[[Problem, TrainSettings, Monitor], Findings]

    def __init__(self, parent: QWidget, session: Session, wide_column: int = 0) -> None:
        assert session.problem is not None
        require_classes(session.problem)
        super().__init__(parent, session)
        self._problem = session.problem
        self.listing = Listing(tr("Results"), wide_column)
        self.table = panel(down(self.listing, margin=6), "card")

    def settings(self) -> TrainSettings:
        return self.session.settings

    def estimate(self) -> Work:
        return partial(self.seconds_needed, self._problem, self.settings())

    def work(self, limit: float | None) -> Work:
        return partial(self.compare, self._problem, replace(self.settings(), seconds=limit))

    def show_found(self, found: Any) -> None:
        self.conclude(found.cut_short, found.remarks)
        self.listing.fill(*found.listing())


class EnsembleWindow(ComparisonWindow):
    article_id = "ensemble"
    seconds_needed = staticmethod(ensemble.seconds_needed)
    compare = staticmethod(ensemble.compare_conditions)

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, wide_column=2)
        self._titles = [Line(look="heading") for _ in range(3)]
        self.plots = [LearningCurves() for _ in self._titles]
        self.cards = [card(t, (p, 1)) for t, p in zip(self._titles, self.plots, strict=True)]
        self.pages = QTabWidget()
        self.pages.addTab(self.table, tr("Scores"))
        curves = panel(across(*((each, 1) for each in self.cards)))
        self.pages.addTab(curves, tr("Learning curves"))
        self.lay_out(self.pages)

    def show_found(self, found: ensemble.TuningComparison) -> None:
        super().show_found(found)
        for at, condition in enumerate(found.conditions):
            self.cards[at].setVisible(bool(condition.standings))
            if condition.standings:
                name, plot = with_mark(condition.name, condition.cut_short), self.plots[at]
                self._titles[at].setText(f"{name}: {condition.standings[0].accuracy:.1%}")
                plot.restart()
                plot.draw(condition.curves)
                plot.explain([(tr(n), c) for n, c in model_colours(list(condition.curves)).items()])
        self.pages.setTabVisible(1, bool(found.conditions[0].standings))


class EvolutionWindow(ComparisonWindow):
    article_id = "evolution"
    seconds_needed = staticmethod(evolution.seconds_needed)
    compare = staticmethod(evolution.compare_evolution)

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session)
        # The experiment's own, so that changing them leaves the project's results current.
        self._evolution = session.settings.evolution
        self.numbers: dict[str, Number] = {}
        fields = []
        captions = tr("Clusters"), tr("Runs"), tr("Generations")
        for name, caption in zip(("clusters", "runs", "generations"), captions, strict=True):
            most = EVOLUTION_PARAMETERS[name][1]
            number = self.numbers[name] = Number(lambda _: self.forecast_again(), 1, most)
            number.put(getattr(self._evolution, name) or 1)
            fields.append(field(caption, number))
        self.numbers["clusters"].setSpecialValueText(tr("estimate"))
        self.plot = ChartPlot(tr("Accuracy"))
        body = across((self.table, 3), (card(tr("Accuracy"), (self.plot, 1)), 2))
        self.lay_out(panel(body), *fields)

    def settings(self) -> TrainSettings:
        clusters, runs, generations = (int(number.value()) for number in self.numbers.values())
        chosen = replace(
            self._evolution,
            clusters=clusters if clusters > 1 else None,
            runs=runs,
            generations=generations,
        )
        return replace(self.session.settings, evolution=chosen)

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, Generation):
            self.show_progress(tr("Generation {number}", number=event.number))

    def show_found(self, found: evolution.EvolutionComparison) -> None:
        super().show_found(found)
        names = [with_mark(model.name, model.cut_short) for model in found.models]
        scores = np.array([100 * model.accuracy for model in found.models])
        self.plot.show_chart(bar_chart(tr("Accuracy"), "%", names, scores))


class CorrectionWindow(ComparisonWindow):
    article_id = "correction"
    seconds_needed = staticmethod(correction.seconds_needed)
    compare = staticmethod(correction.compare_correction)

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session)
        self.published = tick(tr("As published"), lambda _: self.forecast_again())
        self.published.setChecked(True)
        self.plot = ChartPlot("F1")
        pages = QTabWidget()
        pages.addTab(self.table, tr("Scores"))
        pages.addTab(panel(down(self.plot, margin=10), "card"), tr("Chart of F1"))
        self.lay_out(pages, self.published)

    def settings(self) -> TrainSettings:
        return replace(self.session.settings, published=self.published.isChecked())

    def show_found(self, found: correction.CorrectionComparison) -> None:
        super().show_found(found)
        names = [with_mark(model.name, model.cut_short) for model in found.models]
        scores = np.array([model.f1 for model in found.models])
        self.plot.show_chart(bar_chart("F1", "F1", names, scores))


class UncertaintyWindow(ExperimentWindow):
    article_id = "uncertainty"

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session)
        self._folder: Path | None = None
        sources = (tr("290 generated tables"), False), (tr("A folder of tables…"), True)
        self.source = Choice(self._choose_source, sources)
        self.noise = tick(
            tr("Add noise rows"),
            lambda _: self.forecast_again(),
            tr("A third as many random rows again."),
        )
        self.plots = {name: Scatter(gloss.title) for name, gloss in GLOSSES.items()}
        self.listings = [Listing(tr("With accuracy")), Listing(tr("Between the measures"))]
        plots = [(plot, 1) for plot in self.plots.values()]
        self.pages = QTabWidget()
        grid = down((across(*plots[:3]), 1), (across(*plots[3:]), 1), margin=10)
        self.pages.addTab(panel(grid, "card"), tr("Scatter plots"))
        titles = tr("Pearson's r with accuracy"), tr("Pearson's r between the measures")
        for title, listing in zip(titles, self.listings, strict=True):
            self.pages.addTab(panel(down(listing, margin=6), "card"), title)
        self.lay_out(self.pages, field(tr("Tables"), self.source), self.noise)

    def _choose_source(self, is_folder: bool) -> None:
        self._folder = ask_for_folder(self, tr("Choose a folder of tables")) if is_folder else None
        self.source.select(self._folder is not None)
        self.forecast_again()

    def estimate(self) -> Work:
        folder, noise, cores = self._folder, self.noise.isChecked(), self.session.settings.cores
        return lambda step: uncertainty.seconds_needed(folder, noise, monitor=step, cores=cores)

    def work(self, limit: float | None) -> Work:
        for name, plot in self.plots.items():
            plot.restart(GLOSSES[name].title)
        for listing in self.listings:
            listing.fill((), ())
        self.pages.setCurrentIndex(0)
        folder, noise, cores = self._folder, self.noise.isChecked(), self.session.settings.cores
        return lambda step: uncertainty.correlate_measures(
            folder, noise, monitor=step, cores=cores, limit=limit
        )

    def on_event(self, event: Event) -> None:
        super().on_event(event)
        if isinstance(event, Observed):
            self.show_results()
            accuracy = sum(event.accuracies) / len(event.accuracies)
            for name, plot in self.plots.items():
                plot.points.addPoints([event.measures[name]], [accuracy])

    def show_found(self, found: uncertainty.Correlations) -> None:
        study = found.study
        remarks = [tr("Studied {count} tables.", count=len(study.tables))]
        if study.skipped:
            remarks += [tr("Skipped {count}:", count=len(study.skipped)), *study.skipped[:3]]
        self.conclude(found.cut_short, remarks)
        self.notes.setToolTip(tooltip("; ".join(study.skipped)))
        for listing, (headings, rows) in zip(self.listings, study.listings(), strict=True):
            listing.fill(headings, rows)
        self.pages.setCurrentIndex(1)


WINDOWS: dict[str, Callable[[QWidget, Session], ExperimentWindow]] = {
    window.article_id: window
    for window in (EnsembleWindow, EvolutionWindow, CorrectionWindow, UncertaintyWindow)
}
