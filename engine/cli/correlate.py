"""discern correlate"""

from argparse import Namespace
from dataclasses import asdict

from engine.cli.console import Answer, Console, tabulate
from engine.difficulty.correlation_study import CLASSIFIERS
from engine.experiments import correlate_measures


def run(given: Namespace, console: Console) -> Answer:
    console.start_clock()
    survey = correlate_measures(
        given.folder, given.noise, given.draws, console.monitor, given.cores
    )
    console.say(f"Skipped {reason}" for reason in survey.skipped)
    facts = {
        "against": [*CLASSIFIERS, "Mean"],
        "with_accuracy": survey.with_accuracy(),
        "between_measures": survey.between_measures(),
        "tables": [asdict(table) for table in survey.tables],
        "skipped": survey.skipped,
    }
    first, second = (tabulate(*listing) for listing in survey.listings())
    heading = f"Pearson's r over {len(survey.tables)} tables, with accuracy:"
    return Answer(facts, f"{heading}\n\n{first}\n\nBetween the measures:\n\n{second}")
