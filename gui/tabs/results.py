"""Step 5: which model is best, and how sure are we?"""

from typing import TypeVar, cast

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar

from engine.base.language import tr
from engine.base.settings import Metric
from engine.inference.held_out import HeldOut, Origin
from engine.summaries.held_rows import about_held_rows
from engine.summaries.scores import against_expected
from engine.summaries.verdict import VerdictPart, text_of
from engine.tables.notices import quoted
from gui.controllers.file_actions import FileActions
from gui.controllers.reporting import Reporting
from gui.controllers.session import Session
from gui.controllers.training import Training
from gui.tabs.base import OUT_OF_DATE, Tab
from gui.tabs.pages.base import Page, PerformancePage
from gui.tabs.pages.coefficients import CoefficientsPage
from gui.tabs.pages.columns import ColumnsPage
from gui.tabs.pages.compare import ComparePage
from gui.tabs.pages.curves import CurvesPage
from gui.tabs.pages.disputes import DisputesPage
from gui.tabs.pages.errors import FitPage, WorstRowsPage
from gui.tabs.pages.gains import GainsPage
from gui.tabs.pages.history import HistoryPage
from gui.tabs.pages.lists import MembersPage, RulesPage
from gui.tabs.pages.mistakes import MistakesPage
from gui.tabs.pages.profit import ProfitPage
from gui.tabs.pages.prototypes import PrototypesPage
from gui.tabs.pages.ranges import RangesPage
from gui.tabs.pages.scorecard import ScorecardPage
from gui.tabs.pages.segments import SegmentsPage
from gui.tabs.pages.stability import StabilityPage
from gui.tabs.pages.threshold import ThresholdPage
from gui.widgets.basics import across, button, down, label, styled
from gui.widgets.messages import Banner, EmptyState
from gui.widgets.row_choice import RowChoice

# Each answers one question, with those of its pages that suit the result.
TOPICS: dict[str, tuple[type[Page], ...]] = {
    tr("Performance"): (
        MistakesPage,
        FitPage,
        GainsPage,
        CurvesPage,
        WorstRowsPage,
        SegmentsPage,
        StabilityPage,
    ),
    tr("Drivers"): (ColumnsPage, ScorecardPage, CoefficientsPage, RulesPage, PrototypesPage),
    tr("Decision"): (RangesPage, ProfitPage, ThresholdPage),
    tr("Models"): (ComparePage, MembersPage, DisputesPage),
    tr("History"): (HistoryPage,),
}
PAGES = tuple(kind for kinds in TOPICS.values() for kind in kinds)
# The topics whose pages describe `Training.held_out`.
_PERFORMANCE, _DECISION = 0, 2
Wanted = TypeVar("Wanted", bound=Page)


