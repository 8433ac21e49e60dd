"""Each part's stated export against the part itself, run in ONNX Runtime."""

from dataclasses import replace

import numpy as np
import pytest
from onnx_runs import run_on_matrix, session_of

from engine.base.schema import PART_OF_KIND
from engine.base.settings import Kind
from engine.evaluation.links import AffineLink, LogLink
from engine.export.errors import NotExportable
from engine.export.graph import Graph, Input, Lookup, concat
from engine.export.lowering import columns, model  # noqa: F401
from engine.export.lowering.dispatch import LOWERINGS, lower
from engine.export.onnx_file import onnx_bytes
from engine.learners.features import transforms as t
from engine.learners.predictors.gaussian_process import GaussianProcess
from engine.learners.predictors.network import MeanNetwork, Network
from engine.roughset import rules
from engine.storage import project_file  # noqa: F401
from engine.tables.encoding.encoders import DATE_PARTS, _date_part

RANDOM = np.random.default_rng(0)
# Three quantities of very different sizes, and the codes of two categories.
MATRIX = np.column_stack(
    [RANDOM.normal(size=(300, 3)) * [1, 1e-3, 1e29], RANDOM.integers(4, size=(300, 2))]
).astype(np.float32)
MATRIX[RANDOM.random(MATRIX.shape) < 0.1] = np.nan
MATRIX[:3] = [[0], [1], [np.nan]]


