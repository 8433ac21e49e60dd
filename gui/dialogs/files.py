"""Asking for a file."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget
from shiboken6 import isValid

from engine.base.errors import InputError
from engine.base.files import check_output
from engine.base.language import tr
from engine.base.progress import Monitor
from engine.base.settings import TABLE_SUFFIXES
from engine.summaries.held_rows import about_held_rows
from engine.training.model import Model
from gui.app import preferences


def _kinds(*kinds: tuple[str, str]) -> str:
    return ";;".join(f"{name} ({patterns})" for name, patterns in kinds)


_TABLES, _ALL = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES), (tr("All files"), "*")
TABLES = _kinds((tr("Tables"), _TABLES), _ALL)
OPENABLE = _kinds((tr("Tables, projects and models"), f"*.discern *.dmodel {_TABLES}"), _ALL)
PROJECTS = _kinds((tr("Discern projects"), "*.discern"))
MODELS = _kinds((tr("Discern models"), "*.dmodel"))
OPENABLE_MODELS = f"{MODELS};;{_kinds(_ALL)}"
EXPORTS = _kinds(("CSV", "*.csv"), (tr("Excel workbook"), "*.xlsx"), ("Parquet", "*.parquet"))
WORKBOOKS = _kinds((tr("Excel workbook"), "*.xlsx"))
REPORTS = _kinds((tr("Web page"), "*.html"), ("PDF", "*.pdf"))
PICTURES = _kinds(("PNG", "*.png"), ("SVG", "*.svg"))
# Suffixes that are kept when they are typed, beside the one that a dialog offers.
_VARIANTS = {".csv": (".tsv", ".txt"), ".html": (".htm",)}


def message_box(parent: QWidget, text: str, buttons: QMessageBox.StandardButton) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Discern", text, buttons, parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent.window(), title, str(preferences.last_folder()), kinds
    )
    return Path(name) if name else None


def _suffix_of(kind: str) -> str:
    return kind.rpartition("*")[2].rstrip(")")


def _with_suffix(path: Path, kinds: str, chosen: str) -> Path:
    """Qt adds no suffix to a name with a dot in it, and GTK adds none at all."""
    offered = [_suffix_of(kind) for kind in kinds.split(";;")]
    known = [*offered, *(other for each in offered for other in _VARIANTS.get(each, ()))]
    if path.suffix.lower() in known:
        return path
    return path.with_name(path.name.rstrip(".") + _suffix_of(chosen))


def ask_to_save(parent: QWidget, title: str, stem: str, kinds: str) -> Path | None:
    """The file to write, with its suffix. If it exists, the user has agreed to replace it."""
    kind, stem = kinds.split(";;")[0], re.sub(r'[\\/:*?"<>|]', " ", stem)
    # The window outlives a step, which is rebuilt if another table opens meanwhile.
    window, path = parent.window(), preferences.last_folder() / f"{stem}{_suffix_of(kind)}"
    while answer := _ask_for_name(window, title, path, kinds, kind):
        typed, chosen = answer
        if typed.name == path.name and chosen != kind:
            # GTK leaves the proposed suffix in place when another kind of file is chosen.
            typed = typed.with_suffix(_suffix_of(chosen))
        path, kind = _with_suffix(typed, kinds, chosen), chosen
        if _may_write(window, path):
            return path if isValid(parent) else None
    return None


def _ask_for_name(
    window: QWidget, title: str, proposed: Path, kinds: str, kind: str
) -> tuple[Path, str] | None:
    dialog = QFileDialog(window, title, str(proposed.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectNameFilter(kind)
    # With a default suffix, Windows changes the name as the kind of file changes.
    dialog.setDefaultSuffix(_suffix_of(kind))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_suffix_of(chosen)))
    dialog.selectFile(proposed.name)
    is_accepted = dialog.exec()
    dialog.deleteLater()
    if not is_accepted:
        return None
    return Path(dialog.selectedFiles()[0]), dialog.selectedNameFilter() or kind


def _may_write(window: QWidget, path: Path) -> bool:
    choice = QMessageBox.StandardButton
    try:
        check_output(path)
    except InputError as error:
        message_box(window, str(error), choice.Ok).exec()
        return False
    if not os.path.lexists(path):
        return True
    text = tr("“{name}” already exists. Replace it?", name=path.name)
    box = message_box(window, text, choice.Yes | choice.No)
    box.setDefaultButton(choice.No)
    return box.exec() == choice.Yes


def may_save(parent: QWidget, model: Model) -> bool:
    """Asks only about a model that holds training rows."""
    choice, said = QMessageBox.StandardButton, about_held_rows(model)
    return not said or (
        message_box(parent, said[0], choice.Save | choice.Cancel).exec() == choice.Save
        and isValid(parent)
    )


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(preferences.last_folder()))
    return Path(name) if name else None


def export(
    widget: QWidget, kinds: str, prepare: Callable[[Path], Callable[[Monitor], object]]
) -> None:
    """Ask where to save a table or a plot; `prepare` gives what the engine thread should do."""
    name = widget.accessibleName()
    if path := ask_to_save(widget, tr("Export “{name}”", name=name), name, kinds):
        owner: QObject = widget
        while not hasattr(owner, "session"):
            owner = owner.parent()
        owner.session.save(path, prepare(path))
