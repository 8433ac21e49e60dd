"""Scoring forward in time, unasked, where rows held out at random would flatter the model."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.base.arrays import Array, spread
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import Kind, Metric, Role, TargetSpec
from engine.parallel.threads import one_thread_per_task
from engine.tables.amount_text import amount
from engine.tables.audit.drift import forward_gap
from engine.tables.audit.drift_plan import best_plan
from engine.tables.audit.drift_sample import ClassSample, NumberSample, Sample
from engine.tables.audit.roles import chosen_roles
from engine.tables.audit.row_times import RowTime, days_of, row_times
from engine.tables.column import Column, Format, spell
from engine.tables.forward import TimeOrder
from engine.tables.notices import Notice, Topic, counted
from engine.tables.preparation.related.as_of import as_of_columns

if TYPE_CHECKING:
    from engine.tables.audit.problem import Problem

_MOST_DATES, _MOST_CLASSES = 2, 30
_FEWEST_ROWS, _SAMPLE_ROWS, _SORTED_ROWS = 100, 4000, 200_000
_RUN_ROWS = 100


def find_time_order(
    problem: "Problem", target_spec: TargetSpec, monitor: Monitor
) -> TimeOrder | None:
    if problem.obstacle or not target_spec.finds_time_order:
        return None
    named = [RowTime(column, may_be_age=False) for column in problem.with_role(Role.TIME)]
    chosen = chosen_roles(problem.table, target_spec)
    dates = named or [date for date in _likely_times(problem) if date.column.name not in chosen]
    for date in dates[:_MOST_DATES]:
        monitor.begin(tr("Checking for change over time"))
        order, days = _in_order(problem, date.column)
        if len(order) < _FEWEST_ROWS:
            continue
        with one_thread_per_task():
            some = _runs(len(order))
            sample = _sample(problem, date.column, order[some], days[some])
            if not (gap := forward_gap(sample, date.may_be_age)):
                continue
            monitor.check()
            figures = sample.figure(gap.at_random), sample.figure(gap.forward)
            if len(some) < len(order):
                some = spread(len(order), _SAMPLE_ROWS)
                sample = _sample(problem, date.column, order[some], days[some])
            plan, helps, is_fading = best_plan(sample, may_use_date=not named)
        is_input = helps or problem.inputs == [date.column]
        is_dated = days_of(date.column, problem.rows) is not None
        return TimeOrder(
            date.column.name, *figures, gap.metric, plan, is_input, is_dated, is_fading
        )
    return None


def _likely_times(problem: "Problem") -> list[RowTime]:
    """An as-of date comes first, since the user has said that it is each prediction's moment."""
    names = as_of_columns(problem.table.applied)
    as_of = [c for c in problem.inputs if c.name in names and not c.is_coded]
    found = row_times(problem.inputs, problem.rows, problem.in_ranges().labels)
    others = (date for date in found if date.column not in as_of)
    return [*(RowTime(column, may_be_age=False) for column in as_of), *others]


def with_time_order(problem: "Problem", found: TimeOrder | None) -> "Problem":
    """The problem under the protocol that was found, now or when its project was trained."""
    if found is None:
        return problem
    times = _times_of(problem.table.column(found.column), problem.rows)
    texts = [reason(found, problem.target.format)]
    if undated := int(np.isnan(times).sum()):
        rows = counted(undated, "row")
        texts.append(
            tr("Not scored: {rows} without a date.", rows=rows)
            if found.plan.memory is None
            else tr("Not used: {rows} without a date.", rows=rows)
        )
    return replace(
        problem,
        roles={**problem.roles, found.column: Role.INPUT if found.is_input else Role.TIME},
        times=times,
        time_order=found,
        notices=(*problem.notices, Notice(Topic.TIME_ORDER, " ".join(texts), found.column)),
    )


