import numpy as np
import pytest
from helpers import noise_frame, problem_of

from engine import study
from engine.base.arrays import softmax
from engine.difficulty.suspects import find_suspects


@pytest.mark.parametrize("tilt", [0, 2, 5])
@pytest.mark.parametrize("sharpness", [0.5, 1, 2, 4, 8])
@pytest.mark.parametrize("classes", [2, 3, 10])
def test_labels_drawn_from_known_probabilities_are_seldom_suspects(classes, sharpness, tilt):
    random = np.random.default_rng(0)
    scores = sharpness * random.normal(size=(10_000, classes)) + tilt * (np.arange(classes) == 0)
    labels = (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    found = find_suspects(np.arange(10_000), labels, softmax(scores), np.zeros(scores.shape))
    assert len(found.rows) < 100


@pytest.mark.parametrize(("noise", "is_named"), [(0.05, True), (0.1, False)])
def test_strays_are_suspects_until_their_region_is_plainly_noisy(noise, is_named):
    regions, is_stray = np.arange(1000) % 2, np.arange(1000) < 1000 * noise
    probabilities = np.abs(np.eye(2)[regions] - noise)
    found = find_suspects(np.arange(1000), regions ^ is_stray, probabilities, np.eye(2)[regions])
    assert sorted(found.rows) == np.flatnonzero(is_stray & is_named).tolist()


def test_ordinary_rows_of_a_rare_class_are_not_suspects():
    frame = noise_frame(2000, 3)
    frame["y"] = frame.x0 + np.random.default_rng(1).logistic(size=2000) > 2
    assert len(study.diagnose(problem_of(frame)).suspects.rows) < 4


def test_a_label_that_its_neighbours_share_is_no_suspect():
    labels = np.array([0, 0, 0, 1, 1, 1, 1, 1])
    probabilities = np.array([[0.99, 0.01]] * 5 + [[0.01, 0.99]] * 3)
    votes = np.eye(2)[[0, 0, 0, 0, 1, 1, 1, 1]]
    found = find_suspects(np.arange(10, 18), labels, probabilities, votes)
    assert (found.rows.tolist(), found.likely_labels.tolist()) == ([13], [0])
