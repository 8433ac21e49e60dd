"""Step 5: which model is best, and how sure are we?"""

from typing import TypeVar, cast

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar

from engine.base.language import tr
from engine.summaries.verdict import VerdictPart, text_of
from engine.training.result import Result
from gui.controllers.file_actions import FileActions
from gui.controllers.session import Session
from gui.controllers.training import Training
from gui.tabs.base import OUT_OF_DATE, Tab
from gui.tabs.pages.base import Page
from gui.tabs.pages.columns import ColumnsPage
from gui.tabs.pages.compare import ComparePage
from gui.tabs.pages.curves import CurvesPage
from gui.tabs.pages.disputes import DisputesPage
from gui.tabs.pages.errors import FitPage, SizesPage, WorstRowsPage
from gui.tabs.pages.history import HistoryPage
from gui.tabs.pages.lists import MembersPage, RulesPage
from gui.tabs.pages.mistakes import MistakesPage
from gui.tabs.pages.prototypes import PrototypesPage
from gui.tabs.pages.ranges import RangesPage
from gui.tabs.pages.segments import SegmentsPage
from gui.tabs.pages.threshold import ThresholdPage
from gui.widgets.basics import across, button, down, label, styled
from gui.widgets.messages import Banner

# Each answers one question, with those of its pages that suit the result.
TOPICS: dict[str, tuple[type[Page], ...]] = {
    tr("Performance"): (MistakesPage, CurvesPage, FitPage, SizesPage, WorstRowsPage, SegmentsPage),
    tr("Drivers"): (ColumnsPage, RulesPage, PrototypesPage),
    tr("Decision"): (ThresholdPage, RangesPage),
    tr("Models"): (ComparePage, MembersPage, DisputesPage),
    tr("History"): (HistoryPage,),
}
PAGES = tuple(kind for kinds in TOPICS.values() for kind in kinds)
Wanted = TypeVar("Wanted", bound=Page)


class ResultsTab(Tab):
    rerun_started = Signal()

    def __init__(self, session: Session, training: Training, files: FileActions) -> None:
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
        self._opened = [kinds[0] for kinds in TOPICS.values()]
        self.bar.currentChanged.connect(self._refresh_if_visible)
        self.switch.currentChanged.connect(lambda at: self.open_page(self._listed[at]))
        top = across(
            (self.headline, 1),
            button(
                tr("Save report…"),
                files.save_report,
                tip=tr("A web page or a PDF for a manager (Ctrl+P)"),
            ),
            button(
                tr("Save model…"),
                files.save_model,
                tip=tr("To score new rows another day (Ctrl+M)"),
            ),
        )
        self.arrange(
            down(
                down(top, self.detail, spacing=2),
                self.stale,
                self.cautions,
                across(self.bar, None, self.switch),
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

    def _list_pages(self, result: Result) -> type[Page]:
        """Put the current topic's pages on the switch, and return the one to show."""
        topic = self.bar.currentIndex()
        kinds = [kind for kind in list(TOPICS.values())[topic] if kind.suits(result)]
        shown = self._opened[topic] if self._opened[topic] in kinds else kinds[0]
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
        return self._built[kind]

    def refresh(self) -> None:
        trained, is_training = self._training.trained, self.session.is_doing("train")
        if trained is None:
            title = tr("Training…") if is_training else tr("No results yet")
            self.show_empty(
                title, tr("After a run, the model's score and its mistakes appear here.")
            )
            return
        self.show_content()
        under_way = tr("These results are from the last run; a new one is under way.")
        self.stale.say(
            under_way if is_training else None if self._training.is_current else OUT_OF_DATE
        )
        self._stack.setEnabled(not is_training)
        if self.is_new("result", trained):
            result = trained.result
            self.headline.setText(text_of(result, VerdictPart.HEADLINE))
            self.detail.setText(text_of(result, VerdictPart.DETAIL))
            self.cautions.say(text_of(result, VerdictPart.CAUTION))
        page = self._page(self._list_pages(trained.result))
        self._stack.setCurrentWidget(page)
        if self.is_new(type(page).__name__, page.state(trained)):
            page.fill(trained)
