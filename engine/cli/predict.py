"""discern predict"""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from engine.base.arrays import Array
from engine.cli import choices
from engine.cli.console import Answer, Console, printable
from engine.cli.held_rows import noting_held_rows
from engine.cli.model_opening import open_model
from engine.cli.related import rows_to_score
from engine.cli.related_options import related_files
from engine.cli.shared import announce
from engine.cli.steps import step_facts
from engine.inference.class_summary import ClassSummary
from engine.inference.list_profit import Contacts, ListProfit
from engine.inference.number_summary import NumberSummary
from engine.inference.precision import shown_share
from engine.inference.ranking import ListOptions, class_named
from engine.inference.scoring import with_coverage
from engine.inference.streaming import score_file
from engine.inference.summary import ScoringSummary
from engine.summaries.list_profit import about_list
from engine.tables.notices import counted, quoted
from engine.tables.writing.writer import check_table_output
from engine.training.model import Model


def run(given: Namespace, console: Console) -> Answer:
    check_table_output(given.out, [given.table, given.model, *related_files(given)])
    model, own = open_model(given, console)
    if given.coverage is not None:
        model = with_coverage(model, given.coverage)
    label = None if given.positive is None else class_named(model, given.positive)
    wanted = ListOptions(given.top, given.reasons, label, given.unlabelled, given.best_cut)
    model, source = rows_to_score(given, console, model)
    options = choices.read_options(given)
    console.start_clock()
    done = score_file(model, source, options, given.out, console.monitor, wanted, own)
    summary, written, profit = done.summary, done.written, _profit_facts(done.profit)
    origins = {kind.name.lower(): count for kind, count in summary.origins.items()}
    facts = {
        "task": model.labelling.task,
        "rows": summary.rows,
        "written": written,
        "scored_as": origins or None,
        "review": summary.to_review,
        "outside_filter": summary.outside,
        "steps": step_facts(model.steps),
        "labelled": summary.labelled,
        "accuracy": summary.accuracy,
        "log_loss": summary.log_loss,
        **_judged(model, summary),
        "profit": profit,
        "drift": [asdict(drift) for drift in summary.drift],
        "cautions": summary.cautions,
        "notices": announce(done.notices, console),
    }
    saved = f"Saved{_what_was_written(model, wanted, written)} as {given.out}"
    if model.is_number:
        saved += f", with {shown_share(model.policy.coverage)} ranges"
    parts = f"{summary.headline}.", summary.detail, *summary.cautions, f"{saved}."
    earned = profit["sentence"] if profit else ""
    text = printable(" ".join(filter(None, [*parts, earned])))
    return noting_held_rows(model, Answer(facts, text))


def _what_was_written(model: Model, wanted: ListOptions, written: int) -> str:
    rows, output = counted(written, "row"), wanted.ranked_output(model)
    if wanted.most_rows(model) is None or output is None:
        return f" the {rows} with no label" * wanted.only_unlabelled
    among = ", of those with no label," * wanted.only_unlabelled
    if model.is_number:
        return f" the {rows} with the largest predictions{among}"
    return f" the {rows} likeliest to be {quoted([model.classes[output]])}{among}"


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


def _profit_facts(found: ListProfit | None) -> dict[str, Any] | None:
    """None unless a list is cut, and its model has a campaign."""

    def facts(contacts: Contacts) -> dict[str, float]:
        return {"contacted": contacts.count, "cost": contacts.cost, "profit": contacts.profit}

    if found is None or found.listed is None:
        return None
    best = found.best and facts(found.best)
    return {**facts(found.listed), "best_cut": best, "sentence": about_list(found)}
