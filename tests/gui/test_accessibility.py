"""Every page has named controls, works by keyboard and fits a small screen."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSlider,
    QWidget,
)

from engine.base.settings import MethodName
from gui.plots.base import Plot
from gui.tabs.results import PAGES
from gui.wizard import STEPS


def every_page(user, new_rows):
    user.train(1.5, method=MethodName.CORRECTION)
    user.score(new_rows)
    for step in STEPS:
        user.visit(step)
        user.wait()
        yield
    for page in PAGES:
        if page.suits(user.result):
            user.page(page)
            yield


def test_every_control_has_a_name_and_is_reached_by_tab(trained, new_rows):
    window = trained.window
    kinds = (
        QAbstractButton
        | QComboBox
        | QAbstractSpinBox
        | QLineEdit
        | QSlider
        | QAbstractItemView
        | Plot
    )
    for _ in every_page(trained, new_rows):
        controls = {
            each
            for each in window.findChildren(QWidget)
            if isinstance(each, kinds)
            and each.isVisible()
            and each.isEnabled()
            and not isinstance(each, QHeaderView)
            and not isinstance(each.parent(), kinds)
        }
        names = {each: each.accessibleName() or getattr(each, "text", str)() for each in controls}
        assert [each for each, name in names.items() if not name] == []
        reached = set()
        for _ in range(2 * len(controls) + 10):
            window.focusNextChild()
            reached.add(window.focusWidget())
        # Tab into Data's grid selects its first column, which may have fewer controls.
        assert [names[each] for each in controls - reached if each.isVisible()] == []
        assert window.size().toTuple() == (1280, 720)
        assert window.minimumSizeHint().height() <= 690
