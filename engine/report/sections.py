"""What the report says, section by section. Everything here is plain text, or a chart."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from engine.base.language import tr
from engine.base.settings import Role, TrainSettings
from engine.difficulty import wording
from engine.difficulty.diagnosis import Diagnosis
from engine.evaluation.band import Bands
from engine.evaluation.curves import curves_of
from engine.inference.explanation import Effect, shown_class
from engine.report import charts
from engine.report.redaction import redacted_notices
from engine.roughset.classifier import NAME as RULES
from engine.roughset.wording import RULE_HEADINGS
from engine.summaries import listings, verdict
from engine.tables.audit.problem import Problem
from engine.tables.notices import counted, quoted
from engine.training.result import Result

_LISTED = 30
_MATRIX_CLASSES = 10
_IMPORTANT = 12
_EFFECTS = 4


@dataclass(frozen=True)
class ReportTable:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    # The columns that hold figures, and so are set to the right.
    figures: Sequence[int] = ()


@dataclass(frozen=True)
class Note:
    text: str
    # "lead", "caution" or "small".
    look: str


# A paragraph, a list of points, a table, or charts side by side.
Block = str | Note | list[str] | ReportTable | tuple[charts.Chart, ...]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


def _in_pairs(found: Sequence[charts.Chart]) -> list[Block]:
    return [tuple(found[at : at + 2]) for at in range(0, len(found), 2)]


def _shortened(points: Sequence[str]) -> list[str]:
    more = [tr("and {count} more", count=f"{len(points) - _LISTED:,}")]
    return [*points[:_LISTED], *more * (len(points) > _LISTED)]


def the_verdict(result: Result) -> Section:
    model = result.model
    blocks: list[Block] = [Note(verdict.headline(result), "lead"), verdict.advice(result)]
    if model.method != result.comparison[0].name:
        blocks.append(tr("{model} was chosen instead.", model=verdict.title(model.method)))
    blocks += [
        verdict.detail(result),
        *(Note(text, "caution") for text in verdict.cautions(result)),
    ]
    if model.policy.sets_threshold:
        blocks.append(verdict.threshold(result))
    if model.least_confidence:
        band = Bands(result.oof_predictions, result.scores, result.targets).at(model.policy.decided)
        blocks.append(verdict.band(band, result))
    return Section(tr("Verdict"), blocks)


def the_data(problem: Problem, result: Result) -> Section:
    table, largest = problem.table, np.argsort(-problem.class_counts, kind="stable")[:_LISTED]
    summary = tr(
        "{name} has {rows} and {columns}. The model predicts {target} from {used} of them.",
        name=quoted([table.source.name]),
        rows=counted(table.rows, "row"),
        columns=counted(len(table.columns), "column"),
        target=quoted([problem.target.name]),
        used=f"{len(result.model.columns_used):,}",
    )
    counts, total = problem.class_counts, len(problem.rows)
    classes = [
        (problem.classes[at], f"{counts[at]:,}", f"{counts[at] / total:.1%}") for at in largest
    ]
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
            ReportTable((tr("Class"), tr("Rows"), tr("Share")), classes, (1, 2)),
            _shortened(points) or tr("Nothing was set aside."),
        ],
    )


def the_difficulty(found: Diagnosis) -> Section:
    rows = [
        (
            gloss.title,
            wording.figure(found, name),
            wording.sentence(name, found.measures[name].value),
        )
        for name, gloss in wording.GLOSSES.items()
    ]
    forecast = tr(
        "Forecast from the table alone, before training: {forecast}.",
        forecast=wording.headline(found),
    )
    return Section(
        tr("How hard the problem is"),
        [forecast, ReportTable((tr("Measure"), tr("Value"), tr("Meaning")), rows, (1,))],
    )


def the_columns(result: Result, effects: Sequence[Effect]) -> Section:
    top, classes = effects[:_IMPORTANT], result.model.classes
    if not top:
        return Section(tr("Which columns matter"), [tr("The model uses no column.")])
    bars = charts.bar_chart(
        tr("How far each column moves the prediction"),
        tr("Mean change in probability (points)"),
        [effect.column for effect in top],
        np.array([100 * effect.importance for effect in top]),
    )
    moves = []
    for effect in top[:_EFFECTS]:
        label = shown_class(effect, result.targets.positive)
        chances, known = 100 * effect.probabilities[:, label], ~np.isnan(effect.values)
        axis = tr("Chance of {label} (%)", label=classes[label])
        if known.sum() > 2:
            x, y = effect.values[known], chances[known]
            moves.append(charts.line_chart(effect.column, (effect.column, axis), x, y, dotted=True))
        else:
            moves.append(
                charts.bar_chart(effect.column, axis, effect.captions, chances, charts.HALF_WIDTH)
            )
    target_spec = tr(
        "Make sure that {names} are known before the outcome is. If one is not, the scores here "
        "will not hold in use.",
        names=quoted([effect.column for effect in top[:3]]),
    )
    return Section(
        tr("Which columns matter"), [(bars,), Note(target_spec, "caution"), *_in_pairs(moves)]
    )


def the_comparison(result: Result) -> Section:
    headings, rows = listings.comparison_table(result)
    chart = charts.interval_chart(
        listings.comparison_title(result.settings.metric),
        result.settings.metric.caption,
        [row[0] for row in rows],
        np.array([(row.interval[0], row.score, row.interval[1]) for row in result.comparison]),
    )
    how = tr(
        "Every model was scored on the same held-out rows. p is the chance of so large a gap from "
        "the recommended model by luck alone."
    )
    blocks: list[Block] = [(chart,), ReportTable(headings, rows, range(1, len(headings) - 1))]
    blocks.append(Note(f"{how} {verdict.skipped(result)}", "small"))
    return Section(tr("The models compared"), blocks)


def the_mistakes(result: Result) -> Section:
    classes, matrix, truth = result.model.classes, result.scores.confusion, result.targets.truth
    headings, rows = listings.class_table(result)
    blocks: list[Block] = [ReportTable(headings, rows, range(1, 5))]
    if len(classes) <= _MATRIX_CLASSES:
        counts = [
            (name, *(f"{n:,}" for n in row)) for name, row in zip(classes, matrix, strict=True)
        ]
        corner = tr("True class (down), predicted (across)")
        blocks.append(ReportTable((corner, *classes), counts, range(1, len(classes) + 1)))
    label = listings.class_of_interest(result)
    drawn = [
        charts.line_chart(c.title, (c.across, c.up), c.x, c.y, c.reference, c.dotted)
        for c in curves_of(result.oof_predictions[:, label], truth == label).values()
    ]
    about = tr(
        "The curves are for {label} against the rest. A dashed line is guessing or, for "
        "calibration, perfection.",
        label=quoted([classes[label]]),
    )
    blocks += [about, *_in_pairs(drawn)] if drawn else []
    if result.rules and result.model.method == RULES:
        worded = [
            (r.shown_conditions, r.label, f"{r.support:,}", f"{r.confidence:.1%}")
            for r in result.rules
        ]
        blocks.append(ReportTable([tr(RULE_HEADINGS[at]) for at in (0, 1, 3, 4)], worded, (2, 3)))
    return Section(tr("Where it is right and wrong"), blocks)


def the_settings(result: Result) -> Section:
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
        [how, ReportTable((tr("Setting"), tr("Value")), rows), versions],
    )
