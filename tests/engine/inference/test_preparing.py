from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers import problem_of
from loan_steps import STEPS, by_hand, loans
from small_pieces import read_in_small_pieces

from engine import study
from engine.base.errors import InputError
from engine.base.progress import Monitor
from engine.base.settings import (
    ColumnChoice,
    Kind,
    MethodName,
    ReadOptions,
    Role,
    TaskKind,
    TrainSettings,
)
from engine.inference.case import Case
from engine.inference.labelled_file import LabelledFile
from engine.inference.ranking import ListOptions
from engine.inference.scoring import score_table
from engine.inference.streaming import score_file
from engine.storage.model_file import load_model, save_model
from engine.tables.preparation.stack import Stack
from engine.tables.preparation.steps import Derive, Filter
from engine.tables.table import Source

SETTINGS = TrainSettings(MethodName.ENSEMBLE, seconds=0.1, columns=ColumnChoice.ALL)
OUTSIDE = "outside the training filter"


def trained(frame, target, steps, **choices):
    return study.train(problem_of(frame, target, steps=steps, **choices), SETTINGS).model


@pytest.fixture(scope="module")
def model():
    return trained(loans(), "late", STEPS)


def scored(model, frame):
    return score_table(model, Source("new.csv", text=frame.to_csv(index=False)))


def test_steps_give_the_model_and_the_scores_of_a_table_prepared_by_hand(model):
    prepared, new = by_hand(loans()), loans(80, seed=1)
    plain = trained(prepared[prepared.income > 0], "late", (), roles={"days": Role.IGNORED})
    expected = score_table(plain, Source("new", frame=by_hand(new))).probabilities
    assert np.allclose(scored(model, new).probabilities, expected)


def test_a_row_scores_alike_alone_in_a_file_and_in_pieces(model, tmp_path, monkeypatch):
    new = loans(400, seed=2).drop(columns="days")
    whole = scored(model, new)
    for row in (0, 1, new.income.argmin(), new.age.argmin(), (new.income == 0).argmax()):
        alone = scored(model, new.iloc[[row]])
        assert np.allclose(alone.probabilities[0], whole.probabilities[row])
        assert alone.review[0] == whole.review[row]
    new.to_csv(path := tmp_path / "new.csv", index=False)
    read_in_small_pieces(monkeypatch)
    for top in (None, 30):
        out, wanted = tmp_path / "out.csv", ListOptions(top, reasons=1)
        done = score_file(model, Source.file(path), ReadOptions(), out, Monitor(), wanted)
        rows = np.argsort(-whole.probabilities[:, 1], kind="stable")[:top] if top else new.index
        written, given = pd.read_csv(out, keep_default_na=False), new.iloc[rows]
        assert np.allclose(written.p_true, whole.probabilities[rows, 1])
        assert written[new.columns].equals(given.reset_index(drop=True))
        assert np.array_equal(written.review.str.contains(OUTSIDE), given.income <= 0)
        assert done.summary.outside == (new.income <= 0).sum()


def test_only_the_sources_of_the_used_inputs_are_needed(model):
    new = loans(20, seed=3)
    with pytest.raises(InputError, match="lacks 1 column that the model needs: “debt”"):
        scored(model, new.drop(columns="debt"))
    found = scored(replace(model, columns_used=("region",)), new[["region", "age"]])
    assert found.table.rows == 20 and found.table.outside is None
    assert ["Without “income”" in notice.text for notice in found.notices] == [True]


def test_a_stale_derived_column_in_the_file_is_not_used(model, tmp_path):
    new = loans(20, seed=3)
    found = scored(model, new.assign(burden="old"))
    assert np.array_equal(found.probabilities, scored(model, new).probabilities)
    assert set(found.columns(tmp_path / "o.csv")["burden_2"].to_pylist()) == {"old"}


def test_an_unreadable_source_is_flagged_though_it_is_no_input(model):
    new = loans(20, seed=3).astype({"debt": str})
    new.loc[4, "debt"] = "lots"
    review = scored(replace(model, columns_used=("burden",), row_sketch=None), new).review
    assert np.flatnonzero(["unreadable number in debt" in each for each in review]).tolist() == [4]


def test_a_labelled_file_gets_its_derived_target_and_counts_only_inside_the_filter(model):
    new = loans(100, seed=4)
    file, inside = LabelledFile.of(scored(model, new)), new.income > 0
    assert np.array_equal(file.held_out.rows, np.flatnonzero(inside))
    right = (file.scored.predicted == (new.days > 30))[inside]
    assert file.scored.summary.accuracy == pytest.approx(right.mean())
    assert (file.unlabelled, file.unknown_labels) == (0, 0)
    ready_made = scored(model, new.assign(late=new.days > 30).drop(columns="days"))
    assert ready_made.summary.accuracy == file.scored.summary.accuracy
    with pytest.raises(InputError, match="lacks “days”, from which"):
        LabelledFile.of(scored(model, new.drop(columns="days")))
    with pytest.raises(InputError, match="outside the training filter"):
        LabelledFile.of(scored(model, new[~inside]))


def test_a_filter_on_a_worded_number_flags_no_row_whose_answer_is_still_to_come():
    frame = loans().astype({"days": str})
    frame.loc[::3, "days"] = "open"
    steps, kinds = (Filter("days <> 'open'"),), {"days": Kind.CATEGORY}
    model = trained(frame, "days", steps, task=TaskKind.NUMBER, kinds=kinds)
    found = scored(model, frame[:4].assign(days=["open", "", "12", "40"]))
    assert found.table.outside.tolist() == [True, False, False, False]
    assert found.summary.labelled == 2 and found.labels[2:].tolist() == [12, 40]


@pytest.mark.parametrize(
    "changes", [{"debt": 100}, {"age": -999}, {"region": "east", "income": -5}, {"income": 0}]
)
def test_what_if_gives_what_the_changed_row_would_get(model, changes):
    new = loans(20, seed=5)
    row = int(((new.income > 0) & (new.age > 0)).argmax())
    case = Case.in_table(model, scored(model, new).table, row)
    found = case.changed({name: str(value) for name, value in changes.items()}).decide()
    expected = scored(model, new.iloc[[row]].assign(**changes))
    assert np.allclose(found.probabilities, expected.probabilities)
    assert found.review[0] == expected.review[0]


def test_what_if_takes_a_derived_column_or_a_source_that_is_no_input(model):
    new = loans(20, seed=5).assign(age=50, income=1000)
    model = replace(model, columns_used=("burden", "strain"), row_sketch=None)
    case = Case.in_table(model, scored(model, new).table, 0)
    assert case.changed({"burden": "3", "debt": "1"}).values["strain"] == "6"
    assert case.changed({"debt": "2000"}).values["strain"] == "4"


def test_a_saved_model_scores_alike_and_one_with_a_bad_step_is_refused(model, tmp_path):
    save_model(model, path := tmp_path / "m.dmodel")
    new = loans(20, seed=6)
    assert np.array_equal(
        scored(load_model(path), new).probabilities, scored(model, new).probabilities
    )
    for damaged in (
        replace(model, steps=(replace(model.steps[3], step=Derive("burden", "debt / /")),)),
        replace(model, steps=(replace(model.steps[0], step=Stack("x", b"rows")), *model.steps)),
        replace(model, source_formats={}),
    ):
        save_model(damaged, path)
        with pytest.raises(InputError, match="damaged"):
            load_model(path)
