"""No choice about one table carries to another."""

import pandas as pd
from helpers import mixed_frame
from PySide6.QtWidgets import QMessageBox

from engine.base.settings import (
    ColumnChoice,
    MethodName,
    Metric,
    Policy,
    ReadOptions,
    TrainSettings,
)

CHOICES = {"metric": Metric.F1, "columns": ColumnChoice.REDUCT, "seed": 3, "cores": 1}


def test_another_table_starts_afresh(user, table, tmp_path):
    user.open(table)
    user.session.change_settings(method=MethodName.RULES, published=True, seconds=1, **CHOICES)
    user.session.change_reduction(pinned=("a",), bins=4)
    user.wizard.difficulty.with_reduct.setChecked(True)
    user.wizard.predict.controls.only_review.setChecked(True)
    data = user.visit("data")
    user.click(data.import_toggle)
    data.import_settings.gaps.setFocus()
    user.qtbot.keyClicks(data.import_settings.gaps, "red")
    mixed_frame(80).to_csv(other := tmp_path / "other.csv", index=False)
    user.open(other)
    assert (user.session.settings, user.session.options) == (TrainSettings(cores=1), ReadOptions())
    assert user.wizard.data.headline.text().startswith("80 rows")
    assert not user.wizard.data.import_settings.gaps.text()
    assert not user.wizard.difficulty.with_reduct.isChecked()
    assert not user.wizard.predict.controls.only_review.isChecked()
    assert not user.visit("reduce").use_reduct.isChecked()


def test_another_sheet_is_another_table(user, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        for name, rows in (("first", 120), ("second", 90)):
            mixed_frame(rows).to_excel(book, sheet_name=name, index=False)
    user.open(path)
    user.session.change_options(gaps=("red",))
    user.train(0.2, **CHOICES)
    user.training.decide_by(cheapest=True, miss_cost=5.0)
    user.wait()
    user.save_as(tmp_path / "first.discern")
    user.act("Save project")
    user.choose(user.visit("data").import_settings.sheet, "second")
    assert user.session.settings == TrainSettings(cores=1)
    assert user.session.options == ReadOptions(sheet="second")
    assert user.wizard.project_controller.project is None
    user.train(0.2)
    assert user.result.model.policy == Policy()


def test_rows_to_score_do_not_carry_to_another_project(user, table, tmp_path):
    user.open(table)
    user.train(0.2)
    project = user.save_as(tmp_path / "p.discern")
    user.act("Save project")
    user.train(0.2)
    user.wizard.predicting.score(table, ReadOptions(gaps=("red",)))
    user.open(project)
    user.answer(QMessageBox.StandardButton.Discard)
    state = user.wizard.predicting.state
    assert (state.path, state.options) == (None, ReadOptions())
    user.score(project)
    assert user.wizard.current == "results"
