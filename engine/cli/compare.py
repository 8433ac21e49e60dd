"""discern compare"""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from engine.base.settings import MethodName, TrainSettings
from engine.cli import choices
from engine.cli.console import Answer, Console, tabulate
from engine.cli.experiment import experiment_answer, say_forecast
from engine.cli.opening import open_problem
from engine.cli.shared import announce
from engine.cli.steps import step_facts
from engine.experiments import correction, ensemble, evolution
from engine.experiments.findings import Findings
from engine.tables.audit.problem import Problem

# Findings, their own keys, and the article's figures.
_Compared = tuple[Findings, dict[str, Any], dict[str, Any]]


def _ensemble(problem: Problem, settings: TrainSettings, console: Console) -> _Compared:
    found = ensemble.compare_conditions(problem, settings, console.monitor)
    figures = {
        kind: {"accuracy": accuracy, "weight": weight}
        for kind, (accuracy, weight) in ensemble.PUBLISHED.items()
    }
    return found, {"conditions": [asdict(each) for each in found.conditions]}, figures


def _correction(problem: Problem, settings: TrainSettings, console: Console) -> _Compared:
    found = correction.compare_correction(problem, settings, console.monitor)
    said = {each.name: correction.published_finding(each.name) for each in found.models}
    figures = {name: finding for name, finding in said.items() if finding}
    return found, {"models": [asdict(each) for each in found.models]}, figures


def _evolution(problem: Problem, settings: TrainSettings, console: Console) -> _Compared:
    found = evolution.compare_evolution(problem, settings, console.monitor)
    return found, asdict(found), evolution.PUBLISHED


_EXPERIMENTS = {
    MethodName.ENSEMBLE: (ensemble.seconds_needed, _ensemble),
    MethodName.CORRECTION: (correction.seconds_needed, _correction),
    MethodName.EVOLUTION: (evolution.seconds_needed, _evolution),
}


def run(given: Namespace, console: Console) -> Answer:
    problem, _ = open_problem(given, console)
    settings = choices.train_settings(given)
    seconds_needed, compare = _EXPERIMENTS[settings.method]
    expected = seconds_needed(problem, settings, console.monitor)
    say_forecast(console, expected, settings.seconds)
    found, facts, figures = compare(problem, settings, console)
    facts["steps"] = step_facts(problem.table.applied)
    facts["notices"] = announce(problem.notices, console)
    text = "\n\n".join([tabulate(*found.listing()), *found.remarks])
    return experiment_answer(
        settings.method, Answer(facts, text), figures, expected, found.cut_short
    )
