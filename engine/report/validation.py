"""The part that a validator checks and signs."""

from engine.base.language import marked, tr
from engine.evaluation.gains import N_DECILES
from engine.inference.held_out import Origin
from engine.inference.segments import Breakdown
from engine.report.blocks import Block, Form, Note, Section, first_rows, in_pairs, shortened, wide
from engine.report.findings import Findings
from engine.report.first_page import about_test
from engine.report.redaction import redacted_file_notices
from engine.summaries import gains, performance, residuals, scores, segments, stability, verdict
from engine.summaries.decision import BandSummary, ThresholdSummary
from engine.summaries.names import title
from engine.summaries.profit import ProfitSummary
from engine.summaries.table import TextTable
from engine.summaries.verdict import VerdictPart
from engine.tables.encoding.rarity import MIN_PEOPLE
from engine.tables.notices import quoted

_MATRIX_CLASSES = 10
_WORST_ROWS, _INPUTS_OF_A_ROW = 10, 3
_CHARTED_SHIFTS = 2
_TOO_FEW = marked("There are too few rows to show this without showing single ones.")


def sections(found: Findings) -> list[Section]:
    rows, is_number = scores.origin_name(found.held_out), found.model.is_number
    return [
        Section(tr("Scores"), _scores(found)),
        Section(tr("Gains"), _gains(found), rows),
        Section(tr("Ranking and calibration"), [] if is_number else _curves(found), rows),
        Section(
            tr("Where it is right and wrong"), (_errors if is_number else _mistakes)(found), rows
        ),
        Section(tr("The decision in detail"), _decision(found), rows),
        Section(tr("Stability"), _stability(found), rows),
        Section(tr("Weak segments"), [_weak(found)], rows),
        *(Section(segments.breakdown_title(b), _breakdown(b), rows) for b in found.breakdowns),
        Section(tr("Sign-off"), _sign_off(found)),
    ]


def _scores(found: Findings) -> list[Block]:
    blocks: list[Block] = [about_test(found), *_scores_table(found)]
    if found.file:
        blocks += [
            scores.against_expected(found.file),
            shortened(redacted_file_notices(found.file)),
        ]
    if found.run:
        headline, detail = (
            verdict.text_of(found.run.result, part)
            for part in (VerdictPart.HEADLINE, VerdictPart.DETAIL)
        )
        text = marked("In cross-validation. {headline}. {detail}")
        blocks.append(tr(text, headline=headline, detail=detail))
    return [*blocks, *(Note(text, "caution") for text in found.cautions)]


def _scores_table(found: Findings) -> list[Block]:
    """One set of rows has room for the meanings. Several stand side by side."""
    tables = [scores.scores_table(each) for each in found.performances]
    if len(tables) == 1:
        return [tables[0]]
    by_measure = [{name: rest for name, *rest in table.texts} for table in tables]
    headings, meanings = [tr("Measure")], dict[str, str]()
    for each, own in zip(found.performances, by_measure, strict=True):
        headings += [scores.origin_name(each.held_out), tr("95% interval")]
        meanings |= {name: about for name, (_, _, about) in own.items()}
    sizes = [text for each in found.performances for text in (f"{len(each.held_out.rows):,}", "")]
    rows = [
        [name, *(text for own in by_measure for text in own.get(name, ["", ""])[:2])]
        for name in meanings
    ]
    apart = tr(
        "Cross-validation scores each training row by a model trained without it. The model and "
        "its decision rule were chosen on those scores."
    )
    table = TextTable.of(headings, [[tr("Rows"), *sizes], *rows])
    return [table, Note(" ".join(meanings.values()), "small"), apart]


def _would_show_rows(found: Findings) -> bool:
    """Whether the average of a tenth of a number's rows would be nearly one person's value."""
    is_few = len(found.held_out.rows) < N_DECILES * MIN_PEOPLE
    return found.model.is_number and is_few and not found.options.with_rows


def _gains(found: Findings) -> list[Block]:
    if _would_show_rows(found):
        return [tr(_TOO_FEW)]
    table = gains.gains_table(found.performance)
    meanings = [
        tr("{heading}: {meaning}", heading=heading, meaning=tip)
        for heading, tip in zip(table.headings, table.tips, strict=True)
        if tip
    ]
    return [wide(gains.gains_chart(found.performance)), table, Note(" ".join(meanings), "small")]


