"""The held-out rows on which the two models disagreed, and what became of them."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array, spread
from engine.base.model_names import ModelName
from engine.base.schema import stored
from engine.correction.pair import balanced_classes, in_dispute
from engine.learners.data import TrainingData
from engine.learners.method import MethodResult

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
    # The name of that model, and whether it was delivered in place of the corrected one, as it
    # can be only in a project from Discern 0.2.
    better: ModelName
    fell_back: bool
    # Some scored rows, and for each the network's and the forest's probability. Each model
    # changes its answer at `boundary`.
    plotted: Array
    places: Array
    boundary: float


def describe_disputes(
    data: TrainingData,
    member_predictions: Array,
    priors: Array,
    corrected: Array,
    better: MethodResult,
) -> Disputes:
    """`member_predictions` is (2, n_scored, n_classes). `priors`, (n_scored, n_classes), are the
    class shares by which each row's dispute was judged."""
    rows, truth = np.flatnonzero(in_dispute(member_predictions, priors)), data.truth
    ruled, alone = (
        data.assess_classes(corrected).predicted,
        data.assess_classes(better.oof_predictions).predicted,
    )
    is_right, was_right = ruled[rows] == truth[rows], alone[rows] == truth[rows]
    network, forest = balanced_classes(member_predictions[:, rows], priors[rows])
    plotted, prior = spread(len(truth), _PLOTTED_ROWS), priors.mean(axis=0)
    member_predictions = member_predictions[:, plotted]
    if data.positive is not None:
        places, boundary = member_predictions[:, :, data.positive], float(prior[data.positive])
    else:
        # The true class against the likeliest other: above one half, the model is right.
        lifts, own = (
            member_predictions / prior,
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
        better.name,
        False,
        plotted,
        places.T.astype(np.float32),
        boundary,
    )
