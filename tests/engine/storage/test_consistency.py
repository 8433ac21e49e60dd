"""A file whose parts are impossible, or are for another kind of target, is refused."""

from dataclasses import replace
from math import inf, nan
from pathlib import Path

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.settings import MethodName, Metric, Policy, TaskKind
from engine.ensemble.model import Blend, Ensemble, WeightedMean
from engine.evaluation.links import SOFTMAX, AffineLink, LogLink
from engine.learners.features.transforms import Binned, CellEncoding, Chained, Plain
from engine.learners.predictors.bag import Bag, FoldModel
from engine.learners.predictors.forest import Forest
from engine.learners.predictors.network import MeanNetwork, Network
from engine.storage.model_file import load_model, save_model
from engine.storage.project_file import open_project, save_project
from engine.training.model import DecisionRule

FIXTURES = Path(__file__).parents[2] / "fixtures"
LINK, ONE = AffineLink(5.0, 2.0, 0.0, 9.0), np.ones(1)


@pytest.fixture(scope="module")
def numbers():
    return open_project(FIXTURES / "number-v3.discern")


@pytest.fixture(scope="module")
def classes():
    return open_project(FIXTURES / "rules-v2.discern")


def constant(link=LINK, n_outputs=1):
    weights, bias = np.zeros((0, n_outputs), np.float32), np.ones(n_outputs, np.float32)
    return FoldModel(Plain(np.arange(0)), Network((weights,), (bias,), link))


def stump(link):
    zero, pair = np.zeros(1, np.int32), np.arange(2, dtype=np.int32)
    forest = Forest(zero, np.zeros((1, 2), np.int32), zero, ONE, pair, zero, ONE, ONE, link)
    return FoldModel(Plain(np.arange(1)), forest)


def blended(blend):
    return Ensemble((Bag("Network", (constant(),)),), blend)


def reloaded(model, folder):
    save_model(model, folder / "m.dmodel")
    return load_model(folder / "m.dmodel")


def test_the_parts_that_are_spoiled_below_are_accepted_whole(numbers, classes, tmp_path):
    whole = constant(), constant(LogLink(5.0)), stump(LINK), blended(WeightedMean(ONE, LINK))
    for predictor in whole:
        reloaded(replace(numbers.result.model, predictor=predictor), tmp_path)
    reloaded(replace(classes.result.model, predictor=constant(SOFTMAX, 2)), tmp_path)


@pytest.mark.parametrize(
    "predictor",
    [
        constant(SOFTMAX),
        constant(n_outputs=2),
        constant(replace(LINK, mean=inf)),
        constant(replace(LINK, deviation=0.0)),
        constant(replace(LINK, deviation=-2.0)),
        constant(replace(LINK, low=10.0)),
        constant(replace(LINK, high=nan)),
        constant(LogLink(0.0)),
        constant(LogLink(inf, 0.0, 9.0)),
        stump(None),
        blended(Blend(ONE, 1.0, ONE, 0.0)),
        blended(WeightedMean(ONE, LINK, offset=inf)),
        blended(WeightedMean(np.ones(2), LINK)),
        blended(WeightedMean(ONE, SOFTMAX)),
    ],
)
def test_a_predictor_that_cannot_give_a_number_is_refused(numbers, tmp_path, predictor):
    with pytest.raises(InputError, match="damaged"):
        reloaded(replace(numbers.result.model, predictor=predictor), tmp_path)


def test_a_model_with_parts_for_the_other_task_is_refused(numbers, classes, tmp_path):
    number, two = numbers.result.model, classes.result.model
    for model in (
        replace(number, intervals=None),
        replace(number, intervals=replace(number.intervals, coverage=1.5)),
        replace(number, accuracy=0.9),
        replace(number, decision_rule=DecisionRule(Policy(), ONE)),
        replace(number, labelling=replace(number.labelling, classes=("a",))),
        replace(two, predictor=constant(LINK, 2)),
        replace(two, intervals=number.intervals),
        replace(two, accuracy=None),
    ):
        with pytest.raises(InputError, match="damaged"):
            reloaded(model, tmp_path)


