"""What a delivered model keeps of its run, to judge a labelled file and to give reasons by."""

from dataclasses import replace

import numpy as np

from engine.base import weighting
from engine.base.arrays import spread
from engine.evaluation.background import Background, background_rows, summarise
from engine.evaluation.expectation import Expectation, LeadScore, expect, expect_numbers
from engine.evaluation.overlap import sketch_rows
from engine.evaluation.stability import ScoreProfile
from engine.learners.data import delivered_rows_of
from engine.parallel.threads import one_thread_per_task
from engine.tables.audit.problem import Problem
from engine.tables.encoding.encoders import encode
from engine.tables.encoding.rarity import People
from engine.training.model import Model
from engine.training.predicting import run_predictor
from engine.training.result import Result

_SCORE_ROWS = 1500


def lead_score(result: Result) -> LeadScore:
    row = result.leaderboard_row
    low, high = row.interval
    return LeadScore(result.lead_metric, row.score, (float(low), float(high)))


def with_references(problem: Problem, result: Result) -> Result:
    """`decide_by` keeps the expected score up to date."""
    model = result.model
    expectation = (
        expect_numbers(result.oof_predictions, result.targets, lead_score(result))
        if problem.is_number
        else _expect_classes(problem, result)
    )
    sketch = sketch_rows(problem, [profile.name for profile in model.used_profiles])
    model = replace(
        model,
        expectation=expectation,
        row_sketch=sketch,
        score_profile=_profile_scores(problem, result),
        background=_background(problem, model),
    )
    return replace(result, model=model)


def _background(problem: Problem, model: Model) -> Background:
    learned, used = np.arange(len(problem.rows))[delivered_rows_of(problem)], model.used_features
    some = learned[spread(len(learned), background_rows(len(used)))]
    rows, names = problem.rows[some], set(model.columns_used)
    inputs = [column if column.name in names else None for column in problem.inputs]
    features = encode(model.encoders, inputs, rows, cores=1)
    groups = None if problem.groups is None else problem.groups[some]
    people = People.of(problem.table.columns, rows, groups)
    with one_thread_per_task():
        return summarise(features.matrix, features.levels, used, people)


def _profile_scores(problem: Problem, result: Result) -> ScoreProfile:
    model, used = result.model, set(result.model.columns_used)
    inputs = [column if column.name in used else None for column in problem.inputs]
    rows = result.scored_rows[spread(len(result.scored_rows), min(_SCORE_ROWS, model.chunk_rows))]
    with one_thread_per_task():
        outputs = run_predictor(
            model.predictor, encode(model.encoders, inputs, rows, 1).matrix
        ).outputs
    return ScoreProfile.of(result.oof_predictions, outputs, model.labelling.positive)


def _expect_classes(problem: Problem, result: Result) -> Expectation:
    # Rows that were neither learned from nor scored do not set the base rate that is expected.
    is_used = np.isin(problem.rows, result.scored_rows)
    is_used[delivered_rows_of(problem)] = True
    own = weighting.take(problem.sample_weight, is_used)
    weighted = np.bincount(problem.labels[is_used], own, len(problem.classes))
    # Whole numbers that still add up to the rows.
    counts = np.diff(np.rint(weighted.cumsum()), prepend=0).astype(np.int64)
    return expect(result.oof_predictions, result.targets, lead_score(result), counts)