def reason(found: TimeOrder, target_format: Format) -> str:
    """Why the rows are scored forward in time, and which of them."""
    why = _on_error(found, target_format) if found.metric is Metric.RMSE else _on_score(found)
    plan = found.plan
    if plan.since is not None:
        day = (
            spell(np.floor(plan.since), Kind.DATE)
            if found.is_dated
            else spell(plan.since, Kind.NUMBER)
        )
        if plan.memory is None:
            which = tr("The pattern changed around {day}, so only later rows are scored.", day=day)
        else:
            which = tr("The pattern changed around {day}, so earlier rows are not used.", day=day)
    elif plan.memory is not None:
        which = tr(
            "Learning from only the latest {share} of the rows does better, so each model does "
            "that; train again as new rows come in.",
            share=f"{plan.memory:.0%}",
        )
    else:
        return why
    return f"{why} {which}"


def _on_score(found: TimeOrder) -> str:
    is_auc = found.metric is Metric.AUC
    form = ".3f" if is_auc else ".1%"
    why = tr(
        "The table changes with “{name}”, so models are scored forward in time: for a simple "
        "model that learned from all earlier rows, {measure} fell from {at_random} on a random "
        "split to {forward} on later rows.",
        name=found.column,
        measure="AUC" if is_auc else tr("accuracy"),
        at_random=format(found.at_random, form),
        forward=format(found.forward, form),
    )
    if found.is_fading:
        why += " " + tr("The score has kept falling, so future rows may do worse than is shown.")
    return why


def _on_error(found: TimeOrder, target_format: Format) -> str:
    why = tr(
        "The table changes with “{name}”, so models are scored forward in time: a simple model "
        "was typically off by {at_random} on a random split, but by {forward} on rows later than "
        "it learned from.",
        name=found.column,
        at_random=amount(found.at_random, target_format),
        forward=amount(found.forward, target_format),
    )
    if found.is_fading:
        why += " " + tr("The error has kept growing, so future rows may do worse than is shown.")
    return why


def _times_of(column: Column, rows: Array) -> Array:
    """Days since 1970 or, for numbers that are no dates, those numbers."""
    days = days_of(column, rows)
    if days is None and column.is_coded:
        raise ValueError("the time order does not fit the table")
    return column.values[rows] if days is None else days


def _in_order(problem: "Problem", date: Column) -> tuple[Array, Array]:
    """Positions of dated rows (of classes, the commonest), by time, and their days."""
    # Shuffled first, since the rows of one date may be sorted by their class.
    some = np.random.default_rng(0).permutation(spread(len(problem.rows), _SORTED_ROWS))
    days, labels = _times_of(date, problem.rows)[some], problem.labels[some]
    kept = np.flatnonzero(~np.isnan(days))
    if not problem.is_number:
        common = np.argsort(-np.bincount(labels), kind="stable")[:_MOST_CLASSES]
        kept = kept[np.isin(labels[kept], common)]
    if problem.groups is not None and len(kept) > _SAMPLE_ROWS:
        # A group's rows of one date say much the same, so a sample is better spent on others.
        cells = pd.DataFrame({"group": problem.groups[some[kept]], "day": days[kept]})
        ranks = cells.groupby(["group", "day"], sort=False).cumcount().to_numpy()
        kept = kept[ranks <= np.partition(ranks, _SAMPLE_ROWS // 2)[_SAMPLE_ROWS // 2]]
    kept = kept[np.argsort(days[kept], kind="stable")]
    return some[kept], days[kept]


def _runs(count: int) -> Array:
    """Unbroken runs of rows, since an even sample would hide how alike neighbours in time are."""
    if count <= _SAMPLE_ROWS:
        return np.arange(count)
    starts = np.linspace(0, count - _RUN_ROWS, _SAMPLE_ROWS // _RUN_ROWS).astype(np.int64)
    return (starts[:, None] + np.arange(_RUN_ROWS)).ravel()


def _sample(problem: "Problem", date: Column, positions: Array, days: Array) -> Sample:
    others = [column for column in problem.inputs if column is not date]
    groups = None if problem.groups is None else problem.groups[positions]
    kind = NumberSample if problem.is_number else ClassSample
    return kind(others, problem.rows[positions], problem.labels[positions], days, groups)
