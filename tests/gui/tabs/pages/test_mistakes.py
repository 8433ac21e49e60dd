"""The confusion matrix and the rows behind it."""

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
)

from gui.tabs.pages.mistakes import MistakesPage


def test_a_cell_of_the_matrix_opens_its_rows_which_export_as_typed(trained, table, tmp_path):
    page = trained.page(MistakesPage)
    matrix = page.matrix
    cell = matrix.visualRect(matrix.content.index(1, 0)).center()
    trained.qtbot.mouseClick(matrix.viewport(), Qt.MouseButton.LeftButton, pos=cell)
    assert page.grid.content.rows == int(matrix.text_at(1, 0)) > 0
    path = trained.save_as(tmp_path / "rows.csv")
    page.grid.export()
    trained.wait()
    rows = pd.read_csv(path)
    assert set(rows.y) == {"yes"}
    assert (rows.p_no > 0.5).all()
    assert rows.a.tolist() == pd.read_csv(table).a[rows.key].tolist()
    matrix.selectAll()
    matrix.setFocus()
    trained.qtbot.keyClick(matrix, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    counts = trained.result.scores.confusion
    assert QApplication.clipboard().text().splitlines()[2] == f"yes\t{counts[1, 0]}\t{counts[1, 1]}"
