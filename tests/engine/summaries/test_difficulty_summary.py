import numpy as np
import pandas as pd
import pytest
from helpers import noise_frame, problem_of
from sklearn.datasets import make_blobs

from engine import study
from engine.base.settings import Metric
from engine.difficulty.advice import Step
from engine.report import svg
from engine.summaries import difficulty

APART = [(0, 0), (12, 0), (0, 12), (12, 12)]


def blobs(centres, rows=600, flipped=0):
    inputs, labels = make_blobs(rows, centers=centres, random_state=0)
    labels[:flipped] = (labels[:flipped] + 1 + np.arange(flipped) % 3) % len(centres)
    return pd.DataFrame(inputs).add_prefix("x").assign(y=labels)


def many_weak_columns():
    frame = noise_frame(300, 30)
    return frame.assign(y=frame.iloc[:, :30].sum(axis=1) > 0)


@pytest.mark.parametrize(
    ("frame", "step"),
    [
        (blobs(APART), Step.RUN),
        (blobs(APART, flipped=24), Step.CHECK_LABELS),
        (blobs([(0, 0), (0.3, 0), *APART[2:]]), Step.MERGE_CLASSES),
        (many_weak_columns(), Step.MORE_ROWS),
        (blobs(APART[:2], rows=12), Step.MORE_ROWS),
        (noise_frame(600, 3), Step.OTHER_COLUMNS),
    ],
    ids=["clean", "flipped", "twin classes", "short", "tiny", "noise"],
)
def test_the_first_finding_is_the_remedy_that_the_table_needs(frame, step):
    problem = problem_of(frame)
    found = study.diagnose(problem)
    first, *others = difficulty.findings(found, problem.classes)
    assert (first.step, first.is_advised) == (step, True)
    assert Step.RUN not in [each.step for each in others]
    chart = difficulty.learning_chart(found)
    drawn = np.concatenate([series.y for series in chart.series])
    assert 0 <= chart.y.limits[0] <= drawn.min() <= drawn.max() <= chart.y.limits[1] <= 100
    assert "nan" not in svg.draw(chart).svg


@pytest.mark.parametrize(
    ("metric", "headline", "detail"),
    [
        (None, "expect that the top-ranked tenth holds about", "That is an AUC of 0."),
        (Metric.ACCURACY, "% of rows right; guessing gives 85%", "Accuracy will most likely be"),
        (Metric.LOG_LOSS, "guessing gives 0.42", "Log loss will most likely be 0."),
    ],
)
def test_the_headline_is_in_the_lead_measure(metric, headline, detail):
    frame = noise_frame(400, 2)
    risk = 3 * frame.x0 + np.random.default_rng(1).logistic(size=400)
    problem = problem_of(frame.assign(y=np.where(risk.rank() > 340, "late", "paid")))
    found = study.diagnose(problem, metric=metric)
    assert headline in difficulty.headline(found, problem.classes)
    assert detail in difficulty.detail(found)
