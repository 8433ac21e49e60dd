"""Planted weak segments are found, and nothing else is."""

from dataclasses import replace

import numpy as np
import pytest
from segment_tables import (
    EVEN,
    WEAK,
    even_table,
    grouped_table,
    held_out_of,
    inputs_of,
    overlap,
    signal_of,
    two_classes,
    weak_table,
)

from engine.inference.weak_segments import weak_segments


@pytest.mark.parametrize("name", EVEN)
def test_a_model_that_is_equally_good_everywhere_has_none(name):
    assert not weak_segments(even_table(name, 0, 4000, 4))


@pytest.mark.parametrize("is_number", [False, True])
def test_the_luck_of_a_few_groups_is_no_weakness(is_number):
    held_out = grouped_table(0, 2000, is_number, size=40)
    assert not weak_segments(held_out)
    assert weak_segments(replace(held_out, targets=replace(held_out.targets, groups=None)))


@pytest.mark.parametrize("name", WEAK)
def test_a_planted_category_is_found_once(name):
    (found,) = weak_segments(weak_table(name, "10%: a category", 0, 6000, 4)[0])
    assert found.conditions == (("region", "C"),)


def test_a_pair_is_found_among_many_columns():
    held_out, is_weak = weak_table("Random labels, unseen", "10%: a pair", 0, 4000, 50)
    (found,) = weak_segments(held_out)
    assert {name for name, _ in found.conditions} == {"channel", "x4"}
    assert overlap(found, is_weak) > 0.8


def test_two_weaknesses_are_told_apart_and_a_leak_is_not_one():
    random = np.random.default_rng(0)
    columns = inputs_of(random, 6000, 4)
    signal, is_random = 2 * signal_of(columns), columns["region"] == "C"
    columns["x3"][is_gap := random.random(6000) < 0.1] = np.nan
    truth, chances = two_classes(random, signal, 2 * is_gap - signal * is_random)
    leak = np.where(truth & (random.random(6000) < 0.7), "closed", "open")
    held_out = held_out_of({**columns, "status": leak}, truth, chances, inputs=["x0", "x1", "x2"])
    assert {(each.conditions, each.flaw) for each in weak_segments(held_out)} == {
        ((("region", "C"),), "ranking"),
        ((("x3", "(no value)"),), "bias"),
    }


def test_a_weak_run_of_dates_is_found_among_thousands_of_years():
    random = np.random.default_rng(0)
    days, signal = random.integers(700_000, size=1500), 3 * random.normal(size=1500)
    columns, is_weak = {"made": np.datetime64("0100-01-01") + days}, days > 550_000
    (found,) = weak_segments(held_out_of(columns, *two_classes(random, signal, -signal * is_weak)))
    assert overlap(found, is_weak) > 0.8


@pytest.mark.parametrize("factor", [1e-9, 1e9])
def test_the_unit_of_a_number_changes_nothing(factor):
    held_out, _ = weak_table("Prices, 2.5 times the noise", "10%: a category", 0, 2000, 3)
    targets = replace(held_out.targets, truth=held_out.targets.truth * factor)
    scaled = replace(held_out, targets=targets, predictions=held_out.predictions * factor)
    (found,), (expected,) = weak_segments(scaled), weak_segments(held_out)
    assert found.error_ratio == pytest.approx(expected.error_ratio)


@pytest.mark.filterwarnings("error")
def test_perfect_and_constant_predictions_have_none():
    columns = inputs_of(np.random.default_rng(0), 300, 1)
    x, flat = columns["x0"], np.zeros(300)
    for pair in (x, x), (flat, flat), (x > 0, 1.0 * (x > 0)), (flat > 0, flat), (x > 9, flat + 0.5):
        assert not weak_segments(held_out_of(columns, *pair))
