from dataclasses import replace

import numpy as np
import pytest

from engine.evaluation.links import AffineLink
from engine.learners.embedding import Embedding
from engine.learners.network import layers_of, parameter_count

RANDOM = np.random.default_rng(0)
NUMBERS, FLAGS = RANDOM.normal(size=(12, 2)), RANDOM.integers(2, size=(12, 2)) * 1.0
TABLES = pytest.mark.parametrize("inputs", [np.hstack([FLAGS, NUMBERS]), FLAGS])


def started(inputs, n_members):
    embedding = Embedding(inputs, n_members)
    embedding.initialise(flat := np.zeros(embedding.size), np.random.default_rng(1))
    return embedding, flat


@TABLES
@pytest.mark.parametrize("n_members", [1, 3])
def test_the_gradient_is_that_of_finite_differences(inputs, n_members):
    embedding, flat = started(inputs, n_members)
    errors, found = RANDOM.normal(size=(len(inputs), embedding.width)), np.zeros_like(flat)
    embedding.forward(flat, inputs)
    embedding.backward(flat, errors, found)
    wanted = [
        (embedding.forward(flat + step, inputs) - embedding.forward(flat - step, inputs)) * errors
        for step in 1e-2 * np.eye(len(flat))
    ]
    np.testing.assert_allclose(found, np.sum(wanted, axis=(1, 2)) / 2e-2, rtol=2e-3, atol=2e-3)


@TABLES
def test_each_split_member_is_the_trained_network_on_its_part_of_a_batch(inputs):
    embedding, flat = started(inputs := inputs.astype(np.float32), 3)
    sizes = [embedding.width, 5, 1]
    weights = RANDOM.normal(size=parameter_count(sizes)).astype(np.float32)
    network = replace(layers_of(weights, sizes, AffineLink(0.0, 1.0, None, None)), is_smooth=True)
    transform, members = embedding.split(flat := flat.astype(np.float32), network)
    found = np.vstack([member.predict(transform.apply(inputs)) for member in members])
    wanted = network.predict(embedding.forward(flat, np.tile(inputs, (3, 1))))
    np.testing.assert_allclose(found, wanted, atol=1e-4)
