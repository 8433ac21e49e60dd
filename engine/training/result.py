"""What a training run leaves behind."""

from dataclasses import dataclass, field

import numpy as np

from engine.base.arrays import Array
from engine.base.progress import LeaderboardRow
from engine.base.schema import stored
from engine.base.settings import TrainSettings
from engine.correction.disputes import Disputes
from engine.evaluation.comparison import Compared
from engine.evaluation.scores import ScoredTargets, Scores
from engine.evolution.cases import Cases
from engine.evolution.classifier import Evolved
from engine.learners.base import Predictor
from engine.learners.scheduler import ReplayRecord
from engine.roughset.wording import WordedRule
from engine.training.model import Model
from engine.training.run import Trace


@stored("contender", oof_predictions="held_out")
@dataclass(frozen=True, eq=False)
class CandidateModel:
    """A model that is kept, so that the user can deliver it in place of the recommended one."""

    name: str
    predictor: Predictor
    oof_predictions: Array
    columns_used: tuple[str, ...]


@stored("result", oof_predictions="held_out", targets="answers", candidates="contenders")
@dataclass(frozen=True, eq=False)
class Result:
    settings: TrainSettings
    model: Model
    scores: Scores
    # The recommended model first, then whatever it is made of or was compared with.
    leaderboard: tuple[LeaderboardRow, ...]
    # Out-of-fold probabilities, and the positions in the table of the rows that they are for.
    oof_predictions: Array
    scored_rows: Array
    scheme: str
    folds: int
    seconds: float
    stopped: bool
    # Why some model is missing from the ensemble, if one failed.
    failure: str | None
    # The ensemble's members.
    record: tuple[ReplayRecord, ...]
    rules: tuple[WordedRule, ...]
    evolved: Evolved | None = None
    cases: Cases | None = None
    # How many labelled rows the method could not learn from.
    rows_left_out: int = 0
    # Opening a project of format version 1 fills in the next three.
    targets: ScoredTargets = field(
        default_factory=lambda: ScoredTargets(np.arange(0), np.arange(0))
    )
    # The recommended model comes first in both.
    candidates: tuple[CandidateModel, ...] = ()
    comparison: tuple[Compared, ...] = ()
    skipped: tuple[str, ...] = ()
    disputes: Disputes | None = None
    # None if the run cannot be replayed.
    trace: Trace | None = None
    # The versions of Discern and of its libraries that made it.
    versions: tuple[str, ...] = ()

    @property
    def leaderboard_row(self) -> Compared:
        """The delivered model's line in the comparison."""
        return next(row for row in self.comparison if row.name == self.model.method)
