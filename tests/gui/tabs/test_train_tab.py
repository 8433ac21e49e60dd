"""What the Train tab offers, and what it shows of a run."""

import pytest
from helpers import mixed_frame, priced_frame
from PySide6.QtCore import Qt

from engine.training.registry import PLUGINS
from gui.dialogs.experiment_window import ExperimentWindow


def texts_of(choice):
    return [choice.itemText(at) for at in range(choice.count())]


def test_every_method_can_be_chosen_and_is_described(user):
    user.click(user.window.start.samples["iris"])
    user.wait()
    choice = user.visit("train").method
    for method, plugin in PLUGINS.items():
        user.choose(choice, plugin.name.lower())
        assert user.session.settings.method is method
        assert choice.currentData(Qt.ItemDataRole.ToolTipRole) == plugin.description


def test_the_headline_the_plots_and_the_leaderboard_agree_on_a_rare_class(user, tmp_path):
    frame = mixed_frame(600)
    frame[(frame.y == "no") | (frame.index < 120)].to_csv(path := tmp_path / "t.csv", index=False)
    user.open(path)
    user.train()
    tab, auc = user.visit("train"), user.result.scores.score
    assert tab.aim.currentText() == "Automatic (AUC)"
    assert tab.headline.text().endswith(f"AUC {auc:.3f}")
    assert tab.progress.curve.getData()[1][-1] == auc
    headings, rows = tab.leaderboard.content.headings, tab.leaderboard.whole_rows()
    losses = {row[0]: row[headings.index("Log loss")] for row in rows}
    drawn = {name: line.getData()[1] for name, line in tab.curves.lines.items()}
    ends = {name: f"{points[-1]:.4f}" for name, points in drawn.items() if len(points)}
    assert ends
    assert ends.items() <= losses.items()


def test_a_number_has_its_own_aims_and_its_errors_in_units_beside_guessing(user, tmp_path):
    frame = priced_frame(120).drop(columns="colour")
    frame.assign(y=frame.y.map("${:.0f}".format)).to_csv(path := tmp_path / "t.csv", index=False)
    user.open(path)
    tab = user.visit("train")
    assert texts_of(tab.aim) == ["Automatic (RMSE)", "RMSE", "MAE", "R²"]
    user.choose(tab.aim, "MAE")
    user.choose(tab.method, "ensemble")
    user.train(0.3)
    tab, mae = user.visit("train"), user.result.scores.mae
    error = f"${float(f'{mae:.3g}'):,.0f}"
    assert tab.headline.text().endswith(f"MAE {error}")
    assert tab.detail.text().startswith(f"Typically off by {error} on unseen rows; guessing")
    assert tab.leaderboard.content.headings[1] == "MAE ($)"
    assert tab.curves.chart.y.label == "Held-out MAE ($)"
    guessing = (frame.y - frame.y.median()).abs().mean()
    for plot in (tab.curves, tab.progress):
        assert plot.guessing.value() == pytest.approx(guessing, rel=0.03)
    low, high = tab.progress.item.viewRange()[1]
    assert low < mae < guessing < high


def test_what_is_for_classes_says_so_until_the_number_is_split(user, tmp_path):
    priced_frame(60).drop(columns="colour").to_csv(path := tmp_path / "t.csv", index=False)
    user.open(path)
    tab = user.visit("train")
    items = [tab.method.model().item(at) for at in range(tab.method.count())]
    barred = {item.text() for item in items if not item.isEnabled()}
    assert barred >= {"evolution (for classes)", "corrected network (for classes)"}
    user.act("A multi-objective evolutionary classifier")
    assert not user.wizard.findChild(ExperimentWindow)
    assert "are for classes" in user.window.error.text
    user.session.change_target_spec(ranges=3)
    user.wait()
    assert "evolution" in texts_of(tab.method)
    assert "Accuracy" in texts_of(tab.aim)
    assert "RMSE" not in texts_of(tab.aim)
