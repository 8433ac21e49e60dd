import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of
from little_work import shorten_published_work
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from engine import study
from engine.base import clock
from engine.base.errors import InputError
from engine.base.progress import CurvePoint, Leaderboard, Monitor
from engine.base.settings import (
    ColumnChoice,
    CorrectionSettings,
    MethodName,
    Metric,
    Role,
    TrainSettings,
)
from engine.correction.classifier import CorrectionClassifier
from engine.correction.feature_split import correlated_features, feature_split_for, usual_side
from engine.correction.lasso import fit_lasso
from engine.correction.refereeing import RefereeTrainer
from engine.evaluation.curves import curves_of
from engine.inference.scoring import score_table
from engine.learners.data import TrainingData
from engine.parallel.threads import one_thread_per_task
from engine.storage.model_file import load_model, save_model
from engine.tables.table import Source

CORRECTION = TrainSettings(MethodName.CORRECTION, 5)
BOTH_WAYS = pytest.mark.parametrize("published", [False, True], ids=["default", "published"])


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    shorten_published_work(monkeypatch)


@parametrize_with_checks([CorrectionClassifier(cores=1)])
def test_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def halves(rows, seed=0, classes=2, rarity=0.0):
    """The numbers and the categories each hold half of what there is to know."""
    random, law = np.random.default_rng(seed), np.random.default_rng(7)
    numbers, codes = random.normal(size=(rows, 2)), random.integers(5, size=(2, rows))
    scores = numbers @ law.normal(0, 1, (2, classes)) + random.gumbel(size=(rows, classes))
    scores += sum(law.normal(0, 1, (5, classes))[each] for each in codes)
    scores[:, 0] += rarity
    return pd.DataFrame(numbers.round(3), columns=["a", "b"]).assign(
        shop=[f"s{n}" for n in codes[0]], town=[f"t{n}" for n in codes[1]], y=scores.argmax(axis=1)
    )


def score(model, frame):
    return score_table(model, Source("new", frame=frame))


@pytest.mark.parametrize("classes", [2, 3])
def test_the_lasso_finds_what_scikit_learn_finds(classes):
    random = np.random.default_rng(0)
    inputs = (random.normal(size=(400, 6)) * [1, 2, 0.5, 1, 1, 3] + 1).astype(np.float32)
    labels = (inputs[:, :classes] + random.gumbel(size=(400, classes))).argmax(axis=1)
    weights, _ = fit_lasso(inputs, labels, np.zeros((400, classes)), np.append(np.full(6, 10), 0))
    theirs = LogisticRegression(C=0.1, l1_ratio=1, solver="saga", tol=1e-6, max_iter=20_000)
    expected = theirs.fit(inputs, labels).coef_.T
    np.testing.assert_allclose(weights[:, -expected.shape[1] :], expected, atol=0.03)
    assert (expected == 0).any()


def test_columns_go_by_their_kind_unless_they_are_given():
    frame = mixed_frame().assign(flag=np.arange(300) % 2)
    problem = problem_of(frame)
    encoders, data = study.prepare(problem)

    def feature_split(**given):
        found = feature_split_for(CorrectionSettings(**given), encoders, data.features)
        return found.network, found.forest

    assert feature_split() == ((3, 4), (0, 1, 2))
    assert [usual_side(column) for column in problem.inputs] == ["forest"] * 3 + ["network"] * 2
    assert feature_split(network=("a",), forest=("colour",)) == ((0, 4), (1, 2, 3))
    assert feature_split(forest=("colour", "flag")) == ((0, 1, 2, 3, 4),) * 2
    with pytest.raises(InputError, match="both"):
        feature_split(network=("a",), forest=("a",))


def test_the_articles_filter_agrees_with_a_table_of_correlations():
    frame = noise_frame(500, 4)
    frame["x1"] = frame.x0 + 0.5 * frame.x1
    frame["x3"] = frame.y + 0.3 * frame.x3
    strongest = (frame.corr().abs() - np.eye(5)).max().to_numpy()[:4]
    _, data = study.prepare(problem_of(frame))
    kept = correlated_features(data, 0.7)
    assert kept[-1].tolist() == np.flatnonzero(strongest > 0.7).tolist() == [0, 1, 3]
    settings = replace(CORRECTION, correction=CorrectionSettings(correlation=0.7))
    assert study.train(problem_of(frame), settings).model.columns_used == ("x0", "x1", "x3")
    with pytest.raises(InputError, match="No column correlates"):
        correlated_features(data, 0.99)


