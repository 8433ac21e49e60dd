"""Step 3: which columns matter?"""

from PySide6.QtWidgets import QTabWidget

from engine.base.language import tr
from engine.base.settings import MAX_BINS, ColumnChoice, Discretiser, ReduceSettings
from engine.roughset.reduction import COLUMN_HEADINGS, Reduction
from engine.summaries.reduction import accuracy_chart, dependency_chart
from engine.tables.audit.problem import Problem
from engine.workspace import analyses
from gui.app import theme
from gui.controllers.session import Session
from gui.plots.chart import ChartPlot
from gui.tabs.base import AnalysisTab
from gui.widgets.basics import Line, across, button, card, disclosure, down, field, panel, tick
from gui.widgets.inputs import Choice, Number
from gui.widgets.intervals import IntervalsView
from gui.widgets.listing import Listing
from gui.widgets.rules import RulesView
from gui.widgets.view import Cell

_DISCRETISERS = {
    tr("k-means"): Discretiser.KMEANS,
    tr("entropy (MDL)"): Discretiser.ENTROPY,
    tr("equal frequency"): Discretiser.FREQUENCY,
    tr("equal width"): Discretiser.WIDTH,
}
_SEARCHES = {
    tr("held-out accuracy"): "evidence",
    tr("dependency, greedy"): "greedy",
    tr("dependency, backward"): "backward",
}
_COLUMN_TIPS = (
    tr("From most useful to least."),
    tr("A core column is in every exact reduct: some rows can be told apart by it alone."),
    tr("How often the column is chosen when the reduct is found afresh in each fold."),
    tr("The dependency lost without it: from the reduct if it is kept, else from all columns."),
    tr("For a dropped column, the kept one that carries most of its information."),
)


