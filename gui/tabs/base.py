"""What the steps have in common."""

from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QStackedLayout, QWidget

from engine.base.language import tr
from engine.workspace.analyses import AnalysisResult
from gui.controllers.session import Session
from gui.widgets.basics import Item, Line, across, down, panel
from gui.widgets.messages import EmptyState

OUT_OF_DATE = tr(
    "Out of date: the table or a setting has changed since this run. Press Run to update."
)


class Tab(QWidget):
    """Redraws from the session whenever that changes, but only while it can be seen."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.headline = Line(look="headline")
        self.detail: QLabel = Line(look="muted")
        self._drawn: dict[str, tuple[object, ...]] = {}
        session.changed.connect(self._refresh_if_visible)

    def top(self, *controls: Item) -> QLayout:
        return across((down(self.headline, self.detail, spacing=2), 1), *controls)

    def arrange(self, content: QLayout, *empty_buttons: QWidget) -> None:
        content.setContentsMargins(16, 12, 16, 12)
        self.content, self.empty = panel(content), EmptyState(*empty_buttons)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.content)
        self._pages.addWidget(self.empty)

    def show_empty(self, title: str, advice: str) -> None:
        self.empty.say(title, advice)
        self._pages.setCurrentWidget(self.empty)

    def show_content(self) -> None:
        self._pages.setCurrentWidget(self.content)

    def is_new(self, part: str, *state: object) -> bool:
        """Whether a part of the tab last showed something else, and so must be drawn again."""
        was_same = self._drawn.get(part) == state
        self._drawn[part] = state
        return not was_same

    def restyle(self) -> None:
        self._drawn.clear()
        self._refresh_if_visible()

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()


class AnalysisTab(Tab):
    """A step that works on its own as soon as it is opened."""

    topic = ""

    def result_to_show(self, current: object) -> AnalysisResult[Any] | None:
        """The current analysis or, while it is being redone for the same table, the last one."""
        result = self.session.analyses.get(self.topic)
        is_wanted = current is not None or self.session.is_doing(self.topic)
        return result if result and result.problem is self.session.problem and is_wanted else None

    def show_analysis(self, current: object, headline: str, detail: str) -> None:
        self.show_content()
        self.headline.setText(tr("Updating…") if current is None else headline)
        self.detail.setText(
            tr("What is shown below is out of date.") if current is None else detail
        )

    def show_waiting(self, doing: str, advice: str) -> None:
        session = self.session
        if session.problem is None:
            self.show_empty(tr("No table is open"), tr("Open a table from the File menu."))
        elif session.problem.obstacle:
            self.show_empty(tr("The table is not ready"), session.problem.obstacle)
        elif session.is_doing("train"):
            self.show_empty(tr("Waiting for training to end"), advice)
        elif session.is_doing(self.topic, "open", "revise"):
            self.show_empty(f"{doing}…", advice)
        else:
            self.show_empty(tr("Not worked out yet"), advice)
