"""The Results and Predict steps, and keeping the work."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QSlider,
    QWidget,
)

from engine.base.settings import MethodName, Role
from engine.evaluation.decision import threshold_of
from engine.storage.model_file import load_model
from gui.app import preferences
from gui.dialogs.experiments import AlternativesWindow
from gui.plots.base import Plot
from gui.tabs.pages.columns import ColumnsPage
from gui.tabs.pages.compare import ComparePage
from gui.tabs.pages.curves import CurvesPage
from gui.tabs.pages.disputes import DisputesPage
from gui.tabs.pages.lists import HistoryPage
from gui.tabs.pages.mistakes import MistakesPage
from gui.tabs.pages.threshold import ThresholdPage
from gui.tabs.results import PAGES
from gui.widgets.correction import FeatureSplitDialog
from gui.wizard import STEPS

Key, Answer = Qt.Key, QMessageBox.StandardButton


def test_a_simpler_model_can_be_used_instead(trained, new_rows):
    before = trained.score(new_rows) and trained.wizard.predicting.scored
    page = trained.page(ComparePage)
    assert page.listing.text_at(page.listing.content.rows - 1, 0) == "Always the largest class"
    trained.choose(page.delivered, "Linear model")
    assert trained.wizard.results.headline.text().startswith("Linear model")
    trained.visit("predict")
    trained.wait()
    after = trained.wizard.predicting.scored
    assert (before.model.method, after.model.method) == ("Ensemble", "Linear model")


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
    trained.qtbot.keyClick(matrix, Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    counts = trained.result.scores.confusion
    assert QApplication.clipboard().text().splitlines()[2] == f"yes\t{counts[1, 0]}\t{counts[1, 1]}"


def test_costs_the_slider_and_the_band_are_saved_in_the_model(trained, tmp_path):
    page = trained.page(ThresholdPage)

    def threshold():
        return threshold_of(trained.result.model.class_weights, 1)

    page.miss.setValue(20)
    trained.wait()
    cheapest = threshold()
    assert cheapest < 0.3
    for _ in range(4):
        trained.qtbot.keyClick(page.threshold, Key.Key_PageUp)
    for _ in range(2):
        trained.qtbot.keyClick(page.share, Key.Key_PageDown)
    assert page.band_text.text().startswith("Decide 80% of rows automatically at")
    trained.wait(lambda: trained.result.model.least_confidence and threshold() > cheapest)
    assert f"{threshold():.1%}" in page.threshold_text.text()
    path = trained.save_as(tmp_path / "m.dmodel")
    trained.act("Save model…")
    policy = load_model(path).policy
    assert (policy.miss_cost, policy.decided, policy.threshold) == (
        20,
        0.8,
        pytest.approx(threshold()),
    )
    assert trained.training.is_current


def test_one_click_excludes_a_column_and_the_history_keeps_both_runs(trained):
    page = trained.page(ColumnsPage)
    assert page.column.currentText() == "a"
    trained.press(page, "No: exclude it and run again")
    assert trained.session.problem.roles["a"] is Role.IGNORED
    history = trained.page(HistoryPage).listing
    assert [history.text_at(row, 9) for row in (0, 1)] == ["without “a”", ""]
    assert history.text_at(0, 5) < history.text_at(1, 5)


def test_a_plot_tells_its_values_and_exports(trained, tmp_path):
    plot = trained.page(CurvesPage).plots["roc"]
    assert plot.describe(0.999, 0.999).endswith("False alarm rate: 1\nShare found: 1")
    assert plot.describe(0.7, 0.1) == ""
    bars = trained.page(ColumnsPage).importance
    points = f"{100 * trained.training.effects[0].importance:.4g}"
    assert bars.describe(1, 0) == f"a\nMean change in probability (points): {points}"
    trained.qtbot.wait(20)
    for name in ("p.png", "p.svg"):
        trained.save_as(tmp_path / name)
        bars.export()
        trained.wait()
    assert QImage(str(tmp_path / "p.png")).size() == 2 * bars.size()
    assert "colour" in "".join(ElementTree.parse(tmp_path / "p.svg").getroot().itertext())
    histogram = trained.visit("data").histogram
    assert "Rows: " in histogram.describe(-0.62, 0.5) + histogram.describe(-0.67, 0.5)


def test_correction_shows_its_disputes_and_takes_the_users_split(user, table):
    user.open(table)
    tab = user.visit("train")
    user.press(tab, "Expert settings")
    user.choose(tab.method, "corrected network")
    user.click(tab.correction.feature_split)
    dialog = tab.findChild(FeatureSplitDialog)
    dialog.listing.selectRow(1)
    user.click(dialog.give["network"])
    dialog.accept()
    user.train(2)
    assert user.result.trace.parts[0].config.features == (1, 3)
    page, found = user.page(DisputesPage), user.result.disputes
    assert f"fixed {found.fixed} and broke {found.broken}" in page.summary.text()
    assert page.grid.content.rows == len(found.rows) > 0
    assert page.grid.text_at(0, 1) != page.grid.text_at(0, 2)
    assert {"Network alone", "Forest alone"} <= set(user.visit("train").curves.lines)
    user.act("The corrected network against its rivals")
    window = user.wizard.findChild(AlternativesWindow)
    assert window.listing.content.rows == 10
    window.reject()


def test_what_if_follows_the_typing(trained, new_rows):
    tab = trained.score(new_rows)
    tab.grid.selectRow(4)
    case, scored = tab.case, trained.wizard.predicting.scored
    trained.wait(lambda: case.reasons.content.rows)
    own = case.answer.text()
    assert own.startswith("Row 5:")
    assert f"{scored.probabilities[4].max():.1%}" in own
    for value, label in (("-3", "no"), ("3", "yes")):
        case.fields["a"].selectAll()
        trained.qtbot.keyClicks(case.fields["a"], value)
        trained.wait()
        assert case.answer.text().startswith(f"Row 5, as changed: {label}")
    trained.wait(lambda: case.reasons.isEnabled())
    assert [case.reasons.text_at(0, at) for at in range(3)] == ["a", "3", "for"]
    trained.click(case.reset)
    trained.wait()
    assert case.answer.text() == own


def test_an_export_never_replaces_an_input(trained, new_rows, table):
    tab = trained.score(new_rows)
    for path in (new_rows, table):
        before = trained.save_as(path).read_bytes()
        trained.press(tab, "Export…")
        assert "is an input file" in trained.window.error.text
        assert path.read_bytes() == before


def test_the_report_is_saved_as_a_page_and_as_a_pdf(trained, tmp_path, qtlog):
    for name in ("r.html", "r.pdf"):
        trained.save_as(tmp_path / name)
        trained.act("Save report…")
    assert trained.wizard.results.headline.text() in (tmp_path / "r.html").read_text("utf-8")
    assert (tmp_path / "r.pdf").read_bytes().count(b"/Type /Page\n") >= 3
    assert not [record.message for record in qtlog.records if "Timer" in record.message]


def test_a_project_keeps_its_model_even_when_that_is_out_of_date(trained, table, tmp_path):
    trained.page(ColumnsPage)
    before = trained.result
    trained.session.choose_role("b", Role.IGNORED)
    trained.wait()
    path = trained.save_as(tmp_path / "p.discern")
    trained.act("Save project")
    assert not trained.window.isWindowModified()
    table.unlink()
    trained.start()
    trained.open(path)
    np.testing.assert_array_equal(trained.result.oof_predictions, before.oof_predictions)
    assert trained.session.problem.roles["b"] is Role.IGNORED
    assert trained.wizard.results.stale.isVisible()
    assert (len(trained.training.history), trained.training.effects[0].column) == (1, "a")
    assert trained.visit("train").curves.lines


def test_work_is_recovered_after_a_crash_and_gone_after_a_proper_close(user, table, tmp_path):
    user.wait(lambda: user.window.wizard)
    script = f"""
