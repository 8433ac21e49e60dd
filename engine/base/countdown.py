"""How much of a run's time is left, by its budget and by its own estimates."""

import math
from dataclasses import dataclass

from engine.base import clock
from engine.base.progress import TimeLeft


@dataclass
class Countdown:
    # Infinite for a run with no limit.
    budget: float
    started: float
    # The seconds from start to end that its work needs, by the latest estimate.
    needed: float = math.inf

    def update(self, estimate: TimeLeft) -> None:
        self.needed = self.elapsed + estimate.seconds

    @property
    def elapsed(self) -> float:
        return clock.now() - self.started

    @property
    def total(self) -> float:
        """Infinite while there is neither a limit nor an estimate."""
        return min(self.budget, self.needed)

    @property
    def left(self) -> float:
        """Negative once the run is overdue."""
        return self.total - self.elapsed

    @property
    def done(self) -> float:
        elapsed = self.elapsed
        return elapsed / self.total if elapsed < self.total else 1.0
