"""Performance follows the chosen rows."""

import pandas as pd
from helpers import mixed_frame
from sklearn.metrics import confusion_matrix

from gui.dialogs.scores import ScoresDialog
from gui.tabs.pages.gains import GainsPage
from gui.tabs.pages.mistakes import MistakesPage
from gui.tabs.pages.stability import StabilityPage


def rows_in_deciles(user):
    return sum(int(row[1]) for row in user.page(GainsPage).listing.whole_rows())


def test_a_file_is_tested_by_the_run_and_then_by_its_saved_model_alone(trained, tmp_path):
    user, path = trained, tmp_path / "new.csv"
    mixed_frame(200, seed=1).assign(a=lambda rows: rows.a + 2).to_csv(path, index=False)
    tab = user.visit("results")
    assert rows_in_deciles(user) == 300
    assert user.page(StabilityPage).empty.isVisible()

    user.monkeypatch.setattr("gui.dialogs.files.ask_to_open", lambda *_: path)
    user.press(tab, "Test on a file…")
    assert tab.rows.text.text().startswith("200 rows of “new.csv”: ")
    assert "ranks these rows clearly worse" in tab.row_cautions.text
    assert user.page(StabilityPage).finding.text().startswith("Shifted since training: “a” (1 of")
    assert rows_in_deciles(user) == 200
    user.press(tab, "All scores…")
    dialog = tab.findChild(ScoresDialog)
    _, gini, *_ = next(row for row in dialog.listing.whole_rows() if row[0] == "Gini")
    assert f"Gini {gini}" in tab.rows.text.text()
    assert dialog.listing.columnWidth(0) >= dialog.listing.fitting_width(0, range(8), 220)
    dialog.close()

    user.training.decide_by(threshold=0.95)
    user.wait()
    is_called = user.training.held_out.predictions[:, 1] > 0.95
    counts = confusion_matrix(pd.read_csv(path).y == "yes", is_called).astype(str).tolist()
    assert [row[1:] for row in user.page(MistakesPage).matrix.whole_rows()] == counts
    user.choose(tab.rows.choice, "Cross-validation")
    assert (rows_in_deciles(user), tab.row_cautions.text) == (300, "")

    model = user.save_as(tmp_path / "m.dmodel")
    user.act("Save model…")
    user.start()
    user.open(model)
    user.score(path)
    user.training.show_scored(user.wizard.predicting.scored)
    user.wait()
    tab = user.wizard.results
    assert tab.isVisible()
    assert not tab.bar.isVisible()
    assert [row[1:] for row in user.page(MistakesPage).matrix.whole_rows()] == counts
