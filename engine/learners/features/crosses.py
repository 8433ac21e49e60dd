"""Finding combinations of several columns whose cells differ in the target, as CatBoost does."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from engine.base.arrays import Array, spread
from engine.evaluation.regression import Regression
from engine.evaluation.tasks import Classification, Task
from engine.learners.features.target_encoding import encode_codes
from engine.learners.features.transforms import Binned, CellEncoding, cell_keys
from engine.tables.encoding.rarity import MIN_PEOPLE, People

MAX_CROSSES = 30
MAX_ORDER = 6
SEARCHED_ROWS = 8000
CANDIDATES = 10
_MAX_SOURCES = 40
_MAX_LEVELS, _OWN_BINS, _EVEN_BINS = 5000, 48, 8
# Up to here, float64 tells every two keys apart.
_MAX_KEY = 2.0**52
# The rows that a cell's mean is shrunk by, and the share of it that each cross takes away.
_PRIOR_ROWS, _STEP = 20, 0.3


def bin_sources(sample: Array, levels: Array, features: Array) -> Binned:
    """Categories as they are. A number by its few values, which may be codes, and in even bins."""
    found: list[tuple[int, Array]] = []
    for feature in features.tolist():
        values = sample[:, feature]
        values = np.sort(values[~np.isnan(values)])
        distinct = np.arange(levels[feature]) if levels[feature] else np.unique(values)
        if len(distinct) <= (_MAX_LEVELS if levels[feature] else _OWN_BINS):
            found.append((feature, distinct[1:]))
        if not levels[feature] and len(distinct) > _EVEN_BINS:
            places = np.arange(1, _EVEN_BINS) * len(values) // _EVEN_BINS
            found.append((feature, np.unique(values[places])))
    return Binned(
        np.array([feature for feature, _ in found], dtype=np.int64),
        tuple(cuts.astype(np.float32) for _, cuts in found),
    )


def _evidence(cells: Array, residuals: Array, least_rows: int) -> float:
    """What the rows of each cell say of each other's residuals; about 0 if they share nothing."""
    counts, sums = np.bincount(cells), np.bincount(cells, residuals)
    weights = (counts >= least_rows) / (counts + _PRIOR_ROWS)
    return float((sums * sums - np.bincount(cells, residuals * residuals)) @ weights)


def _compact(cells: Array) -> Array:
    """Renumbered, if counting by their own numbers would be slow."""
    return np.asarray(pd.factorize(cells)[0]) if cells.max(initial=0) > 4 * len(cells) else cells


def _cell_means(cells: Array, residuals: Array) -> Array:
    return np.asarray((np.bincount(cells, residuals) / (np.bincount(cells) + _PRIOR_ROWS))[cells])


def _grow(
    codes: Array, sizes: Array, residuals: Array, least_rows: int, random: np.random.Generator
) -> list[int]:
    """From one source drawn at random, add others while that helps. It updates `residuals`."""
    chosen, best = [int(random.integers(len(codes)))], -np.inf
    rows, cells = np.arange(len(residuals)), codes[chosen[0]]
    while len(chosen) < MAX_ORDER:
        others = [at for at in random.permutation(len(codes)).tolist() if at not in chosen]
        room, own = _MAX_KEY / sizes[chosen].prod(dtype=np.float64), residuals[rows]
        others = [at for at in others[:CANDIDATES] if sizes[at] <= room]
        tried = {at: _compact(cells * sizes[at] + codes[at].take(rows)) for at in others}
        scores = {at: _evidence(each, own, least_rows) for at, each in tried.items()}
        if max(scores.values(), default=best) <= best:
            break
        chosen.append(max(scores, key=scores.__getitem__))
        best, cells = scores[chosen[-1]], tried[chosen[-1]]
        is_kept = np.bincount(cells) >= max(2, least_rows)
        rows, cells = rows[is_kept[cells]], (np.cumsum(is_kept) - 1)[cells[is_kept[cells]]]
    residuals[rows] -= _STEP * _cell_means(cells, residuals[rows])
    return sorted(chosen)


def find_crosses(
    codes: Array, sizes: Array, target: Array, count: int, least_rows: int, seed: int
) -> list[Array]:
    """Up to `count` sets of sources, boosted on what single ones leave of `target`.

    `codes` is (n_rows, n_sources), and each source's are under its size.
    """
    some = spread(len(target), SEARCHED_ROWS)
    columns = codes[some].T.astype(np.intp, order="C")
    residuals = target[some] - target[some].mean(dtype=np.float64)
    alone = [_evidence(column, residuals, 1) for column in columns]
    sources = np.argsort(alone, kind="stable")[::-1][:_MAX_SOURCES]
    columns, random = columns[sources], np.random.default_rng(seed)
    for column in (*columns, *columns):
        residuals -= _cell_means(column, residuals)
    found = (_grow(columns, sizes[sources], residuals, least_rows, random) for _ in range(count))
    return [sources[list(each)] for each in dict.fromkeys(map(tuple, found))]


def fit_crosses(
    binned: Binned,
    matrix: Array,
    labels: Array,
    task: Task,
    groups: Array,
    sample_weight: Array | None,
    people: People | None,
    seed: int,
    check: Callable[[], None],
) -> list[tuple[CellEncoding, Array]]:
    """Each transform reads `binned`'s columns, and comes with the rows' cross-fitted encoding.

    A cell that too few `people` share would give them away, and is left out. None keeps all.
    """
    codes, sizes, fitted = binned.apply(matrix), binned.sizes, []
    # Of many classes, each of the largest gets crosses of its own.
    targets = [labels]
    if task.n_outputs > 2:
        largest = np.argsort(-np.bincount(labels), kind="stable")[:6]
        targets, task = [(labels == each).astype(np.intp) for each in largest], Classification(2)
    least_rows, count = MIN_PEOPLE if people else 1, MAX_CROSSES // len(targets)
    for number, target in enumerate(targets if len(sizes) else ()):
        check()
        scores = task.encode(target)[:, -1]
        if isinstance(task, Regression):
            scores = scores.clip(*np.quantile(scores, [0.005, 0.995]))
        for sources in find_crosses(codes, sizes, scores, count, least_rows, seed + number):
            check()
            keys, cells = np.unique(cell_keys(codes, sources, sizes[sources]), return_inverse=True)
            table, encoded = encode_codes(cells, len(keys), target, task, groups, sample_weight)
            is_shared = np.ones(len(keys), dtype=bool)
            if people:
                is_shared = people.count(cells, np.arange(len(cells)), len(keys))[0] >= MIN_PEOPLE
            if is_shared.any():
                encoding = CellEncoding(sources, sizes[sources], keys[is_shared], table[is_shared])
                fitted.append((encoding, encoded * is_shared[cells, None]))
    return fitted
