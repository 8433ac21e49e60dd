from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of
from sklearn.datasets import make_moons
from sklearn.utils.estimator_checks import parametrize_with_checks

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Generation, Monitor
from engine.base.settings import EvolutionSettings, MethodName, TrainSettings
from engine.evolution.classifier import EvolutionClassifier
from engine.inference.scoring import score_table
from engine.summaries import verdict
from engine.tables.table import Source
from engine.training import delivery

EVOLVE = TrainSettings(MethodName.EVOLUTION, evolution=EvolutionSettings(generations=8))
PUBLISHED = replace(EVOLVE, published=True, evolution=EvolutionSettings(None, 2, 20, 5))


@parametrize_with_checks([EvolutionClassifier(cores=1, settings=EvolutionSettings(generations=1))])
def test_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def moons(rows, seed):
    inputs, labels = make_moons(rows, noise=0.15, random_state=seed)
    noise = noise_frame(rows, 4, seed).drop(columns="y")
    return noise.assign(across=inputs[:, 0], up=inputs[:, 1], y=labels)


@pytest.fixture(scope="module")
def evolved():
    problem = problem_of(moons(600, 0))
    return problem, study.train(
        problem, replace(EVOLVE, evolution=EvolutionSettings(generations=15))
    )


def test_default_bends_a_boundary_with_few_prototypes_and_ignores_noise(evolved):
    _, result = evolved
    prototype_ensemble = result.model.predictor
    assert score_table(result.model, Source("new", frame=moons(2000, 1))).summary.accuracy > 0.96
    assert prototype_ensemble.size <= 60
    weights = np.mean([group.weights for group in prototype_ensemble.groups], axis=0)
    assert weights[4:].min() > 1.5 * weights[:4].mean()


def test_a_prediction_names_a_prototype_of_its_class_whose_case_is_near(evolved):
    _, result = evolved
    rows = moons(300, 1)
    scored = score_table(result.model, Source("new", frame=rows))
    cases = pd.DataFrame(result.cases.rows, columns=result.cases.headings).set_index("Prototype")
    named = cases.loc[scored.extra_columns["nearest_prototype"].astype(str)]
    assert named.Class.tolist() == scored.predicted.astype(str).tolist()
    assert np.nanmedian(np.abs(pd.to_numeric(named.across).to_numpy() - rows.across)) < 0.4


def test_picking_a_point_delivers_that_model_with_its_own_score(evolved):
    problem, result = evolved
    smallest = delivery.pick(problem, result, 0)
    assert smallest.model.predictor.size == len(smallest.cases.rows) == 6
    assert smallest.scores.accuracy == pytest.approx(1 - result.evolved.options[0].place[1])
    assert smallest.scores.accuracy < result.scores.accuracy - 0.05


def test_continuing_gives_what_one_longer_run_would_on_any_number_of_cores():
    problem, half = (
        problem_of(mixed_frame()),
        replace(EVOLVE, evolution=EvolutionSettings(generations=4)),
    )
    continued = study.train(
        problem, replace(half, cores=1), resume=study.train(problem, half).evolved
    )
    np.testing.assert_array_equal(
        continued.oof_predictions, study.train(problem, EVOLVE).oof_predictions
    )


def test_as_published_keeps_its_pool_when_continued_and_says_what_it_left_out():
    problem = problem_of(mixed_frame())
    first = study.train(problem, PUBLISHED)
    second = study.train(problem, PUBLISHED, resume=first.evolved)
    assert (first.evolved.generations, second.evolved.generations) == (10, 20)
    for before, after in zip(first.evolved.states[-1], second.evolved.states[-1], strict=True):
        assert before.pool.shape[1] == after.pool.shape[1] == mixed_frame().b.count()
    assert f"{mixed_frame().b.isna().sum()} rows" in verdict.cautions(first)[-1]
    with pytest.raises(InputError, match="without gaps"):
        study.train(problem_of(mixed_frame().assign(a=lambda f: f.a.where(f.b.isna()))), PUBLISHED)


@pytest.mark.parametrize("settings", [EVOLVE, PUBLISHED], ids=["default", "published"])
def test_stop_keeps_the_best_so_far_and_noise_scores_at_chance(settings):
    monitor = Monitor(
        lambda event: isinstance(event, Generation) and event.number > 2 and monitor.stop()
    )
    endless = replace(settings, seconds=600, evolution=EvolutionSettings(population=20))
    result = study.train(problem_of(noise_frame(300, 6)), endless, monitor)
    assert result.stopped
    assert result.scores.accuracy < 0.59
