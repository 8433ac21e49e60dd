"""Classes or a number, and what is said of a target's bad cells."""

import numpy as np
import pandas as pd
import pytest

from engine.base.settings import Kind, ReadOptions, TargetSpec, TaskKind
from engine.tables.audit.task import read_target
from engine.tables.notices import Topic
from engine.tables.reading.reader import read_table
from engine.tables.table import Expected, Source

CLASSES, NUMBER = TaskKind.CLASSES, TaskKind.NUMBER
PRICES = [100 + 2.5 * n for n in range(120)]
RATINGS = [1, 2, 3, 4, 5] * 24


def table_of(cells, options=None, expected=None):
    frame = pd.DataFrame({"x": np.arange(len(cells)) % 7, "y": list(map(str, cells))})
    return read_table(Source("t", text=frame.to_csv(index=False)), options, expected=expected)


def target_of(cells, options=None, **target_spec):
    return read_target(table_of(cells, options), TargetSpec("y", **target_spec))


def said(target, topic):
    return " ".join(notice.text for notice in target.notices if notice.topic is topic)


@pytest.mark.parametrize(
    ("cells", "by_default", "is_pointed_out"),
    [
        (PRICES, NUMBER, False),
        (PRICES[:15], NUMBER, False),
        ([2 * n for n in range(30)] * 4, NUMBER, False),
        (list(range(30)) * 4, CLASSES, True),
        (RATINGS, CLASSES, True),
        ([*RATINGS, *["unsure"] * 9], CLASSES, True),
        ([0, 1] * 60, CLASSES, False),
    ],
)
def test_the_task_unless_another_is_asked_for(cells, by_default, is_pointed_out):
    target = target_of(cells)
    assert (target.labelling.task, target.obstacle) == (by_default, None)
    assert bool(said(target, Topic.TASK)) == is_pointed_out
    assert not said(target_of(cells, task=CLASSES), Topic.TASK)
    assert target_of(cells, task=NUMBER).labels.tolist() == [c for c in cells if c != "unsure"]


def test_values_that_recur_can_be_classes_and_a_category_a_number():
    assert len(target_of([2 * n for n in range(30)] * 4, task=CLASSES).labelling.classes) == 30
    as_category = ReadOptions(kinds={"y": Kind.CATEGORY})
    assert target_of(PRICES, as_category, task=NUMBER).labels.tolist() == PRICES


@pytest.mark.parametrize(
    ("cells", "target_spec", "cause"),
    [
        (PRICES, {"task": CLASSES}, "--ranges"),
        (["low", "high"] * 9, {"task": NUMBER}, "holds words"),
        ([f"2020-01-{n}" for n in range(10, 30)], {"task": NUMBER}, "holds dates"),
        (PRICES, {"positive": "100"}, "--positive"),
        (PRICES, {"merge": {"100": "a"}}, "--merge"),
        (PRICES, {"task": NUMBER, "ranges": 3}, "not both"),
        (PRICES, {"cuts": (201.0, 202.0)}, "range “201 to under 202”"),
        ([0.3, 0.1 + 0.2] * 9, {"task": NUMBER}, "constant"),
        (PRICES[:9], {}, "too few rows: 9"),
        ([1e200 * price for price in PRICES], {}, "too large"),
        ([1e-200 * price for price in PRICES], {}, "too small"),
        ([*PRICES, *(f"see note {c}" for c in "abcde" * 9)], {}, "“see note a” in row 121"),
    ],
)
def test_refusals(cells, target_spec, cause):
    assert cause in target_of(cells, **target_spec).obstacle


def test_every_row_that_is_not_used_is_named():
    cells = ["n/a", "pending", "12 (est.)", "inf", "-999", "4e9", "<105", "250", *PRICES]
    target = target_of(cells, leave_out=("250.0", "7"))
    assert target.labels.tolist() == [105, *(price for price in PRICES if price != 250)]
    assert "(row 1)" in said(target, Topic.UNLABELLED)
    unreadable = said(target, Topic.UNREADABLE_CELLS)
    assert unreadable.endswith("“pending” in row 2, “12 (est.)” in row 3, “inf” in row 4.")
    assert "“-999” in row 5, “4e9” in row 6" in said(target, Topic.WILD_VALUES)
    assert "“<105” in row 7" in said(target, Topic.LIMITS)
    assert "2 rows that you left out. “y” has no number “7”" in said(target, Topic.LEFT_OUT)
    kept = target_of(cells, drops_wild_values=False)
    assert kept.labels[:2].tolist() == [-999, 4e9]
    assert said(kept, Topic.WILD_VALUES).startswith("Kept")


def test_values_stay_left_out_of_a_labelled_file_and_of_ranges():
    cells = ["$1,000", "-$999", *(f"${price}" for price in PRICES)]
    target = target_of(cells, leave_out=("$1,000",))
    new = table_of([1000, -999, 5], expected=Expected(formats={"y": target.column.format}))
    assert np.isnan(target.labelling.labels(new.column("y"))).tolist() == [True, True, False]
    ranged = target_of(cells, leave_out=("1000", "-999"), ranges=2)
    assert np.bincount(ranged.labels).tolist() == [60, 60]


@pytest.mark.parametrize(
    ("names", "suggested"),
    [("a price b", "price"), ("a b c", "c"), ("a b order_id", "b"), ("price b kind", "kind")],
)
def test_a_measurement_is_suggested_where_there_are_no_classes(names, suggested):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=names.split())
    frame = frame.assign(kind=frame.kind > 0) if "kind" in frame else frame
    assert read_target(read_table(Source("t", frame=frame)), TargetSpec()).column.name == suggested


@pytest.mark.parametrize(
    ("names", "suggested"),
    [
        ("a kind price", "price"),
        ("kind price a", "price"),
        ("a kind b", "b"),
        ("kind sort b", "b"),
        ("kind a b", "kind"),
        ("a kind order_id", "kind"),
        ("a churned price", "churned"),
    ],
)
def test_a_measurement_with_better_signs_goes_before_a_category(names, suggested):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 3)), columns=names.split())
    frame = frame.assign(**{n: frame[n] > 0 for n in {"kind", "sort", "churned"} & set(frame)})
    assert read_target(read_table(Source("t", frame=frame)), TargetSpec()).column.name == suggested
