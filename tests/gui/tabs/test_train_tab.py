"""What the Train tab offers, and what it shows of a run."""

from helpers import mixed_frame
from PySide6.QtCore import Qt

from engine.training.registry import PLUGINS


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
