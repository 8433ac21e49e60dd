"""How long the published search takes on this table and this machine."""

import numpy as np

from engine.base import clock
from engine.base.settings import EvolutionSettings
from engine.evolution.fold_searches import published_rows, published_searches
from engine.evolution.groups import attribute_groups
from engine.evolution.published import last_generation
from engine.learners.data import TrainingData

_TIMED_GENERATIONS, _TIMED_SECONDS = 7, 0.1
# The part of a generation that holds the interpreter's lock, and so gains nothing from threads.
_SERIAL_SECONDS = 4e-4
# Taking a search's models from its pool, and scoring them.
CLOSING_SECONDS = 0.01


def published_seconds(
    data: TrainingData, settings: EvolutionSettings, cores: int, reached: int = 0
) -> float:
    """Times a few generations of one search. `reached` is where a continued run starts."""
    folds = data.plan.with_whole
    # Folds in time order differ in size, and the middle one stands for them all.
    middle = len(folds) // 2
    timed = published_searches(data, folds[middle], data.allowed_in(middle), (0,), (), settings)
    times: list[float] = []
    while len(times) < _TIMED_GENERATIONS and sum(times) < _TIMED_SECONDS:
        before = clock.now()
        timed.searches[0].step()
        times.append(clock.now() - before)
    each = float(np.median(times))
    n_searches = 0
    for number, fold in enumerate(folds):
        allowed = data.allowed_in(number)
        rows = published_rows(data, fold.train, allowed)
        groups, _ = attribute_groups(data.features.matrix[rows][:, allowed], data.labels[rows])
        n_searches += len(groups)
    serial = min(each, _SERIAL_SECONDS)
    each = serial + (each - serial) / min(cores, n_searches)
    return n_searches * ((last_generation(settings, reached) - reached) * each + CLOSING_SECONDS)
