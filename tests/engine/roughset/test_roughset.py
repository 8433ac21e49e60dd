from collections import defaultdict
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, noise_frame, problem_of
from sklearn.utils.estimator_checks import parametrize_with_checks

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Leaderboard, Monitor
from engine.base.settings import (
    ColumnChoice,
    MethodName,
    ReduceSettings,
    TrainSettings,
)
from engine.roughset.classifier import RuleClassifier
from engine.roughset.evidence import Verdict
from engine.roughset.selection import ReductSelector


@parametrize_with_checks([RuleClassifier(max_rules=5, cores=1), ReductSelector(tolerance=0)])
def test_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def blocks_of(frame, columns):
    blocks = defaultdict(list)
    for key, label in zip(map(tuple, frame[list(columns)].to_numpy()), frame.y, strict=True):
        blocks[key].append(label)
    return list(blocks.values())


def dependency(frame, columns):
    return sum(len(block) for block in blocks_of(frame, columns) if len(set(block)) == 1) / len(
        frame
    )


@pytest.mark.parametrize("backward", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_exact_reduct_core_and_approximations_agree_with_brute_force(seed, backward):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.choice(["p", "q", "?"], (12 + 3 * seed, 6))).add_prefix("c")
    names = list(frame.columns)
    frame["y"] = random.choice(["a", "b", "c"], len(frame))
    full = dependency(frame, names)
    keeping = [
        set(s) for n in range(1, 7) for s in combinations(names, n) if dependency(frame, s) == full
    ]
    reducts = [each for each in keeping if not any(other < each for other in keeping)]

    settings = ReduceSettings(tolerance=0, backward=backward)
    found = study.reduce(problem_of(frame), settings, curve=False, rules=False).reduction
    assert set(found.reduct) in reducts
    assert all(set(other.columns) in reducts for other in found.alternatives)
    assert set(found.core) == set.intersection(*reducts)
    assert found.dependency == found.full_dependency == pytest.approx(full)
    blocks = blocks_of(frame, found.reduct)
    for label, sets in zip("abc", found.approximations, strict=True):
        assert sets.lower == sum(len(block) for block in blocks if set(block) == {label})
        assert sets.upper == sum(len(block) for block in blocks if label in block)
    for column in found.columns[: len(found.reduct)]:
        without = dependency(frame, set(found.reduct) - {column.name})
        assert column.significance == pytest.approx(full - without)


def parity_frame(rows=1500, continuous=False):
    values = np.random.default_rng(0).normal(size=(rows, 25))
    frame = pd.DataFrame(values if continuous else (values > 0) * 1).add_prefix("x")
    return frame.assign(y=(values[:, [3, 11, 20]] > 0).sum(axis=1) % 2)


@pytest.mark.parametrize(("continuous", "tolerance"), [(False, None), (False, 0), (True, None)])
def test_finds_a_three_way_parity_among_25_columns(continuous, tolerance):
    problem = problem_of(parity_frame(continuous=continuous))
    found = study.reduce(problem, ReduceSettings(tolerance=tolerance), curve=False, rules=False)
    assert sorted(found.reduction.reduct) == ["x11", "x20", "x3"]


def test_noise_is_dropped_and_a_twin_has_its_stand_in():
    frame = mixed_frame(1000).join(noise_frame(1000, 8, seed=5).drop(columns="y"))
    found = study.reduce(problem_of(frame.assign(twin=frame.a * 2 + 0.5))).reduction
    assert set(found.reduct) in ({"a", "b", "colour"}, {"twin", "b", "colour"})
    verdicts = {column.name: column for column in found.columns}
    kept, dropped = ("a", "twin") if "a" in found.reduct else ("twin", "a")
    assert verdicts[dropped].stand_in[0] == kept
    assert verdicts[dropped].repeats == kept
    assert verdicts["x0"].stand_in is None
    assert verdicts["b"].stability == 1 > verdicts["x0"].stability
    assert found.curve[-1].accuracy == found.full_accuracy
    point = next(point for point in found.curve if point.columns == 3)
    assert (point.accuracy, point.score) == (found.accuracy, found.costs[0].score)


def test_a_picked_number_of_columns_is_kept_costed_and_trained_on():
    frame = mixed_frame(600).assign(day=pd.date_range("2020-01-01", periods=30).repeat(20))
    problem = problem_of(frame.sample(frac=1, random_state=0))
    found = study.reduce(problem, ReduceSettings(keep=1), rules=False).reduction
    assert (len(found.reduct), found.verdict, found.costs_nothing) == (1, Verdict.COSTS, False)
    assert found.costs[0].score == found.curve[0].score
    for columns, used in ((ColumnChoice.AUTO, 1), (ColumnChoice.ALL, len(found.columns))):
        settings = TrainSettings(
            MethodName.ENSEMBLE, 0.3, None, columns, reduce=ReduceSettings(keep=1)
        )
        trained = study.train(problem, settings).model.columns_used
        assert len(trained) == used
        assert found.reduct[0] in trained


def test_without_a_signal_no_column_is_dropped_and_no_claim_is_made():
    found = study.reduce(problem_of(noise_frame(400, 8)), rules=False).reduction
    assert (found.verdict, len(found.reduct)) == (Verdict.NO_SIGNAL, 8)
    assert found.accuracy < 0.57


def test_pins_bars_and_cuts_by_hand():
    settings = ReduceSettings(pinned=("noise",), barred=("a",), cuts={"b": (0.5, -0.25)})
    found = study.reduce(problem_of(mixed_frame()), settings, rules=False).reduction
    assert "noise" in found.reduct
    assert "a" not in found.reduct
    assert found.verdict is Verdict.COSTS
    assert next(column.cuts for column in found.columns if column.name == "b") == (-0.25, 0.5)
    with pytest.raises(InputError, match="both pinned and barred"):
        study.reduce(problem_of(mixed_frame()), ReduceSettings(pinned=("a",), barred=("a",)))


def test_auto_takes_the_reduct_only_when_it_costs_nothing():
    def columns_used(frame):
        monitor = Monitor(
            lambda event: isinstance(event, Leaderboard) and event.members[2:] and monitor.stop()
        )
        settings = TrainSettings(MethodName.ENSEMBLE, 600, columns=ColumnChoice.AUTO)
        return len(study.train(problem_of(frame), settings, monitor).model.columns_used)

    every_column_counts = noise_frame(600, 8)
    every_column_counts["y"] = every_column_counts.drop(columns="y").sum(axis=1) > 0
    assert columns_used(parity_frame()) == 3
    assert columns_used(every_column_counts) == 8
