"""The predictions that stand in for a model's own, on the rows that it learned from."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from engine.base.arrays import Array
from engine.learners.scoring import Predictions


class ScoredAs(IntEnum):
    """In lower case, the names are the values of the column `scored_as`."""

    NEW = 0
    HELD_OUT = 1
    STAND_IN = 2


@dataclass(frozen=True, eq=False)
class OwnPredictions:
    """For the rows that the delivered model may have learned from."""

    # (n_rows,): ascending positions in the training table. The other arrays run parallel to them.
    rows: Array
    scored_as: Array
    # (n_rows, n_outputs) and, of a number, (n_rows, 2).
    outputs: Array
    bounds: Array | None
    # The class that a row's fold named, by a rule that was set without it; otherwise -1.
    predicted: Array

    def at(self, table_rows: Array) -> "OwnPredictions":
        """Those among `table_rows`, with `rows` as positions in that array."""
        places = self.rows.searchsorted(table_rows).clip(max=len(self.rows) - 1)
        rows = np.flatnonzero(self.rows[places] == table_rows)
        own = places[rows]
        bounds = None if self.bounds is None else self.bounds[own]
        return OwnPredictions(
            rows, self.scored_as[own], self.outputs[own], bounds, self.predicted[own]
        )

    def in_place_of(self, delivered: Predictions) -> Predictions:
        outputs, bounds = delivered.outputs.copy(), delivered.bounds
        outputs[self.rows] = self.outputs
        if bounds is not None:
            bounds = bounds.copy()
            bounds[self.rows] = self.bounds
        return replace(delivered, outputs=outputs, bounds=bounds)
