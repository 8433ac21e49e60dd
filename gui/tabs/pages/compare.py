"""Which model to use."""

from engine.base.language import tr
from engine.summaries import listings, verdict
from engine.training.result import Result
from gui.app import theme
from gui.controllers.training import Trained, Training
from gui.plots.results import ComparisonPlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import Line, across, card, down, field, label, panel
from gui.widgets.inputs import Choice
from gui.widgets.listing import Listing
from gui.widgets.view import Cell

_TIPS = (
    tr("The shaded line is the model that is saved and that scores new rows."),
    tr("On rows that the model had not seen; the same rows for every model."),
    tr("Where the score on new rows is likely to lie."),
    tr("On rows that the model had not seen; the same rows for every model."),
    tr("The chance of so large a gap from the recommended model by luck alone."),
    tr("A tie is a gap too small to matter, even where it is real."),
)


class ComparePage(Page):
    title = tr("Compare")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.advice, self._skipped = label(look="heading", wrap=True), Line(look="muted")
        self.delivered = Choice(training.choose, letters=16)
        tip = tr("The model that is saved, and that scores new rows.")
        top = across((self.advice, 1), field(tr("Use"), self.delivered, tip), margin=10, spacing=24)
        self.listing, self.plot = Listing(tr("Comparison")), ComparisonPlot()
        self._heading = Line(look="heading")
        table = panel(down((self.listing, 1), self._skipped, margin=6, spacing=2), "card")
        body = across((table, 3), (card(self._heading, (self.plot, 1)), 2))
        self.setLayout(down(panel(top, "card"), (body, 1), spacing=8))

    def fill(self, trained: Trained) -> None:
        result: Result = trained.result
        self.advice.setText(verdict.advice(result))
        self.delivered.offer((verdict.title(each.name), each.name) for each in result.candidates)
        self.delivered.select(result.model.method)
        self.delivered.setEnabled(len(result.candidates) > 1)
        headings, rows = listings.comparison_table(result)
        shades = [
            theme.shade() if row.name == result.model.method else None for row in result.comparison
        ]
        cells = [
            [Cell(t, shade=shade) for t in row] for row, shade in zip(rows, shades, strict=True)
        ]
        self.listing.fill(headings, cells, (*_TIPS[: len(headings) - 2], *_TIPS[-2:]))
        self._skipped.setText(verdict.skipped(result))
        self._skipped.setVisible(bool(result.skipped))
        self._heading.setText(listings.comparison_title(result.settings.metric))
        self.plot.draw(result.comparison, result.settings.metric, result.model.method)