def floats(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def test_every_stored_part_that_computes_states_its_export():
    methods = "apply", "predict", "inverse", "combine", "scores"
    computing = {
        kind for kind in PART_OF_KIND if any(callable(vars(kind).get(name)) for name in methods)
    }
    assert computing == set(LOWERINGS), "see “Stating a part's export” in docs/development.md"


def test_a_part_without_an_export_is_refused():
    class New(t.Plain):
        pass

    with pytest.raises(NotExportable):
        lower(New(np.arange(1)), Input("x", Kind.NUMBER))


QUANTITIES, NONE = np.arange(3), np.arange(0)
SCALED = t.Scaled(QUANTITIES, floats(3), np.float32([0.7, 900, 1e20]))
RAMPS = t.PiecewiseLinear(np.array([0, 0, 1]), np.float32([-1, 0, 0]), np.float32([0, 1, 1e-3]))
SUMS = t.Sums(np.array([0, 1]), np.array([1, 2]), np.float32([-300.1, 1e20]))
PROJECTED = t.Projected(SCALED, floats(3, 4), floats(4))
BINNED = t.Binned(np.array([0, 3, 4]), (np.float32([-1, 0, 1]), np.float32([1, 2]), floats(0)))
EXACT = [
    BINNED,
    t.Chained(
        BINNED, t.CellEncoding(QUANTITIES, BINNED.sizes, np.arange(2.0, 40, 3), floats(13, 1))
    ),
    t.Chained(BINNED, t.CellEncoding(QUANTITIES[1:2], np.array([4]), np.ones(1), floats(1, 1))),
    # Its keys are too large for float32 to tell apart.
    t.Chained(
        BINNED,
        t.CellEncoding(QUANTITIES[:2], np.array([2**31, 4]), 2**31 + np.arange(3.0), floats(3, 1)),
    ),
    SCALED,
    RAMPS,
    SUMS,
    t.Plain(np.array([4, 0]), floats(2)),
    t.Standardised(QUANTITIES, -(floats(3) ** 2), floats(3) ** 2, floats(3), floats(3)),
    t.Indicators(np.array([0, 3, 4, 3]), np.float32([np.nan, 1, np.nan, 3])),
    t.Ratios(np.array([0, 1, 2]), np.array([1, 2, 0])),
    t.TargetEncoding(np.array([3, 4]), np.array([4, 3]), floats(20, 2)),
    t.Chained(SUMS, replace(SCALED, features=np.array([0, 1, 1]))),
    t.Picked(t.Joined((RAMPS, t.Ratios(NONE, NONE), SCALED)), np.array([5, 0])),
    t.Joined((t.Projected(t.Plain(NONE), floats(0, 2), floats(2)), RAMPS)),
    PROJECTED,
    t.Rectified(PROJECTED),
]


@pytest.mark.parametrize("part", EXACT, ids=lambda part: type(part).__name__)
def test_a_transform_that_trees_may_read_agrees_to_the_last_bit(part):
    found = run_on_matrix(lambda matrix: lower(part, matrix.single()), MATRIX)
    np.testing.assert_array_equal(found, part.apply(MATRIX))


@pytest.mark.parametrize("link", [AffineLink(5e6, 3.0, None, 5e6 + 1), LogLink(2.0, 1.5)])
def test_a_smooth_network_on_waves_agrees(link):
    waves = t.FourierFeatures(PROJECTED)
    network = Network((floats(8, 5), floats(5, 1)), (floats(5), floats(1)), link, is_smooth=True)
    found = run_on_matrix(lambda matrix: lower(network, lower(waves, matrix.single())), MATRIX)
    wanted = network.predict(waves.apply(MATRIX))
    np.testing.assert_allclose(found, wanted, rtol=0, atol=1e-5 * np.ptp(wanted))


def test_a_mean_of_networks_on_cosines_agrees():
    cosines = t.Chained(SCALED, t.Cosines(np.array([0, 0, 2]), floats(3), floats(3)))
    mean = MeanNetwork(tuple(Network((floats(3, 2),), (floats(2),)) for _ in range(3)))
    found = run_on_matrix(lambda matrix: lower(mean, lower(cosines, matrix.single())), MATRIX)
    np.testing.assert_allclose(found, mean.predict(cosines.apply(MATRIX)), atol=1e-6)


@pytest.mark.parametrize("order", [0, 1])
@pytest.mark.parametrize("members", [([0, 1, 2], [4, 2], []), ([], [], [])])
def test_a_gaussian_process_agrees_in_each_region_and_on_its_points(order, members):
    inputs, members = floats(50, 3), tuple(np.int32(each) for each in members)
    process = GaussianProcess(
        np.ones(3), RANDOM.normal(size=(3, 3)), np.arange(3.0), inputs[: sum(map(len, members))],
        members, tuple(RANDOM.normal(size=len(each)) for each in members), order,
        LogLink(2.0), holds_rows=True,
    )  # fmt: skip
    found = run_on_matrix(lambda matrix: lower(process, matrix.single()), inputs)
    np.testing.assert_allclose(found, process.predict(inputs), rtol=1e-6)


@pytest.mark.parametrize("test", rules.Test)
def test_a_condition_agrees_on_its_cut_and_on_a_gap(test):
    book = rules.RuleBook((rules.Rule((rules.Condition(3, test, 1.0),), 1, 2.0),), np.zeros(2))
    found = run_on_matrix(lambda matrix: lower(book, matrix.single()), MATRIX)
    np.testing.assert_allclose(found, book.predict(MATRIX), atol=1e-6)


def test_the_parts_of_a_date_follow_the_calendar():
    days = np.arange(-135_200.0, 160_000)
    days = np.append(days + RANDOM.integers(1440, size=len(days)) / 1440, [np.nan, 5 - 1e-10])
    found = run_on_matrix(
        lambda x: concat([columns._date_parts(x)[p] for p in DATE_PARTS]), days[:, None]
    )
    np.testing.assert_array_equal(found.T, [_date_part(days, part) for part in DATE_PARTS])


def test_thousands_of_keys_are_told_apart_regardless_of_case():
    keys = [f"é({n}).*|\\ x" for n in range(1100)]
    column = Input("x", Kind.CATEGORY)
    lookup = Lookup(column, {"": np.nan}, -1, dict(zip(keys, range(1100), strict=True)))
    session = session_of(onnx_bytes(Graph((column,), {"prediction": lookup.double()}, ())))
    values = np.array([*map(str.upper, keys), "", "é(1)"], dtype=object)
    np.testing.assert_array_equal(session.run(None, {"x": values})[0], [*range(1100), np.nan, -1])
