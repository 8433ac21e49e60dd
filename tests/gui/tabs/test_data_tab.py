from dataclasses import replace

import pytest
from helpers import mixed_frame, priced_frame
from PySide6.QtCore import Qt
from related_rows import subjects

from engine.base.settings import Kind, MethodName, Metric, Role
from engine.tables.notices import Notice, Topic
from gui.dialogs.classes import ClassesDialog
from gui.dialogs.leave_out import LeaveOutDialog


def test_restore_and_change_a_kind(user, table):
    user.open(table)
    data = user.wizard.data
    user.press(data, "Restore")
    assert user.session.problem.roles["key"] is Role.INPUT
    data.columns.selectRow(0)
    user.choose(data.kind, "category")
    assert user.session.problem.table.column("key").kind is Kind.CATEGORY


def test_import_settings_settle_ambiguous_dates(user, tmp_path):
    frame = mixed_frame(60).assign(when=[f"0{1 + n % 9}/0{1 + n % 7}/2020" for n in range(60)])
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    assert user.session.problem.roles["when"] is Role.IGNORED
    user.press(user.wizard.data, "Change")
    user.choose(user.wizard.data.import_settings.date_order, "day first")
    assert user.session.problem.roles["when"] is Role.INPUT


def test_merging_leaving_out_and_ranges(user, table):
    user.open(table)
    data = user.wizard.data
    user.choose(data.target, "colour")
    user.click(data.classes)
    dialog = data.findChild(ClassesDialog)
    dialog.values.item(0, 0).setCheckState(Qt.CheckState.Unchecked)
    dialog.values.item(1, 2).setText("not red")
    dialog.accept()
    user.wait()
    assert user.session.problem.classes == ("not red", "red")
    user.choose(data.target, "a")
    user.choose(data.task, "classes")
    assert not user.wizard.run_button.isEnabled()
    user.click(data.use_ranges)
    user.wait()
    assert user.session.problem.class_counts.tolist() == [100, 100, 100]


def test_a_rating_becomes_a_number_and_then_ranges_of_the_users_own(user, tmp_path):
    mixed_frame(100).assign(y=[1, 2, 3, 4, 5] * 20).to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    data = user.wizard.data
    user.session.change_settings(metric=Metric.F1, method=MethodName.EVOLUTION)
    user.press(data, "Predict a number")
    assert data.task.currentText() == "a number"
    assert (user.session.settings.metric, user.session.settings.method) == (None, MethodName.AUTO)
    assert data.grid.content.cell(0, 4).swatch is None
    user.choose(data.task, "classes")
    user.click(data.classes)
    dialog = data.findChild(ClassesDialog)
    dialog.cuts.setText("1,000")
    dialog.accept()
    assert "thousands" in dialog.mistake.text
    dialog.cuts.setText("3, 5")
    dialog.accept()
    user.wait()
    assert user.session.problem.class_counts.tolist() == [40, 40, 20]


def test_rows_of_a_number_are_left_out_and_brought_back(user, tmp_path):
    frame = priced_frame(100)
    frame.loc[:1, "y"] = 9e9, 0
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    data = user.wizard.data
    user.choose(data.target, "y")
    user.click(data.leave_out)
    dialog = data.findChild(LeaveOutDialog)
    dialog.values.setText("0; 1,000")
    dialog.accept()
    user.wait()
    assert user.session.problem.rows[0] == 2
    data.columns.selectRow(3)
    shown = data.histogram.describe(0, 0).splitlines()
    name, mean, count = (line.split(": ")[1].replace(",", "") for line in shown)
    prices = frame[2:].groupby("colour").y.get_group(name)
    assert (float(mean), int(count)) == (pytest.approx(prices.mean(), rel=0.005), len(prices))
    user.qtbot.wait(1)
    user.press(data, "Undo")
    assert user.session.problem.rows[:2].tolist() == [0, 2]


def test_one_click_undoes_and_redoes_keeping_relatives_together(user, tmp_path):
    subjects(0, 40, 4, code="text")[0].to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    data = user.wizard.data

    def press(text):
        user.qtbot.wait(1)
        user.press(data, text)
        return user.session.problem.groups

    assert press("Undo") is None
    assert press("Keep together").max() == 39
    data.columns.selectRow(0)
    user.choose(data.role, "input")
    assert user.session.problem.groups is None
    assert press("Keep together").max() == 39


def test_a_notice_of_the_time_order_has_the_same_switch(user, table):
    user.open(table)
    notices = (Notice(Topic.TIME_ORDER, "Scored forward."),)
    user.wizard.data._show_notices(replace(user.session.problem, notices=notices))
    for text, is_on in (("Undo", False), ("Check", True)):
        user.qtbot.wait(1)
        user.press(user.wizard.data, text)
        assert user.session.choices.target_spec.finds_time_order is is_on
