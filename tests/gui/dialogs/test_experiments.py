from little_work import shorten_published_work

from engine.base.progress import Phase
from gui.dialogs.experiment_window import ExperimentWindow

ENSEMBLE = "Rough sets and automated ensembles"


def opened(user, subject):
    user.act(subject)
    window = user.wizard.findChild(ExperimentWindow)
    assert window.status.text().startswith("This needs about")
    assert "The published figures" in window.notes.text()
    return window


def test_the_ensembles_comparison_runs_to_its_end_unless_it_is_limited(user, table, monkeypatch):
    shorten_published_work(monkeypatch)
    user.open(table)
    # The limit of a training run is not the experiment's.
    user.session.change_settings(seconds=0.1)
    assert "Zhang Xuefeng" in user.window.menus.actions[ENSEMBLE].text()
    window = opened(user, ENSEMBLE)
    user.press(window, "Start")
    assert window.status.text() == "It ran to its end."
    assert window.listing.text_at(0, 0) == "Untuned"
    assert all(plot.lines for plot in window.plots)
    window.is_limited.click()
    window.seconds.setValue(1)
    user.press(window, "Start")
    assert window.status.text().startswith("Cut short at")
    assert window.listing.text_at(window.listing.content.rows - 1, 0).endswith("(cut short)")
    assert not window.cards[2].isHidden()
    window.reject()


def test_the_evolution_has_its_own_settings_and_keeps_the_rivals_when_stopped(user, table):
    user.open(table)
    window = opened(user, "A multi-objective evolutionary classifier")
    window.numbers["runs"].setValue(8)
    user.wait()
    assert (window.settings().evolution.runs, user.session.settings.evolution.runs) == (8, 5)
    assert "split flag" in window.notes.text()
    phases = []
    user.session.runner.progressed.connect(
        lambda _, events: phases.extend(e.text for e in events if isinstance(e, Phase))
    )
    user.click(window.start)
    user.wait(lambda: "Network" in phases)
    user.click(window.stop)
    user.wait()
    assert window.status.text().startswith("Cut short at")
    assert "Naive Bayes" in [window.listing.text_at(row, 0) for row in (0, 1)]
    window.reject()


def test_the_study_plots_live_and_keeps_what_it_has_when_stopped(user):
    window = opened(user, "Uncertainty measures against accuracy")
    user.click(window.start)
    user.wait(lambda: len(window.plots["inconsistency"].points.data) >= 5)
    user.click(window.stop)
    user.wait()
    assert [listing.content.rows for listing in window.listings] == [6, 6]
    assert window.status.text().endswith("of 290 tables.")
    window.reject()
