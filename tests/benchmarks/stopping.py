"""How much a shown score is flattered because each fold stops on its own held-out loss.

A fold is scored at the round that the others choose, but never later than its own stop. Here the
same folds also run on to the longest one's rounds, and both are checked on a fresh sample.
"""

import numpy as np
import suite

from engine.evaluation.metrics import log_loss
from engine.learners.bagging import bag_folds
from engine.learners.configs import boosting, network
from engine.learners.data import TrainingData
from engine.learners.features.builder import FeatureSet
from engine.learners.training import train_fold
from engine.parallel.threads import one_thread_per_task

DRAWS = {100: 40, 1000: 10}
FRESH_ROWS = 3000
LEARNERS = {"Boosted trees": (boosting, FeatureSet.CODES), "Network": (network, FeatureSet.SCALED)}


def sample(rows, strength, random):
    inputs = random.normal(size=(rows, 10)).astype(np.float32)
    signal = inputs[:, 0] + inputs[:, 1] * inputs[:, 2]
    return inputs, (strength * signal + random.logistic(size=rows) > 0).astype(int)


def flattery(config, data, fresh, rounds=None):
    """What the shown log loss and accuracy gain over the fresh sample's, and the longest run."""
    builder = data.feature_builder(data.every_feature)
    options = {"out_of_time": lambda *_: False, "report": lambda *_: None, "rounds": rounds}
    results = [
        train_fold(config, builder, fold, data.labels, number, **options)
        for number, fold in enumerate(data.plan.folds)
    ]
    shown, (inputs, labels) = bag_folds(config, results, data.plan).oof_predictions, fresh
    gains = []
    for fold, result in zip(data.plan.folds, results, strict=True):
        own, truth = shown[fold.test], data.labels[fold.test]
        scored = next(c for c in result.kept.values() if np.array_equal(c.probabilities, own))
        new = scored.model.predict(inputs)
        accuracy = np.mean(own.argmax(axis=1) == truth) - np.mean(new.argmax(axis=1) == labels)
        gains.append((log_loss(new, labels) - log_loss(own, truth), 100 * accuracy))
    return np.mean(gains, axis=0), max(result.rounds for result in results)


def added_by_own_stop(rows, strength, learner, seed):
    random, (make, feature_set) = np.random.default_rng(seed), LEARNERS[learner]
    data = TrainingData.of(*sample(rows, strength, random))
    fresh = sample(FRESH_ROWS, strength, random)
    config = make("", feature_set, data.shape(data.every_feature))
    stopped, longest = flattery(config, data, fresh)
    return stopped - flattery(config, data, fresh, longest)[0]


def with_error(values, digits):
    return f"{values.mean():.{digits}f} ± {values.std(ddof=1) / len(values) ** 0.5:.{digits}f}"


if __name__ == "__main__":
    lines = []
    with one_thread_per_task():
        for labels, strength in (("Random", 0), ("Learnable", 2)):
            for rows, draws in DRAWS.items():
                for learner in LEARNERS:
                    losses, points = np.transpose(
                        [added_by_own_stop(rows, strength, learner, seed) for seed in range(draws)]
                    )
                    figures = with_error(losses, 4), with_error(points, 2)
                    lines.append((labels, f"{rows:,}", learner, *figures))
    suite.print_table(("Labels", "Rows", "Learner", "Log loss", "Points of accuracy"), lines)
