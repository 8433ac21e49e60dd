from engine.base.settings import EvolutionSettings, MethodName

LONG = EvolutionSettings(clusters=6, runs=100, population=8, generations=500)


def test_as_published_lifts_the_usual_limit_but_not_one_that_was_chosen(user, table):
    user.open(table)
    user.session.change_settings(method=MethodName.EVOLUTION, seconds=None)
    tab = user.visit("train")
    assert tab.limit.preset.currentText() == "Standard"
    tab.published.click()
    user.wait()
    assert (tab.limit.preset.currentText(), tab.limit.seconds.isVisible()) == ("No limit", False)
    assert "runs to its end" in tab.note.outlook.text()
    user.choose(tab.limit.preset, "Standard")
    assert user.session.settings.budget == tab.limit.seconds.value() == 30
    assert "limit of 30 s" in tab.note.outlook.text()
    user.choose(tab.limit.preset, "No limit")
    tab.published.click()
    assert (user.session.settings.seconds, tab.limit.seconds.value()) == (None, 30)
    assert not tab.note.isVisible()


def test_the_time_left_follows_the_estimate_and_a_stop_is_marked(user, table):
    user.open(table)
    user.session.change_settings(
        method=MethodName.EVOLUTION, published=True, seconds=None, evolution=LONG
    )
    tab = user.visit("train")
    user.click(user.wizard.run_button)
    user.wait(lambda: user.training.live.generations and " left" in tab.headline.text())
    user.wait(lambda: "min left" in tab.headline.text() or "h left" in tab.headline.text())
    user.click(user.wizard.stop_button)
    user.wait()
    assert "of 50,000" in user.visit("results").cautions.text
    assert "of 50,000" in user.visit("train").note.cut_short.text


def test_a_table_that_the_method_would_refuse_is_refused_before_run(user, table, monkeypatch):
    monkeypatch.setattr("engine.evolution.fold_searches.PUBLISHED_COLUMNS", 1)
    user.open(table)
    user.session.change_settings(method=MethodName.EVOLUTION, published=True)
    tab = user.visit("train")
    user.wait()
    assert "takes at most" in tab.note.outlook.text()
