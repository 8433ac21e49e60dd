"""The Predict step."""

import numpy as np
import pandas as pd
from helpers import priced_frame, problem_of

from engine import study
from engine.base.settings import TrainSettings
from engine.storage.model_file import save_model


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


def test_a_model_that_is_judged_by_its_ranking_lists_the_likeliest_first(user, table, new_rows):
    user.open(table)
    user.choose(user.visit("train").aim, "AUC")
    user.train()
    tab = user.score(new_rows)
    scored = user.wizard.predicting.scored
    chances = scored.probabilities[:, scored.model.labelling.positive]
    assert list(chances[tab.grid.rows]) == sorted(chances, reverse=True)
    assert tab.case.answer.text().startswith(f"Row {np.argmax(chances) + 1}:")
    user.click(tab.ranked)
    assert list(tab.grid.rows) == list(range(len(chances)))


def test_a_number_is_listed_ranked_explained_and_exported_with_its_range(user, tmp_path):
    frame = priced_frame()
    problem = problem_of(frame.assign(y=frame.y.map("${:,.0f}".format)))
    save_model(study.train(problem, TrainSettings(seconds=0.3)).model, tmp_path / "m.dmodel")
    priced_frame(120, seed=1).to_csv(tmp_path / "new.csv", index=False)
    user.open(tmp_path / "m.dmodel")
    tab = user.score(tmp_path / "new.csv")
    case, scored = tab.case, user.wizard.predicting.scored
    assert tab.grid.content.headings[:3] == ["prediction", "low", "high"]
    user.click(tab.ranked)
    user.wait(lambda: case.reasons.content.rows)
    prediction, low, high = (tab.grid.content.cell(0, at).text for at in range(3))
    assert case.answer.text() == f"Row {scored.predicted.argmax() + 1}: {prediction}"
    assert case.review.text() == f"The 90% range is {low} to {high}."
    assert (case.reasons.text_at(1, 0)[:3], case.reasons.text_at(1, 1)[:2]) == ("a =", "+$")
    assert case.reasons.whole_rows()[-1] == ["This row", "", prediction]
    user.choose(tab.coverage, "50%")
    user.wait(lambda: "50%" in case.review.text())
    path = user.save_as(tmp_path / "out.csv")
    user.press(tab, "Export…")
    found = pd.read_csv(path)
    np.testing.assert_allclose(found.prediction, scored.predicted)
    assert (found.high - found.low < np.ptp(scored.bounds, axis=1)).all()
