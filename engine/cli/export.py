"""discern export"""

from argparse import Namespace
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from engine.base.errors import InputError
from engine.base.manifest import kind_to_open
from engine.base.settings import Campaign, Policy
from engine.cli import choices
from engine.cli.campaign import with_campaign
from engine.cli.console import Answer, Console, printable
from engine.cli.outputs import check_outputs, save_and_answer
from engine.cli.result_facts import result_facts
from engine.cli.shared import open_saved, open_trained
from engine.deployment.files import build_files, check_paths, write_files
from engine.deployment.formats import ExportFormat, ExportPaths, OnnxFormat, SqlFormat
from engine.deployment.inputs import inputs_of
from engine.deployment.wording import CLEAN_VALUES, as_argument, decision_sentence
from engine.evaluation.decision import threshold_of, weights_at
from engine.export.sql import Dialect
from engine.inference.scoring import with_coverage
from engine.storage.model_file import load_model, save_model
from engine.summaries.card_workbook import check_card_output, save_card
from engine.training import delivery
from engine.training.model import DecisionRule, Model
from engine.workspace.exporting import Exportable, Offer
from engine.workspace.workspace import Workspace

# The options that need a run's table, and those that need its held-out predictions.
_NEED_TABLE = "use", "project", "report", "title", "author", "by", "rules"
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
    exported = _export(given, console, Exportable.of_run(workspace.problem, result))
    answer = save_and_answer(given, console, workspace.state, result)
    # Whoever only exports needs the model's score, but not the whole comparison again.
    is_alone = exported.text and not _first_given(given, "out", "project", "report")
    verdict = answer.text.partition("\n")[0] if is_alone else answer.text
    text = "\n\n".join(filter(None, (verdict, exported.text)))
    return Answer(answer.facts | exported.facts, text)


def _policy(given: Namespace, saved: Policy) -> Policy:
    return with_campaign(given, choices.policy(given, saved))


def _first_given(given: Namespace, *options: str) -> str | None:
    values = {option.replace("_", "-"): getattr(given, option, None) for option in options}
    # A budget of 0 counts as given.
    return next((f"--{o}" for o, v in values.items() if v or type(v) in (int, float)), None)


def _from_run_alone(given: Namespace, console: Console, workspace: Workspace) -> Answer:
    """Of a run that cannot be restored, and so has no table."""
    result = workspace.runs.require(given.run).record.result
    if _first_given(given, *_NEED_TABLE) or not _first_given(given, "out", "sql", "onnx", "card"):
        why = workspace.why_not_restorable(given.run)
        raise InputError(f"{why} Give --out alone, or with --sql, --onnx or --card.")
    check_outputs(given, result.settings.method, given.saved)
    result = delivery.decide_by(result, _policy(given, result.model.policy))
    exported = _export(given, console, Exportable(result.model, given.saved.name))
    lines = [exported.text]
    if given.out:
        save_model(result.model, given.out)
        lines.insert(0, f"Saved the model of run {given.run} as {given.out}.")
    if given.prototypes and result.cases:
        result.cases.save(given.prototypes)
    return Answer(result_facts(result) | exported.facts, "\n\n".join(filter(None, lines)))


def _from_model(given: Namespace, console: Console) -> Answer:
    model, name = load_model(given.saved), given.saved.name
    if option := _first_given(given, *_NEED_TABLE, *_NEED_RUN):
        raise InputError(f"{option} needs a project, and “{name}” is a model.")
    if not _first_given(given, "sql", "onnx", "card"):
        raise InputError(f"Say what to export “{name}” as, with --sql, --onnx or --card.")
    if given.coverage:
        model = with_coverage(model, given.coverage)
    if given.threshold is not None:
        model = _at_threshold(model, given.threshold)
    exported = _export(given, console, Exportable(model, name))
    positive = model.labelling.positive
    facts = {
        "method": model.method,
        "task": "number" if model.is_number else "classes",
        "columns_used": model.columns_used,
        "threshold": None if positive is None else threshold_of(model.class_weights, positive),
    }
    return Answer(facts | exported.facts, exported.text)


