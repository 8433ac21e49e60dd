"""Progress events and the stop request."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass

from engine.base import clock
from engine.base.model_names import ModelName
from engine.base.schema import stored


class Stopped(Exception):
    """The user stopped a job before it had anything to keep."""


@dataclass(frozen=True)
class Phase:
    """What a job is doing, and the share of it that is done if that is known."""

    text: str
    done: float | None = None


@stored("curve_point")
@dataclass(frozen=True)
class CurvePoint:
    """A model's held-out loss on one fold after some rounds of learning. See `LeaderboardRow`."""

    model: ModelName
    fold: int
    rounds: int
    loss: float


@stored("standing", loss="log_loss")
@dataclass(frozen=True)
class LeaderboardRow:
    """One line of the leaderboard. `score` is in the run's lead measure."""

    name: ModelName
    score: float
    # None for a number.
    accuracy: float | None
    # What training lowers: log loss or, in a number's own units, RMSE or MAE.
    loss: float
    weight: float
    seconds: float


@stored("leaderboard")
@dataclass(frozen=True)
class Leaderboard:
    """The ensemble so far and its members, `elapsed` seconds into a run."""

    elapsed: float
    ensemble: LeaderboardRow
    members: tuple[LeaderboardRow, ...]


@dataclass(frozen=True)
class Observed:
    """One table of the uncertainty study: its measures, and each classifier's accuracy."""

    name: str
    measures: dict[str, float]
    accuracies: tuple[float, ...]


@stored("generation")
@dataclass(frozen=True)
class Generation:
    """The first fold's evolution so far: its front as pairs of cost and error, and its best."""

    number: int
    front: tuple[tuple[float, ...], ...]
    training_error: float
    validation_error: float


@dataclass(frozen=True)
class TimeLeft:
    """What the rest of a published run's work needs, whatever its limit."""

    seconds: float


Event = Phase | CurvePoint | Leaderboard | Observed | Generation | TimeLeft


class Monitor:
    """Carries a job's progress out, and Stop in. The listener may be called from any thread."""

    def __init__(self, listener: Callable[[Event], None] | None = None) -> None:
        self._listener = listener
        self._stop = threading.Event()
        self._parent: Monitor | None = None
        self._deadline = math.inf

    def for_step(
        self, listener: Callable[[Event], None] | None = None, seconds: float = math.inf
    ) -> "Monitor":
        """A monitor that stops with this one, when it is stopped alone, or after `seconds`."""
        step = Monitor(listener or self._listener)
        step._parent, step._deadline = self, clock.now() + seconds
        return step

    def report(self, event: Event) -> None:
        if self._listener is not None:
            self._listener(event)

    def stop(self) -> None:
        self._stop.set()

    @property
    def stopped(self) -> bool:
        if self._stop.is_set() or clock.now() >= self._deadline:
            return True
        return self._parent is not None and self._parent.stopped

    def check(self) -> None:
        if self.stopped:
            raise Stopped

    def begin(self, text: str, done: float | None = None) -> None:
        """Announce a step, unless the job has been stopped."""
        self.check()
        self.report(Phase(text, done))
