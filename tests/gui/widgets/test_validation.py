"""Choosing a final test in the window."""

import pandas as pd
from helpers import mixed_frame
from PySide6.QtCore import Qt


def test_each_kind_of_final_test_is_chosen_shown_and_taken_back(user, tmp_path, new_rows):
    frame = mixed_frame(100).assign(day=pd.date_range("2024-01-01", periods=100))
    frame[["day", "a", "b", "y"]].to_csv(path := tmp_path / "t.csv", index=False)
    user.open(path)
    tab = user.visit("train")
    user.click(tab.validation_toggle)
    settings = tab.validation

    user.choose(settings.way, "the rows after a date")
    assert settings.date.text() == "2024-03-20"
    settings.date.setText("2031")
    user.qtbot.keyClick(settings.date, Qt.Key.Key_Return)
    user.wait()
    assert "leaves 100 rows" in tab.stale.text
    assert not user.session.can_run

    user.choose(settings.way, "a share of the rows")
    user.choose(settings.folds, "3")
    user.train(0.1)
    held_out = user.training.trained.final_test
    assert user.result.folds == 3
    assert "Final test on 20 rows" in user.visit("results").detail.text()
    cell = user.visit("data").grid.content.cell
    assert [row for row in range(100) if cell(row, 0).text == "final test"] == list(held_out.rows)

    user.visit("train")
    user.choose(settings.way, "none")
    assert not user.training.is_current
    mixed_frame(30, seed=1).assign(day="2025-01-01").to_csv(new_rows, index=False)
    user.monkeypatch.setattr("gui.dialogs.files.ask_to_open", lambda *_: new_rows)
    user.choose(settings.way, "another file")
    assert settings.summary.text() == "new.csv · 30 rows to test on, and 100 to learn from"
