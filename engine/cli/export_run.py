"""discern export, of a project's run."""

from argparse import Namespace
from functools import partial

from engine.base.errors import InputError
from engine.base.settings import Policy
from engine.cli import choices
from engine.cli.campaign import with_campaign
from engine.cli.console import Answer, Console
from engine.cli.export_files import NEED_TABLE, export_files, first_given
from engine.cli.held_rows import noting_held_rows
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.result_facts import result_facts
from engine.cli.shared import open_saved, open_trained
from engine.storage.model_file import save_model
from engine.training import delivery
from engine.workspace.exporting import Exportable
from engine.workspace.workspace import Workspace


def from_project(given: Namespace, console: Console) -> Answer:
    if given.run is None:
        workspace, result = open_trained(given, console)
    else:
        workspace = open_saved(given, console, as_trained=True)
        if given.run not in workspace.restorable:
            return _from_run_alone(given, console, workspace)
        result = workspace.restore(given.run).run(console.monitor).result
    check_outputs(given, result.settings.method, given.saved)
    if given.use:
        workspace.runs.choose(given.use).run()
    result = workspace.runs.decide_by(partial(_policy, given)).run()
    exported = export_files(given, console, Exportable.of_run(workspace.problem, result))
    answer = save_and_answer(given, console, workspace.state, result)
    # Whoever only exports needs the model's score, but not the whole comparison again.
    is_alone = exported.text and not first_given(given, "out", "project", "report")
    verdict = answer.text.partition("\n")[0] if is_alone else answer.text
    text = "\n\n".join(filter(None, (verdict, exported.text)))
    return noting_held_rows(result.model, Answer(answer.facts | exported.facts, text))


def _policy(given: Namespace, saved: Policy) -> Policy:
    return with_campaign(given, choices.policy(given, saved))


def _from_run_alone(given: Namespace, console: Console, workspace: Workspace) -> Answer:
    """Of a run that cannot be restored, and so has no table."""
    result = workspace.runs.require(given.run).record.result
    if first_given(given, *NEED_TABLE) or not first_given(given, "out", "sql", "onnx", "card"):
        why = workspace.why_not_restorable(given.run)
        raise InputError(f"{why} Give --out alone, or with --sql, --onnx or --card.")
    check_outputs(given, result.settings.method, given.saved)
    result = delivery.decide_by(result, _policy(given, result.model.policy))
    exported = export_files(given, console, Exportable(result.model, given.saved.name))
    lines = [exported.text]
    if given.out:
        save_model(result.model, given.out)
        lines.insert(0, f"Saved the model of run {given.run} as {given.out}.")
    if given.prototypes and result.cases:
        result.cases.save(given.prototypes)
    answer = Answer(result_facts(result) | exported.facts, "\n\n".join(filter(None, lines)))
    return noting_held_rows(result.model, answer)
