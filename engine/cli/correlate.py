"""discern correlate"""

from argparse import Namespace
from dataclasses import asdict

from engine.cli.console import Answer, Console, tabulate
from engine.cli.experiment import experiment_answer, say_forecast
from engine.difficulty.correlation_study import CLASSIFIERS
from engine.difficulty.wording import GLOSSES
from engine.experiments.uncertainty import correlate_measures, seconds_needed


def run(given: Namespace, console: Console) -> Answer:
    options = given.folder, given.noise, given.draws, console.monitor, given.cores
    expected = seconds_needed(*options)
    say_forecast(console, expected, given.seconds)
    found = correlate_measures(*options, given.seconds)
    study = found.study
    console.say(f"Skipped {reason}" for reason in study.skipped)
    facts = {
        "against": [*CLASSIFIERS, "Mean"],
        "with_accuracy": study.with_accuracy(),
        "between_measures": study.between_measures(),
        "tables": [asdict(table) for table in study.tables],
        "skipped": study.skipped,
    }
    first, second = (tabulate(*listing) for listing in study.listings())
    heading = f"Pearson's r over {len(study.tables)} tables, with accuracy:"
    results = Answer(facts, f"{heading}\n\n{first}\n\nBetween the measures:\n\n{second}")
    figures = {name: gloss.published_r for name, gloss in GLOSSES.items()}
    return experiment_answer("uncertainty", results, figures, expected, found.cut_short)
