"""The held-out rows on which the two models disagreed, and what became of them."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.correction.pair import balanced_classes
from engine.correction.refereeing import RefereeTrainer
from engine.learners.data import TrainingData

_PLOTTED_ROWS = 3000


@stored("disputes")
@dataclass(frozen=True, eq=False)
class Disputes:
    # Positions among the scored rows, and the class that each of the three gave to each.
    rows: Array
    network: Array
    forest: Array
    referee: Array
    # Disputes that the referee got right and the better single model wrong, and the reverse.
    fixed: int
    broken: int
    # The name of that model, and whether it was delivered in place of the corrected one.
    better: ModelName
    fell_back: bool
    # Some scored rows, and for each the network's and the forest's probability. Each model
    # changes its answer at `boundary`.
    plotted: Array
    places: Array
    boundary: float


def describe_disputes(
    data: TrainingData,
    trainer: RefereeTrainer,
    corrected: Array,
    single: Array,
    better: str,
    fell_back: bool,
) -> Disputes:
    rows, truth = np.flatnonzero(trainer.disputed), data.truth
    ruled, alone = data.assess(corrected).predicted, data.assess(single).predicted
    is_right, was_right = ruled[rows] == truth[rows], alone[rows] == truth[rows]
    network, forest = balanced_classes(
        trainer.member_predictions[:, rows], trainer.row_priors[rows]
    )
    plotted = spread(len(truth), _PLOTTED_ROWS)
    member_predictions = trainer.member_predictions[:, plotted]
    if data.positive is not None:
        places, boundary = (
            member_predictions[:, :, data.positive],
            float(trainer.prior[data.positive]),
        )
    else:
        # The true class against the likeliest other: above one half, the model is right.
        lifts, own = (
            member_predictions / trainer.prior,
            (slice(None), np.arange(len(plotted)), truth[plotted]),
        )
        true = lifts[own]
        lifts[own] = 0
        places, boundary = true / (true + lifts.max(axis=2) + 1e-12), 0.5
    return Disputes(
        rows,
        network,
        forest,
        ruled[rows],
        int(np.count_nonzero(is_right & ~was_right)),
        int(np.count_nonzero(was_right & ~is_right)),
        better,
        fell_back,
        plotted,
        places.T.astype(np.float32),
        boundary,
    )
