"""The Train tab offers whatever methods are registered."""

from PySide6.QtCore import Qt

from engine.training.registry import PLUGINS


def test_every_method_can_be_chosen_and_is_described(user):
    user.click(user.window.start.samples["iris"])
    user.wait()
    choice = user.visit("train").method
    for method, plugin in PLUGINS.items():
        user.choose(choice, plugin.name.lower())
        assert user.session.settings.method is method
        assert choice.currentData(Qt.ItemDataRole.ToolTipRole) == plugin.description