class ReduceTab(AnalysisTab):
    topic = "reduce"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._names: list[str] = []
        self._selected = ""
        change = session.change_reduction
        self.discretiser = Choice(lambda how: change(discretiser=how), _DISCRETISERS.items())
        self.bins = Number(
            lambda count: change(bins=int(count) if count > 1 else None), 1, MAX_BINS
        )
        self.bins.setSpecialValueText(tr("automatic"))
        self.search = Choice(self._choose_search, _SEARCHES.items())
        self.tolerance = Number(lambda share: change(tolerance=share / 100), 0, 100, 1)
        self.tolerance.setSuffix(" %")
        fields = (
            field(
                tr("Cut numbers by"), self.discretiser, tr("How numbers are cut into intervals.")
            ),
            field(tr("Intervals"), self.bins, tr("How many intervals each number is cut into.")),
            field(tr("Choose columns by"), self.search, tr("What the kept columns must preserve.")),
            field(
                tr("Tolerance"), self.tolerance, tr("The dependency that may be lost; 0 is exact.")
            ),
        )
        settings = panel(across(*fields, None, spacing=16, margin=10), "card")
        self.use_reduct = tick(
            tr("Train on these columns only"),
            lambda on: session.change_settings(
                columns=ColumnChoice.REDUCT if on else ColumnChoice.AUTO
            ),
            tr("Otherwise Run uses the reduct only when that is shown to cost nothing."),
        )

        self.accuracy = ChartPlot(tr("Accuracy against the number of columns"))
        self.dependency = ChartPlot(tr("Dependency against the number of columns"))
        self.columns = Listing(tr("Columns"))
        self.columns.picked.connect(self._select)
        wishes = [
            (tr("let the search decide"), ""),
            (tr("always keep"), "pinned"),
            (tr("never keep"), "barred"),
        ]
        self.wish = Choice(self._choose_wish, wishes)
        self.wish.setAccessibleName(tr("Pin or bar the selected column"))
        self.wish.setToolTip(tr("Keep or drop this column, whatever the search finds."))
        self._wish_name = Line(look="muted")
        self._wish_name.setMaximumWidth(220)
        self.intervals, self.rules = IntervalsView(session), RulesView(session)
        self.approximations = Listing(tr("Approximations"))
        self.alternatives = Listing(tr("Alternative reducts"))
        self._alternatives_heading = Line(look="heading")

        evidence = card(tr("Accuracy by number of columns"), (self.accuracy, 1))
        heading = across(Line(tr("Columns"), "heading"), None, self._wish_name, self.wish)
        theory = down(
            (card(tr("How sharply the reduct marks out each class"), (self.approximations, 1)), 3),
            (card(self._alternatives_heading, (self.alternatives, 1)), 2),
        )
        dependency = card(
            tr("Share of rows whose intervals settle their class"), (self.dependency, 1)
        )
        self.pages = QTabWidget()
        self.pages.setAccessibleName(tr("Views of the reduct"))
        self.pages.addTab(
            panel(across((evidence, 1), (card(heading, (self.columns, 1)), 1))), tr("Evidence")
        )
        self.pages.addTab(self.intervals, tr("Intervals"))
        self.pages.addTab(self.rules, tr("Rules"))
        self.pages.addTab(panel(across((dependency, 2), (theory, 3))), tr("Dependency"))
        self._start = button(
            tr("Find the columns"), session.retry_analyses, "primary", tr("Search for a reduct.")
        )
        self._reset = button(
            tr("Reset the settings"),
            self._reset_settings,
            tip=tr("Go back to this step's defaults."),
        )
        expert = disclosure(tr("Expert settings"), settings, "reduce")
        expert.setToolTip(tr("Show or hide how intervals and columns are chosen."))
        top = self.top(self.use_reduct, expert)
        self.arrange(down(top, settings, (self.pages, 1), spacing=6), self._start, self._reset)

    def refresh(self) -> None:
        session = self.session
        settings = session.settings.reduce
        self._show_settings(settings)
        current = session.analyse(analyses.reduction(session.settings))
        result = self.result_to_show(current)
        if result is None:
            self.show_waiting(
                tr("Finding the columns that matter"),
                tr("Discern looks for the fewest columns that predict as well as all of them."),
            )
            is_idle = session.can_run and not session.runner.topics
            self._start.setVisible(is_idle)
            self._reset.setVisible(is_idle and settings != ReduceSettings())
            return
        found: Reduction = result.value.reduction
        self.show_analysis(current, found.headline, found.detail)
        if self.is_new("reduction", result):
            self._show_reduction(found, result.problem, settings)
            self.intervals.fill(found, result.problem)
            self.rules.fill(result.value.rules, result.problem)

    def _show_settings(self, settings: ReduceSettings) -> None:
        by_dependency = settings.tolerance is not None
        self.discretiser.select(settings.discretiser)
        self.bins.put(settings.bins or 1)
        self.bins.setEnabled(settings.discretiser is not Discretiser.ENTROPY)
        self.search.select(
            "backward" if settings.backward else "greedy" if by_dependency else "evidence"
        )
        self.tolerance.put(100 * (settings.tolerance or 0))
        self.tolerance.setEnabled(by_dependency)
        self.use_reduct.setChecked(self.session.settings.columns is ColumnChoice.REDUCT)

    def _show_reduction(self, found: Reduction, problem: Problem, settings: ReduceSettings) -> None:
        self.accuracy.show_chart(accuracy_chart(found))
        self.dependency.show_chart(dependency_chart(found))
        self._names, rows = [column.name for column in found.columns], []
        for column in found.columns:
            name, verdict, *rest = column.cells
            if name in settings.pinned:
                verdict = tr("pinned")
            elif name in settings.barred:
                verdict = tr("barred")
            rows.append([Cell(text, muted=not column.kept) for text in (name, verdict, *rest)])
        self.columns.fill(COLUMN_HEADINGS, rows, _COLUMN_TIPS)
        position = self._names.index(self._selected) if self._selected in self._names else 0
        self.columns.pick(position)
        self._select(position)
        self.approximations.fill(
            (
                tr("Class"),
                tr("Rows"),
                tr("Certainly (lower)"),
                tr("Possibly (upper)"),
                tr("Sharpness"),
            ),
            [
                (
                    Cell(name, theme.series_colour(index)),
                    *(f"{count:,}" for count in (sets.rows, sets.lower, sets.upper)),
                    f"{sets.lower / max(1, sets.upper):.0%}",
                )
                for index, (name, sets) in enumerate(
                    zip(problem.classes, found.approximations, strict=True)
                )
            ],
        )
        others = tr("Other reducts") if found.alternatives else tr("No other reduct was found")
        self._alternatives_heading.setText(others)
        self.alternatives.fill(
            (tr("Columns"), tr("Size"), tr("Dependency")),
            [
                (", ".join(a.columns), len(a.columns), f"{a.dependency:.3f}")
                for a in found.alternatives
            ],
        )

    def _select(self, position: int) -> None:
        self._selected = name = self._names[position]
        settings = self.session.settings.reduce
        self._wish_name.setText(f"{name}:")
        self.wish.select(
            "pinned" if name in settings.pinned else "barred" if name in settings.barred else ""
        )

    def _choose_wish(self, wish: str) -> None:
        settings, name = self.session.settings.reduce, self._selected
        lists = {
            key: (
                *(other for other in getattr(settings, key) if other != name),
                *[name] * (key == wish),
            )
            for key in ("pinned", "barred")
        }
        self.session.change_reduction(**lists)

    def _choose_search(self, search: str) -> None:
        tolerance = None if search == "evidence" else self.tolerance.value() / 100
        self.session.change_reduction(tolerance=tolerance, backward=search == "backward")

    def _reset_settings(self) -> None:
        self.session.change_settings(reduce=ReduceSettings())
