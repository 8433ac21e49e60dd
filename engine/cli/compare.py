"""discern compare"""

from argparse import Namespace
from dataclasses import asdict

from engine.cli import parser
from engine.cli.console import Answer, Console, tabulate
from engine.cli.shared import announce, open_problem
from engine.experiments import CONDITION_HEADINGS, compare_conditions, condition_rows


def run(given: Namespace, console: Console) -> Answer:
    problem, _ = open_problem(given, console)
    console.start_clock()
    conditions = compare_conditions(problem, parser.train_settings(given), console.monitor)
    facts = {
        "conditions": [asdict(condition) for condition in conditions],
        "notices": announce(problem.notices, console),
    }
    return Answer(facts, tabulate(CONDITION_HEADINGS, condition_rows(conditions)))
