"""discern train"""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from engine import study
from engine.base.errors import InputError
from engine.base.settings import MethodName, Policy
from engine.cli import choices
from engine.cli.console import Answer, Console
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.shared import open_problem
from engine.storage.project import ProjectState
from engine.training.history import with_run


def run(given: Namespace, console: Console) -> Answer:
    settings = choices.train_settings(given)
    check_outputs(given, settings.method, given.table)
    if given.correlation is not None and settings.method is not MethodName.CORRECTION:
        raise InputError("Only --method correction has the filter --correlation.")
    problem, in_memory = open_problem(given, console)
    work = ProjectState(problem, choices.read_options(given), choices.target_spec(given), settings)
    policy = choices.policy(given, Policy())
    return train_and_save(given, console, work, started=in_memory, policy=policy)


def train_and_save(
    given: Namespace, console: Console, work: ProjectState, **options: Any
) -> Answer:
    console.start_clock(work.settings.seconds)
    result = study.train(work.problem, work.settings, console.monitor, **options)
    work = replace(
        work,
        result=result,
        events=tuple(console.events),
        effects=None,
        history=with_run(work.history, result),
    )
    return save_and_answer(given, console, work, result)
