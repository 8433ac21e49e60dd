"""discern predict"""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from engine.base.arrays import Array
from engine.cli import choices
from engine.cli.console import Answer, Console, printable
from engine.cli.shared import announce
from engine.inference.class_summary import ClassSummary
from engine.inference.number_summary import NumberSummary
from engine.inference.precision import shown_share
from engine.inference.scoring import with_coverage
from engine.inference.streaming import score_file
from engine.inference.summary import ScoringSummary
from engine.storage.model_file import load_model
from engine.tables.table import Source
from engine.tables.writing.writer import check_table_output
from engine.training.model import Model


def run(given: Namespace, console: Console) -> Answer:
    check_table_output(given.out, [given.table, given.model])
    model, options = load_model(given.model), choices.read_options(given)
    if given.coverage is not None:
        model = with_coverage(model, given.coverage)
    console.start_clock()
    summary, notices = score_file(
        model, Source.file(given.table), options, given.out, console.monitor
    )
    facts = {
        "task": model.labelling.task,
        "rows": summary.rows,
        "review": summary.to_review,
        "labelled": summary.labelled,
        "accuracy": summary.accuracy,
        "log_loss": summary.log_loss,
        **_judged(model, summary),
        "drift": [asdict(drift) for drift in summary.drift],
        "cautions": summary.cautions,
        "notices": announce(notices, console),
    }
    saved = f"Saved as {given.out}"
    if model.is_number:
        saved += f", with {shown_share(model.policy.coverage)} ranges"
    parts = f"{summary.headline}.", summary.detail, *summary.cautions, f"{saved}."
    return Answer(facts, printable(" ".join(filter(None, parts))))


def _judged(model: Model, summary: ScoringSummary) -> dict[str, Any]:
    """Every key of the model's task is there, and is null where the rows or it cannot tell."""
    if isinstance(summary, NumberSummary):
        return _of_numbers(model, summary)
    assert isinstance(summary, ClassSummary)
    return _of_classes(model, summary)


def _of_classes(model: Model, summary: ClassSummary) -> dict[str, Any]:
    expectation, found = model.class_expectation, summary.judgement

    def shares(counts: Array) -> dict[str, float]:
        return dict(zip(model.classes, (counts / counts.sum()).tolist(), strict=True))

    return {
        "metric": found.metric if found else expectation and expectation.lead.metric,
        "score": found and found.score,
        "expected_score": expectation.lead.score if expectation else found and found.expected,
        "expected_interval": expectation and expectation.lead.interval,
        "auc": found and found.auc,
        "expected_auc": expectation and expectation.auc,
        "top_share": found and found.top_share,
        "class_shares": found and shares(found.class_counts),
        "training_class_shares": expectation and shares(expectation.class_counts),
        "base_rate_changed": found and expectation and found.shifted_class is not None,
        "ranks_worse": found and found.ranks_worse,
        "training_overlap": found and found.overlap and found.overlap.share,
    }


def _of_numbers(model: Model, summary: NumberSummary) -> dict[str, Any]:
    expectation, found = model.number_expectation, summary.judgement
    return {
        "total": summary.total,
        "mean": summary.mean,
        "unreadable_labels": summary.unreadable_labels,
        "metric": expectation.lead.metric,
        "score": found and found.score,
        "expected_score": expectation.lead.score,
        "expected_interval": expectation.lead.interval,
        "rmse": found and found.rmse,
        "mae": found and found.mae,
        "r2": found and found.r2,
        "coverage": found and found.coverage,
        "expected_rmse": expectation.rmse,
        "expected_mae": expectation.mae,
        "expected_coverage": model.policy.coverage,
        "actual_total": found and found.actual_total,
        "bias": found and found.bias,
        "errors_larger": found and found.errors_larger,
        "biased": found and found.is_biased,
        "ranges_too_narrow": found and found.ranges_too_narrow,
        "training_overlap": found and found.overlap and found.overlap.share,
    }
