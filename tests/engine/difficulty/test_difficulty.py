from collections import Counter

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of
from scipy.spatial.distance import cdist
from scipy.stats import entropy
from sklearn.datasets import make_blobs
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import ReduceSettings, Role
from engine.difficulty import space as spaces
from engine.difficulty import wording
from engine.difficulty.forecast import Grade
from engine.difficulty.measures import measure
from engine.difficulty.space import Space
from engine.experiments.uncertainty import correlate_measures
from engine.summaries import difficulty


def measured(frame, published=False):
    _, data = study.prepare(problem_of(frame, roles=dict.fromkeys(frame.columns[:-1], Role.INPUT)))
    space = Space.of(data, np.arange(len(frame)), data.every_feature)
    found = measure(space, Monitor(), published)
    return {name: each.value for name, each in found.measures.items()}, space


def test_worked_example():
    """Two tight groups at the ends of a line, with one row of class b amid the a's."""
    x = [0, 1, 2.5, 3, 5, 7, 92, 94, 96, 98, 99.5, 100]
    values, _ = measured(pd.DataFrame({"x": x, "y": list("aabaaabbbbbb")}))
    # The median nearest distance is 1.5; the rows at 2.5 and 3 are each other's nearest.
    assert values["inconsistency"] == pytest.approx(2 / 12)
    assert values["boundary_complexity"] == pytest.approx(1 / 12)
    assert values["linear_separability"] == pytest.approx(11 / 12)
    assert values["attribute_overlap"] == pytest.approx((7 - 2.5) / 100)
    # Each a's membership of b is 1/d² to the stray row, over the sum for its five neighbours.
    strays = [
        (a - 2.5) ** -2 / sum((a - o) ** -2 for o in x[:6] if o != a) for a in (0, 1, 3, 5, 7)
    ]
    bits = sum(entropy([share, 1 - share], base=2) for share in strays)
    assert values["output_uncertainty"] == pytest.approx(bits / 12, abs=1e-5)
    # The clusters' centres are the groups' means, 3.08 and 96.58.
    near = [(p - 3.08) ** -2 / ((p - 3.08) ** -2 + (p - 96.58) ** -2) for p in x]
    fuzziness = np.mean([entropy([share, 1 - share], base=2) for share in near])
    assert values["feature_space_uncertainty"] == pytest.approx(fuzziness, abs=1e-3)


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_measures_agree_with_naive_versions(seed, published):
    classes, columns = 2 + seed, 2 + seed % 2
    inputs, labels = make_blobs(240, columns, centers=classes, cluster_std=2.5, random_state=seed)
    values, space = measured(pd.DataFrame(inputs).add_prefix("x").assign(y=labels), published)
    points = ((inputs - inputs.min(axis=0)) / np.ptp(inputs, axis=0))[space.rows]
    labels = labels[space.rows]
    distances = cdist(points, points) + np.diag([np.inf] * 240)
    order, differs = distances.argsort(axis=1)[:, :5], labels != labels[:, None]
    nearest = distances.min(axis=1)
    if published:
        inconsistent = (differs & (distances < np.sqrt(columns / 240) / 2)).any(axis=1)
    else:
        inconsistent = (labels[order[:, 0]] != labels) & (nearest <= np.median(nearest))
    voted = [Counter(labels[row]).most_common(1)[0][0] for row in order]
    weights = [
        np.bincount(labels[row], distances[i, row] ** -2, classes) for i, row in enumerate(order)
    ]
    linear = cross_val_predict(
        LinearDiscriminantAnalysis(), points, labels, cv=PredefinedSplit(np.arange(240) % 5)
    )
    grid, overlap = np.linspace(0, 1, 20_001), 1
    for column in points.T:
        spans = [
            (grid >= column[labels == c].min()) & (grid <= column[labels == c].max())
            for c in range(classes)
        ]
        overlap *= np.mean(np.sum(spans, axis=0) >= 2)
    centres = np.array([points[labels == c].mean(axis=0) for c in range(classes)])
    for _ in range(200):
        memberships = cdist(points, centres) ** -2
        memberships /= memberships.sum(axis=1, keepdims=True)
        centres = (memberships**2).T @ points / (memberships**2).sum(axis=0)[:, None]

    assert values["inconsistency"] == pytest.approx(inconsistent.mean())
    assert values["boundary_complexity"] == pytest.approx(np.mean(voted != labels))
    assert values["output_uncertainty"] == pytest.approx(
        entropy(weights, base=classes, axis=1).mean(), abs=1e-4
    )
    assert values["linear_separability"] == pytest.approx(np.mean(linear == labels), abs=0.015)
    assert values["attribute_overlap"] == pytest.approx(overlap, abs=1e-3)
    assert values["feature_space_uncertainty"] == pytest.approx(
        entropy(memberships, base=classes, axis=1).mean(), abs=0.02
    )