def _at_threshold(model: Model, threshold: float) -> Model:
    """Without its held-out scores, which were measured at another."""
    delivery.check_policy(policy := Policy(threshold=threshold), model.labelling)
    assert model.labelling.positive is not None
    rule = DecisionRule(policy, weights_at(threshold, model.labelling.positive))
    return replace(model, decision_rule=rule, expectation=None)


def _export(given: Namespace, console: Console, source: Exportable) -> Answer:
    """Every refusal comes before the first file is written."""
    model, wanted = source.model, dict[ExportFormat, Path]()
    if given.sql:
        dialect, table = Dialect(given.dialect or Dialect.SQLITE), given.table or source.usual_table
        wanted[SqlFormat(dialect, table, tuple(given.key))] = given.sql
    if given.onnx:
        wanted[OnnxFormat()] = given.onnx
    files: dict[Path, bytes] = {}
    for how, path in wanted.items():
        check_paths(how, path, [given.saved])
        if (offer := source.offer(how)).obstacle:
            raise InputError(_refusal(given, source, offer))
    for how, path in wanted.items():
        files |= build_files(model, how, path, console.monitor)
    for other in filter(
        None, (given.out, given.report, given.rules, given.prototypes, given.project)
    ):
        if other.resolve() in {path.resolve() for path in files}:
            raise InputError(f"“{other.name}” is one of the export's files; choose another name.")
    facts: dict[str, Any] = {}
    lines = []
    if given.card:
        check_card_output(given.card, [given.saved])
        save_card(given.card, model, source.result)
        facts["card"] = str(given.card)
        lines.append(f"Saved the scorecard as {given.card}.")
    write_files(files)
    for how, path in wanted.items():
        paths = ExportPaths.of(how, path)
        facts[how.suffix[1:]] = _facts(how, paths)
        lines += _lines(model, how, paths)
    if wanted:
        facts["inputs"] = [{"name": each.name, "kind": each.kind} for each in inputs_of(model)]
        lines += [decision_sentence(model), CLEAN_VALUES]
    return Answer(facts, "\n".join(map(printable, lines)))


def _refusal(given: Namespace, source: Exportable, offer: Offer) -> str:
    cause = str(offer.obstacle).removesuffix(".")
    if offer.unwanted:
        options = " ".join(f"--ignore {as_argument(name)}" for name in offer.unwanted)
        return f"{cause}; to train without that, add {options} to “discern train”."
    if offer.needs_training:
        return f"{cause}."
    if offer.alternatives:
        best = offer.alternatives[0]
        # --use applies to all that a command saves, which was not meant to change.
        is_shared = _first_given(given, "out", "project", "report", "onnx")
        how = "export it alone and add" if is_shared else "give" if given.use else "add"
        return (
            f"{cause}; for the best that fits, {how} --use {as_argument(best.name)}: {best.cost}."
        )
    if source.result is None and given.run is None:
        return (
            f"{cause}; a .dmodel has no other models, so export its project (from “discern train "
            "--project”), or use --onnx."
        )
    return (
        f"{cause}; this run has no model that fits, so use --onnx or train with --method scorecard."
    )


def _facts(how: ExportFormat, paths: ExportPaths) -> dict[str, Any]:
    facts = {"file": str(paths.export), "guide": str(paths.guide), "check_rows": str(paths.rows)}
    if isinstance(how, SqlFormat):
        return facts | vars(how) | {"check_script": str(paths.script)}
    return facts


def _lines(model: Model, how: ExportFormat, paths: ExportPaths) -> list[str]:
    what = f", a query on “{how.table}” for {how.label}" if isinstance(how, SqlFormat) else ""
    checks = " and ".join(map(str, paths.companions[1:]))
    lines = [
        f"Exported {model.method} as {paths.export}{what}.",
        f"Read {paths.guide} for how to call it, and check it with {checks}.",
    ]
    if isinstance(how, SqlFormat) and not how.keys:
        lines.append("To tell which row each score is for, pass an identifier on with --key COL.")
    return lines
