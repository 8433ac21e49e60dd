"""Parts of models on real databases, where agreement must reach the last bit."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sql_runs import assert_within_limits

from engine.base.settings import Kind
from engine.export.graph import Bins, Gather, Graph, Input, Lookup, Trees, concat
from engine.export.lowering import columns, model  # noqa: F401
from engine.export.lowering.dispatch import lower
from engine.export.sql import Dialect, terms
from engine.export.sql.paths import RisingPath
from engine.export.sql.statement import statement
from engine.export.sql.steps import Layout
from engine.export.sql.unrolling import Unroller
from engine.tables.encoding.encoders import DATE_PARTS, _date_part
from tests.engine.export.test_lowering import EXACT, MATRIX

X = Input("x", Kind.NUMBER)


def text_of(values, dialect):
    outputs = {f"c{at}": each for at, each in enumerate(values)}
    return statement(Layout(list(outputs.values())), outputs, dialect, "t")


def terms_of(node, is_exact=False):
    return Unroller(Graph((), {"prediction": node}, ())).terms(node, is_exact)


def run(database, values, frame):
    return database.run(text_of(values, database.dialect), pd.DataFrame(frame)).to_numpy(
        float, True
    )


def test_rounding_to_float32_is_exact_on_halves_and_below_the_normal_range(database):
    random = np.random.default_rng(0)
    singles = (random.normal(size=500) * 10.0 ** random.integers(-47, 30, 500)).astype(np.float32)
    halves = singles + np.spacing(singles).astype(float) / 2
    values = np.concatenate([singles, halves, *(np.nextafter(halves, to) for to in (-1e99, 1e99))])
    found = run(
        database, [terms.to_float32(terms.term(terms.Op.NUMBER_COLUMN, value="x"))], {"x": values}
    )
    np.testing.assert_array_equal(found[:, 0], values.astype(np.float32))


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (4e12, 1), (-0.1, 1e-300), (0, 1e300)])
def test_a_cut_moves_to_the_first_double_that_reaches_it(database, offset, scale):
    cuts = np.sort(np.float32([0, 0.1, 30, 1e30, *np.random.default_rng(1).normal(size=40)]))

    def encoded(values):
        with np.errstate(over="ignore"):
            return ((values - offset) * scale).clip(-1e30, 1e30).astype(np.float32)

    edges = RisingPath(terms.NULL, (encoded,)).least_reaching(cuts.astype(float))
    edges, reached = edges[np.isfinite(edges)], cuts[np.isfinite(edges)]
    before = np.nextafter(edges, -np.inf)
    assert len(edges) > 40 and ((encoded(before) < reached) & (encoded(edges) >= reached)).all()
    values = np.concatenate([before, edges])
    node = Bins(((X - offset) * scale).clip(-1e30, 1e30).single(), cuts)
    found = run(database, terms_of(node), {"x": values})[:, 0]
    np.testing.assert_array_equal(found, cuts.searchsorted(encoded(values), "right"))


@pytest.mark.parametrize("part", EXACT, ids=lambda part: type(part).__name__)
def test_a_transform_that_trees_may_read_agrees_to_the_last_bit(database, part):
    frame = pd.DataFrame(MATRIX.astype(float)).add_prefix("x")
    node = lower(part, concat([Input(name, Kind.NUMBER) for name in frame]).single())
    expected = part.apply(MATRIX)
    # Past the largest float32 Discern has infinity, and a query a number that no cut reaches.
    found = run(database, terms_of(node, is_exact=True), frame)
    found[np.abs(found) > np.finfo(np.float32).max] *= np.inf
    np.testing.assert_array_equal(found, expected)


def test_a_date_and_its_parts_follow_the_calendar(database):
    seconds = np.random.default_rng(2).integers(-3e9, 5e9, 400)
    seconds[::2] -= seconds[::2] % 86_400
    column, days = Input("x", Kind.DATE), seconds / 86_400
    parts = columns._date_parts(column)
    node = concat([column, *(parts[part] for part in DATE_PARTS)])
    found = run(database, terms_of(node), {"x": pd.to_datetime(seconds, unit="s")})
    np.testing.assert_array_equal(found.T, [days, *(_date_part(days, p) for p in DATE_PARTS)])


def search_trees(n_leaves, count, is_chain):
    """Each gives a whole number from 0 to `n_leaves` - 1 back, and 0 for a gap."""
    children, thresholds, values = [], [], []

    def grow(low, high):
        at, middle = len(children), high - 1 if is_chain else (low + high) // 2
        children.append([-1, -1])
        thresholds.append(middle)
        values.append([low if low == high else 0])
        if low < high:
            children[at] = [grow(low, middle), grow(middle + 1, high)]
        return at

    roots = [grow(0, n_leaves - 1) for _ in range(count)]
    size = len(children)
    return Trees(
        X.single(),
        np.array(roots),
        np.array(children),
        np.zeros(size, int),
        np.float32(thresholds),
        np.ones(size, bool),
        {},
        csr_array(np.array(values, float) * np.searchsorted(roots, range(size), "right")[:, None]),
    )


@pytest.mark.parametrize(
    ("n_leaves", "count", "is_chain"), [(256, 1, False), (256, 1, True), (2, 1200, False)]
)
def test_the_largest_trees_and_sums_keep_within_every_limit(database, n_leaves, count, is_chain):
    values, x = terms_of(search_trees(n_leaves, count, is_chain)), np.arange(float(n_leaves))
    found = run(database, values, {"x": [*x, np.nan]})[:, 0]
    np.testing.assert_array_equal(found, np.append(x, 0) * count * (count + 1) / 2)
    assert_within_limits(text_of(values, Dialect.SQLSERVER), Dialect.SQLSERVER)


def test_a_value_that_is_used_twice_at_every_step_is_computed_once(database):
    node = X
    for _ in range(40):
        node = node * node
    assert len(text_of(terms_of(node), database.dialect)) < 5000
    assert run(database, terms_of(node), {"x": [-1.0, 0.0]}).tolist() == [[1], [0]]


def test_deep_nesting_is_spread_over_steps(database):
    value = column = terms.term(terms.Op.NUMBER_COLUMN, value="x")
    for at in range(60):
        value = terms.case([(terms.compare(column, ">", -at), value * 2)], 1)
    assert run(database, [value], {"x": [1.0, -57.5]}).tolist() == [[2.0**60], [4]]
    assert_within_limits(text_of([value], Dialect.SQLSERVER), Dialect.SQLSERVER)


def test_thousands_of_categories_are_told_apart_in_any_case(database):
    alphabet = "абвгдежзиклмнопрстуфхцчшщэюя"
    keys = [f"{alphabet[n % len(alphabet)]} x{n}" for n in range(1100)]
    codes = {"": np.nan, **dict(zip(keys, range(1100), strict=True))}
    code = Lookup(Input("x", Kind.CATEGORY), codes, np.nan, {})
    node = Gather(code.filled(1100), np.arange(1101.0)[:, None] ** 2)
    found = run(database, terms_of(node), {"x": [*map(str.upper, keys[::7]), "new", None]})
    np.testing.assert_array_equal(found[:, 0] ** 0.5, [*range(0, 1100, 7), 1100, 1100])
    is_listed = terms.among(terms.term(terms.Op.TEXT_COLUMN, value="x"), keys)
    is_other = [terms.case([(terms.negated(is_listed), 1)], 0)]
    assert run(database, is_other, {"x": [keys[0], keys[-1], "new", None]}).T.tolist() == [
        [0, 0, 1, 1]
    ]
    assert_within_limits(text_of(is_other, Dialect.ORACLE), Dialect.ORACLE)
