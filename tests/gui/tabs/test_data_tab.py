from helpers import mixed_frame
from PySide6.QtCore import Qt

from engine.base.settings import Kind, Role
from gui.dialogs.classes import ClassesDialog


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
    assert not user.wizard.run_button.isEnabled()
    user.click(data.use_ranges)
    user.wait()
    assert user.session.problem.class_counts.tolist() == [100, 100, 100]
