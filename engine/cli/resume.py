"""discern resume"""

from argparse import Namespace
from dataclasses import replace

from engine.cli.console import Answer, Console
from engine.cli.train import check_outputs, train_and_save
from engine.errors import InputError
from engine.storage.project_file import load_project


def run(given: Namespace, console: Console) -> Answer:
    project = load_project(given.saved)
    if project.result is None or project.result.evolved is None:
        raise InputError(f"“{given.saved.name}” holds no evolution to continue.")
    settings = replace(project.result.settings, seconds=given.seconds, cores=given.cores)
    check_outputs(given, settings, given.saved)
    problem = project.problem(console.monitor)
    console.events += project.generations
    return train_and_save(
        given,
        console,
        problem,
        project.options,
        project.question,
        settings,
        resume=project.result.evolved,
    )
