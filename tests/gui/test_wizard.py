import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from engine.tables.samples import fictional_loans
from gui.app import theme
from gui.wizard import STEPS

ROOT = Path(__file__).parents[2]


def test_from_a_sample_to_scored_rows(user, tmp_path, monkeypatch):
    user.click(user.window.start.samples["loans"])
    user.wait()
    wizard = user.wizard
    assert wizard.data.target.currentText() == "outcome"
    user.visit("train").limit.seconds.setValue(2.5)
    user.click(wizard.run_button)
    user.wait(lambda: wizard.train.curves.lines and wizard.train.leaderboard.content.rows)
    assert user.session.is_doing("train")
    user.wait()
    assert wizard.current == "results"
    assert wizard.results.headline.text().endswith("of all “defaulted” rows")
    assert user.result.leaderboard_row.interval[0] > 0.7

    model, new, scored = (tmp_path / name for name in ("m.dmodel", "new.csv", "scored.csv"))
    fictional_loans(200, seed=1).drop(columns="outcome").to_csv(new, index=False)
    user.save_as(model)
    monkeypatch.setattr("gui.dialogs.files.ask_to_open", lambda *_: new)
    user.press(wizard.results, "Save model…")
    user.click(wizard.next)
    user.press(wizard.predict, "Choose a file to score…")
    assert wizard.predict.headline.text().startswith("200 rows scored")
    subprocess.run(
        [sys.executable, ROOT / "main.py", "predict", model, new, "--out", scored], check=True
    )
    fresh = pd.read_csv(scored)
    np.testing.assert_allclose(
        fresh[["p_defaulted", "p_repaid"]], user.wizard.predicting.scored.probabilities, atol=1e-8
    )
    grid = wizard.predict.grid
    assert (
        grid.text_at(0, grid.content.headings.index("prediction"))
        == fresh.prediction[fresh.p_defaulted.idxmax()]
    )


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
