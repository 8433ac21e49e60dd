"""Step 3: which columns matter?"""

from PySide6.QtWidgets import QTabWidget

from engine.base.language import tr
from engine.base.settings import MAX_BINS, ColumnChoice, Discretiser, ReduceSettings
from engine.roughset.reduction import Reduction
from engine.summaries.reduction import columns_table, detail, headline, score_chart
from engine.workspace import analyses
from gui.controllers.session import Session
from gui.plots.sizes import SizePlot
from gui.tabs.base import AnalysisTab
from gui.widgets.basics import Line, across, button, card, disclosure, down, field, panel, tick
from gui.widgets.dependency import DependencyView
from gui.widgets.inputs import Choice, Number
from gui.widgets.intervals import IntervalsView
from gui.widgets.listing import Listing
from gui.widgets.rules import RulesView
from gui.widgets.view import Cell

_MOST_COLUMNS = 99_999
_DISCRETISERS = {
    tr("k-means"): Discretiser.KMEANS,
    tr("entropy (MDL)"): Discretiser.ENTROPY,
    tr("equal frequency"): Discretiser.FREQUENCY,
    tr("equal width"): Discretiser.WIDTH,
}
_SEARCHES = {
    tr("held-out score"): "evidence",
    tr("dependency, greedy"): "greedy",
    tr("dependency, backward"): "backward",
}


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
            self._use_reduct,
            tr("Otherwise Run keeps to them only if it finds that the others do not help."),
        )

        self.curve = SizePlot(tr("Score against the number of columns"))
        self.curve.size_picked.connect(self._keep)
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
        self.dependency = DependencyView()
        self.keep = Number(lambda count: self._keep(int(count) or None), 0, _MOST_COLUMNS)
        self.keep.setSpecialValueText(tr("automatic"))
        self._advice = Line(look="muted")
        self._undo = button(
            tr("Back to automatic"),
            lambda: self._keep(None),
            "link",
            tr("Let Discern choose the number of columns."),
        )
        keeping = across(
            field(
                tr("Columns to keep"), self.keep, tr("Run trains on so many of the best columns.")
            ),
            (self._advice, 1),
            self._undo,
        )
        evidence = card(self.curve.heading(), (self.curve, 1), keeping)
        heading = across(Line(tr("Columns"), "heading"), None, self._wish_name, self.wish)
        self.pages = QTabWidget()
        self.pages.setAccessibleName(tr("Views of the reduct"))
        self.pages.addTab(
            panel(across((evidence, 1), (card(heading, (self.columns, 1)), 1))), tr("Evidence")
        )
        self.pages.addTab(self.intervals, tr("Intervals"))
        self.pages.addTab(self.rules, tr("Rules"))
        self.pages.addTab(self.dependency, tr("Rough sets"))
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
        target_format = result.problem.target.format
        self.show_analysis(current, headline(found, target_format), detail(found, target_format))
        if self.is_new("reduction", result):
            self.curve.show_chart(score_chart(found, target_format))
            self._show_columns(found, settings)
            self.dependency.fill(found, result.problem)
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
        columns = self.session.settings.columns
        is_picked = settings.keep is not None and columns is not ColumnChoice.ALL
        self.use_reduct.setChecked(is_picked or columns is ColumnChoice.REDUCT)
        self.keep.put(settings.keep or 0)
        self._advice.setText("" if settings.keep else tr("Click the curve to pick a number."))
        self._undo.setVisible(settings.keep is not None)

    def _show_columns(self, found: Reduction, settings: ReduceSettings) -> None:
        self._names, table = (
            [column.name for column in found.columns],
            columns_table(found, settings),
        )
        rows = [
            [Cell(text, muted=not column.kept) for text in texts]
            for column, texts in zip(found.columns, table.texts, strict=True)
        ]
        self.columns.fill(table.headings, rows, table.tips)
        position = self._names.index(self._selected) if self._selected in self._names else 0
        self.columns.pick(position)
        self._select(position)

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

    def _keep(self, count: int | None) -> None:
        session = self.session
        if count is None:
            session.change_reduction(keep=None)
            return
        session.change_reduction(keep=min(count, len(self._names)), tolerance=None, backward=False)
        if session.settings.columns is ColumnChoice.ALL:
            session.change_settings(columns=ColumnChoice.AUTO)

    def _use_reduct(self, is_on: bool) -> None:
        if not is_on and self.session.settings.reduce.keep:
            self._keep(None)
        self.session.change_settings(columns=ColumnChoice.REDUCT if is_on else ColumnChoice.AUTO)

    def _choose_search(self, search: str) -> None:
        tolerance = None if search == "evidence" else self.tolerance.value() / 100
        self.session.change_reduction(tolerance=tolerance, backward=search == "backward", keep=None)

    def _reset_settings(self) -> None:
        self.session.change_settings(reduce=ReduceSettings())