@pytest.mark.parametrize("classes", [2, 5])
def test_it_beats_both_parts_with_probabilities_that_hold_on_new_rows(classes):
    result = study.train(problem_of(halves(3000, classes=classes)), CORRECTION)
    corrected, *parts = result.leaderboard
    assert corrected.loss < min(part.loss for part in parts) - 0.01
    assert result.disputes.fixed > result.disputes.broken
    new = halves(8000, 1, classes)
    scored = score(result.model, new)
    assert scored.summary.log_loss == pytest.approx(corrected.loss, abs=0.04)
    assert (
        curves_of(scored.probabilities[:, 1], new.y.to_numpy() == 1)["calibration"].figure < 0.025
    )


@BOTH_WAYS
def test_the_labels_of_scored_rows_are_never_read(published):
    result = study.train(problem_of(halves(1200)), replace(CORRECTION, published=published))
    new = halves(500, 1)
    shuffled = new.assign(y=np.random.default_rng(0).permutation(new.y))
    first, *others = (score(result.model, f) for f in (new, shuffled, new.drop(columns="y")))
    for other in others:
        np.testing.assert_array_equal(other.probabilities, first.probabilities)
        np.testing.assert_array_equal(other.review, first.review)
    disputed = np.mean(["disputed" in reason for reason in first.review])
    assert disputed == pytest.approx(len(result.disputes.rows) / 1200, abs=0.08)


@one_thread_per_task()
def test_the_referee_learns_what_neither_model_can_see():
    random = np.random.default_rng(0)
    number, kind = random.normal(size=4000), random.integers(4, size=4000)
    # Odd kinds follow the number and even ones do not, which only both together can tell.
    signal = np.where(kind % 2, 5 * number, 4) * np.where(kind == 0, -1, 1)
    labels = (signal + random.logistic(size=4000) > 0).astype(int)
    data = TrainingData.of(np.column_stack([number, kind]), labels, levels=[0, 4])
    method = CorrectionClassifier()
    outcome = method.learn(data, Monitor(), clock.now() + 5)
    pooled = data.assess(RefereeTrainer(data, method.members_, 1).pool([1, 1]).oof_predictions)
    assert data.assess(outcome.oof_predictions).log_loss < pooled.log_loss - 0.01


def test_rare_positives_are_disputed_and_found():
    frame = halves(6000, rarity=5.5)
    result = study.train(problem_of(frame), replace(CORRECTION, metric=Metric.BALANCED_ACCURACY))
    assert frame.y.mean() < 0.08
    assert len(result.disputes.rows) > 600
    # The table is made by a logistic law, so logistic regression is as good as any model can be.
    best = LogisticRegression(class_weight="balanced")
    inputs = pd.get_dummies(frame.drop(columns="y"))
    reachable = cross_val_score(best, inputs, frame.y, scoring="balanced_accuracy").mean()
    assert result.scores.score > reachable - 0.05 > 0.55


@BOTH_WAYS
def test_no_single_model_is_delivered_under_its_name(published):
    frame = noise_frame(300, 2)
    frame["x0"] += 30 * frame.y
    frame["x1"] += 30 * frame.y
    result = study.train(problem_of(frame), replace(CORRECTION, published=published))
    assert result.model.method == "Corrected network"
    assert len(result.model.predictor.pairs[0].models) == 2
    assert not result.disputes.fell_back
    assert score(result.model, frame).summary.to_review == 0


