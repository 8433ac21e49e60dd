from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest

from engine.base import clock
from engine.base.progress import Monitor
from engine.ensemble.classifier import EnsembleClassifier
from engine.ensemble.resuming import Resumer
from engine.learners import configs
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.training import FoldTraining
from engine.parallel.threads import one_thread_per_task

CONFIGS = {
    "network": lambda shape: configs.network("", FeatureSet.SCALED, shape),
    "boosting": lambda shape: configs.boosting("", FeatureSet.CODES, shape, num_leaves=200),
    "forest": lambda _: configs.forest("", FeatureSet.FILLED),
    "logistic": lambda _: configs.logistic("", FeatureSet.SCALED),
}


def rings(rows):
    """Without noise, so that a model goes on improving for long."""
    points = np.random.default_rng(0).normal(size=(rows, 3)).astype(np.float32)
    labels = (np.linalg.norm(points, axis=1) * 2.5).astype(np.int64) % 3
    return TrainingData.of(points, labels)


@pytest.mark.parametrize("keeps_only_the_best", [False, True])
@pytest.mark.parametrize("name", CONFIGS)
def test_several_goes_on_other_threads_end_as_one_does(
    name, keeps_only_the_best, monkeypatch, capfd
):
    if keeps_only_the_best:
        monkeypatch.setattr("engine.learners.training.OWN_CHOICE_CELLS", 0)
    data = rings(600)
    config = CONFIGS[name](data.shape(data.every_feature))
    given = config, data.feature_builder(data.every_feature), data.plan.folds[0], data.labels, 0
    rounds, training = min(25, config.max_rounds), FoldTraining(*given)

    def go(most):
        calls = count(1)
        return training.run(lambda *_: next(calls) >= most, lambda *_: None, rounds)

    for most in (1, 3, 1, 2, 99):
        with ThreadPoolExecutor(1) as thread:
            parted = thread.submit(go, most).result()
    whole = FoldTraining(*given).run(lambda *_: False, lambda *_: None, rounds)
    assert (parted.rounds, parted.losses) == (rounds, whole.losses)
    assert parted.kept.keys() == whole.kept.keys()
    for place, checkpoint in whole.kept.items():
        np.testing.assert_array_equal(
            parted.kept[place].model.predict(data.features.matrix),
            checkpoint.model.predict(data.features.matrix),
        )
    assert capfd.readouterr() == ("", "")


def test_a_member_that_goes_on_lowers_the_loss_and_replays_exactly(monkeypatch):
    data, resumed, propose = rings(4000), [], Resumer.propose

    def watched(self, least_gain):
        resumed.append(job := propose(self, least_gain))
        return job

    def learned():
        estimator = EnsembleClassifier(seconds=3)
        return estimator, estimator.learn(data, Monitor(), clock.now() + 3)

    with one_thread_per_task():
        monkeypatch.setattr(Resumer, "propose", lambda *_: None)
        _, without = learned()
        monkeypatch.setattr(Resumer, "propose", watched)
        estimator, result = learned()
        again = EnsembleClassifier(cores=1, replay=estimator.record_).learn(data, Monitor(), 0)
    assert any(resumed)
    names = [row.name for row in result.members]
    assert len(names) == len(set(names))
    assert data.oof_loss(result.oof_predictions) < 0.97 * data.oof_loss(without.oof_predictions)
    np.testing.assert_array_equal(again.oof_predictions, result.oof_predictions)
    matrix = data.features.matrix
    np.testing.assert_array_equal(again.model.predict(matrix), result.model.predict(matrix))
