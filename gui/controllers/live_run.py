"""What a run has reported so far, sorted for the plots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.base import clock
from engine.base.countdown import Countdown
from engine.base.progress import CurvePoint, Event, Generation, Leaderboard, TimeLeft
from engine.base.settings import TrainSettings


@dataclass
class LiveRun:
    settings: TrainSettings
    started: float | None = None
    # Per model, the rounds and held-out losses on the first fold.
    curves: dict[str, list[tuple[int, float]]] = field(default_factory=dict)
    boards: list[Leaderboard] = field(default_factory=list)
    generations: list[Generation] = field(default_factory=list)
    # The seconds from start to end that a published run needs, by its latest estimate.
    needed: float = math.inf

    @property
    def countdown(self) -> Countdown:
        return Countdown(self.settings.budget, self.started or clock.now(), self.needed)

    def add(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, CurvePoint) and event.fold == 0:
                self.curves.setdefault(event.model, []).append((event.rounds, event.loss))
            elif isinstance(event, Leaderboard):
                self.boards.append(event)
            elif isinstance(event, Generation):
                self.generations.append(event)
            elif isinstance(event, TimeLeft):
                self.needed = self.countdown.elapsed + event.seconds
