"""The help pages."""

from gui.wizard import STEPS


def test_f1_opens_the_help_for_each_step(trained):
    for step in STEPS:
        trained.act(f"{STEPS.index(step) + 1} {step.capitalize()}")
        trained.act("Help on this step")
        assert trained.window.help.text.toPlainText().startswith(step.capitalize())
