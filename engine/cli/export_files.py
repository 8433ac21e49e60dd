"""Writing a model's exports, and saying what was written or why not."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from engine.base.errors import InputError
from engine.cli.console import Answer, Console, printable
from engine.deployment.files import build_files, check_paths, write_files
from engine.deployment.formats import ExportFormat, ExportPaths, OnnxFormat, SqlFormat
from engine.deployment.inputs import inputs_of
from engine.deployment.wording import CLEAN_VALUES, as_argument, decision_sentence
from engine.export.sql import Dialect
from engine.summaries.card_workbook import check_card_output, save_card
from engine.training.model import Model
from engine.workspace.exporting import Exportable, Offer

# The options that need a run's table, and those that need its held-out predictions.
NEED_TABLE = "use", "project", "report", "title", "author", "by", "rules"


def first_given(given: Namespace, *options: str) -> str | None:
    values = {option.replace("_", "-"): getattr(given, option, None) for option in options}
    # A budget of 0 counts as given.
    return next((f"--{o}" for o, v in values.items() if v or type(v) in (int, float)), None)


def export_files(given: Namespace, console: Console, source: Exportable) -> Answer:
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
        is_shared = first_given(given, "out", "project", "report", "onnx")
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
