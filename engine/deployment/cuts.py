"""Finding values at which a model's score jumps, by bisection, whatever kind of model it is."""

from collections.abc import Sequence

import numpy as np

from engine.base.progress import Monitor
from engine.deployment.inputs import Input, Row, score
from engine.training.model import Model

_PARTS = 12
# Over a twelfth of an interval, a smooth score changes by about a twelfth; a jump stays whole.
_KEPT_BY_A_JUMP = 0.5
_NOISE = 1e-5


def find_cut(
    model: Model, inputs: Sequence[Input], row: Row, at: int, monitor: Monitor
) -> tuple[float, float] | None:
    """Neighbouring values of the input `at`, between which the score of `row` jumps."""
    own = inputs[at]
    step, deciles = 10.0**-own.decimals, np.array(own.typical, float)
    if len(deciles) == 1:
        deciles = np.array([own.encoder.low, own.encoder.high])
    low, high = round(deciles[0] / step), round(deciles[-1] / step)
    jump = earlier = size = 0.0
    while high - low > 1:
        steps = np.unique(np.linspace(low, high, _PARTS + 1).round())
        rows = [[*row[:at], own.on_grid(each * step), *row[at + 1 :]] for each in steps]
        outputs = score(model, inputs, rows, monitor).outputs
        changes = np.abs(np.diff(outputs, axis=0)).max(axis=1)
        part = int(changes.argmax())
        low, high = int(steps[part]), int(steps[part + 1])
        earlier, jump, size = jump, float(changes[part]), float(np.abs(outputs).max())
    if jump <= max(_KEPT_BY_A_JUMP * earlier, _NOISE * size):
        return None
    return own.on_grid(low * step), own.on_grid(high * step)
