"""ROC, precision-recall, lift and calibration."""

from engine.base.language import tr
from engine.evaluation.curves import curves_of
from engine.summaries import listings
from gui.app import theme
from gui.controllers.training import Trained, Training
from gui.plots.results import CurvePlot
from gui.tabs.pages.base import Page
from gui.widgets.basics import Line, across, card, down, field
from gui.widgets.inputs import Choice

_NAMES = {
    "roc": tr("ROC curve"),
    "precision": tr("Precision and recall"),
    "lift": tr("Lift"),
    "calibration": tr("Calibration"),
}


class CurvesPage(Page):
    title = tr("Curves")

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.label = Choice(self._draw, letters=12)
        self.plots = {key: CurvePlot(name) for key, name in _NAMES.items()}
        self._titles = {key: Line(look="heading") for key in _NAMES}
        cards = [(card(self._titles[key], (plot, 1)), 1) for key, plot in self.plots.items()]
        note = Line(
            tr("against the rest. A dashed line is guessing or, for calibration, perfection."),
            "muted",
        )
        top = across(field(tr("Class"), self.label), (note, 1))
        self.setLayout(down(top, (across(*cards[:2]), 1), (across(*cards[2:]), 1), spacing=8))

    def fill(self, trained: Trained) -> None:
        self._result = result = trained.result
        self.label.offer((name, at) for at, name in enumerate(result.model.classes))
        self.label.select(listings.class_of_interest(result))
        self._draw(self.label.value)

    def _draw(self, label: int) -> None:
        curves = curves_of(
            self._result.oof_predictions[:, label], self._result.targets.truth == label
        )
        for key, plot in self.plots.items():
            curve = curves.get(key)
            self._titles[key].setText(
                curve.title if curve else tr("No scored row is of this class")
            )
            plot.draw(curve, theme.series_colour(label))
