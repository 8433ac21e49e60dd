"""Every score of the chosen rows, with its interval."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from engine.base.language import tr
from engine.inference.performance import Performance
from engine.summaries import scores
from gui.widgets.basics import Line, across, button, down
from gui.widgets.listing import Listing


class ScoresDialog(QDialog):
    def __init__(self, parent: QWidget, performance: Performance) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("All scores"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.listing = Listing(tr("All scores"), stretch=-1, sortable=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        heading = Line(scores.about_rows(performance.held_out), "heading")
        top = across((heading, 1), button(tr("Export…"), self.listing.export, "link"))
        self.setLayout(down(top, (self.listing, 1), buttons, margin=16))
        self.resize(900, 390)
        # The columns are fitted to their text, which needs the theme's font.
        self.ensurePolished()
        self.listing.show_table(scores.scores_table(performance))
