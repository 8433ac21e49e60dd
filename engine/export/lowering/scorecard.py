"""The scorecard."""

import numpy as np

from engine.export.graph import Bins, Constant, Gather, Node, product, total
from engine.export.lowering.dispatch import lower, lowers
from engine.scorecard.card import Characteristic, Scorecard


@lowers(Scorecard)
def _scorecard(card: Scorecard, matrix: Node) -> Node:
    return lower(card.link, product(totals(card, matrix), card.slopes) + card.intercepts)


def totals(card: Scorecard, matrix: Node) -> Node:
    base = Constant(card.base_points.astype(np.float64))
    return total([base, *(_points(each, matrix) for each in card.characteristics)])


def _points(characteristic: Characteristic, matrix: Node) -> Node:
    bins, points = characteristic.bins, characteristic.points.astype(np.float64)
    values = matrix.take([bins.feature])
    if not bins.is_category:
        return Gather(Bins(values, bins.encoded_cuts.astype(np.float32)), points)
    gap = len(bins.bin_of_code)
    return Gather(values.filled(gap).clip(None, gap), points[[*bins.bin_of_code, bins.gap_bin]])
