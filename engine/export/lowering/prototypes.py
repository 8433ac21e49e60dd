"""Evolution's prototypes."""

import numpy as np

from engine.evolution.prototypes import _LEAST_SHARE, PrototypeEnsemble, Prototypes
from engine.export.graph import (
    Gather,
    Node,
    Op,
    Reduce,
    Reduction,
    Softmax,
    apply,
    argmax,
    concat,
    mean,
    product,
    row_sum,
    where,
)
from engine.export.lowering.dispatch import lower, lowers


@lowers(PrototypeEnsemble)
def _prototype_ensemble(part: PrototypeEnsemble, matrix: Node) -> Node:
    points = lower(part.transform, matrix).double().clip(-1e15, 1e15)
    each_group = []
    for group in part.groups:
        pulls, members = _pulls(group, points), np.eye(part.n_classes)[group.labels]
        each_group.append(
            Gather(argmax(pulls), members) if part.published else product(pulls, members)
        )
    votes = mean(each_group)
    if not part.published:
        return Softmax(apply(Op.LOG, votes + _LEAST_SHARE / part.n_classes) * part.confidence)
    if part.positive is not None:
        share = votes.take([part.positive])
        share = where(share.equals(0), 0, share * 0.45 + 0.55)
        others = apply(Op.SUB, 1, share)
        votes = concat([others, share] if part.positive else [share, others])
    return votes * 0.5 + 0.5 / part.n_classes


def _pulls(group: Prototypes, points: Node) -> Node:
    """Rounded as `Prototypes.pull` rounds, which decides between prototypes that are as near."""
    squared, sharpness = group.weights**2, group.sharpness
    pulled = group.centres * squared
    closeness = (
        product(points, (2 * pulled * sharpness[:, None]).T)
        + (group.biases - (pulled * group.centres).sum(axis=1) * sharpness)
        - product(points * points, squared[:, None]) * sharpness
    )
    behind = (closeness - Reduce(Reduction.MAX, closeness)).clip(-40, None).single()
    pulls = apply(Op.EXP, behind.double()).single()
    return pulls / row_sum(pulls.double()).single()
