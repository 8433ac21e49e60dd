import numpy as np
import pytest
from helpers import noise_frame, problem_of

from engine import study
from engine.base.progress import Monitor
from engine.base.settings import Role
from engine.difficulty import quick_models
from engine.difficulty.quick_models import predict_quickly
from engine.learners.proxy import ProxyModel


@pytest.fixture
def fitted_folds(monkeypatch):
    """The folds of each part of the curve. No model is trained."""
    parts = []

    class Untrained(ProxyModel):
        def __init__(self, data, *others, **named):
            super().__init__(data, *others, **named)
            parts.append(data.plan.folds)

        def predict_oof(self, *_):
            return np.full((len(self.rows), 2), 0.5, dtype=np.float32)

    monkeypatch.setattr(quick_models, "ProxyModel", Untrained)
    return parts


def test_parts_are_nested_and_keep_groups_whole(fitted_folds):
    frame = noise_frame(1200, 2).assign(who=[f"p{n // 4}" for n in range(1200)])
    _, data = study.prepare(problem_of(frame, roles={"who": Role.GROUP}))
    quick = predict_quickly(data, Monitor(), 1)
    assert quick.shares == pytest.approx((1 / 16, 1 / 4, 1), abs=0.01)
    for small, middle, whole, planned in zip(*fitted_folds, data.plan.folds, strict=True):
        assert set(small.train) < set(middle.train) < set(whole.train) == set(planned.train)
        assert set(np.bincount(small.train // 4)) == {0, 4}


def test_the_work_is_capped_and_a_rare_class_is_in_every_part(fitted_folds):
    frame = noise_frame(80_000, 2).assign(y=np.arange(80_000) % 200 == 0)
    _, data = study.prepare(problem_of(frame))
    quick = predict_quickly(data, Monitor(), 1)
    assert len(quick.rows) <= 15_000
    assert sum(len(fold.train) for folds in fitted_folds for fold in folds) < 40_000
    assert all(data.labels[fold.train].std() for folds in fitted_folds for fold in folds)
