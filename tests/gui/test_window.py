import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QPushButton

from engine.base.catalogue import SAMPLES
from engine.base.settings import Kind, Role
from engine.tables.samples import fictional_loans
from gui.app import preferences, theme
from gui.dialogs.classes import ClassesDialog
from gui.dialogs.experiments import ConditionsWindow, CorrelationWindow
from gui.tabs.pages.prototypes import PrototypesPage
from gui.wizard import STEPS

ROOT = Path(__file__).parents[2]


def button_in(parent, text):
    return next(b for b in parent.findChildren(QPushButton) if b.text() == text and b.isVisible())


def test_from_a_sample_to_scored_rows(user, tmp_path, monkeypatch):
    user.click(user.window.start.samples["loans"])
    user.wait()
    wizard = user.wizard
    assert wizard.data.target.currentText() == "outcome"
    user.visit("train").seconds.setValue(2.5)
    user.click(wizard.run_button)
    user.wait(lambda: wizard.train.curves.lines and wizard.train.standings.content.rows)
    assert user.session.is_doing("train")
    user.wait()
    scores = user.result.scores
    assert wizard.current == "results"
    assert f"{scores.accuracy:.1%}" in wizard.results.headline.text()
    assert scores.accuracy_interval[0] > scores.baseline_accuracy

    model, new, scored = (tmp_path / name for name in ("m.dmodel", "new.csv", "scored.csv"))
    fictional_loans(200, seed=1).drop(columns="outcome").to_csv(new, index=False)
    user.save_as(model)
    monkeypatch.setattr("gui.dialogs.files.ask_to_open", lambda *_: new)
    user.click(button_in(wizard.results, "Save model…"))
    user.click(wizard.next)
    user.click(button_in(wizard.predict, "Choose a file to score…"))
    user.wait()
    assert wizard.predict.headline.text().startswith("200 rows scored")
    subprocess.run(
        [sys.executable, ROOT / "main.py", "predict", model, new, "--out", scored], check=True
    )
    fresh = pd.read_csv(scored)
    np.testing.assert_allclose(
        fresh[["p_defaulted", "p_repaid"]], user.wizard.predicting.scored.probabilities, atol=1e-8
    )
    assert wizard.predict.grid.text_at(0, 0) == fresh.prediction[0]


def test_the_window_appears_before_the_heavy_imports():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "import main, gui.app.launch, engine.cli.parser, gui.window;"
        "window = gui.window.MainWindow(); window.show();"
        "print(sorted({'numpy', 'pandas', 'sklearn', 'lightgbm'} & set(sys.modules)));"
        "window.runner.close()"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "[]"
    )


def test_every_sample_opens_ready_to_run(user):
    for name, sample in SAMPLES.items():
        user.window.open_sample(name)
        user.wait()
        assert user.session.problem.target.name == sample.target
        assert user.wizard.run_button.isEnabled()


def test_drop_paste_and_recent_files(user, table):
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(table))])
    plain = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *plain))
    user.wait()
    assert user.wizard.data.headline.text() == "300 rows, 6 columns"
    assert preferences.recent_files() == [table]
    QApplication.clipboard().setText(mixed_frame(40).to_csv(sep="\t", index=False))
    user.window.menus.actions["Paste table"].trigger()
    user.wait()
    assert user.wizard.data.headline.text() == "40 rows, 5 columns"


def test_stop_keeps_the_best_so_far(user, table):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.boards)
    user.click(user.wizard.stop_button)
    user.wait()
    assert user.result.stopped
    assert "stopped early" in user.wizard.results.cautions.text


def test_closing_mid_run_ends_the_engine_thread(user, table):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.curves)
    assert not user.window.close()
    user.answer(QMessageBox.StandardButton.Discard)
    assert not user.window.isVisible()
    assert not user.window.runner.topics