class ResultsTab(Tab):
    rerun_started = Signal()
    export_wanted = Signal()

    def __init__(
        self, session: Session, training: Training, files: FileActions, reporting: Reporting
    ) -> None:
        super().__init__(session)
        self._training = training
        # Several sentences, of which none may be cut short.
        self.detail = label(look="muted", wrap=True)
        self.stale, self.cautions = Banner("warning"), Banner("warning")
        self.bar, self._stack = QTabBar(expanding=False), QStackedWidget()
        self.bar.setAccessibleName(tr("Pages of the results"))
        for topic in TOPICS:
            self.bar.addTab(topic)
        self.switch = styled(QTabBar(expanding=False, usesScrollButtons=False), "switch")
        self.switch.setAccessibleName(tr("Views of this page"))
        self._built: dict[type[Page], Page] = {}
        # The pages on the switch, and the one that was last opened under each topic.
        self._listed: list[type[Page]] = []
        self._opened: dict[int, type[Page]] = {}
        self.bar.currentChanged.connect(self._refresh_if_visible)
        self.switch.currentChanged.connect(lambda at: self.open_page(self._listed[at]))
        self.rows, self.row_cautions = RowChoice(training), Banner("warning")
        self._waiting = EmptyState()
        self._stack.addWidget(self._waiting)
        self._saving = (
            button(
                tr("Save report…"),
                reporting.ask,
                tip=tr("A web page or a PDF for a manager (Ctrl+P)"),
            ),
            button(
                tr("Save model…"),
                files.save_model,
                tip=tr("To score new rows another day (Ctrl+M)"),
            ),
            button(
                tr("Export…"),
                self.export_wanted.emit,
                tip=tr("As SQL or ONNX, to run without Discern (Ctrl+Shift+M)"),
            ),
        )
        self.arrange(
            down(
                down(across((self.headline, 1), *self._saving), self.detail, spacing=2),
                self.stale,
                self.cautions,
                across(self.bar, None, self.switch),
                self.rows,
                self.row_cautions,
                (self._stack, 1),
                spacing=6,
            )
        )

    def open_page(self, kind: type[Wanted]) -> Wanted:
        topic = next(at for at, kinds in enumerate(TOPICS.values()) if kind in kinds)
        self._opened[topic] = kind
        with QSignalBlocker(self.bar):
            self.bar.setCurrentIndex(topic)
        self._refresh_if_visible()
        return cast(Wanted, self._page(kind))

    def show_performance(self) -> None:
        self.bar.setCurrentIndex(_PERFORMANCE)

    def _suits(self, kind: type[Page], held_out: HeldOut) -> bool:
        if issubclass(kind, PerformancePage):
            return kind.suits_model(held_out.model)
        trained = self._training.trained
        return bool(trained and not self._training.shows_saved_model and kind.suits(trained.result))

    def _list_pages(self, held_out: HeldOut) -> type[Page]:
        """Put the current topic's pages on the switch, and return the one to show."""
        topic = self.bar.currentIndex()
        kinds = [kind for kind in list(TOPICS.values())[topic] if self._suits(kind, held_out)]
        # A model that is judged by its ranking may name the rare class for no row at all.
        trained = self._training.trained
        is_ranking = trained and trained.result.scores.metric is Metric.AUC
        wanted = self._opened.get(topic, GainsPage if is_ranking else None)
        shown = wanted if wanted and wanted in kinds else kinds[0]
        with QSignalBlocker(self.switch):
            # A styled QTabBar keeps the room of a hidden tab, so tabs are removed instead.
            if kinds != self._listed:
                while self.switch.count():
                    self.switch.removeTab(0)
                for kind in kinds:
                    self.switch.addTab(kind.title)
            self.switch.setCurrentIndex(kinds.index(shown))
        self.switch.setVisible(len(kinds) > 1)
        self._listed = kinds
        return shown

    def _page(self, kind: type[Page]) -> Page:
        if kind not in self._built:
            self._built[kind] = page = kind(self._training)
            self._stack.addWidget(page)
            if isinstance(page, ColumnsPage):
                page.rerun_started.connect(self.rerun_started)
            if isinstance(page, ComparePage):
                page.card_wanted.connect(lambda: self.open_page(ScorecardPage))
                page.terms_wanted.connect(
                    lambda name: self.open_page(CoefficientsPage).show_model(name)
                )
        return self._built[kind]

    def refresh(self) -> None:
        training, is_training = self._training, self.session.is_doing("train")
        if (held_out := training.held_out) is None:
            title = tr("Training…") if is_training else tr("No results yet")
            self.show_empty(
                title, tr("After a run, the model's score and its mistakes appear here.")
            )
            return
        self.show_content()
        for each in (self._stack, self._saving[-1]):
            each.setEnabled(not is_training)
        self._show_verdict(held_out, is_training)
        has_rows = self.bar.currentIndex() in (_PERFORMANCE, _DECISION)
        file = training.validation.file if has_rows and held_out.origin is Origin.FILE else None
        self.rows.setVisible(has_rows)
        self.rows.refresh()
        self.row_cautions.say(" ".join(file.cautions) if file else None)
        self._show_page(self._page(self._list_pages(held_out)))
        if has_rows:
            training.find_figures()

    def _show_verdict(self, held_out: HeldOut, is_training: bool) -> None:
        """A saved model has no run, and so no topic but Performance, and only a report to save."""
        training, file = self._training, self._training.validation.file
        trained = None if training.shows_saved_model else training.trained
        if trained is None:
            with QSignalBlocker(self.bar):
                self.bar.setCurrentIndex(_PERFORMANCE)
        for each in (self.bar, self._saving[1]):
            each.setVisible(trained is not None)
        stale = None if training.is_current else OUT_OF_DATE
        if is_training:
            stale = tr("These results are from the last run; a new one is under way.")
        self.stale.say(stale if trained else None)
        if not self.is_new("result", trained or file):
            return
        if trained:
            self.headline.setText(text_of(trained.result, VerdictPart.HEADLINE))
            self.detail.setText(text_of(trained.result, VerdictPart.DETAIL))
            self.cautions.say(text_of(trained.result, VerdictPart.CAUTION))
        elif file:
            name = quoted([held_out.table.source.name])
            self.headline.setText(tr("A saved model, tested on {file}", file=name))
            self.detail.setText(against_expected(file))
            self.cautions.say(" ".join(about_held_rows(held_out.model)))

    def _show_page(self, page: Page) -> None:
        training, name = self._training, type(page).__name__
        if isinstance(page, PerformancePage):
            if training.figures is None:
                self._show_waiting()
                return
            self._stack.setCurrentWidget(page)
            if self.is_new(name, page.state(training.trained)):
                page.fill(training.trained)
        elif trained := training.trained:
            self._stack.setCurrentWidget(page)
            if self.is_new(name, page.state(trained)):
                page.fill(trained)

    def _show_waiting(self) -> None:
        if self._training.has_stopped_figures:
            self._waiting.say(tr("Not worked out yet"), tr("Choose the rows again to go on."))
        else:
            self._waiting.say(tr("Working…"), "")
        self._stack.setCurrentWidget(self._waiting)
