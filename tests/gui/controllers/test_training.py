from gui.tabs.pages.prototypes import PrototypesPage


def test_stop_keeps_the_best_so_far(user, table):
    user.open(table)
    user.session.change_settings(seconds=600)
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.boards)
    user.click(user.wizard.stop_button)
    user.wait()
    assert user.result.stopped
    assert "stopped early" in user.wizard.results.cautions.text


def test_a_change_marks_the_results_out_of_date(user, table):
    user.open(table)
    user.train()
    results = user.wizard.results
    assert not results.stale.isVisible()
    user.choose(user.visit("train").aim, "F1")
    assert user.visit("results").stale.isVisible()
    user.choose(user.visit("train").aim, "Automatic (Accuracy)")
    assert not user.visit("results").stale.isVisible()
    user.choose(user.visit("data").role, "set aside")
    assert user.visit("results").stale.isVisible()


def test_run_straight_after_a_change_trains_on_the_changed_table(user, table):
    user.open(table)
    user.session.choose_target("colour")
    user.train()
    assert user.wizard.predicting.model.labelling.target == "colour"


def test_evolution_moves_live_is_picked_from_and_continues_from_a_project(
    user, table, tmp_path, monkeypatch
):
    user.open(table)
    wizard = user.wizard
    user.choose(user.visit("train").method, "evolution")
    user.click(wizard.run_button)
    user.wait(lambda: len(user.training.live.generations) > 1)
    assert len(wizard.train.front.series_items[-1].scatter.data)
    user.click(wizard.stop_button)
    user.wait()

    view = user.page(PrototypesPage)
    last = len(user.result.evolved.options) - 1
    points = view.front.series_items[-1]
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
