"""The article's core attributes and attribute groups. This is not the rough-set core."""

import numpy as np

from engine.base.arrays import Array, spread

# Groups times columns, which sets the size of the model. Up to 64 columns, no group is left out.
_MAX_CELLS = 64 * 64


def core_attributes(values: Array, labels: Array) -> Array:
    """The largest set of columns on which two differently labelled rows agree.

    That is what removing 1, 2, … columns until such rows become equal leaves. On a tie the
    earliest columns are dropped. Rows equal in every column say nothing, and are passed over.
    """
    width = values.shape[1]
    best: tuple[int, bytes] = (0, bytes([1] * width))
    for row in range(len(labels) - 1):
        differ = values[row + 1 :][labels[row + 1 :] != labels[row]] != values[row]
        agreed = (width - differ.sum(axis=1)) % width
        if len(agreed) and (most := int(agreed.max())) >= max(1, best[0]):
            best = max(best, *((most, each.tobytes()) for each in differ[agreed == most]))
    return np.flatnonzero(np.frombuffer(best[1], dtype=np.uint8) == 0)


def attribute_groups(
    values: Array, labels: Array, most: int | None = None
) -> tuple[list[Array], int]:
    """The core with each other column in turn, and how many such groups were left out.

    With no core, all columns form one group.
    """
    core, width = core_attributes(values, labels), values.shape[1]
    others = np.setdiff1d(np.arange(width), core)
    if not len(core):
        return [others], 0
    kept = others[spread(len(others), most or _MAX_CELLS // width)]
    return [np.sort(np.append(core, other)) for other in kept], len(others) - len(kept)
