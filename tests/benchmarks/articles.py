"""Run each of the four articles' experiments, to set beside the figures that they publish."""

from functools import partial

import correction
import difficulty
import evolution
import roughset
import suite

from engine.base.progress import Monitor
from engine.base.settings import EvolutionSettings, TrainSettings
from engine.experiments import correction as correcting
from engine.experiments import ensemble, uncertainty
from engine.experiments import evolution as evolving

FORECAST_TABLES = ("sonar", "credit-g", "Dry_Bean_Dataset")
FORECAST_ROWS = 1500


def tuning(given):
    """The ensemble article's three conditions, on one sample drawn as it describes."""
    beans = suite.load(suite.suite_paths(given.data)["Dry_Bean_Dataset"])
    problem = suite.problem_of(roughset.article_sample(beans, 0))
    suite.print_table(*ensemble.compare_conditions(problem, TrainSettings()).listing())


def forecasts(given):
    """The seconds that each experiment says it needs, and those that it takes."""
    brief = TrainSettings(evolution=EvolutionSettings(runs=1, generations=20))
    comparisons = {
        "Ensemble": (ensemble, ensemble.compare_conditions, TrainSettings()),
        "Evolution, 20 generations": (evolving, evolving.compare_evolution, brief),
        "Correction": (correcting, correcting.compare_correction, TrainSettings(published=True)),
        "Correction by default": (correcting, correcting.compare_correction, TrainSettings()),
    }
    rows = []

    def add(experiment, table, said, work):
        took = suite.timed(work, 1)[0]
        rows.append((experiment, table, f"{said:.1f}", f"{took:.1f}", f"{took / said:.2f}"))

    for table in FORECAST_TABLES:
        frame = suite.load(suite.suite_paths(given.data)[table])
        problem = suite.problem_of(frame.sample(min(FORECAST_ROWS, len(frame)), random_state=0))
        for name, (module, compare, settings) in comparisons.items():
            said = module.seconds_needed(problem, settings, Monitor())
            add(name, table, said, partial(compare, problem, settings))
    for table, folder in (("generated", None), ("suite", given.data / "suite")):
        said = uncertainty.seconds_needed(folder)
        add("Uncertainty", table, said, partial(uncertainty.correlate_measures, folder))
    suite.print_table(("Experiment", "Table", "Said, s", "Took, s", "Ratio"), rows)


PARTS = {
    "roughset": roughset.beans,
    "tuning": tuning,
    "evolution": evolution.article,
    "correction": correction.article,
    "difficulty": difficulty.correlations,
    "forecasts": forecasts,
}

if __name__ == "__main__":
    given, parts = suite.arguments(__doc__, list(PARTS))
    for part in parts:
        PARTS[part](given)
