"""discern compare"""

from argparse import Namespace
from dataclasses import asdict

from engine.base.settings import MethodName
from engine.cli import choices
from engine.cli.console import Answer, Console, tabulate
from engine.cli.shared import announce, open_problem
from engine.correction.alternatives import alternatives_table
from engine.experiments import compare_conditions, compare_correction, condition_table


def run(given: Namespace, console: Console) -> Answer:
    problem, _ = open_problem(given, console)
    settings = choices.train_settings(given)
    console.start_clock()
    if settings.method is MethodName.CORRECTION:
        alternatives = compare_correction(problem, settings, console.monitor)
        facts, table = (
            {"models": [asdict(alternative) for alternative in alternatives]},
            alternatives_table(alternatives),
        )
    else:
        conditions = compare_conditions(problem, settings, console.monitor)
        facts, table = {"conditions": [asdict(c) for c in conditions]}, condition_table(conditions)
    return Answer(facts | {"notices": announce(problem.notices, console)}, tabulate(*table))
