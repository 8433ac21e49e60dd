"""Ranges hold what they promise on fresh rows, and are narrow where they can be."""

from dataclasses import replace

import numpy as np
import pytest
from number_errors import KINDS, Rows, drawn, fitted
from scipy import stats

from engine.base.errors import InputError
from engine.evaluation.scores import ScoredTargets


def bounds_of(ranges, rows):
    return ranges.bounds(rows.matrix, rows.predictions[:, None])


def covers(bounds, rows):
    return (bounds[:, 0] <= rows.truth) & (rows.truth <= bounds[:, 1])


def mean_coverage(kind, rows, draws):
    tables = (drawn(kind, rows, seed, fresh=500) for seed in range(draws))
    return np.mean([covers(bounds_of(fitted(old)[0], new), new).mean() for old, new in tables])


@pytest.mark.parametrize("kind", ["even", "uneven", "prices", "counts"])
def test_each_fifth_of_the_predictions_is_covered(kind):
    scored, fresh = drawn(kind, 8000, fresh=20_000)
    ranges, _, shown = fitted(scored)
    is_covered = covers(bounds_of(ranges, fresh), fresh)[np.argsort(fresh.predictions)]
    np.testing.assert_allclose(is_covered.reshape(5, -1).mean(axis=1), 0.9, atol=0.025)
    assert covers(shown, scored).mean() == pytest.approx(0.9, abs=0.01)


@pytest.mark.parametrize("coverage", [0.5, 0.8, 0.925, 0.99])
def test_normal_errors_get_the_normal_quantiles_at_any_coverage(coverage):
    scored, fresh = drawn("even", 8000)
    reaches = bounds_of(fitted(scored)[0].at(coverage), fresh) - fresh.predictions[:, None]
    np.testing.assert_allclose(reaches.mean(axis=0), stats.norm.interval(coverage), rtol=0.1)


@pytest.mark.parametrize("coverage", [0.49, 1, np.nan])
def test_a_coverage_out_of_range_is_refused(coverage):
    with pytest.raises(InputError, match=r"from 0\.5 to 0\.99"):
        fitted(drawn("even", 30)[0])[0].at(coverage)


@pytest.mark.parametrize(
    ("kind", "rows", "draws"),
    [("prices", 30, 30), ("groups", 400, 20), ("noisier", 1000, 6), ("growing", 1000, 3)],
)
def test_few_rows_new_groups_and_later_rows_are_covered(kind, rows, draws):
    assert 0.875 < mean_coverage(kind, rows, draws) < 0.94


@pytest.mark.parametrize("kind", ["uneven", "prices", "counts", "zeros"])
def test_ranges_are_narrower_than_constant_ones(kind):
    scored, fresh = drawn(kind, 2000)
    constant = 2 * np.quantile(np.abs(scored.truth - scored.predictions), 0.9)
    assert np.diff(bounds_of(fitted(scored)[0], fresh)).mean() < 0.92 * constant


def test_width_follows_the_column_that_sets_the_noise_only_if_it_is_allowed():
    scored, fresh = drawn("uneven", 2000)
    widths = np.diff(bounds_of(fitted(scored)[0], fresh))[:, 0]
    assert stats.spearmanr(widths, fresh.matrix[:, 1]).statistic > 0.9
    barred = fitted(scored, allowed=[0, 2])[0]
    blanked = fresh._replace(matrix=fresh.matrix * np.float32([1, np.nan, 1, *[np.nan] * 3]))
    np.testing.assert_array_equal(bounds_of(barred, blanked), bounds_of(barred, fresh))


def test_skewed_errors_reach_further_on_their_long_side():
    scored, fresh = drawn("even", 3000)
    truth = scored.predictions + np.random.default_rng(0).gamma(4, size=3000) - 3
    ranges = fitted(scored._replace(targets=replace(scored.targets, truth=truth)))[0]
    low, high = (bounds_of(ranges, fresh) - fresh.predictions[:, None]).mean(axis=0)
    assert high > -1.5 * low


def test_a_value_that_most_rows_have_is_inside_their_ranges():
    scored, fresh = drawn("zeros", 3000)
    assert np.mean(bounds_of(fitted(scored)[0], fresh)[:, 0] == 0) > 0.99


def test_rows_near_a_cap_are_covered_as_well_as_those_at_it():
    scored, fresh = drawn("capped", 4000, fresh=20_000)
    is_covered = covers(bounds_of(fitted(scored)[0], fresh), fresh)
    assert is_covered[(fresh.predictions > 0.85) & (fresh.predictions < 1)].mean() > 0.85


def test_counts_get_whole_bounds_or_the_prediction_itself():
    scored, fresh = drawn("counts", 500)
    bounds = bounds_of(fitted(scored)[0], fresh)
    assert ((bounds % 1 == 0) | (bounds == fresh.predictions[:, None])).all()
    assert not np.signbit(bounds).any()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rows", [5, 600])
