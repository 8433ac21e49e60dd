"""Comparing and restoring runs in the window."""

from helpers import mixed_frame
from PySide6.QtCore import Qt

from engine.base.settings import MethodName, Role
from engine.storage.model_file import load_model
from gui.tabs.pages.history import HistoryPage


def select(user, page, *rows):
    listing, keys = page.listing, Qt.KeyboardModifier
    for at, row in enumerate(rows):
        place = listing.visualRect(listing.content.index(row, 1)).center()
        held = keys.ControlModifier if at else keys.NoModifier
        user.qtbot.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, held, place)
    user.wait()


def test_two_runs_are_overlaid_and_one_is_restored_everywhere(user, tmp_path):
    mixed_frame(80).to_csv(tmp_path / "t.csv", index=False)
    user.open(tmp_path / "t.csv")
    user.session.choose_target("y")
    user.train(method=MethodName.RULES)
    first, headline = user.result, user.visit("results").headline.text()
    user.training.exclude_and_rerun("a")
    user.wait()
    user.session.choose_target("colour")
    user.train(seed=2)
    page = user.page(HistoryPage)
    assert not (page.restore.isEnabled() or page.verdict.isVisible())
    assert "up to 10 earlier runs" in page.note.text()

    select(user, page, 1, 2)
    assert page.verdict.text().startswith("Run 1 is clearly better")
    assert page.changes.text() == "From run 1 to run 2: without “a”."
    user.choose(page.curve, "ROC")
    assert {row[0] for row in page.plot.numbers().rows} == {"Guessing", "Run 1", "Run 2"}
    assert not page.restore.isEnabled()

    select(user, page, 2)
    assert "run 3 predicts “colour”" in page.verdict.text()
    assert not page.plot.isVisible()
    path = user.save_as(tmp_path / "m.dmodel")
    user.press(page, "Save its model…")
    assert load_model(path).columns_used == first.model.columns_used
    assert user.result is not first

    user.press(page, "Restore")
    assert user.result is first
    assert user.training.is_current
    assert (user.session.problem.roles["a"], user.session.settings.seed) == (Role.INPUT, 0)
    assert user.wizard.results.headline.text() == headline
    assert user.wizard.predicting.model is first.model
    assert user.training.live.settings == first.settings
    assert [row[-1] for row in page.listing.whole_rows()] == ["Kept", "Kept", "In use"]
    select(user, page, 2)
    assert not page.restore.isEnabled()
    user.session.change_settings(seed=5)
    select(user, page, 2)
    user.press(page, "Restore")
    assert user.training.is_current