import os
from pathlib import Path
from gui.app.launch import start_application
application = start_application("en")
from gui.app import preferences
from gui.controllers import project
from gui.selftest.driver import Driver
from gui.window import MainWindow
preferences.keep_in(Path({str(tmp_path / "preferences")!r}))
project.AUTOSAVE_MS = 50
driver = Driver(MainWindow(), Path(), None)
driver.window.open_path(Path({str(table)!r}))
driver.wait(lambda: driver.window.wizard.session.problem)
driver.wizard.session.change_settings(seconds=0.4)
driver.wizard.run()
driver.wait(lambda: any(preferences.recovery_folder().glob("*.discern")))
print(driver.wizard.training.trained.result.scores.log_loss, flush=True)
os._exit(9)
"""
    crashed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert crashed.returncode == 9, crashed.stderr
    user.start()
    user.wait(user.window.recovery.isVisible)
    user.press(user.window.recovery, "Recover")
    assert user.result.scores.log_loss == float(crashed.stdout)
    recovering = user.window
    user.start()
    user.wait(lambda: user.window.wizard)
    assert not user.window.recovery.isVisible()
    user.window = recovering
    user.act("Quit")
    user.answer(Answer.Discard)
    assert not list(preferences.recovery_folder().iterdir())


def test_quitting_mid_run_saves_the_best_so_far(user, table, tmp_path):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.boards)
    path = user.save_as(tmp_path / "p.discern")
    user.window.quit()
    user.answer(Answer.Save)
    assert not user.window.isVisible()
    user.start()
    user.open(path)
    assert user.result.stopped


def every_page(user, new_rows):
    user.train(1.5, method=MethodName.CORRECTION)
    user.score(new_rows)
    for step in STEPS:
        user.visit(step)
        user.wait()
        yield
    for page in PAGES:
        if page.suits(user.result):
            user.page(page)
            yield


def test_every_control_has_a_name_and_is_reached_by_tab(trained, new_rows):
    window = trained.window
    kinds = (
        QAbstractButton
        | QComboBox
        | QAbstractSpinBox
        | QLineEdit
        | QSlider
        | QAbstractItemView
        | Plot
    )
    for _ in every_page(trained, new_rows):
        controls = {
            each
            for each in window.findChildren(QWidget)
            if isinstance(each, kinds)
            and each.isVisible()
            and each.isEnabled()
            and not isinstance(each, QHeaderView)
            and not isinstance(each.parent(), kinds)
        }
        names = {each: each.accessibleName() or getattr(each, "text", str)() for each in controls}
        assert [each for each, name in names.items() if not name] == []
        reached = set()
        for _ in range(2 * len(controls) + 10):
            window.focusNextChild()
            reached.add(window.focusWidget())
        assert [names[each] for each in controls - reached] == []
        assert window.size().toTuple() == (1280, 720)
        assert window.minimumSizeHint().height() <= 690


def test_f1_opens_the_help_for_each_step(trained):
    for step in STEPS:
        trained.act(f"{STEPS.index(step) + 1} {step.capitalize()}")
        trained.act("Help on this step")
        assert trained.window.help.text.toPlainText().startswith(step.capitalize())