def test_ranges_are_nested_around_the_prediction_and_within_the_limits(kind, rows):
    scored, fresh = drawn(kind, rows, fresh=200)
    ranges, _, shown = fitted(scored)
    ranges.check(6)
    assert (np.diff(np.insert(shown, 1, scored.predictions, axis=1)) >= 0).all()
    lows, highs = np.array([bounds_of(ranges.at(c), fresh) for c in (0.5, 0.777, 0.9, 0.99)]).T
    assert (np.diff(np.column_stack([lows[:, ::-1], fresh.predictions, highs])) >= 0).all()
    if kind in ("prices", "counts", "zeros", "growing"):
        assert lows.min() >= 0
    if kind == "capped" and rows > 5:
        assert highs.max() == 1


def test_a_row_alone_gets_the_bounds_that_it_has_in_a_batch():
    scored, fresh = drawn("uneven", 1000)
    fresh.matrix[::7, 1] = np.nan
    ranges, predictions = fitted(scored)[0], fresh.predictions[:, None]
    alone = [ranges.bounds(fresh.matrix[[at]], predictions[[at]])[0] for at in range(0, 3000, 10)]
    np.testing.assert_array_equal(alone, bounds_of(ranges, fresh)[::10])


def with_noisier_fold(scored, fold):
    is_own = scored.targets.folds == fold
    truth = scored.truth + 3 * is_own * (scored.truth - scored.predictions)
    return scored._replace(targets=replace(scored.targets, truth=truth))


def test_a_fold_s_scales_are_learned_without_it():
    scored = drawn("uneven", 500)[0]
    is_same = fitted(scored)[1] == fitted(with_noisier_fold(scored, 2))[1]
    np.testing.assert_array_equal(is_same, scored.targets.folds == 2)


def test_in_time_order_a_block_s_ranges_know_neither_its_errors_nor_later_ones():
    scored = drawn("steady", 500)[0]
    is_same = (fitted(scored)[2] == fitted(with_noisier_fold(scored, 2))[2]).all(axis=1)
    np.testing.assert_array_equal(is_same, scored.targets.folds <= 2)


def test_shifts_between_periods_widen_the_ranges():
    scored, fresh = drawn("steady", 2000)
    truth = scored.truth + np.array([1, -1, 1, -1])[scored.targets.folds]
    forward, unordered = (
        fitted(scored._replace(targets=replace(scored.targets, truth=truth, in_time_order=flag)))[0]
        for flag in (True, False)
    )
    widths = [np.diff(bounds_of(each, fresh)).mean() for each in (forward, unordered)]
    assert widths[0] > 1.08 * widths[1]


def test_one_wild_value_hardly_moves_the_ranges():
    scored, fresh = drawn("even", 300)
    before = np.diff(bounds_of(fitted(scored)[0], fresh)).mean()
    scored.truth[3] = 1e12
    assert np.diff(bounds_of(fitted(scored)[0], fresh)).mean() == pytest.approx(before, rel=0.08)


@pytest.mark.parametrize("kind", ["prices", "steady"])
@pytest.mark.parametrize("unit", [2.0**-200, 2.0**200])
def test_the_target_s_unit_does_not_matter(kind, unit):
    scored, fresh = drawn(kind, 300)
    targets = replace(scored.targets, truth=scored.truth * unit)
    ranges = fitted(Rows(scored.matrix, scored.predictions * unit, targets))[0]
    bounds = ranges.bounds(fresh.matrix, fresh.predictions[:, None] * unit)
    np.testing.assert_allclose(bounds / unit, bounds_of(fitted(scored)[0], fresh), atol=1e-4)


@pytest.mark.parametrize("in_time_order", [False, True])
def test_exact_predictions_from_empty_columns_get_ranges_of_no_width(in_time_order):
    truth = np.arange(40) % 3 + 0.5
    targets = ScoredTargets(truth, np.arange(40) // 10, np.arange(40) // 10, None, in_time_order)
    rows = Rows(np.full((40, 2), np.nan), truth, targets)
    np.testing.assert_array_equal(fitted(rows)[2], np.column_stack([truth, truth]))


def test_no_row_s_value_is_kept():
    scored = drawn("uneven", 101)[0]
    ranges = fitted(scored)[0]
    ramps, scale, quantiles = ranges.scale.factor.transform.parts[0], ranges.scale, ranges.quantiles
    kept = [ramps.lows, ramps.highs, scale.knots, scale.sizes, quantiles.knots, quantiles.reaches]
    values = np.concatenate([scored.matrix.ravel(), scored.predictions, scored.truth])
    assert len(ramps.lows)
    assert not any(np.isin(each, values).any() for each in kept)


def test_damaged_ranges_fail_their_check():
    ranges = fitted(drawn("uneven", 600)[0])[0]
    scale, quantiles = ranges.scale, ranges.quantiles
    upside_down = replace(quantiles.support, low=1.0, high=0.0)
    for changes in (
        {"coverage": 1.5},
        {"scale": replace(scale, sizes=-scale.sizes)},
        {"scale": replace(scale, knots=scale.knots[::-1])},
        {"quantiles": replace(quantiles, reaches=quantiles.reaches[:, 1:])},
        {"quantiles": replace(quantiles, reaches=quantiles.reaches * np.nan)},
        {"quantiles": replace(quantiles, support=upside_down)},
    ):
        with pytest.raises(ValueError, match="malformed"):
            replace(ranges, **changes).check(6)
    with pytest.raises(IndexError):
        ranges.check(1)
