"""Hundreds of seeded actions, in any order and at any moment."""

import random

import pytest
import shiboken6
from helpers import mixed_frame
from PySide6.QtCore import QObject
from PySide6.QtGui import QStandardItem
from PySide6.QtWidgets import (
    QDialog,
    QGraphicsItem,
    QLayoutItem,
    QListWidgetItem,
    QMenu,
    QMessageBox,
    QPushButton,
    QTableWidgetItem,
    QTreeWidgetItem,
)
from seeds import seeds

from engine.base.errors import InputError
from engine.base.settings import Kind, MethodName, Metric, Role
from engine.summaries import verdict
from gui.dialogs.related_files import RelatedFilesDialog
from gui.dialogs.steps.base import StepDialog
from gui.tabs.results import PAGES
from gui.wizard import STEPS

ACTIONS = 560
FORMULAS = "b > 0", "b * noise", "colour <> 'red'", '"new column" + 1', "y IS NULL", "b >"


def is_open(dialog):
    return shiboken6.isValid(dialog) and dialog.isVisible()


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.folder, self.random = user, folder, random.Random(seed)
        self.tables = [folder / f"{n}.csv" for n in range(3)]
        self.keyed = folder / "colours.csv"
        mixed_frame(60, 2)[["colour", "b"]].to_csv(self.keyed, index=False)
        mixed_frame(150).to_csv(self.tables[0], index=False)
        mixed_frame(90, 1).rename(columns={"a": "c"}).to_csv(self.tables[1], index=False, sep=";")
        self.tables[2].write_text("x\n")
        user.monkeypatch.setattr("gui.dialogs.files.ask_to_open", self.choose_a_file)
        for module in ("dialogs.files", "widgets.rules", "tabs.difficulty"):
            user.monkeypatch.setattr(f"gui.{module}.ask_to_save", self.name_a_file)
        user.monkeypatch.setattr("gui.controllers.project.AUTOSAVE_MS", 100)

    def any(self, options):
        return self.random.choice(list(options))

    def choose_a_file(self, _parent, title, _kinds):
        return self.keyed if "related" in title or "colours" in title else self.any(self.tables)

    def name_a_file(self, _parent, _title, _stem, kinds):
        return self.folder / f"saved.{self.any(kinds.split(';;')).rpartition('*.')[2][:-1]}"

    def switch_step(self):
        self.user.wizard.go_to(self.any(STEPS))

    def switch_page(self):
        if trained := self.user.training.trained:
            self.user.wizard.go_to("results")
            self.user.wizard.results.open_page(
                self.any(p for p in PAGES if p.suits(trained.result))
            )

    def change_a_setting(self):
        options = {
            "method": MethodName,
            "metric": Metric,
            "seed": range(3),
            "published": (0, 0, 0, 1),
        }
        name = self.any(options)
        value = self.any(options[name])
        self.user.session.change_settings(**{name: bool(value) if name == "published" else value})

    def change_the_table(self):
        session = self.user.session
        if session.problem:
            name = self.any(session.problem.table.names)
            self.any(
                [
                    lambda: session.choose_role(name, self.any([*Role, Role.INPUT, Role.INPUT])),
                    lambda: session.choose_kind(name, self.any(Kind)),
                    lambda: session.choose_target(self.any(["y", "y", name])),
                    lambda: session.change_options(header_row=self.any([None, None, 1, 0])),
                ]
            )()

    def prepare(self):
        self.user.wizard.go_to("data")
        steps = self.user.wizard.data.steps
        self.any([*steps.adders.values(), steps.undo]).trigger()

    def fill_in(self, form):
        """It may be left open, so that whatever comes next meets its preview or its change."""
        self.user.window.runner.stop("train")
        if hasattr(form, "formula"):
            form.formula.put(self.any(FORMULAS))
        elif hasattr(form, "values") and form.listed:
            form.values.selectRow(0)
            form.values.typed.emit("x")
        elif hasattr(form, "key") and form.found:
            for choice in (form.key, form.related_key):
                choice.select("colour")
            form.changed()
        form.accept()
        if self.any([True, True, False]):
            self.user.wait(lambda: not (is_open(form) and form.is_waiting))

    def run(self):
        self.user.session.change_settings(seconds=self.any([0.1, 0.1, 0.25]))
        self.user.window.run()

    def stop(self):
        self.user.session.stop()

    def amend_the_result(self):
        training = self.user.training
        if trained := training.trained:
            self.any(
                [
                    lambda: training.choose(self.any(trained.result.candidates).name),
                    lambda: training.decide_by(decided=self.any([0.5, 1.0])),
                    lambda: training.decide_by(cheapest=True, miss_cost=5.0),
                    lambda: training.pick(0),
                ]
            )()

    def open_a_file(self):
        self.user.window.open_path(
            self.any([*self.tables[:2] * 2, self.tables[2], *self.folder.glob("saved.d*")])
        )

    def score(self):
        self.user.wizard.go_to("predict")
        if self.user.wizard.predicting.model:
            self.user.wizard.drop(self.any(self.tables))

    def press_a_button(self):
        window = self.user.window
        buttons = [b for b in window.findChildren(QPushButton) if b.isVisible() and b.isEnabled()]
        if self.user.session.settings.budget < 1:
            self.any(buttons).click()

    def use_the_menu(self):
        names = "Save project", "Save model…", "Continue evolving", "Dark", "Light", "Back", "Quit"
        self.user.window.menus.actions[self.any([*names, "Run on a newer table…"])].trigger()

    def wait(self):
        self.user.wait(lambda: not self.user.session.is_doing("train", "open", "revise"))

    def answer_dialogs(self):
        choice = QMessageBox.StandardButton
        for dialog in filter(is_open, self.user.window.findChildren(QDialog)):
            if isinstance(dialog, QMessageBox):
                dialog.button(
                    self.any([choice.Save, choice.Discard, choice.Cancel, choice.Cancel])
                ).click()
            elif isinstance(dialog, StepDialog) and self.any([True, True, True, False]):
                self.fill_in(dialog)
            elif isinstance(dialog, RelatedFilesDialog) and dialog.ok.isEnabled():
                dialog.accept()
            else:
                dialog.reject()
        for menu in self.user.window.findChildren(QMenu):
            menu.close()

    def act(self):
        odds = {
            self.switch_step: 14, self.switch_page: 12, self.change_a_setting: 8, self.run: 10,
            self.change_the_table: 5, self.stop: 4, self.amend_the_result: 8, self.open_a_file: 3,
            self.score: 5, self.press_a_button: 10, self.use_the_menu: 4, self.wait: 9,
            self.prepare: 4,
        }  # fmt: skip
        if not self.user.window.isVisible():
            self.user.start()
            self.user.open(self.tables[0])
        self.random.choices(list(odds), list(odds.values()))[0]()
        self.answer_dialogs()
        self.user.qtbot.wait(self.any([1, 1, 1, 8]))


