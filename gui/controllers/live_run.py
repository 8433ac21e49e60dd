"""What a run has reported so far, sorted for the plots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.base import clock
from engine.base.countdown import Countdown
from engine.base.model_names import NAMES
from engine.base.progress import Event, Generation, Leaderboard, LeaderboardRow, TimeLeft
from engine.base.settings import Metric, TrainSettings
from engine.tables.column import Format
from engine.training.learning_curves import Curve, LearningCurves


@dataclass
class LiveRun:
    settings: TrainSettings
    # The lead measure, in which the leaderboards are scored.
    metric: Metric
    # Gives the unit of a number's errors.
    target_format: Format
    started: float | None = None
    learning: LearningCurves = field(init=False)
    boards: list[Leaderboard] = field(default_factory=list)
    generations: list[Generation] = field(default_factory=list)
    # The seconds from start to end that a published run needs, by its latest estimate.
    needed: float = math.inf

    def __post_init__(self) -> None:
        self.learning = LearningCurves(lead=self.metric)

    @property
    def countdown(self) -> Countdown:
        return Countdown(self.settings.budget, self.started or clock.now(), self.needed)

    @property
    def curves(self) -> dict[str, Curve]:
        return self.learning.by_model()

    @property
    def guessing(self) -> LeaderboardRow | None:
        """Of a number, the member that gives all rows one value: errors say little without it."""
        members = self.boards[-1].members if self.boards else ()
        return next((row for row in members if row.name == NAMES["guessing_one_value"]), None)

    def add(self, events: Sequence[Event]) -> None:
        self.learning.add(events)
        self.boards += [event for event in events if isinstance(event, Leaderboard)]
        self.generations += [event for event in events if isinstance(event, Generation)]
        for event in events:
            if isinstance(event, TimeLeft):
                self.needed = self.countdown.elapsed + event.seconds
