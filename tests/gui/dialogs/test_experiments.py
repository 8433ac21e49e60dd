from gui.dialogs.experiments import ConditionsWindow, CorrelationWindow


def test_the_articles_comparison_is_one_action(user, table):
    user.open(table)
    user.session.change_settings(seconds=3)
    user.window.menus.actions["Untuned, tuned, and tuned on the reduct"].trigger()
    user.wait()
    window = user.wizard.findChild(ConditionsWindow)
    assert window.listing.text_at(0, 0) == "Untuned"
    assert all(plot.lines for plot in window.plots)
    window.reject()


def test_the_study_plots_live_and_keeps_what_it_has_when_stopped(user):
    user.window.menus.actions["Measures against accuracy…"].trigger()
    user.wait()
    window = user.wizard.findChild(CorrelationWindow)
    user.click(window.generate)
    user.wait(lambda: len(window.plots["inconsistency"].points.data) >= 5)
    user.click(window.stop)
    user.wait()
    assert [listing.content.rows for listing in window.listings] == [6, 6]
    window.reject()