def test_errors_are_sentences_and_leave_the_work_untouched(
    user, table, tmp_path, monkeypatch, private_log
):
    user.open(table)
    user.train()
    problem, trained = user.session.problem, user.training.trained
    (tmp_path / "empty.csv").touch()
    user.open(tmp_path / "empty.csv")
    user.answer(QMessageBox.StandardButton.Discard)
    assert user.window.error.text == "The file is empty."
    monkeypatch.setattr("engine.study.train", lambda *_, **__: 1 / 0)
    user.train()
    assert str(private_log) in user.window.error.text
    assert "ZeroDivisionError" in private_log.read_text()
    assert (user.session.problem, user.training.trained) == (problem, trained)
    assert user.training.is_current


def test_a_change_marks_the_results_out_of_date(user, table):
    user.open(table)
    user.train()
    results = user.wizard.results
    assert not results.stale.isVisible()
    user.choose(user.visit("train").aim, "F1")
    assert user.visit("results").stale.isVisible()
    user.choose(user.visit("train").aim, "Log loss")
    assert not user.visit("results").stale.isVisible()
    user.choose(user.visit("data").role, "set aside")
    assert user.visit("results").stale.isVisible()


def test_run_straight_after_a_change_trains_on_the_changed_table(user, table):
    user.open(table)
    user.session.choose_target("colour")
    user.train()
    assert user.wizard.predicting.model.labelling.target == "colour"


def test_restore_and_change_a_kind(user, table):
    user.open(table)
    data = user.wizard.data
    user.click(button_in(data, "Restore"))
    user.wait()
    assert user.session.problem.roles["key"] is Role.INPUT
    data.columns.selectRow(0)
    user.choose(data.kind, "category")
    assert user.session.problem.table.column("key").kind is Kind.CATEGORY


def test_import_settings_settle_ambiguous_dates(user, tmp_path):
    frame = mixed_frame(60).assign(when=[f"0{1 + n % 9}/0{1 + n % 7}/2020" for n in range(60)])
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    assert user.session.problem.roles["when"] is Role.IGNORED
    user.click(button_in(user.wizard.data, "Change"))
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


def test_reduce_tab_cuts_pins_and_rules(user, table, tmp_path, monkeypatch):
    user.open(table)
    tab = user.visit("reduce")
    user.wait()
    assert "of 4 columns" in tab.headline.text()
    tab.columns.selectRow(3)
    assert tab.columns.text_at(3, 0) == "noise"
    user.choose(tab.wish, "always keep")
    assert (tab.columns.text_at(0, 0), tab.columns.text_at(0, 1)) == ("noise", "pinned")

    tab.pages.setCurrentWidget(tab.intervals)
    line = tab.intervals.histogram.cut_lines[0]
    line.setValue(-2)
    line.sigPositionChangeFinished.emit(line)
    user.wait()
    assert tab.intervals.intervals.text().startswith("under\xa0-2 ")

    tab.intervals.typed.selectAll()
    user.qtbot.keyClicks(tab.intervals.typed, "0.5, -1\r")
    user.wait()
    assert list(user.session.settings.reduce.cuts.values()) == [(-1, 0.5)]

    tab.pages.setCurrentWidget(tab.rules)
    tab.rules.listing.selectRow(1)
    rules = user.session.analyses["reduce"].value.rules
    assert tab.rules.grid.content.rows == len(rules[1].rows)
    tab.rules.listing.horizontalHeader().setSortIndicator(3, Qt.SortOrder.AscendingOrder)
    assert tab.rules.listing.text_at(0, 3) == str(min(rule.support for rule in rules))
    user.save_as(tmp_path / "rules.xlsx")
    user.click(button_in(tab, "Export…"))
    user.wait()
    assert len(pd.read_excel(tmp_path / "rules.xlsx", engine="openpyxl")) == len(rules)


def test_the_articles_comparison_is_one_action(user, table):
    user.open(table)
    user.session.change_settings(seconds=3)
    user.window.menus.actions["Untuned, tuned, and tuned on the reduct"].trigger()
    user.wait()
    window = user.wizard.findChild(ConditionsWindow)
    assert window.listing.text_at(0, 0) == "Untuned"
    assert all(plot.lines for plot in window.plots)
    window.reject()


