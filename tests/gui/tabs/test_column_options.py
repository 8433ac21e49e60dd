"""The choices about one column that appear on Data only where its cells call for them."""

import numpy as np
import pandas as pd
from helpers import mixed_frame
from PySide6.QtCore import QPoint, Qt

from engine.base.settings import Role


def test_case_and_unit_are_chosen_beside_the_column_and_kept_in_a_project(user, tmp_path):
    frame = mixed_frame(90)
    price = [f"{'$¥'[n % 2]}{100 + n * 7 % 31}" for n in range(90)]
    frame.assign(gene=np.resize(["AA", "Aa", "aa"], 90), price=price, y=frame.pop("y")).to_csv(
        tmp_path / "t.csv", index=False
    )
    user.open(tmp_path / "t.csv")
    tab = user.visit("data")
    assert not (tab.match_case.isVisible() or tab.unit.isVisible())

    def column(name):
        return user.session.problem.table.column(name)

    def select(name):
        tab.grid.setCurrentIndex(
            tab.grid.content.index(0, user.session.problem.table.names.index(name))
        )

    select("gene")
    assert tab.match_case.isChecked()
    user.qtbot.mouseClick(tab.match_case, Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    user.wait()
    assert column("gene").distinct == 1
    select("price")
    assert user.session.problem.roles["price"] is Role.IGNORED
    user.choose(tab.unit, "$")
    assert (column("price").missing, user.session.problem.roles["price"]) == (45, Role.INPUT)

    project = user.save_as(tmp_path / "p.discern")
    user.wizard.files.save_project()
    user.wait()
    user.open(project)
    assert (column("gene").distinct, column("price").missing) == (1, 45)


def test_the_grid_exports_numbers_as_numbers_and_codes_as_typed(user, tmp_path):
    frame = mixed_frame(60).assign(zip=[f"0{n % 3}110" for n in range(60)])
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    path = user.save_as(tmp_path / "rows.xlsx")
    user.visit("data").grid.export()
    user.wait()
    found = pd.read_excel(path, dtype=object, engine="openpyxl")
    assert (found.a.tolist(), found.zip.tolist()) == (frame.a.tolist(), frame.zip.tolist())