SMALL = mixed_frame(40)


@pytest.mark.parametrize(
    "frame",
    [
        SMALL[:10],
        SMALL[["colour", "y"]],
        SMALL.assign(y=["rare", *SMALL.y[1:]]),
        SMALL.assign(a=np.nan, b=1.0, noise=1.0, colour="red"),
        SMALL.assign(a=SMALL.a * 1e300),
        noise_frame(30, 900),
    ],
    ids=["ten rows", "one category", "one-row class", "constant", "huge", "wide"],
)
def test_no_measure_is_ever_nan(frame):
    found = study.diagnose(problem_of(frame, roles=dict.fromkeys(frame.columns[:-1], Role.INPUT)))
    assert all(0 <= each.value <= 1 for each in found.measures.values())
    assert 0 <= found.forecast.low <= found.forecast.expected <= found.forecast.high <= 1
    assert np.isfinite([each.y for each in difficulty.learning_chart(found).series][-1]).all()


@pytest.mark.parametrize("jitter", [0, 0.001])
def test_copies_and_groups_do_not_make_noise_look_easy(jitter):
    frame = pd.concat([noise_frame(150, 4).assign(who=[f"p{n}" for n in range(150)])] * 6)
    frame["x0"] += np.random.default_rng(0).normal(0, jitter, 900)
    found = study.diagnose(problem_of(frame, roles={"who": Role.GROUP if jitter else Role.IGNORED}))
    assert found.measures["boundary_complexity"].value > 0.4
    assert found.forecast.expected < 0.62


def test_forecast_holds_a_known_best_accuracy():
    frame = noise_frame(3000, 5)
    frame["y"] = (frame.x0 > 0) ^ (np.random.default_rng(1).random(3000) < 0.2)
    found = study.diagnose(problem_of(frame))
    assert found.forecast.low < 0.8 < found.forecast.high < found.forecast.low + 0.15
    assert found.forecast.grade is Grade.MODERATE


def test_flipped_labels_lead_the_suspects_and_close_classes_lead_the_pairs():
    centres = [(0, 0), (3, 0), (20, 0), (0, 20)]
    inputs, labels = make_blobs(1000, centers=centres, random_state=0)
    labels[500:530] = (labels[500:530] + 2) % 4
    frame = pd.DataFrame(inputs).add_prefix("x").assign(y=labels.astype(float))
    frame.loc[:9, "y"] = np.nan
    found = study.diagnose(problem_of(frame))
    assert np.isin(found.suspects.rows[:30], range(500, 530)).mean() > 0.7
    # A row that was flipped where classes 0 and 1 mix is no surprise.
    assert np.isin(range(500, 530), found.suspects.rows).mean() > 0.7
    assert (found.confused[0].first, found.confused[0].second) == (0, 1)


def test_chance_is_what_shuffled_labels_measure():
    frame = noise_frame(2000, 2)
    frame["y"] = frame.x0 > 1
    _, space = measured(frame)
    shuffled, _ = measured(frame.assign(y=frame.y.sample(frac=1, random_state=1).to_numpy()))
    by_chance = measure(space, Monitor()).by_chance
    assert by_chance == pytest.approx({name: shuffled[name] for name in by_chance}, abs=0.03)


def test_a_sample_says_so_and_the_reduct_is_measured_too(monkeypatch):
    monkeypatch.setattr(spaces, "MAX_ROWS", 500)
    frame = mixed_frame(900).join(noise_frame(900, 12, seed=3).drop(columns="y"))
    found = study.diagnose(problem_of(frame), reducing=ReduceSettings())
    assert "500 of 900 rows" in difficulty.measured_rows(found)
    assert "±" in wording.figure(found, "boundary_complexity")
    before, after = (
        each["boundary_complexity"].value for each in (found.measures, found.reduct_measures)
    )
    assert after < before - 0.05


def test_the_study_on_generated_tables():
    survey = correlate_measures(None, draws=1).study
    assert len(survey.tables) == 29
    assert survey.with_accuracy()["boundary_complexity"][-1] < -0.95
    assert survey.between_measures()["inconsistency"][0] == pytest.approx(1)


def test_the_study_on_a_folder_with_noise_rows(tmp_path):
    (tmp_path / "empty.csv").touch()
    with pytest.raises(InputError, match="three tables"):
        correlate_measures(tmp_path)
    for seed in range(3):
        mixed_frame(150, seed).to_csv(tmp_path / f"{seed}.csv", index=False)
    clean, noisy = (correlate_measures(tmp_path, noise).study for noise in (False, True))
    assert clean.skipped == ("empty.csv: The file is empty.",)
    assert (
        noisy.values("boundary_complexity").mean()
        > clean.values("boundary_complexity").mean() + 0.05
    )
