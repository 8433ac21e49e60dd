"""discern train"""

from argparse import Namespace
from functools import partial

from engine.base.errors import InputError
from engine.base.progress import Event, TimeLeft
from engine.base.settings import MethodName, Policy
from engine.cli import choices
from engine.cli.campaign import with_campaign
from engine.cli.console import Answer, Console
from engine.cli.opening import open_problem, target_spec
from engine.cli.outputs import check_outputs, save_and_answer
from engine.report.findings import check_breakdowns
from engine.storage.project import ProjectState
from engine.summaries.lead import figure
from engine.training import timing
from engine.training.result import Result
from engine.workspace.job import WorkspaceJob
from engine.workspace.workspace import Workspace


def run(given: Namespace, console: Console) -> Answer:
    settings = choices.train_settings(given)
    policy = with_campaign(given, choices.policy(given, Policy()))
    check_outputs(given, settings.method, given.table)
    if given.correlation is not None and settings.method is not MethodName.CORRECTION:
        raise InputError("Only --method correction has the filter --correlation.")
    problem, in_memory = open_problem(given, console)
    check_breakdowns(problem, given.by)
    workspace = Workspace(
        ProjectState(problem, choices.read_options(given), target_spec(given), settings)
    )
    job = workspace.train(policy, started=in_memory)
    return train_and_save(given, console, workspace, job)


def train_and_save(
    given: Namespace, console: Console, workspace: Workspace, job: WorkspaceJob[Result]
) -> Answer:
    budget, is_announced = workspace.choices.settings.budget, False

    def announce(event: Event) -> None:
        nonlocal is_announced
        if isinstance(event, TimeLeft) and not is_announced:
            is_announced = True
            console.say([timing.outlook(event.seconds, budget)])
        console.monitor.report(event)

    unit = workspace.problem.target.format
    console.start_clock(budget, partial(figure, workspace.lead_metric, target_format=unit))
    result = job.run(console.monitor.for_step(announce))
    return save_and_answer(given, console, workspace.state, result)
