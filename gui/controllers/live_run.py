"""What a run has reported so far, sorted for the plots."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.base.progress import CurvePoint, Event, Generation, Leaderboard
from engine.base.settings import TrainSettings


@dataclass
class LiveRun:
    settings: TrainSettings
    started: float | None = None
    # Per model, the rounds and held-out losses on the first fold.
    curves: dict[str, list[tuple[int, float]]] = field(default_factory=dict)
    boards: list[Leaderboard] = field(default_factory=list)
    generations: list[Generation] = field(default_factory=list)

    def add(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, CurvePoint) and event.fold == 0:
                self.curves.setdefault(event.model, []).append((event.rounds, event.loss))
            elif isinstance(event, Leaderboard):
                self.boards.append(event)
            elif isinstance(event, Generation):
                self.generations.append(event)
