"""discern predict"""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from engine.base.arrays import Array
from engine.cli import choices
from engine.cli.console import Answer, Console, printable
from engine.cli.shared import announce
from engine.inference.judgement import Judgement
from engine.inference.streaming import score_file
from engine.storage.model_file import load_model
from engine.tables.table import Source
from engine.tables.writing.writer import check_table_output
from engine.training.model import Model


def run(given: Namespace, console: Console) -> Answer:
    check_table_output(given.out, [given.table, given.model])
    model, options = load_model(given.model), choices.read_options(given)
    console.start_clock()
    summary, notices = score_file(
        model, Source.file(given.table), options, given.out, console.monitor
    )
    facts = {
        "rows": summary.rows,
        "review": summary.to_review,
        "labelled": summary.labelled,
        "accuracy": summary.accuracy,
        "log_loss": summary.log_loss,
        **_judged(model, summary.judgement),
        "drift": [asdict(drift) for drift in summary.drift],
        "cautions": summary.cautions,
        "notices": announce(notices, console),
    }
    parts = f"{summary.headline}.", summary.detail, *summary.cautions, f"Saved as {given.out}."
    return Answer(facts, printable(" ".join(filter(None, parts))))


def _judged(model: Model, found: Judgement | None) -> dict[str, Any]:
    """Every key is always there, and is null where the rows or the model cannot tell."""
    expectation = model.expectation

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
