"""discern evaluate"""

from argparse import Namespace

from engine.base.errors import InputError
from engine.base.manifest import kind_to_open
from engine.cli import choices
from engine.cli.console import Answer, Console, printable, tabulate
from engine.cli.held_rows import noting_held_rows
from engine.cli.performance_facts import performance_facts
from engine.cli.performance_sheets import performance_sheets
from engine.cli.related import rows_to_score
from engine.cli.related_options import related_files
from engine.cli.report import check_report, report_options
from engine.cli.shared import announce, open_trained
from engine.cli.steps import step_facts
from engine.inference.labelled_file import LabelledFile
from engine.inference.performance import Performance, evaluate
from engine.inference.scoring import score_table
from engine.inference.segments import breakdown_by
from engine.inference.weak_segments import weak_segments
from engine.report.options import save_report
from engine.report.run import Run, held_out_sets
from engine.storage.model_file import load_model
from engine.summaries import gains, scores, segments, stability
from engine.summaries.performance import ConfusionMatrix, class_table
from engine.summaries.table import TextTable
from engine.tables.writing.sheets import check_sheets_output, write_sheets
from engine.training.model import Model

_MATRIX_CLASSES = 10
_LISTED_COLUMNS = 30


def run(given: Namespace, console: Console) -> Answer:
    sources = [given.table, given.model, *related_files(given)]
    if given.out:
        check_sheets_output(given.out, sources)
    check_report(given, sources)
    model, trained = _open_model(given, console)
    file = _labelled_file(given, console, model, trained)
    held_out = held_out_sets(trained, file)[0]
    breakdowns = [breakdown_by(held_out, text, console.monitor) for text in given.by]
    performance = evaluate(held_out, console.monitor)
    weak = weak_segments(held_out, console.monitor)
    cautions = file.cautions if file else _cautions(trained) if trained else ()
    tested = f"Tested on {scores.about_rows(held_out)}."
    facts = {
        **performance_facts(performance),
        "segments": [own for each in breakdowns for own in segments.segment_facts(each)],
        "weak_segments": segments.weak_facts(weak),
        "origin": held_out.origin,
        "unlabelled": file.unlabelled if file else 0,
        "unknown_labels": file.unknown_labels if file else 0,
        "weightless": file.weightless if file else 0,
        "note_rows": file.note_rows if file else 0,
        "outside_filter": file.scored.summary.outside if file else 0,
        "steps": step_facts(model.steps),
        "training_overlap": file.training_overlap if file else None,
        "cautions": cautions,
    }
    blocks: list[str | TextTable] = [
        f"{tested} {scores.against_expected(file)}" if file else tested,
        *cautions,
        *_described(performance),
        segments.weak_text(weak),
    ]
    for each in breakdowns:
        blocks += [
            f"{segments.breakdown_title(each)}. {segments.breakdown_note(each)}",
            segments.breakdown_table(each),
        ]
    if given.out:
        write_sheets(given.out, performance_sheets(facts))
        blocks.append(f"Saved as {given.out}")
    if given.report:
        from engine.report.page import report_html

        page = report_html(trained, file, report_options(given), console.monitor)
        save_report(page, given.report, given.author, given.save_pdf)
        blocks.append(f"Saved the report as {given.report}")
    texts = (printable(b) if isinstance(b, str) else tabulate(b.headings, b.texts) for b in blocks)
    notices = announce(file.scored.notices if file else (), console)
    return noting_held_rows(model, Answer(facts | {"notices": notices}, "\n\n".join(texts)))


def _labelled_file(
    given: Namespace, console: Console, model: Model, trained: Run | None
) -> LabelledFile | None:
    model, source = rows_to_score(given, console, model)
    if source is None:
        return None
    options = choices.read_options(given)
    trained_on = trained.problem if trained else None
    return LabelledFile.of(score_table(model, source, options, console.monitor, trained_on))


def _open_model(given: Namespace, console: Console) -> tuple[Model, Run | None]:
    """A project also has the training table, by which its rows are recognised exactly."""
    if kind_to_open(given.model) != "project":
        if given.table is None:
            raise InputError("Name the table to test on; only a project has rows of its own.")
        return load_model(given.model), None
    workspace, result = open_trained(Namespace(saved=given.model, project=None), console)
    runs = workspace.runs
    return result.model, Run(runs.require_last().problem, result, runs.effects, runs.history)


def _cautions(trained: Run) -> list[str]:
    # As the report does, the verdict needs the learners.
    from engine.summaries import verdict

    return verdict.cautions(trained.result)


def _described(performance: Performance) -> list[str | TextTable]:
    blocks: list[str | TextTable] = [scores.scores_table(performance)]
    if classes := performance.held_out.model.classes:
        if len(classes) <= _MATRIX_CLASSES:
            blocks.append(ConfusionMatrix.of(performance).table())
        blocks += [class_table(performance), gains.calibration_sentence(performance)]
    blocks += [f"{gains.gains_sentence(performance)}.", gains.gains_table(performance)]
    if found := performance.stability:
        blocks.append(stability.stability_sentence(found))
        if (table := stability.stability_table(found)).rows:
            blocks.append(TextTable(table.headings, table.rows[:_LISTED_COLUMNS]))
        if (n_more := len(table.rows) - _LISTED_COLUMNS) > 0:
            blocks.append(f"--json and --out have the other {n_more:,}.")
    return blocks
