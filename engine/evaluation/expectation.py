"""What a model remembers of its held-out scores, to judge a labelled file by."""

from dataclasses import dataclass

import numpy as np

from engine.base.arrays import Array
from engine.base.placements import auc_and_influences
from engine.base.schema import stored
from engine.base.settings import Metric
from engine.evaluation.metrics import standard_error
from engine.evaluation.ranking import auc_at_mix, pairwise_aucs
from engine.evaluation.scores import ScoredTargets


@stored("lead_score")
@dataclass(frozen=True)
class LeadScore:
    """The lead measure on held-out rows, with its 95% interval, as Results gives them."""

    metric: Metric
    score: float
    interval: tuple[float, float]


@stored("expectation")
@dataclass(frozen=True, eq=False)
class Expectation:
    lead: LeadScore
    scored_rows: int
    # Ranking power is kept whatever the lead measure, since the base rate does not move it.
    auc: float
    auc_error: float
    # See `pairwise_aucs`.
    pair_aucs: Array
    # The training rows of each class, and how many rows count as one in a class's share.
    class_counts: Array
    design_effect: float

    def fits(self, n_classes: int) -> bool:
        shares = np.append(self.pair_aucs, [self.auc, self.auc_error])
        return bool(
            self.pair_aucs.shape == (n_classes, n_classes)
            and ((shares >= 0) & (shares <= 1)).all()
            and all(0 <= each < 1000 for each in (self.lead.score, *self.lead.interval))
            and self.class_counts.shape == (n_classes,)
            and self.class_counts.min() >= 0
            and 0 < self.scored_rows <= self.class_counts.sum()
            and self.design_effect >= 1
        )


def expect(
    oof_predictions: Array, targets: ScoredTargets, lead: LeadScore, class_counts: Array
) -> Expectation:
    truth, groups = targets.truth, targets.groups
    pairs = pairwise_aucs(oof_predictions, truth)
    error = standard_error(auc_and_influences(oof_predictions, truth)[1], groups)
    counts = np.bincount(truth, minlength=len(class_counts))
    auc, effect = 0.5, 1.0
    if np.count_nonzero(counts) > 1:
        auc = auc_at_mix(pairs, counts)
        offsets = (truth == counts.argmax()) - counts.max() / len(truth)
        effect = max(1.0, (standard_error(offsets, groups) / standard_error(offsets, None)) ** 2)
    return Expectation(lead, len(truth), auc, error, pairs, class_counts, effect)
