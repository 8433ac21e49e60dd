"""The corrected network's settings: which model sees which column, and the article's filter."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.base.language import marked, tr
from engine.base.settings import TrainSettings
from engine.correction.feature_split import usual_side
from gui.controllers.session import Session
from gui.widgets.basics import across, button, down, label, panel, tick
from gui.widgets.inputs import Number
from gui.widgets.listing import Listing
from gui.widgets.view import Cell

_ARTICLES_FILTER = 0.7
_SIDES = {
    "network": marked("network"),
    "forest": marked("forest"),
    "both": marked("words to the network, their number to the forest"),
}


def _change(session: Session, **changes: Any) -> None:
    session.change_settings(correction=replace(session.settings.correction, **changes))


class CorrectionParameters(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.feature_split = button(
            tr("Who sees which column…"),
            lambda: FeatureSplitDialog(self, session).open(),
            tip=tr("The network learns categories and words, and the forest numbers."),
        )
        self.filter = tick(
            tr("Keep only columns that correlate with another by more than"),
            lambda on: _change(session, correlation=self.least.value() if on else None),
            tr("The article's filter. It usually costs accuracy."),
        )
        self.least: Number = Number(lambda least: _change(session, correlation=least), 0, 0.99, 2)
        self.least.setSingleStep(0.05)
        self.least.setAccessibleName(tr("Least correlation"))
        self.least.put(_ARTICLES_FILTER)
        self.setLayout(across(self.feature_split, self.filter, self.least, None, spacing=16))

    def show_for(self, settings: TrainSettings) -> None:
        least = settings.correction.correlation
        self.filter.setChecked(least is not None)
        self.least.setEnabled(least is not None)
        self.least.put(self.least.value() if least is None else least)


class FeatureSplitDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Who sees which column"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(620, 480)
        self.session = session
        self._columns = session.problem.inputs if session.problem else []
        self.listing = Listing(tr("Who sees which column"), sortable=False)
        self.give = {
            side: button(text, partial(self._give, side))
            for side, text in (
                ("network", tr("To the network")),
                ("forest", tr("To the forest")),
                ("", tr("By its kind")),
            )
        }
        note = tr("Select columns, then choose. A model that is left with no column sees them all.")
        buttons = across(*self.give.values(), None, button(tr("Close"), self.accept, "primary"))
        table = panel(down(self.listing, margin=6), "card")
        self.setLayout(down(label(note, "muted", wrap=True), (table, 1), buttons, margin=16))
        self._fill()

    def _fill(self) -> None:
        chosen = self.session.settings.correction
        given = dict.fromkeys(chosen.network, "network") | dict.fromkeys(chosen.forest, "forest")
        rows = [
            (
                c.name,
                Cell(tr(_SIDES[given.get(c.name) or usual_side(c)]), muted=c.name not in given),
            )
            for c in self._columns
        ]
        self.listing.fill((tr("Column"), tr("Seen by")), rows)

    def _give(self, side: str) -> None:
        names = {
            self._columns[at.row()].name for at in self.listing.selectionModel().selectedRows()
        }
        chosen = self.session.settings.correction
        feature_split = {
            "network": set(chosen.network) - names,
            "forest": set(chosen.forest) - names,
        }
        feature_split.get(side, set()).update(names)
        _change(self.session, **{key: tuple(sorted(own)) for key, own in feature_split.items()})
        self._fill()
