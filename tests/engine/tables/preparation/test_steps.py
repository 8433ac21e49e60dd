import numpy as np
import pandas as pd
import pytest
from helpers import contents
from loan_steps import STEPS, by_hand, loans

from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.tables.preparation.apply import prepare
from engine.tables.preparation.lineage import derived_from, sources_of
from engine.tables.preparation.preview import preview
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter, MarkGaps, Recode
from engine.tables.reading.reader import read_table
from engine.tables.table import Source


def table_of(frame):
    return read_table(Source("frame", frame=frame))


def after(table, *steps):
    return prepare(table, steps, Monitor())


def values(table, name):
    return next(own for column, _, own in contents(table) if column == name)


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_give_what_pandas_gives_and_leave_the_table_as_it_was(seed):
    frame = loans(seed=seed)
    table = table_of(frame)
    done = after(table, *STEPS)
    assert contents(done) == contents(table_of(by_hand(frame)))
    assert np.array_equal(done.outside, ~(frame.income > 0))
    assert done.raw is table and contents(table) == contents(table_of(frame))


@pytest.mark.parametrize("seed", range(10))
def test_any_renaming_and_marking_of_categories_agrees_with_pandas(seed):
    random = np.random.default_rng(seed)
    words = ["ash", "birch", "cedar", "elm", "fir"]
    cells = pd.Series(random.choice([*words, None], 60))
    table = table_of(pd.DataFrame({"tree": cells, "n": range(60)}))
    steps = []
    for _ in range(4):
        olds = random.choice(words, 2, replace=False).tolist()
        if random.random() < 0.3:
            steps.append(MarkGaps("tree", (olds[0],)))
            cells = cells.mask(cells == olds[0])
        else:
            names = dict(zip(olds, random.choice(words, 2).tolist(), strict=True))
            steps.append(Recode("tree", names))
            cells = cells.map(lambda cell, names=names: names.get(cell, cell))
    done = after(table, *steps)
    expected = [None if pd.isna(cell) else cell for cell in cells]
    assert values(done, "tree") == done.column("tree").cells.to_pylist() == expected
    assert done.column("tree").distinct == cells.nunique()


def test_a_gap_is_marked_in_one_column_whatever_its_spelling(read):
    table = read("a;b;day\n-999,0;-999;31.12.9999\n1,5;2;01.02.2020\n-999;3;13.02.2020\n")
    done = after(table, MarkGaps("a", ("-999",)), MarkGaps("day", ("9999-12-31",)))
    assert values(done, "a") == [None, 1.5, None]
    assert values(done, "b") == [-999, 2, 3]
    assert done.column("day").gaps.tolist() == [True, False, False]


def test_a_stacked_file_is_matched_by_name_and_read_by_its_own_conventions(read):
    table = read("size,town\n1.5,Ayr\n2.25,Ely\n")
    other = Source("more.csv", text="Town;size\nely;3,5\nRye;4,75\n")
    done = after(table, Derive("twice", "size * 2"), Stack.of(other, table, Monitor()))
    assert values(done, "twice") == [3, 4.5, 7, 9.5]
    assert values(done, "town") == ["Ayr", "Ely", "Ely", "Rye"]
    assert not done.applied[0].step.cells


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (Filter("income > 1000000"), "leaves no rows"),
        (Filter("income + 1"), "true or false"),
        (Filter("wage > 0"), "wage"),
        (Derive("x", "debt / / 2"), ""),
        (Derive("Debt", "income * 2"), "already a column"),
        (Derive("debt", "debt * 2"), "already a column"),
        (Recode("debt", {"1": "2"}), "does not hold categories"),
        (Recode("region", {"north": " "}), "name them"),
        (MarkGaps("wage", ("0",)), "wage"),
    ],
)
def test_a_bad_step_is_refused_in_one_sentence(step, words):
    with pytest.raises(InputError, match=words or None) as refusal:
        after(table_of(loans(30)), step)
    assert "\n" not in str(refusal.value)


def test_a_file_with_other_columns_is_not_stacked():
    table = table_of(loans(30))
    for frame, words in (
        (loans(9).drop(columns="age"), "lacks “age”"),
        (loans(9).assign(z=1), "also has “z”"),
    ):
        with pytest.raises(InputError, match=words):
            after(table, Stack.of(Source("other", frame=frame), table, Monitor()))


def test_a_preview_shows_what_one_step_reads_and_makes():
    frame = loans()
    shown = preview(after(table_of(frame), *STEPS), STEPS[:3], STEPS[3], Monitor())
    assert [column.name for column in (*shown.read, *shown.made)] == ["debt", "income", "burden"]
    assert shown.rows_kept == (frame.income > 0).sum()


def test_lineage_runs_both_ways_through_a_chain():
    applied = after(table_of(loans(30)), *STEPS).applied
    assert set(sources_of(applied, ["strain"])) == {"debt", "income", "age"}
    assert derived_from(applied, ["debt"]) == {"debt", "burden", "strain"}
