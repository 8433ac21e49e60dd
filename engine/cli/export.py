"""discern export"""

from argparse import Namespace
from dataclasses import fields, replace

from engine.base.errors import InputError
from engine.base.manifest import kind_to_open
from engine.base.settings import Campaign, Policy
from engine.cli.console import Answer, Console
from engine.cli.export_files import NEED_TABLE, export_files, first_given
from engine.cli.held_rows import noting_held_rows
from engine.evaluation.decision import threshold_of, weights_at
from engine.inference.scoring import with_coverage
from engine.storage.model_file import load_model
from engine.training.model import DecisionRule, Model
from engine.training.policy_checks import check_policy
from engine.workspace.exporting import Exportable

_NEED_RUN: tuple[str, ...] = (
    "run",
    "out",
    "prototypes",
    "report_rows",
    "costs",
    "decide",
    "best_cut",
)
_NEED_RUN += tuple(field.name for field in fields(Campaign))


def run(given: Namespace, console: Console) -> Answer:
    for option in ("dialect", "table", "key"):
        if getattr(given, option) and not given.sql:
            raise InputError(f"--{option} is for a query; name its file with --sql.")
    if kind_to_open(given.saved) == "model":
        return _from_model(given, console)
    # A project needs the learners, and a model file does not.
    from engine.cli.export_run import from_project

    return from_project(given, console)


def _from_model(given: Namespace, console: Console) -> Answer:
    model, name = load_model(given.saved), given.saved.name
    if option := first_given(given, *NEED_TABLE, *_NEED_RUN):
        raise InputError(f"{option} needs a project, and “{name}” is a model.")
    if not first_given(given, "sql", "onnx", "card"):
        raise InputError(f"Say what to export “{name}” as, with --sql, --onnx or --card.")
    if given.coverage:
        model = with_coverage(model, given.coverage)
    if given.threshold is not None:
        model = _at_threshold(model, given.threshold)
    exported = export_files(given, console, Exportable(model, name))
    positive = model.labelling.positive
    facts = {
        "method": model.method,
        "task": "number" if model.is_number else "classes",
        "columns_used": model.columns_used,
        "threshold": None if positive is None else threshold_of(model.class_weights, positive),
    }
    return noting_held_rows(model, Answer(facts | exported.facts, exported.text))


def _at_threshold(model: Model, threshold: float) -> Model:
    """Without its held-out scores, which were measured at another."""
    check_policy(policy := Policy(threshold=threshold), model.labelling)
    assert model.labelling.positive is not None
    rule = DecisionRule(policy, weights_at(threshold, model.labelling.positive))
    return replace(model, decision_rule=rule, expectation=None)