def _curves(found: Findings) -> list[Block]:
    label = performance.class_of_interest(found.performance)
    blocks: list[Block] = [gains.calibration_sentence(found.performance)]
    if curves := performance.curve_charts(found.performance, label):
        about = tr(
            "The curves are for {label} against the rest. A dashed line is guessing or, for "
            "calibration, perfection.",
            label=quoted([found.model.classes[label]]),
        )
        blocks += [*in_pairs(curves.values()), Note(about, "small")]
    return blocks


def _mistakes(found: Findings) -> list[Block]:
    blocks: list[Block] = [performance.class_table(found.performance)]
    if len(found.model.classes) <= _MATRIX_CLASSES:
        blocks.append(performance.ConfusionMatrix.of(found.performance).table())
    return blocks


def _errors(found: Findings) -> list[Block]:
    if _would_show_rows(found):
        return [tr(_TOO_FEW)]
    held_out, with_rows = found.held_out, found.options.with_rows
    blocks: list[Block] = [
        wide(residuals.fit_chart(held_out, with_rows)),
        *in_pairs([residuals.distribution_chart(held_out), residuals.size_chart(held_out)]),
        residuals.size_table(held_out),
        Note(tr(residuals.ON_BIAS), "small"),
        residuals.about_worst(residuals.residuals_of(held_out), held_out.metric, _WORST_ROWS),
    ]
    if not with_rows:
        return [*blocks, Note(tr("Single rows are left out of this report."), "small")]
    inputs = [effect.column for effect in found.effects[:_INPUTS_OF_A_ROW]]
    return [*blocks, residuals.worst_table(held_out, inputs, _WORST_ROWS)]


def _decision(found: Findings) -> list[Block]:
    held_out, model = found.held_out, found.model
    blocks: list[Block] = []
    charts, positive = [], model.labelling.positive
    if model.profit_plan and not _would_show_rows(found):
        profit = ProfitSummary(held_out)
        blocks += [wide(profit.chart()), profit.beside_chart, profit.table()]
    if positive is not None and model.policy.sets_threshold and not model.policy.best_cut:
        charts.append(ThresholdSummary(held_out, positive).chart())
    if model.least_confidence:
        charts.append(BandSummary(held_out).chart())
    return [*blocks, *(in_pairs(charts) if len(charts) > 1 else map(wide, charts))]


def _stability(found: Findings) -> list[Block]:
    if found.held_out.origin is Origin.FOLDS:
        return [tr("Stability compares other rows with these: a final test, or a labelled file.")]
    shifts = found.performance.stability
    assert shifts is not None
    shown = stability.listed(shifts)[:_CHARTED_SHIFTS]
    return [
        stability.stability_sentence(shifts),
        *first_rows(stability.stability_table(shifts)),
        Note(tr(stability.ON_BANDS), "small"),
        *in_pairs(stability.stability_chart(shifts, each, found.model) for each in shown),
    ]


def _weak(found: Findings) -> Block:
    return list(map(segments.weak_sentence, found.weak)) or segments.weak_text(())


def _breakdown(found: Breakdown) -> list[Block]:
    if not found.segments:
        return [tr(_TOO_FEW)]
    note = segments.breakdown_note(found)
    if sum(each.rows for each in found.segments) < found.overall.rows:
        note += " " + tr("Segments of fewer than {count} people are left out.", count=MIN_PEOPLE)
    table, chart = segments.breakdown_table(found), segments.breakdown_chart(found)
    return [table, Note(note, "small"), wide(chart)]


def _sign_off(found: Findings) -> list[Block]:
    fields = "", tr("Full name"), tr("Date"), tr("Signature")
    lines = [(tr("Prepared by"), found.options.author), (tr("Validated by"),), (tr("Approved by"),)]
    # This page may be all that is filed, so it says what is signed for.
    signed = tr(
        "{model}, predicting {target}. {scores}.",
        model=title(found.model.method),
        target=quoted([found.model.labelling.target]),
        scores=scores.headline(found.performance),
    )
    return [signed, Form(fields, [*lines, (tr("Conditions of use"),)])]
