"""Reasons are Shapley values, add up, and depend on the row and the model alone."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame
from scipy.special import expit, logit, softmax
from shapley import exact_values

from engine.base.errors import InputError
from engine.base.progress import Monitor, Stopped
from engine.inference.case import Case
from engine.inference.reasons import find_reasons, reason_columns
from engine.inference.scoring import score_table
from engine.learners.pushes import Pushes
from engine.summaries.reasons import waterfall
from engine.tables.encoding.encoders import encode
from engine.tables.table import Source


@dataclass(eq=False)
class Formula:
    """A predictor of the features a, b, noise and colour."""

    n_classes: int

    def predict(self, matrix):
        a, b, _, colour = np.nan_to_num(matrix, nan=1).astype(np.float64).T
        score = a + np.tanh(a) * b + (colour == 1) * (1 - b)
        if self.n_classes == 2:
            return expit(np.column_stack([-score, score]))
        return softmax(np.column_stack([score, -b, 0 * a]), axis=1)


def with_formula(model, n_classes=2):
    positive = model.labelling.positive if n_classes == 2 else None
    labelling = replace(model.labelling, classes=tuple("xyz"[:n_classes]), positive=positive)
    return replace(model, predictor=Formula(n_classes), labelling=labelling, decision_rule=None)


def explained(model, frame, count=4):
    scored = score_table(model, Source("new", frame=frame))
    matrix = encode(model.encoders, scored.inputs, np.arange(len(frame))).matrix
    return scored, matrix, find_reasons(model, matrix, scored.probabilities, count, Monitor())


@pytest.mark.parametrize(("n_classes", "is_old"), [(2, False), (3, False), (2, True)])
def test_the_first_reason_is_that_of_brute_force_on_the_training_rows(
    run, monkeypatch, n_classes, is_old
):
    monkeypatch.setattr("engine.inference.explainer._MIXTURES", 4096)
    monkeypatch.setattr("engine.inference.explainer._TREES", 40)
    problem, model = run[0], with_formula(run[1].model, n_classes)
    model = replace(model, background=None) if is_old else model
    training = encode(model.encoders, problem.inputs, problem.rows)
    rows, outputs = training.matrix[:60], model.predictor.predict(training.matrix[:60])
    found = find_reasons(model, rows, outputs, 4, Monitor())
    assert (found.labels == (1 if n_classes == 2 else outputs.argmax(axis=1))).all()
    exact = np.zeros(rows.shape)
    for label in set(found.labels):
        exact[found.labels == label] = exact_values(
            lambda mixed, label=label: logit(model.predictor.predict(mixed)[:, label]),
            rows[found.labels == label],
            training.matrix,
            training.sources,
        )
    assert np.mean(found.columns[:, 0] == np.abs(exact).argmax(axis=1)) >= 0.9
    errors = found.pushes - np.take_along_axis(exact, found.columns, axis=1)
    assert np.abs(errors).mean() < 0.2 * np.abs(exact).mean()


def test_pushes_add_up_to_any_given_outputs_for_the_class_that_is_named(run):
    model = run[1].model
    scored, matrix, found = explained(model, mixed_frame(50, seed=1), count=2)
    held_out = scored.probabilities[::-1]
    for label, reasons, chances in (
        (1, found, scored.probabilities),
        (0, find_reasons(model, matrix, held_out, 2, Monitor(), label=0), held_out),
    ):
        total = reasons.base + reasons.pushes.sum(axis=1) + reasons.rest
        np.testing.assert_allclose(expit(total), chances[:, label], atol=2e-6)
        assert (reasons.labels == label).all()
        assert (np.diff(np.abs(reasons.pushes)) <= 0).all()


def test_a_rows_reasons_do_not_depend_on_its_neighbours_or_the_cores(run, monkeypatch):
    first, second = with_formula(run[1].model), with_formula(run[1].model)
    scored, matrix, whole = explained(first, mixed_frame(30, seed=1), count=2)
    monkeypatch.setattr("engine.parallel.threads._cores", lambda: 1)
    for rows in ([7], [29, 3, 7], []):
        alone = find_reasons(second, matrix[rows], scored.probabilities[rows], 2, Monitor())
        for name, values in vars(alone).items():
            assert values.tolist() == getattr(whole, name)[rows].tolist()


def test_the_file_has_the_cells_as_written_and_the_figures_of_a_single_row(priced):
    model = priced[1].model
    frame = pd.DataFrame({"a": ["2.50", "0"], "b": ["n/a", "-3"], "noise": "0", "colour": "RED"})
    scored, _, found = explained(model, frame, count=5)
    cells = reason_columns(model, found, scored.inputs, np.arange(2))
    written = pd.DataFrame({name: own.to_pylist() for name, own in cells.items()})
    assert list(written)[:3] == ["reason_1", "reason_1_value", "reason_1_push"]
    assert written.iloc[0, :2].tolist() == ["a", "2.50"]
    assert written.filter(like="reason_5").isna().all(axis=None)
    total = written.filter(regex="[1-4]_push|reasons_").sum(axis=1)
    np.testing.assert_allclose(total, scored.predicted, rtol=1e-6)
    for row in range(2):
        for place, reason in enumerate(Case.of(model, scored.inputs, row).explain().reasons, 1):
            column, value, push = written.filter(like=f"reason_{place}").iloc[row]
            assert (column, value) == (reason.column, frame[column][row]) == (column, reason.value)
            assert push == pytest.approx(reason.push, rel=1e-6)


def test_a_listed_row_keeps_its_held_out_prediction_until_a_value_is_changed(priced):
    scored = score_table(priced[1].model, Source("new", frame=priced_frame(3, seed=1)))
    held_out = replace(scored, probabilities=scored.probabilities + 5000)
    case = Case.of(scored.model, scored.inputs, 2).as_listed(held_out, 2)
    assert case.changed({}).explain().total == scored.predicted[2] + 5000
    assert case.changed(case.values).explain().total == scored.predicted[2]


def test_a_stop_or_a_model_without_profiles_gives_no_reasons(run):
    model, stopped = with_formula(run[1].model), Monitor()
    arguments = np.zeros((1, 4), np.float32), np.full((1, 2), 0.5), 1
    stopped.stop()
    with pytest.raises(Stopped):
        find_reasons(model, *arguments, stopped)
    with pytest.raises(InputError, match="older Discern"):
        find_reasons(replace(model, profiles=()), *arguments, Monitor())


class Card:
    """Loses 20 points where a is positive and 10 where b is. The odds double every 20."""

    base_name, per_push = "The best row", -20 / np.log(2)

    def pushes(self, matrix, output):
        per_push = self.per_push * (2 * output - 1)
        points = (matrix[:, [1, 0, 0]] > 0) * -10
        return Pushes(1 - 2 * output, np.array([1, 0, 0]), points / per_push, per_push)

    def predict(self, matrix):
        score = self.pushes(matrix, 1).values.sum(axis=1) - 1
        return expit(np.column_stack([-score, score]))


def test_a_predictors_own_pushes_are_its_reasons_and_are_given_in_points(run):
    model = replace(with_formula(run[1].model), predictor=Card())
    frame = pd.DataFrame({"a": [1, -1], "b": [1, 1], "noise": 0, "colour": "red"})
    scored, matrix, found = explained(model, frame, count=2)
    cells = reason_columns(model, found, scored.inputs, np.arange(2))
    assert cells["reason_1"].to_pylist() == ["a", "b"]
    assert cells["reason_1_points"].to_pylist() == [-20, -10]
    assert cells["reason_2_points"].to_pylist() == [-10, None]
    held_out = find_reasons(model, matrix, np.full((2, 2), 0.5), 2, Monitor())
    assert held_out.pushes.tolist() == found.pushes.tolist()
    np.testing.assert_allclose(held_out.rest, 1 - np.log(2) * np.array([1.5, 0.5]))
    drawn = waterfall(model, Case.of(model, scored.inputs, 0).explain(), 5).table
    assert [row[1] for row in drawn.texts] == ["", "-20", "-10", ""]
    assert drawn.texts[0][0] == "The best row"


class Line:
    slopes = np.array([3000, -1000, 0, 0])

    def predict(self, matrix):
        return (np.nan_to_num(matrix) @ self.slopes)[:, None] + 50_000


def test_a_linear_models_pushes_are_its_terms_even_far_beyond_the_training_rows(
    priced, monkeypatch
):
    monkeypatch.setattr("engine.inference.explainer._MIXTURES", 8192)
    monkeypatch.setattr("engine.inference.explainer._TREES", 100)
    problem, model = priced[0], replace(priced[1].model, predictor=Line())
    training = np.nan_to_num(encode(model.encoders, problem.inputs, problem.rows).matrix)
    rows = training[:40].copy()
    rows[0, 1], rows[1, :2] = 40, (-9, 25)
    found = find_reasons(model, rows, model.predictor.predict(rows), 4, Monitor())
    terms = (rows - training.mean(axis=0)) * Line.slopes
    errors = found.pushes - np.take_along_axis(terms, found.columns, axis=1)
    # The background of 300 rows has 60 steps in a column.
    assert np.abs(errors[2:]).sum() < 0.1 * np.abs(terms[2:]).sum()
    np.testing.assert_allclose(found.pushes[:2, 0], [terms[0, 1], terms[1, 0]], rtol=0.02)
    assert found.columns[:2, 0].tolist() == [1, 0]
