"""Refitting a run's scorecard on bins that the user has set, without training the rest again."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.base.errors import InputError
from engine.base.language import marked, tr
from engine.base.progress import Monitor
from engine.base.settings import MAX_BINS, HandBins, MethodName
from engine.evaluation.comparison import with_models
from engine.inference.final_test import with_final_test
from engine.learners.data import TrainingData
from engine.learners.plugin import RunContext
from engine.parallel.threads import one_thread_per_task
from engine.scorecard.candidates import Source, sources_of
from engine.scorecard.edits import code_of, resolve
from engine.scorecard.method import PLUGIN
from engine.scorecard.scoring import BY_HAND, NAME
from engine.scorecard.statistics import shared_bins
from engine.study import candidate_of, prepare_run
from engine.tables.audit.problem import Problem
from engine.tables.labels import find
from engine.training.delivery import choose
from engine.training.result import Result


def edit_card(
    problem: Problem,
    result: Result,
    by_hand: Sequence[HandBins],
    monitor: Monitor | None = None,
    deliver: str | None = None,
) -> Result:
    """With the edited card delivered, as a contender beside the automatic one.

    `by_hand` replaces all earlier edits. With none, the automatic card is delivered. A contender
    called `deliver` is delivered in place of either.
    """
    monitor, trace = monitor or Monitor(), result.trace
    if trace is None or MethodName.SCORECARD not in trace.records:
        raise InputError(tr("This run made no scorecard; train one first (--method scorecard)."))
    earlier = result.settings.scorecard
    settings = replace(result.settings, scorecard=replace(earlier, by_hand=tuple(by_hand)))
    monitor.begin(tr("Refitting the scorecard"))
    with one_thread_per_task():
        encoders, data = prepare_run(problem, settings, monitor, result.model.encoders)
        data, sources = replace(data, allowed=trace.allowed), sources_of(encoders)
        for edit in by_hand:
            if edit not in earlier.by_hand:
                _check(edit, sources, data, problem.target.name)
        record = trace.records[MethodName.SCORECARD]
        context = RunContext(problem, encoders, data, settings, replay=record)
        edited = PLUGIN.learn(context, monitor, math.inf).by_hand if by_hand else None
        added = [candidate_of(edited, encoders, data)] if edited else []
        candidates = (*(each for each in result.candidates if each.name != BY_HAND), *added)
        models = {each.name: each.oof_predictions for each in (candidates[0], *added)}
        others = {
            metric: [row for row in rows if row.name != BY_HAND]
            for metric, rows in result.comparisons.items()
        }
        comparisons = with_models(others, models, result.targets)
        result = replace(result, settings=settings, candidates=candidates, comparisons=comparisons)
        if deliver is None or deliver not in [each.name for each in candidates]:
            deliver = BY_HAND if edited else NAME
        result = choose(problem, result, deliver, features=data.features)
    return with_final_test(problem, result, monitor)


def _check(edit: HandBins, sources: Sequence[Source], data: TrainingData, target: str) -> None:
    name, names = edit.column, list(dict.fromkeys(each.encoder.name for each in sources))
    find(name, names, marked("input column"))
    if not np.isfinite(edit.cuts).all():
        raise InputError(tr("The cuts of “{name}” must be numbers.", name=name))
    if max(len(edit.cuts), len(edit.groups)) >= MAX_BINS:
        raise InputError(tr("“{name}” can have at most {most} bins.", name=name, most=MAX_BINS))
    if not (found := resolve([edit], sources, target)):
        raise InputError(
            tr(
                "“{name}” cannot be binned that way; give cuts for a number or a date, and groups "
                "for categories.",
                name=name,
            )
        )
    ((feature, bins),) = found.items()
    if bins is None:
        return
    seen = set()
    for value in (each for group in edit.groups for each in group):
        if (code := code_of(sources[feature].encoder, value)) is None:
            raise InputError(
                tr("“{name}” has no category “{value}” with enough rows.", name=name, value=value)
            )
        if code in seen:
            raise InputError(tr("“{value}” can be in only one group.", value=value))
        seen.add(code)
    rows = data.delivered_rows
    codes = bins.assign(data.features.matrix[rows, feature])
    # The group of all other categories may be kept for those that are yet to be seen.
    n_chosen = len(edit.groups) or bins.gap_bin
    is_shared = shared_bins(data, rows, codes, bins.n_bins)[:n_chosen]
    if len(bins.cuts) < len(set(edit.cuts)) or not is_shared.all():
        raise InputError(
            tr("That would leave a bin of “{name}” with too few rows to give points to.", name=name)
        )
