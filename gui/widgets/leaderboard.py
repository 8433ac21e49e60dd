"""The leaderboard."""

from collections.abc import Sequence

from PySide6.QtGui import QColor

from engine.base.language import tr
from engine.base.progress import LeaderboardRow
from engine.base.settings import Metric
from engine.ensemble.tuning import lineage
from engine.summaries.verdict import title
from gui.app import theme
from gui.controllers.live_run import LiveRun
from gui.plots.training import model_colours
from gui.widgets.listing import Listing
from gui.widgets.view import Cell


class LeaderboardView(Listing):
    """The delivered model, then the others from best to worst."""

    def __init__(self) -> None:
        super().__init__(tr("Leaderboard"))

    def rank(
        self, standings: Sequence[LeaderboardRow], metric: Metric, live: LiveRun | None
    ) -> None:
        colours = model_colours(list(live.curves) if live else [])
        sign = 1 if metric is Metric.LOG_LOSS else -1
        ranked = [*standings[:1], *sorted(standings[1:], key=lambda s: sign * s.score)]
        second = Metric.LOG_LOSS if metric is Metric.ACCURACY else Metric.ACCURACY
        rows = []
        for place, leaderboard_row in enumerate(ranked):
            swatch = colours.get(lineage(leaderboard_row.name), QColor(theme.colours().faint))
            texts = (
                metric.spell(leaderboard_row.score),
                second.spell(
                    leaderboard_row.accuracy
                    if second is Metric.ACCURACY
                    else leaderboard_row.log_loss
                ),
                f"{leaderboard_row.weight:.0%}"
                if place and leaderboard_row.weight >= 0.005
                else "",
                f"{leaderboard_row.seconds:.1f} s",
            )
            shade = None if place else theme.shade()
            name = Cell(
                title(leaderboard_row.name),
                swatch if place else QColor(theme.colours().accent),
                shade,
            )
            rows.append([name, *(Cell(text, shade=shade) for text in texts)])
        tips = (
            tr("The first line is the model that is recommended."),
            tr(
                "On rows that the model had not seen. The best of many tries is partly luck; the "
                "first line's score allows for that."
            ),
            tr("On rows that the model had not seen."),
            tr("The model's share in the ensemble."),
            tr("For a member, summed over the cores."),
        )
        self.fill(
            (tr("Model"), metric.caption, second.caption, tr("Weight"), tr("Time")), rows, tips
        )