@pytest.mark.parametrize("look", ["light", "dark"])
def test_every_tab_fits_a_small_screen_and_shows_markup_as_text(user, tmp_path, look):
    markup = "<b>bold</b> & " + "very long " * 30
    frame = mixed_frame().rename(columns={"a": f"{markup}a", "y": f"{markup}y"})
    frame.replace({"yes": markup}).to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    user.window.set_theme(look)
    assert theme.colours() is (theme.DARK if look == "dark" else theme.LIGHT)
    user.train()
    for tab in STEPS:
        user.visit(tab)
        user.wait()
        needed = user.window.minimumSizeHint()
        assert needed.width() <= 1280
        assert needed.height() <= 690
    marked = [text for text in user.window.findChildren(QLabel) if "<b>" in text.text()]
    assert {text.textFormat() for text in marked} == {Qt.TextFormat.PlainText}


def test_difficulty_tab_links_suspects_to_the_grid(user, tmp_path):
    frame = mixed_frame(400)
    flipped = int(frame.a.idxmax())
    frame.loc[flipped, "y"] = "no"
    frame.to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    tab = user.visit("difficulty")
    user.wait()
    assert "guessing gives" in tab.headline.text()
    user.click(tab.with_reduct)
    user.wait()
    assert user.session.analyses["diagnose"].value.reduct_measures
    tab.suspects.activated.emit(tab.suspects.content.index(0, 0))
    assert user.wizard.current == "data"
    assert user.wizard.data.grid.currentIndex().row() == flipped


def test_the_study_plots_live_and_keeps_what_it_has_when_stopped(user):
    user.window.menus.actions["Measures against accuracy…"].trigger()
    user.wait()
    window = user.wizard.findChild(CorrelationWindow)
    user.click(window.generate)
    user.wait(lambda: len(window.plots["inconsistency"].points.data) >= 5)
    user.click(window.stop)
    user.wait()
    assert [listing.content.rows for listing in window.listings] == [6, 6]
    window.reject()


def test_quitting_asks_before_a_model_is_lost(user, table, tmp_path, monkeypatch):
    user.open(table)
    user.train()
    user.window.menus.actions["Quit"].trigger()
    user.answer(QMessageBox.StandardButton.Cancel)
    assert user.window.isVisible()
    user.save_as(tmp_path / "p.discern")
    user.window.menus.actions["Quit"].trigger()
    user.answer(QMessageBox.StandardButton.Save)
    assert (tmp_path / "p.discern").exists()
    assert not user.window.isVisible()


def test_evolution_moves_live_is_picked_from_and_continues_from_a_project(
    user, table, tmp_path, monkeypatch
):
    user.open(table)
    wizard = user.wizard
    user.choose(user.visit("train").method, "evolution")
    user.click(wizard.run_button)
    user.wait(lambda: len(user.training.live.generations) > 1)
    assert len(wizard.train.front.points.scatter.data)
    user.click(wizard.stop_button)
    user.wait()

    view = user.page(PrototypesPage)
    last = len(user.result.evolved.options) - 1
    points = view.front.points
    points.sigPointsClicked.emit(points, points.scatter.points()[last:], None)
    user.wait()
    picked = user.result
    assert user.wizard.predicting.model.predictor is picked.evolved.options[last].model
    assert view.listing.content.rows == picked.model.predictor.size

    user.save_as(tmp_path / "p.discern")
    user.window.menus.actions["Save project"].trigger()
    user.wait()
    table.unlink()
    user.open(tmp_path / "p.discern")
    assert user.result is not picked
    assert user.result.scores.accuracy == picked.scores.accuracy
    assert user.training.is_current
    user.click(wizard.continue_button)
    user.wait()
    assert user.result.evolved.generations > picked.evolved.generations
