"""How long the published search takes on this table and this machine."""

from copy import copy

from engine.base import clock
from engine.base.settings import EvolutionSettings
from engine.evolution.fold_searches import published_rows, published_searches
from engine.evolution.groups import attribute_groups
from engine.evolution.published import last_generation
from engine.evolution.state import SteppedSearch
from engine.learners import costs
from engine.learners.data import TrainingData
from engine.parallel.threads import in_parallel, usable_cores

_TIMED_GENERATIONS, _TIMED_SECONDS, _TIMED_THREADS = 50, 0.2, 16


def published_seconds(
    data: TrainingData, settings: EvolutionSettings, cores: int, reached: int = 0
) -> float:
    """Times a few generations on every core, since threads gain less than their number.

    `reached` is where a continued run starts.
    """
    folds, n_threads = data.plan.with_whole, usable_cores(min(cores, _TIMED_THREADS))
    # Folds in time order differ in size, and the middle one stands for them all.
    middle, started = len(folds) // 2, clock.now()
    timed = published_searches(data, folds[middle], data.allowed_in(middle), (0,), (), settings)
    setting_up = (clock.now() - started) * len(folds)
    # A first generation has no parents to breed from, so it is not timed.
    timed.searches[0].step()
    searches, started = [copy(timed.searches[0]) for _ in range(n_threads)], clock.now()

    def steps_taken(search: SteppedSearch) -> int:
        for count in range(1, _TIMED_GENERATIONS + 1):
            search.step()
            if clock.now() > started + _TIMED_SECONDS:
                return count
        return _TIMED_GENERATIONS

    n_steps = sum(in_parallel(steps_taken, searches, n_threads))
    each = (clock.now() - started) / n_steps
    n_searches = 0
    for number, fold in enumerate(folds):
        allowed = data.allowed_in(number)
        rows = published_rows(data, fold.train, allowed)
        groups, _ = attribute_groups(data.features.matrix[rows][:, allowed], data.labels[rows])
        n_searches += len(groups)
    each *= n_threads / min(cores, n_searches)
    generations = last_generation(settings, reached) - reached
    return setting_up + n_searches * generations * each + costs.closing_searches(n_searches)
