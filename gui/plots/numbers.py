"""The menu entries that copy and export the numbers behind a chart."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from engine.base.errors import InputError
from engine.base.language import tr
from engine.summaries.numbers import Numbers
from gui.dialogs import files as file_dialogs
from gui.widgets.basics import give_menu


def offer_numbers(widget: QWidget, numbers: Callable[[], Numbers]) -> None:
    def shown() -> Numbers:
        if not (found := numbers()).rows:
            raise InputError(tr("This chart has no numbers yet."))
        return found

    def copy() -> None:
        QApplication.clipboard().setText(shown().pasted())

    def export() -> None:
        found = shown()
        file_dialogs.export(widget, file_dialogs.EXPORTS, lambda path: lambda _: found.save(path))

    give_menu(
        widget,
        (tr("Copy the numbers"), "Ctrl+Shift+C", copy),
        (tr("Export the numbers…"), "Ctrl+Shift+E", export),
    )
