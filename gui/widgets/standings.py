"""The leaderboard."""

from collections.abc import Sequence

from PySide6.QtGui import QColor

from engine.ensemble.tuning import lineage
from engine.progress import Standing
from engine.settings import Metric
from gui import theme
from gui.live_run import LiveRun
from gui.plots.training import model_colours
from gui.widgets.listing import Listing
from gui.widgets.view import Cell


class Standings(Listing):
    """The delivered model, then the others from best to worst."""

    def __init__(self) -> None:
        super().__init__("Leaderboard")

    def rank(self, standings: Sequence[Standing], metric: Metric, live: LiveRun | None) -> None:
        colours = model_colours(list(live.curves) if live else [])
        sign = 1 if metric is Metric.LOG_LOSS else -1
        ranked = [*standings[:1], *sorted(standings[1:], key=lambda s: sign * s.score)]
        second = Metric.LOG_LOSS if metric is Metric.ACCURACY else Metric.ACCURACY
        rows = []
        for place, standing in enumerate(ranked):
            swatch = colours.get(lineage(standing.name), QColor(theme.colours().faint))
            texts = (
                metric.spell(standing.score),
                second.spell(standing.accuracy if second is Metric.ACCURACY else standing.log_loss),
                f"{standing.weight:.0%}" if place and standing.weight >= 0.005 else "",
                f"{standing.seconds:.1f} s",
            )
            shade = None if place else QColor(theme.colours().selection)
            name = Cell(standing.name, swatch if place else QColor(theme.colours().accent), shade)
            rows.append([name, *(Cell(text, shade=shade) for text in texts)])
        tips = (
            "The first line is the model that is delivered.",
            "On rows that the model had not seen. The best of many tries is partly luck; the "
            "first line's score allows for that.",
            "On rows that the model had not seen.",
            "The model's share in the ensemble.",
            "For a member, summed over the cores.",
        )
        self.fill(("Model", metric.caption, second.caption, "Weight", "Time"), rows, tips)
