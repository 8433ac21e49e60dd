"""Every model keeps to its directions, on a table whose truth does not."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of
from scipy.optimize import lsq_linear

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Leaderboard, Monitor
from engine.base.settings import ColumnChoice, Direction, Metric, Policy, TrainSettings
from engine.ensemble.number_portfolio import number_portfolio
from engine.ensemble.portfolio import BOOSTED, class_portfolio, obeying
from engine.ensemble.published import published_configs
from engine.ensemble.tuning import varied
from engine.evaluation.regression import Regression
from engine.inference.explanation import column_effects
from engine.learners.base import FoldData
from engine.learners.configs import changed
from engine.learners.features.directions import column_directions
from engine.learners.features.transforms import (
    FourierFeatures,
    Indicators,
    Plain,
    Projected,
    Ratios,
    Sums,
)
from engine.learners.linear import LeastSquaresLearner
from engine.learners.training import train_fold
from engine.storage.model_file import load_model, save_model
from engine.summaries import models, verdict
from engine.tables.encoding.encoders import encode
from engine.training import delivery
from engine.training.registry import PLUGINS

DIRECTIONS = {"up": Direction.INCREASING, "down": Direction.DECREASING, "day": Direction.INCREASING}
# Of the predictions' size. Models work in float32.
ROUNDING = 1e-6


def wavy_frame(target, rows=400, seed=0):
    """On the whole the directions are true; but the curves wave, and the columns interact.

    `target` is "number", or the positive class: "no" is class 0 and "yes" class 1.
    """
    random = np.random.default_rng(seed)
    up, down, free, other = random.normal(size=(4, rows)).round(3)
    day = pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, rows), "D")
    colour, shape = random.choice(list("rgb"), (2, rows))
    signal = up - down + 2 * np.sin(3 * up) + 1.5 * down * free + np.cos(day.month.to_numpy() / 2)
    signal += free - other + (colour == shape) + random.normal(0, 0.3, rows)
    frame = pd.DataFrame({"up": up, "down": down, "free": free, "other": other})
    frame = frame.mask(random.random(frame.shape) < 0.06)
    frame = frame.assign(day=day, colour=colour, shape=shape, town=random.integers(0, 60, rows))
    frame["town"] = "town " + frame.town.astype(str)
    if target == "number":
        return frame.assign(y=(100 * np.exp(signal / 3)).round(2))
    return frame.assign(y=np.where((signal > 0.5) == (target == "yes"), "yes", "no"))


@cache
def problem_for(target, is_bound=True):
    return problem_of(
        wavy_frame(target),
        positive=None if target == "number" else target,
        directions=DIRECTIONS if is_bound else {},
        finds_relatives=False,
        finds_time_order=False,
    )


def sweeps(problem, encoders, n_rows=25, n_steps=40):
    """(n_columns, n_rows, n_steps, n_features): random rows, whose bound column is moved the way
    in which the prediction may not fall, over and far beyond its range. From raw values."""
    random, found = np.random.default_rng(1), []
    for name, direction in DIRECTIONS.items():
        seen = problem.table.column(name).present
        low, high = seen.min(), seen.max()
        beyond = (high - low) * np.array([0.1, 1, 50])
        inside = [*random.choice(seen, n_steps // 2), *random.uniform(low, high, n_steps // 2 - 6)]
        steps = np.sort([*(low - beyond), *inside, *(high + beyond)])[:: direction.sign]
        columns = []
        for column in problem.inputs:
            values = random.choice(column.values, n_rows)
            values[random.random(n_rows) < 0.15] = -1 if column.is_coded else np.nan
            values = np.tile(steps, n_rows) if column.name == name else values.repeat(n_steps)
            columns.append(replace(column, values=values))
        matrix = encode(encoders, columns, np.arange(n_rows * n_steps), cores=1).matrix
        found.append(matrix.reshape(n_rows, n_steps, -1))
    return np.stack(found)


def curves(predictor, problem, swept):
    outputs = predictor.predict(swept.reshape(-1, swept.shape[-1]))
    return outputs[:, problem.labelling.positive or 0].reshape(swept.shape[:3])


def worst_fall(predictor, problem, swept):
    found = curves(predictor, problem, swept)
    return (np.maximum.accumulate(found, axis=2) - found).max() / np.abs(found).max()


def assert_every_model_obeys(problem, result):
    assert result.failure is None
    assert result.model.directions == DIRECTIONS
    swept = sweeps(problem, result.model.encoders)
    for candidate in result.candidates:
        assert worst_fall(candidate.predictor, problem, swept) < ROUNDING, candidate.name
    # A flat model would pass too.
    assert np.ptp(curves(result.model.predictor, problem, swept), axis=2).mean() > 0.05


@cache
def trained(target, is_bound=True):
    policy = Policy() if target == "number" else Policy(threshold=0.3)
    settings = TrainSettings(seconds=2 if is_bound else 0.5, columns=ColumnChoice.ALL)
    return study.train(problem_for(target, is_bound), settings, policy=policy)


def members_of(data):
    """Each member that a table of any size may get, and a tuning of it."""
    shape, random, configs = data.shape(data.every_feature), np.random.default_rng(0), {}
    for rows in (shape.rows, 5000, 200_000):
        sized = replace(shape, rows=rows)
        portfolio = (
            number_portfolio(sized, data.labels, data.task.is_absolute)
            if data.is_number
            else class_portfolio(sized)
        )
        configs = {each.config.name: each.config for each in obeying(portfolio, 2)} | configs
    usual = [*configs.values(), *published_configs(data, 0, tune=False)]
    usual.append(changed(configs[BOOSTED], screen=6))
    return usual + [replace(each, settings=varied(each, random, 1)) for each in usual[1::3]]


def fitted(config, data, rounds=12):
    quiet = {"out_of_time": lambda *_: False, "report": lambda *_: None}
    builder, rounds = data.feature_builder(data.every_feature), min(rounds, config.max_rounds)
    result = train_fold(config, builder, data.plan.folds[0], data.labels, 0, rounds=rounds, **quiet)
    return result.kept[max(result.kept)].model


@pytest.mark.parametrize(
    ("target", "metric"), [("no", None), ("number", Metric.RMSE), ("number", Metric.MAE)]
)
def test_every_member_obeys_and_would_not_if_it_were_free(target, metric):
    problem = problem_for(target)
    encoders, data = study.prepare_run(problem, TrainSettings(metric=metric), Monitor())
    swept, opposed = sweeps(problem, encoders), replace(data, directions=-data.directions)
    for config in members_of(data):
        model = fitted(config, data)
        assert worst_fall(model, problem, swept) < ROUNDING, config
        assert np.ptp(curves(model, problem, swept), axis=2).max() > 0.01, config
        # Against the grain of the table, where even a straight line needs its bound.
        backwards = swept[:, :, ::-1]
        assert worst_fall(fitted(config, opposed), problem, backwards) < ROUNDING, config
        free = fitted(config, replace(data, directions=None))
        assert worst_fall(free, problem, backwards) > 1000 * ROUNDING, config


@pytest.mark.parametrize("target", ["number", "no"])
def test_every_model_of_an_automatic_run_obeys(target):
    assert len(trained(target).candidates) >= 2
    assert_every_model_obeys(problem_for(target), trained(target))


@pytest.mark.parametrize("target", ["number", "yes"])
def test_the_sweep_catches_a_run_without_directions(target):
    problem, model = problem_for(target, False), trained(target, False).model
    assert worst_fall(model.predictor, problem, sweeps(problem, model.encoders)) > 0.02


@pytest.mark.parametrize("method", PLUGINS)
def test_a_method_obeys_or_is_refused_and_named(method):
    problem, plugin = problem_for("no"), PLUGINS[method]
    settings = TrainSettings(method, 1, columns=ColumnChoice.REDUCT)
    if plugin.obeys_directions:
        assert_every_model_obeys(problem, study.train(problem, settings))
        return
    with pytest.raises(InputError, match="cannot keep to the direction set for “up”"):
        study.train(problem, settings)
    assert method not in trained("no").trace.records
    assert f"“{plugin.name}”" in models.comparison_note(trained("no")).split("Left out")[1]
    assert "Left out" not in models.comparison_note(trained("yes", False))


def test_a_published_run_obeys():
    problem = problem_for("yes")
    assert_every_model_obeys(
        problem, study.train(problem, TrainSettings(seconds=1, published=True))
    )


def test_the_first_model_obeys_if_the_run_is_stopped_at_once():
    monitor = Monitor(lambda event: isinstance(event, Leaderboard) and monitor.stop())
    result = study.train(problem_for("no"), TrainSettings(), monitor)
    assert result.stopped
    assert_every_model_obeys(problem_for("no"), result)


def test_a_replay_is_bound_alike():
    again = study.replay(problem_for("no"), trained("no"))
    assert delivery.are_identical(again, trained("no"))
    assert again.model.directions == DIRECTIONS


def test_a_saved_model_says_what_is_bound_and_its_decisions_and_effects_agree(tmp_path):
    problem, result = problem_for("no"), trained("no")
    save_model(result.model, tmp_path / "m.dmodel")
    model = load_model(tmp_path / "m.dmodel")
    assert model.directions == DIRECTIONS
    assert "the chance of “no” never falls with a rise in “up”, “day”." in verdict.detail(result)
    assert "never rises with a rise in “down”." in verdict.detail(result)
    swept = sweeps(problem, model.encoders)
    named = model.decision_rule.predict(model.predictor.predict(swept.reshape(-1, model.width)))
    changes = np.diff((named == model.labelling.positive).reshape(swept.shape[:3]).astype(int))
    assert set(changes.ravel()) == {0, 1}
    effects = {effect.column: effect for effect in column_effects(model, problem.table)}
    for name in ("up", "down"):
        heights = effects[name].predictions[~np.isnan(effects[name].values), 0]
        assert (DIRECTIONS[name].sign * np.diff(heights) > -ROUNDING).all()


@pytest.mark.parametrize(("rows", "width", "n_bound"), [(60, 8, 5), (12, 30, 6), (40, 4, 4)])
def test_bounded_ridge_finds_the_optimum(rows, width, n_bound):
    random = np.random.default_rng(rows)
    inputs = random.normal(size=(rows, width)).astype(np.float32)
    y = inputs @ random.normal(size=width) + random.normal(size=rows)
    directions = random.permutation([*np.resize([1, -1], n_bound), *[0] * (width - n_bound)])
    task = Regression.of(y)
    fold_data = FoldData(inputs, y, inputs, task, (), 0, directions=directions)
    learner = LeastSquaresLearner(fold_data, {"penalty": 2})
    assert learner.advance()
    expected = lsq_linear(
        np.vstack([inputs - inputs.mean(axis=0), np.sqrt(2) * np.eye(width)]),
        np.append(task.encode(y), np.zeros(width)),
        (np.where(directions > 0, 0, -np.inf), np.where(directions < 0, 0, np.inf)),
        "bvls",
    )
    assert expected.active_mask.any()
    np.testing.assert_allclose(learner.checkpoint()[1]().weights[0][:, 0], expected.x, atol=1e-5)


def test_a_transform_or_a_learner_that_would_break_a_direction_is_an_error():
    first, second = np.array([0]), np.array([1])
    for transform in (
        Ratios(second, first),
        Sums(first, second, np.ones(1)),
        Indicators(first, np.ones(1)),
        Projected(Plain(first), np.ones((1, 1)), np.zeros(1)),
        FourierFeatures(Plain(first)),
    ):
        with pytest.raises(ValueError, match="direction"):
            column_directions(transform, np.array([1, 0]))
    _, data = study.prepare_run(problem_for("number"), TrainSettings(), Monitor())
    portfolio = number_portfolio(data.shape(data.every_feature), data.labels, False)
    smooth = next(each.config for each in portfolio if each.config.settings.get("smooth"))
    with pytest.raises(ValueError, match="direction"):
        fitted(smooth, data)


@pytest.mark.parametrize("target", ["number", "yes"])
def test_a_table_whose_only_column_is_bound_against_its_grain(target):
    problem = problem_of(wavy_frame(target)[["up", "y"]], directions={"up": Direction.DECREASING})
    result = study.train(problem, TrainSettings(seconds=1))
    assert result.failure is None
    steps = np.linspace(-9, 9, 200, dtype=np.float32)[None, None, ::-1, None]
    for candidate in result.candidates:
        assert worst_fall(candidate.predictor, problem, steps) < ROUNDING
