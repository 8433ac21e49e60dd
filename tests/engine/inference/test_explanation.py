"""Importance, reasons and what-if follow how the table was made."""

from dataclasses import replace

import numpy as np
import pandas as pd
from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import ColumnChoice, TrainSettings
from engine.inference.case import Case
from engine.inference.explanation import column_effects
from engine.inference.scoring import score_table
from engine.tables.table import Source

BRIEF = TrainSettings(seconds=0.7)


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


def test_importance_and_effects_follow_how_the_table_was_made(run):
    problem, result = run
    effects = {effect.column: effect for effect in column_effects(result.model, problem.table)}
    assert (next(iter(effects)), list(effects)[-1]) == ("a", "noise")
    assert effects["noise"].importance < effects["a"].importance / 10
    assert (np.diff(effects["a"].predictions[:, 1]) > -0.005).all()
    assert effects["b"].captions[-1] == "(missing)"
    assert effects["colour"].captions[effects["colour"].predictions[:, 1].argmax()] == "red"


def test_what_if_equals_scoring_the_changed_row_and_reasons_name_the_cause(run):
    model = run[1].model
    frame = pd.DataFrame(
        {"a": [0.1, 2.0], "b": [None, 0.1], "noise": 0.0, "colour": ["blue", "green"]}
    )
    scored = score(model, frame)
    case = Case.of(model, scored.inputs, 0)
    assert case.values == {"a": "0.1", "b": "", "noise": "0", "colour": "blue"}
    for changes in ({}, {"a": "1,5", "b": "-2"}, {"colour": " RED "}, {"colour": "pink", "a": ""}):
        typed = pd.DataFrame([case.values | changes])
        expected, found = score(model, typed), case.changed(changes).decide()
        np.testing.assert_allclose(found.probabilities, expected.probabilities, atol=1e-6)
        assert found.review.tolist() == expected.review.tolist()
    first = Case.of(model, scored.inputs, 1).explain().reasons[0]
    assert (first.column, first.value, first.push > 0) == ("a", "2", True)


def test_dates_and_text_are_explained_in_the_users_own_columns():
    random = np.random.default_rng(0)
    late = random.random(600) < 0.4
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(900, size=600), "D")
    notes = [
        f"parcel {n} came {'late' if is_late else 'early'} again" for n, is_late in enumerate(late)
    ]
    frame = pd.DataFrame({"sent": days, "note": notes, "y": late ^ (random.random(600) < 0.1)})
    problem = problem_of(frame)
    model = study.train(problem, replace(BRIEF, columns=ColumnChoice.ALL)).model
    note, sent = column_effects(model, problem.table)
    assert (note.column, "“late”" in note.captions, sent.captions[0][:4]) == ("note", True, "2020")
    case = Case.of(model, score(model, frame).inputs, int(late.argmax()))
    assert case.changed(case.values).matrix.tolist() == case.matrix.tolist()
    assert case.changed({"note": "it came early"}).decide().predicted[0] == 0


def test_effects_on_a_number_are_those_of_scoring_changed_rows(priced):
    model, frame = priced[1].model, priced_frame(40, seed=1)
    effects = {each.column: each for each in column_effects(model, score(model, frame).table)}
    assert (next(iter(effects)), list(effects)[-1]) == ("a", "noise")
    effect = effects["colour"]
    tried = np.array([score(model, frame.assign(colour=c)).predicted for c in effect.captions])
    shares = priced_frame(600).colour.value_counts(normalize=True)[list(effect.captions)].to_numpy()
    np.testing.assert_allclose(effect.predictions[:, 0], tried.mean(axis=1), rtol=1e-5)
    moved = shares @ np.abs(tried - shares @ tried).mean(axis=1)
    np.testing.assert_allclose(effect.importance, moved, rtol=1e-4)


def test_what_if_and_reasons_for_a_number_are_in_its_units(priced):
    model, frame = priced[1].model, priced_frame(1, seed=1).assign(a=1.5, colour="red")
    case = Case.of(model, score(model, frame).inputs, 0)
    expected, found = score(model, frame.assign(a=-1)), case.changed({"a": "-1"}).decide()
    np.testing.assert_allclose(found.predicted, expected.predicted, rtol=1e-6)
    np.testing.assert_allclose(found.bounds, expected.bounds, rtol=1e-6)
    first = case.explain().reasons[0]
    assert (first.column, first.push > 10_000) == ("a", True)
    np.testing.assert_allclose(first.otherwise + first.push, case.decide().predicted[0])
