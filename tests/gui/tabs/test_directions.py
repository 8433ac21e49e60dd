from engine.base.settings import Direction, MethodName


def select(user, name):
    tab = user.visit("data")
    tab.columns.selectRow(user.session.problem.table.names.index(name))
    return tab


def test_a_direction_binds_the_run_and_greys_out_what_cannot_obey(user, table):
    user.open(table)
    user.session.change_settings(method=MethodName.RULES)
    for name in ("colour", "key", "y"):
        assert not select(user, name).direction.isVisible()
    user.choose(select(user, "a").direction, "increasing")
    assert user.session.settings.method is MethodName.AUTO
    method = user.visit("train").method
    assert (
        not method.model().item(method.findText("rules (cannot keep to a direction)")).isEnabled()
    )
    user.train()
    assert user.result.model.directions == {"a": Direction.INCREASING}
    assert "“yes” never falls with a rise in “a”" in user.visit("results").detail.text()
    user.choose(select(user, "a").direction, "any")
    assert not user.training.is_current
    assert user.visit("train").method.findText("rules") >= 0


def test_a_direction_follows_the_other_choices(user, table):
    user.open(table)
    user.choose(select(user, "b").direction, "decreasing")
    assert user.visit("data").direction.currentText() == "decreasing"
    user.choose(select(user, "a").direction, "increasing")
    user.choose(select(user, "noise").direction, "decreasing")
    user.choose(select(user, "noise").role, "set aside")
    tab = select(user, "b")
    tab.role.setFocus()
    user.window.focusNextChild()
    assert user.window.focusWidget() is tab.direction
    user.choose(tab.kind, "text")
    user.choose(tab.positive, "yes")
    assert user.session.problem.directions == {"a": Direction.INCREASING}
    user.choose(tab.positive, "no")
    assert user.session.problem.directions == {"a": Direction.DECREASING}
    assert not user.session.problem.obstacle
    user.choose(tab.target, "colour")
    assert not user.session.problem.directions
    assert not select(user, "a").direction.isVisible()