def check_that_nothing_stale_poses_as_current(user):
    session, wizard, trained = user.session, user.wizard, user.training.trained
    if not user.window.isVisible():
        return
    shows_run = trained and wizard.current == "results" and not user.training.shows_saved_model
    if shows_run and not wizard.results.stale.isVisible():
        assert trained.problem is session.problem
        assert trained.result.settings == session.settings
        assert trained.result.model.labelling == session.problem.labelling
        assert wizard.results.detail.text() == verdict.detail(trained.result)
    if scored := wizard.predicting.scored:
        assert scored.model is wizard.predicting.model
        assert scored.table.source.name == wizard.predicting.state.rows_name


def items_that_qt_made():
    """PySide keeps such an item's wrapper after Qt deletes it, and takes it for the next object
    at that address, which crashes the process."""
    kinds = QStandardItem, QGraphicsItem, QListWidgetItem, QTableWidgetItem, QTreeWidgetItem
    return [
        type(each)
        for each in shiboken6.getAllValidWrappers()
        if isinstance(each, (*kinds, QLayoutItem))
        and not isinstance(each, QObject)
        and not shiboken6.createdByPython(each)
    ]


@pytest.mark.parametrize("seed", seeds(1))
def test_random_use_never_crashes_hangs_or_shows_a_stale_result(user, tmp_path, seed, qtbot):
    monkey, results, steps = Monkey(user, tmp_path, seed), set(), set()
    user.open(monkey.tables[0])
    with qtbot.captureExceptions() as raised:
        for _ in range(ACTIONS):
            monkey.act()
            check_that_nothing_stale_poses_as_current(user)
            results.add(user.training.trained)
            steps.update(map(type, user.session.choices.steps))
    for _, error, _ in raised:
        if not isinstance(error, InputError):
            raise error
    assert len(results) > 10
    assert steps
    assert not items_that_qt_made()
    user.wait(lambda: user.window.runner.is_idle)
