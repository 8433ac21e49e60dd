"""The last part of a report: the model itself, and how it came about."""

from collections.abc import Sequence

import numpy as np

from engine import study
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Role
from engine.difficulty import wording
from engine.difficulty.advice import Step
from engine.difficulty.diagnosis import Diagnosis
from engine.inference.explanation import plotted_class
from engine.report.blocks import LISTED, Block, Note, Section, in_pairs, shortened, wide
from engine.report.findings import Findings
from engine.report.preparation import preparation_section
from engine.report.redaction import redacted_notices
from engine.report.run import Run
from engine.report.settings import settings_table
from engine.roughset.scoring import NAME as RULES
from engine.summaries import difficulty, directions, drivers, models, verdict
from engine.summaries.held_rows import about_held_rows
from engine.summaries.history import history_table
from engine.summaries.names import title
from engine.summaries.readable import model_itself, parts_of
from engine.summaries.rules import rules_table
from engine.summaries.table import TableCell, TextTable
from engine.summaries.units import level_text, with_unit
from engine.summaries.verdict import VerdictPart
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted, quoted
from engine.training.result import Result

_EFFECTS = 4
_RUNS, _FACTS_OF_A_RUN = 10, 5


def sections(found: Findings, monitor: Monitor) -> list[Section]:
    """Of a saved model, only what its file holds."""
    of_model = [Section(tr("The model itself"), _model_itself(found)), _columns(found)]
    of_model.append(preparation_section(found.model))
    if found.run is None:
        return of_model
    problem, result = found.run.problem, found.run.result
    seed, cores = result.settings.seed, result.settings.cores
    diagnosis = study.diagnose(problem, monitor, metric=result.lead_metric, seed=seed, cores=cores)
    return [
        *of_model,
        _data(problem, result),
        _difficulty(diagnosis, problem.classes),
        _comparison(result),
        _history(found.run),
        _reproduction(result),
    ]


def _model_itself(found: Findings) -> list[Block]:
    """What kind of model it is, and all of it if it can be read."""
    model = found.model
    text = tr("Kind of model: {model}.", model=title(model.method))
    if model.columns_used:
        text += " " + tr("It reads {names}.", names=quoted(model.columns_used, LISTED))
    blocks: list[Block] = [text, " ".join(directions.promises(model))]
    blocks += [Note(each, "caution") for each in about_held_rows(model)]
    if found.run and found.run.result.rules and model.method == RULES:
        blocks.append(rules_table(found.run.result.rules, model.classes, model.target_format))
    parts = model_itself(found.run.result, LISTED) if found.run else parts_of(model, LISTED)
    for part in parts:
        blocks += [Note(part.title, "strong")] * (len(parts) > 1)
        blocks += [*part.notes, part.table]
        # With a part for each of many classes, the charts would run to dozens of pages.
        blocks += in_pairs(part.charts) if len(parts) == 1 else []
    return blocks


def _columns(found: Findings) -> Section:
    effects, model = found.effects, found.model
    charts = (
        drivers.effect_chart(each, plotted_class(each, model.labelling.positive), model.classes)
        for each in effects[:_EFFECTS]
    )
    blocks = [wide(drivers.importance_chart(effects)), *in_pairs(charts)] if effects else []
    return Section(tr("Which columns matter"), blocks)


def _classes_table(problem: Problem) -> TextTable:
    counts, total = problem.class_counts, len(problem.rows)
    rows: list[Sequence[str | TableCell]] = [
        (TableCell(problem.classes[at], at), f"{counts[at]:,}", f"{counts[at] / total:.1%}")
        for at in np.argsort(-counts, kind="stable")[:LISTED].tolist()
    ]
    return TextTable.of((tr("Class"), tr("Rows"), tr("Share")), rows)


def _values_table(problem: Problem) -> TextTable:
    """Without the least and the greatest, each of which is one person's."""
    values, name = problem.labels, with_unit(problem.target.name, problem.target.format)
    low, median, high = np.quantile(values, (0.1, 0.5, 0.9))
    texts = [level_text(each, values.std()) for each in (values.mean(), median, low, high)]
    headings = tr("Target"), tr("Rows"), tr("Average"), tr("Median"), tr("The middle 80% of rows")
    return TextTable.of(headings, [(name, f"{len(values):,}", *texts[:2], "–".join(texts[2:]))])


def _data(problem: Problem, result: Result) -> Section:
    table = problem.table
    summary = tr(
        "{name} has {rows} and {columns}. The model predicts {target} from {used} of them.",
        name=quoted([table.source.name]),
        rows=counted(table.rows, "row"),
        columns=counted(len(table.columns), "column"),
        target=quoted([problem.target.name]),
        used=f"{len(result.model.columns_used):,}",
    )
    noted = {notice.column for notice in problem.notices}
    points = redacted_notices(problem) + [
        tr("The analyst left out {name}.", name=quoted([column.name]))
        for column in problem.with_role(Role.IGNORED)
        if column.name not in noted or column.name not in problem.reasons
    ]
    return Section(
        tr("The data, and what was set aside"),
        [
            summary,
            _values_table(problem) if problem.is_number else _classes_table(problem),
            shortened(points) or tr("Nothing was set aside."),
        ],
    )


def _difficulty(found: Diagnosis, classes: Sequence[str]) -> Section:
    rows = [
        (gloss.title, wording.figure(found, name), wording.sentence(found, name))
        for name, gloss in wording.GLOSSES.items()
    ]
    forecast = tr(
        "This forecast comes from the table alone, before training. {forecast}.",
        forecast=difficulty.headline(found, classes),
    )
    # The reader has the run before them, and needs no advice to start it.
    findings = [each for each in difficulty.findings(found, classes) if each.step is not Step.RUN]
    return Section(
        tr("How hard the problem is"),
        [
            f"{forecast} {difficulty.detail(found)}",
            [tr("{title}. {reason}", title=each.title, reason=each.reason) for each in findings],
            wide(difficulty.learning_chart(found)),
            TextTable.of((tr("Measure"), tr("Value"), tr("Meaning")), rows),
            Note(difficulty.measured_rows(found), "small"),
        ],
    )


def _comparison(result: Result) -> Section:
    how = tr("Every model was scored on the same held-out rows.")
    parts = VerdictPart.ADVICE, VerdictPart.CHOICE, VerdictPart.DISPUTES
    chart, table = wide(models.comparison_chart(result)), models.comparison_table(result)
    note = Note(f"{how} {table.tips[0]} {models.comparison_note(result)}", "small")
    blocks = [verdict.text_of(result, *parts), chart, table, note]
    return Section(tr("The models compared"), blocks, tr("Cross-validation"))


def _history(run: Run) -> Section:
    if len(run.history) < 2:
        return Section("", [])
    table = history_table(run.history, {}, ())
    rows = [row[:_FACTS_OF_A_RUN] for row in table.rows[:_RUNS]]
    text = tr(
        "The project has had {runs}. The best of many runs tends to look better than it is.",
        runs=counted(len(run.history), "run"),
    )
    return Section(tr("History"), [text, TextTable(table.headings[:_FACTS_OF_A_RUN], rows)])


def _reproduction(result: Result) -> Section:
    how = tr(
        "Training took {seconds} seconds. The clock decides how much is tried, so to get this very "
        "model again, save the project and replay it.",
        seconds=f"{result.seconds:.1f}",
    )
    versions = Note(", ".join(result.versions), "small")
    return Section(tr("How to reproduce this"), [how, settings_table(result.settings), versions])
