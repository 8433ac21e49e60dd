"""What a delivered model keeps of its run, to judge a labelled file by."""

from dataclasses import replace

import numpy as np

from engine.evaluation.expectation import Expectation, LeadScore, expect, expect_numbers
from engine.evaluation.overlap import sketch_rows
from engine.learners.data import delivered_rows_of
from engine.tables.audit.problem import Problem
from engine.training.result import Result


def lead_score(result: Result) -> LeadScore:
    row = result.leaderboard_row
    low, high = row.interval
    return LeadScore(result.lead_metric, row.score, (float(low), float(high)))


def with_references(problem: Problem, result: Result) -> Result:
    """Give the model what it judges a labelled file by. `decide_by` keeps the score up to date."""
    model = result.model
    expectation = (
        expect_numbers(result.oof_predictions, result.targets, lead_score(result))
        if problem.is_number
        else _expect_classes(problem, result)
    )
    sketch = sketch_rows(problem, [profile.name for profile in model.used_profiles])
    return replace(result, model=replace(model, expectation=expectation, row_sketch=sketch))


def _expect_classes(problem: Problem, result: Result) -> Expectation:
    # Rows that were neither learned from nor scored do not set the base rate that is expected.
    is_used = np.isin(problem.rows, result.scored_rows)
    is_used[delivered_rows_of(problem)] = True
    counts = np.bincount(problem.labels[is_used], minlength=len(problem.classes))
    return expect(result.oof_predictions, result.targets, lead_score(result), counts)
