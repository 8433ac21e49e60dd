"""The leaderboard."""

from collections.abc import Sequence

from engine.base.language import tr
from engine.base.progress import LeaderboardRow
from engine.base.settings import Metric
from engine.summaries.models import leaderboard_table
from gui.controllers.live_run import LiveRun
from gui.widgets.listing import Listing


class LeaderboardView(Listing):
    def __init__(self) -> None:
        super().__init__(tr("Leaderboard"))

    def rank(self, rows: Sequence[LeaderboardRow], metric: Metric, live: LiveRun | None) -> None:
        plotted, target_format = (live.curves, live.target_format) if live else ({}, None)
        self.show_table(leaderboard_table(rows, metric, plotted, target_format))
