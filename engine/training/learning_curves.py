"""One learning curve for each model, from what its folds report."""

from collections.abc import Iterable

import numpy as np

from engine.base.progress import CurvePoint, Event, Leaderboard
from engine.base.settings import Metric
from engine.evaluation.lead import training_loss

# Pairs of rounds and held-out loss.
Curve = list[tuple[int, float]]


class LearningCurves:
    """The mean of the folds so far. A finished model's curve ends at its best round, on the loss
    that the leaderboard gives it, since the rounds after that are not in the model."""

    def __init__(self, events: Iterable[Event] = (), lead: Metric = Metric.LOG_LOSS) -> None:
        # The plain mean of the folds' RMSEs is below that of all their rows, and the curve's end.
        self._power = 2 if training_loss(lead) is Metric.RMSE else 1
        self._folds: dict[str, dict[int, Curve]] = {}
        self._final_losses: dict[str, float] = {}
        self._pooled: dict[str, Curve] = {}
        self.add(events)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, CurvePoint):
                folds = self._folds.setdefault(event.model, {})
                folds.setdefault(event.fold, []).append((event.rounds, event.loss))
                self._pooled.pop(event.model, None)
            elif isinstance(event, Leaderboard):
                for row in (event.ensemble, *event.members):
                    if self._final_losses.get(row.name) != row.loss:
                        self._final_losses[row.name] = row.loss
                        self._pooled.pop(row.name, None)

    def by_model(self, finished_only: bool = False) -> dict[str, Curve]:
        """In order of appearance. A model that is left out keeps its place, with no points."""
        for name in self._folds.keys() - self._pooled.keys():
            folds, final_loss = self._folds[name].values(), self._final_losses.get(name)
            self._pooled[name] = _pool(folds, final_loss, self._power)
        return {
            name: [] if finished_only and name not in self._final_losses else self._pooled[name]
            for name in self._folds
        }

    def points(self) -> tuple[CurvePoint, ...]:
        """The finished models' curves, as if there were one fold."""
        curves = self.by_model(finished_only=True)
        return tuple(CurvePoint(name, 0, *point) for name in curves for point in curves[name])


def _pool(folds: Iterable[Curve], final_loss: float | None, power: int) -> Curve:
    """A fold that stopped early keeps its last loss."""
    points = [np.array(sorted(fold)).T for fold in folds]
    rounds = np.unique(np.concatenate([own_rounds for own_rounds, _ in points]))
    losses = np.mean([np.interp(rounds, *fold) ** power for fold in points], axis=0) ** (1 / power)
    if final_loss is not None:
        best = int(np.nan_to_num(losses, nan=np.inf).argmin())
        rounds, losses = rounds[: best + 1], np.append(losses[:best], final_loss)
    return list(zip(rounds.astype(int).tolist(), losses.tolist(), strict=True))