@pytest.mark.parametrize(
    ("classes", "rarity", "roles"),
    [(2, 0, {}), (2, 3, {}), (4, 0, {}), (2, 0, {"day": Role.TIME})],
    ids=["even", "rare", "many", "time"],
)
def test_as_published_a_shared_answer_stands(tmp_path, classes, rarity, roles):
    frame = halves(900, 0, classes, rarity).assign(**dict.fromkeys(roles, np.arange(900)))
    settings = TrainSettings(MethodName.CORRECTION, published=True)
    result = study.train(problem_of(frame, roles=roles), settings)
    save_model(result.model, tmp_path / "m.dmodel")
    new = halves(2000, 1, classes, rarity)
    held_out = [candidate.oof_predictions for candidate in result.candidates]
    models = [replace(result.model, predictor=c.predictor) for c in result.candidates[1:]]
    scored = [score(model, new) for model in (load_model(tmp_path / "m.dmodel"), *models)]
    for corrected, network, forest in (held_out, [each.probabilities for each in scored]):
        agree = network.argmax(axis=1) == forest.argmax(axis=1)
        assert 0.2 < agree.mean() < 0.99
        np.testing.assert_array_equal(corrected[agree].argmax(axis=1), forest[agree].argmax(axis=1))
    # Outside the disputes nothing is fitted; within them the referee is at work.
    corrected, network, forest = held_out
    mean = np.sqrt((network + 1e-7) * (forest + 1e-7))
    is_mean = np.isclose(corrected, mean / mean.sum(axis=1, keepdims=True), atol=1e-4).all(axis=1)
    assert np.delete(is_mean, result.disputes.rows).all()
    assert is_mean[result.disputes.rows].mean() < 0.9


@one_thread_per_task()
def test_as_published_it_says_what_a_limit_left_undone():
    _, data = study.prepare(problem_of(halves(600)))
    method = CorrectionClassifier(published=True)
    assert not method.learn(data, Monitor(), math.inf).cut_short
    assert [set(part.rounds) for part in method.record_] == [{8}, {10}]
    (shortfall,) = method.learn(data, Monitor(), clock.now() + 0.3).cut_short
    assert shortfall.done < shortfall.planned == 2


def test_a_replay_chooses_between_the_same_two_forests():
    frame = noise_frame(600, 2).assign(y=lambda f: (f.x0 * f.x1 > 0).astype(int))
    result = study.train(problem_of(frame), replace(CORRECTION, seconds=30))
    assert len(result.trace.records["correction"].parts) == 3
    again = study.replay(problem_of(frame), result)
    np.testing.assert_array_equal(again.oof_predictions, result.oof_predictions)


@BOTH_WAYS
def test_shuffled_labels_score_at_chance(published):
    settings = replace(CORRECTION, published=published, seconds=1)
    scores = [
        study.train(problem_of(noise_frame(100, 40, seed)), settings).scores for seed in range(4)
    ]
    assert np.mean([each.accuracy for each in scores]) < 0.57


@BOTH_WAYS
@pytest.mark.parametrize("case", ["time", "reduct"])
def test_the_model_needs_only_the_columns_that_it_names(published, case):
    frame = halves(900).assign(day=np.arange(900), junk=np.arange(900) * 7 % 13)
    problem = problem_of(frame, roles={"day": Role.TIME if case == "time" else Role.IGNORED})
    columns = ColumnChoice.REDUCT if case == "reduct" else ColumnChoice.ALL
    model = study.train(problem, replace(CORRECTION, published=published, columns=columns)).model
    narrow = score(model, frame[list(model.columns_used)]).probabilities
    wide = score(replace(model, columns_used=tuple(model.places)), frame).probabilities
    np.testing.assert_array_equal(narrow, wide)


def test_both_models_report_and_stop_keeps_the_network():
    events = []

    def listen(event):
        events.append(event)
        if isinstance(event, CurvePoint) and event.model == "Forest alone":
            monitor.stop()

    monitor = Monitor(listen)
    result = study.train(problem_of(halves(3000)), replace(CORRECTION, cores=1), monitor)
    assert {e.model for e in events if isinstance(e, CurvePoint)} == {
        "Network alone",
        "Forest alone",
    }
    assert any(isinstance(event, Leaderboard) for event in events[:-1])
    assert result.stopped
    assert result.model.columns_used == ("shop", "town")
    assert [row.name for row in result.leaderboard] == [result.model.method] == ["Network alone"]