def test_damaged_crosses_and_rows_that_are_held_unsaid_are_refused(tmp_path):
    model = load_model(FIXTURES / "rows-v3.dmodel")
    binned = Binned(np.arange(1), (np.float32([1, 2]),))
    cells = CellEncoding(np.arange(1), np.array([4]), np.arange(3.0), np.ones((3, 1), np.float32))

    def crossed(binned, cells):
        network = Network((np.ones((1, 1), np.float32),), (np.ones(1, np.float32),), LINK)
        return replace(model, predictor=FoldModel(Chained(binned, cells), network))

    reloaded(crossed(binned, cells), tmp_path)
    unsaid = tuple(replace(bag, holds_rows=False) for bag in model.predictor.bags)
    for spoiled in (
        crossed(replace(binned, cuts=(np.float32([2, 1]),)), cells),
        crossed(replace(binned, cuts=()), cells),
        crossed(binned, replace(cells, table=cells.table[:2])),
        crossed(binned, replace(cells, keys=cells.keys[::-1])),
        crossed(binned, replace(cells, features=np.array([1]))),
        crossed(binned, replace(cells, sizes=np.array([-4]))),
        replace(model, predictor=MeanNetwork(())),
        replace(model, predictor=replace(model.predictor, bags=unsaid)),
    ):
        with pytest.raises(InputError, match="damaged"):
            reloaded(spoiled, tmp_path)


def with_first(rows, **changes):
    return replace(rows[0], **changes), *rows[1:]


SPOILED_RESULTS = {
    "infinite error": lambda r: {"scores": replace(r.scores, rmse=inf)},
    "negative error": lambda r: {"scores": replace(r.scores, baseline_mae=-1.0)},
    "aim for classes": lambda r: {"settings": replace(r.settings, metric=Metric.AUC)},
    "method for classes": lambda r: {
        "settings": replace(r.settings, method=MethodName.EVOLUTION),
        "trace": None,
    },
    "no ranges": lambda r: {"oof_intervals": None},
    "too few ranges": lambda r: {"oof_intervals": r.oof_intervals[1:]},
    "reversed ranges": lambda r: {"oof_intervals": r.oof_intervals[:, ::-1]},
    "too few scales": lambda r: {"oof_scales": r.oof_scales[1:]},
    "zero scales": lambda r: {"oof_scales": 0 * r.oof_scales},
    "two outputs": lambda r: {"oof_predictions": r.oof_intervals},
    "no truth": lambda r: {"targets": replace(r.targets, truth=r.targets.truth * nan)},
    "short truth": lambda r: {"targets": replace(r.targets, truth=r.targets.truth[1:])},
    "no loss": lambda r: {"leaderboard": with_first(r.leaderboard, loss=nan)},
    "half an interval": lambda r: {
        "comparisons": {**r.comparisons, "mae": with_first(r.comparisons["mae"], interval=(1.0,))}
    },
}


def assert_refused(state, folder):
    save_project(state, folder / "p.discern")
    with pytest.raises(InputError, match="damaged, or is not a Discern project"):
        open_project(folder / "p.discern")


@pytest.mark.parametrize("fault", SPOILED_RESULTS)
def test_an_impossible_result_is_refused(numbers, tmp_path, fault):
    result = replace(numbers.result, **SPOILED_RESULTS[fault](numbers.result))
    assert_refused(replace(numbers, result=result), tmp_path)


def test_a_project_with_parts_for_the_other_task_is_refused(numbers, classes, tmp_path):
    as_classes = replace(numbers.problem.labelling, task=TaskKind.CLASSES)
    for state in (
        replace(numbers, result=replace(numbers.result, scores=classes.result.scores)),
        replace(classes, result=replace(classes.result, scores=numbers.result.scores)),
        replace(numbers, problem=replace(numbers.problem, labelling=as_classes)),
        replace(numbers, history=with_first(numbers.history, metric=Metric.ACCURACY)),
    ):
        assert_refused(state, tmp_path)
