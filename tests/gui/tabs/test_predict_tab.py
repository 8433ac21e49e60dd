"""The Predict step."""

import numpy as np
import pandas as pd
import pytest
from helpers import mixed_frame, priced_frame, problem_of
from PySide6.QtWidgets import QApplication
from small_pieces import read_in_small_pieces

from engine import study
from engine.base.settings import Campaign, TrainSettings
from engine.storage.model_file import save_model


def test_what_if_follows_the_typing(trained, new_rows):
    tab = trained.score(new_rows)
    tab.grid.go_to_row(4)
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
    assert (case.reasons.text_at(1, 0), case.reasons.text_at(1, 1)[0]) == ("a = 3", "+")
    assert case.reasons.whole_rows()[-1][2] in case.answer.text()
    assert case.reasons.bars[1].colour == scored.model.classes.index("yes")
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


def test_even_a_few_training_rows_are_known_while_their_table_is_open(trained, table, new_rows):
    few = table.with_name("few.csv")
    few.write_text("\n".join(table.read_text().splitlines()[:9]))
    tab = trained.score(few)
    assert "The model was trained on these rows" in tab.warning.text
    assert f"should be about {trained.result.scores.accuracy:.1%}" in tab.score.text()
    assert "was expected" in trained.score(new_rows).score.text()
    assert not tab.warning.isVisible()


def test_the_open_table_is_ranked_and_exported_as_shown(trained, table, tmp_path):
    tab = trained.visit("predict")
    trained.press(tab, "Score the open table")
    held_out = trained.result.oof_predictions[:, 1]
    assert "have their held-out predictions (300)" in tab.score.text()
    assert not tab.warning.isVisible()
    assert not tab.full_results.isVisible()
    tab.controls.top.setValue(40)
    trained.choose(tab.controls.label, "no")
    trained.choose(tab.controls.reasons, "2")
    best = np.argsort(held_out, kind="stable")[:40]
    np.testing.assert_allclose(held_out[tab.grid.rows], held_out[best], atol=1e-6)
    tab.grid.search("blue")
    tab.grid.sort_by(tab.grid.content.headings.index("key"))
    tab.grid.selectRow(1)
    trained.wait(lambda: tab.case.reasons.content.rows)
    path = trained.save_as(tmp_path / "calls.csv")
    trained.press(tab, "Export…")
    found, colours = pd.read_csv(path), pd.read_csv(table).colour
    assert found.key.tolist() == sorted(row for row in best if colours[row] == "blue")
    assert best[found["rank"] - 1].tolist() == found.key.tolist()
    row = found.iloc[1]
    assert tab.case.answer.text() == f"Row {row.key + 1}: no ({row.p_no:.1%})"
    reason, push = tab.case.reasons.whole_rows()[1][:2]
    assert reason.startswith(f"{row.reason_1} = ")
    assert tab.grid.text_at(1, tab.grid.content.headings.index("reason_1")) == f"{reason} ({push})"
    assert float(push) == pytest.approx(row.reason_1_push, abs=0.006)


def test_of_a_large_file_the_best_rows_are_held_and_all_are_exported(
    trained, tmp_path, monkeypatch
):
    mixed_frame(600, seed=1).to_csv(tmp_path / "long.csv", index=False)
    read_in_small_pieces(monkeypatch)
    monkeypatch.setattr("engine.workspace.prediction._HELD_CELLS", 7 * 55)
    tab = trained.score(tmp_path / "long.csv")
    assert tab.headline.text().startswith("600 rows scored")
    assert "only its best 50 rows" in tab.held.text()
    path = trained.save_as(tmp_path / "all.csv")
    trained.press(tab, "Export…")
    found = pd.read_csv(path)
    assert len(found) == 600
    for label in ("yes", "no"):
        trained.choose(tab.controls.label, label)
        best = found[f"p_{label}"].sort_values(ascending=False, kind="stable").index[:50]
        assert [int(tab.grid.content.row_name(at)) - 1 for at in range(50)] == best.tolist()
        assert tab.case.answer.text().startswith(f"Row {best[0] + 1}:")
    trained.press(tab, "See the full results")
    assert (trained.wizard.current, len(trained.training.held_out.rows)) == ("results", 600)


def test_a_number_is_listed_ranked_explained_and_exported_with_its_range(user, tmp_path):
    frame = priced_frame()
    problem = problem_of(frame.assign(y=frame.y.map("${:,.0f}".format)))
    save_model(study.train(problem, TrainSettings(seconds=0.3)).model, tmp_path / "m.dmodel")
    priced_frame(120, seed=1).to_csv(tmp_path / "new.csv", index=False)
    user.open(tmp_path / "m.dmodel")
    tab = user.score(tmp_path / "new.csv")
    case, scored = tab.case, user.wizard.predicting.scored
    assert tab.grid.content.headings[:4] == ["rank", "prediction", "low", "high"]
    user.wait(lambda: case.reasons.content.rows)
    prediction, low, high = (tab.grid.content.cell(0, at).text for at in (1, 2, 3))
    assert case.answer.text() == f"Row {scored.predicted.argmax() + 1}: {prediction}"
    assert case.review.text() == f"The 90% range is {low} to {high}."
    assert (case.reasons.text_at(1, 0)[:3], case.reasons.text_at(1, 1)[:2]) == ("a =", "+$")
    assert case.reasons.whole_rows()[-1] == ["This row", "", prediction]
    user.choose(tab.controls.coverage, "50%")
    user.wait(lambda: "50%" in case.review.text())
    path = user.save_as(tmp_path / "out.csv")
    user.press(tab, "Export…")
    found = pd.read_csv(path)
    np.testing.assert_allclose(found.prediction, scored.predicted[tab.grid.rows])
    assert (found.high - found.low < np.ptp(scored.bounds, axis=1)[tab.grid.rows]).all()


def test_a_campaigns_best_cut_is_offered_and_the_bars_fit_and_can_be_copied(trained):
    trained.training.decide_by(campaign=Campaign(10, 25, top=20))
    trained.wait()
    tab, best = trained.visit("predict"), trained.result.model.profit_plan.best
    trained.press(tab, "Score the open table")
    assert tab.grid.content.rows == tab.controls.top.value() == 20
    assert f"best cut is the top {best.contacted} rows" in tab.profit.text()
    trained.press(tab, "Use the best cut")
    assert (tab.grid.content.rows, tab.use_best_cut.isVisible()) == (best.contacted, False)
    assert f"for a profit of about {best.profit:,.0f}." in tab.profit.text()
    bars = tab.case.reasons
    trained.wait(lambda: bars.content.rows)
    last = bars.visualRect(bars.content.index(bars.content.rows - 1, 0))
    assert last.bottom() < bars.viewport().height()
    next(action for action in bars.actions() if action.text() == "Copy the numbers").trigger()
    name, _, chance = QApplication.clipboard().text().splitlines()[-1].split("\t")
    highest = trained.result.oof_predictions[:, 1].max()
    assert (name, float(chance)) == ("This row", pytest.approx(highest, abs=1e-5))
