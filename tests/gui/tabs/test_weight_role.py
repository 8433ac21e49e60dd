from engine.base.settings import MethodName, Role


def test_the_weight_role_weighs_the_run_and_greys_out_what_cannot_use_it(user, table):
    user.open(table)
    user.session.change_settings(method=MethodName.RULES)
    tab, names = user.visit("data"), user.session.problem.table.names
    tab.columns.selectRow(names.index("noise"))
    user.choose(tab.role, "weight")
    assert "must be a number of 0 or more" in tab.obstacle.text
    tab.columns.selectRow(names.index("key"))
    user.choose(tab.role, "weight")
    assert user.session.problem.roles["noise"] is Role.INPUT
    assert user.session.settings.method is MethodName.AUTO
    method = user.visit("train").method
    assert not method.model().item(method.findText("rules (cannot use weights)")).isEnabled()
    user.train()
    assert "are weighted by “key”" in user.visit("results").detail.text()
