"""Which texts, tables and charts the report has, section by section."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import numpy as np

from engine.base.language import tr
from engine.base.settings import Role, TrainSettings
from engine.difficulty import wording
from engine.difficulty.advice import Step
from engine.difficulty.diagnosis import Diagnosis
from engine.inference.explanation import Effect, plotted_class
from engine.inference.held_out import HeldOut
from engine.inference.performance import evaluate
from engine.report import svg
from engine.report.redaction import redacted_notices
from engine.roughset.classifier import NAME as RULES
from engine.summaries import difficulty, drivers, models, performance, residuals, verdict
from engine.summaries.chart import Chart
from engine.summaries.rules import rules_table
from engine.summaries.table import TableCell, TextTable
from engine.summaries.units import level_text, with_unit
from engine.summaries.verdict import VerdictPart
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted, quoted
from engine.training.result import Result

_LISTED = 30
_MATRIX_CLASSES = 10
_EFFECTS = 4
_WORST_ROWS, _INPUTS_OF_A_ROW = 10, 3
_LOOKS = {VerdictPart.HEADLINE: "lead", VerdictPart.CAUTION: "caution"}


@dataclass(frozen=True)
class Note:
    text: str
    # "lead", "caution" or "small".
    look: str


# A paragraph, a list of points, a table, or charts side by side.
Block = str | Note | list[str] | TextTable | tuple[svg.Picture, ...]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


def _in_pairs(charts: Iterable[Chart]) -> list[Block]:
    pictures = [svg.draw(chart, svg.HALF_WIDTH) for chart in charts]
    return [tuple(pictures[at : at + 2]) for at in range(0, len(pictures), 2)]


def _shortened(points: Sequence[str]) -> list[str]:
    more = [tr("and {count} more", count=f"{len(points) - _LISTED:,}")]
    return [*points[:_LISTED], *more * (len(points) > _LISTED)]


def verdict_section(result: Result) -> Section:
    blocks = [
        Note(text, _LOOKS[part]) if part in _LOOKS else text
        for part, text in verdict.paragraphs(result)
    ]
    return Section(tr("Verdict"), blocks)


def _classes_table(problem: Problem) -> TextTable:
    counts, total = problem.class_counts, len(problem.rows)
    rows: list[Sequence[str | TableCell]] = [
        (TableCell(problem.classes[at], at), f"{counts[at]:,}", f"{counts[at] / total:.1%}")
        for at in np.argsort(-counts, kind="stable")[:_LISTED].tolist()
    ]
    return TextTable.of((tr("Class"), tr("Rows"), tr("Share")), rows)


def _values_table(problem: Problem) -> TextTable:
    """Without the least and the greatest, each of which is one person's."""
    values, name = problem.labels, with_unit(problem.target.name, problem.target.format)
    low, median, high = np.quantile(values, (0.1, 0.5, 0.9))
    texts = [level_text(each, values.std()) for each in (values.mean(), median, low, high)]
    headings = tr("Target"), tr("Rows"), tr("Average"), tr("Median"), tr("The middle 80% of rows")
    return TextTable.of(headings, [(name, f"{len(values):,}", *texts[:2], "–".join(texts[2:]))])


def data_section(problem: Problem, result: Result) -> Section:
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
            _shortened(points) or tr("Nothing was set aside."),
        ],
    )


def difficulty_section(found: Diagnosis, classes: Sequence[str]) -> Section:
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
            (svg.draw(difficulty.learning_chart(found)),),
            TextTable.of((tr("Measure"), tr("Value"), tr("Meaning")), rows),
            Note(difficulty.measured_rows(found), "small"),
        ],
    )


def columns_section(result: Result, effects: Sequence[Effect]) -> Section:
    title, classes = tr("Which columns matter"), result.model.classes
    if not effects:
        return Section(title, [tr(drivers.NO_COLUMNS)])
    warning = tr(
        "Make sure that {names} are known before the outcome is. If one is not, the scores here "
        "will not hold in use.",
        names=quoted(drivers.possible_leaks(effects)),
    )
    charts = (
        drivers.effect_chart(effect, plotted_class(effect, result.targets.positive), classes)
        for effect in effects[:_EFFECTS]
    )
    importance = svg.draw(drivers.importance_chart(effects))
    return Section(title, [(importance,), Note(warning, "caution"), *_in_pairs(charts)])


def comparison_section(result: Result) -> Section:
    how = tr("Every model was scored on the same held-out rows.")
    chart, table = svg.draw(models.comparison_chart(result)), models.comparison_table(result)
    note = Note(f"{how} {table.tips[0]} {models.comparison_note(result)}", "small")
    return Section(tr("The models compared"), [(chart,), table, note])


def mistakes_section(held_out: HeldOut, result: Result) -> Section:
    found = evaluate(held_out)
    classes, label = result.model.classes, performance.class_of_interest(found)
    blocks: list[Block] = [performance.class_table(found)]
    if len(classes) <= _MATRIX_CLASSES:
        blocks.append(performance.ConfusionMatrix.of(found).table())
    if curves := performance.curve_charts(found, label):
        about = tr(
            "The curves are for {label} against the rest. A dashed line is guessing or, for "
            "calibration, perfection.",
            label=quoted([classes[label]]),
        )
        blocks += [about, *_in_pairs(curves.values())]
    return Section(tr("Where it is right and wrong"), [*blocks, *_rules(result)])


def errors_section(
    held_out: HeldOut, result: Result, effects: Sequence[Effect], with_rows: bool
) -> Section:
    blocks: list[Block] = [
        (svg.draw(residuals.fit_chart(held_out, with_rows)),),
        *_in_pairs([residuals.distribution_chart(held_out), residuals.size_chart(held_out)]),
        residuals.size_table(held_out),
        Note(tr(residuals.ON_BIAS), "small"),
        residuals.about_worst(residuals.residuals_of(held_out), held_out.metric, _WORST_ROWS),
    ]
    if with_rows:
        inputs = [effect.column for effect in effects[:_INPUTS_OF_A_ROW]]
        blocks.append(residuals.worst_table(held_out, inputs, _WORST_ROWS))
    else:
        blocks.append(Note(tr("Single rows are left out of this report."), "small"))
    return Section(tr("Where it is right and wrong"), [*blocks, *_rules(result)])


def _rules(result: Result) -> list[Block]:
    model = result.model
    are_delivered = result.rules and model.method == RULES
    return [rules_table(result.rules, model.classes, model.target_format)] if are_delivered else []


def settings_section(result: Result) -> Section:
    settings, usual = asdict(result.settings), asdict(TrainSettings())
    rows = []
    for name, value in settings.items():
        if isinstance(value, dict):
            rows += [(f"{name}.{key}", str(v)) for key, v in value.items() if v != usual[name][key]]
        elif value is not None:
            rows.append((name, str(value)))
    how = tr(
        "Training took {seconds} seconds. The clock decides how much is tried, so to get this very "
        "model again, save the project and give it to “discern replay”.",
        seconds=f"{result.seconds:.1f}",
    )
    versions = Note(", ".join(result.versions), "small")
    return Section(
        tr("How to reproduce this"),
        [how, TextTable.of((tr("Setting"), tr("Value")), rows), versions],
    )
