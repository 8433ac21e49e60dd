"""discern correlate"""

from argparse import Namespace
from dataclasses import asdict

from engine.cli.console import Answer, Console, tabulate
from engine.difficulty.correlation_study import CLASSIFIERS
from engine.experiments import correlate_measures


def run(given: Namespace, console: Console) -> Answer:
    console.start_clock()
    study = correlate_measures(given.folder, given.noise, given.draws, console.monitor, given.cores)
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
    return Answer(facts, f"{heading}\n\n{first}\n\nBetween the measures:\n\n{second}")
