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
    found = find_suspects(
        np.arange(10_000), labels, softmax(scores), np.zeros(scores.shape), scores
    )
    assert len(found.rows) < 100


def with_strays(n_classes, share, width):
    """Classes in strips of this width, one apart, and the suspects among their stray labels."""
    random = np.random.default_rng(0)
    regions, is_stray = np.arange(2000) % n_classes, np.arange(2000) < 2000 * share
    labels = (regions + is_stray * random.integers(1, n_classes, 2000)) % n_classes
    votes = np.eye(n_classes)[regions]
    probabilities = np.where(votes, 1 - share, share / (n_classes - 1))
    numbers = np.column_stack([regions % 2, regions // 2]) + width * random.random((2000, 2))
    return find_suspects(np.arange(2000), labels, probabilities, votes, numbers)


@pytest.mark.parametrize("share", [0.02, 0.05, 0.1, 0.2])
@pytest.mark.parametrize("n_classes", [2, 4])
def test_few_strays_are_named_where_the_classes_touch(n_classes, share):
    assert len(with_strays(n_classes, share, width=1).rows) < 20


def test_the_strays_that_are_not_named_are_still_counted():
    assert with_strays(4, 0.05, width=1).n_surprising == 100


@pytest.mark.parametrize("n_classes", [2, 4])
def test_every_stray_is_named_where_the_classes_stand_apart(n_classes):
    assert sorted(with_strays(n_classes, 0.05, width=0.4).rows) == list(range(100))
    assert not len(with_strays(2, 0.2, width=0.4).rows)


def test_ordinary_rows_of_a_rare_class_are_not_suspects():
    frame = noise_frame(2000, 3)
    frame["y"] = frame.x0 + np.random.default_rng(1).logistic(size=2000) > 2
    assert len(study.diagnose(problem_of(frame)).suspects.rows) < 4


def test_a_label_that_its_neighbours_share_is_no_suspect():
    labels = np.array([0, 0, 0, 1, 1] + [1] * 295)
    probabilities = np.array([[0.99, 0.01]] * 5 + [[0.01, 0.99]] * 295)
    votes = np.eye(2)[[0, 0, 0, 0] + [1] * 296]
    found = find_suspects(np.arange(10, 310), labels, probabilities, votes, np.empty((300, 0)))
    assert (found.rows.tolist(), found.likely_labels.tolist()) == ([13], [0])
