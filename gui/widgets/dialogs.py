"""Asking for a file."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.language import tr
from engine.progress import Monitor
from engine.settings import TABLE_SUFFIXES
from gui import preferences


def _kinds(*kinds: tuple[str, str]) -> str:
    return ";;".join(f"{name} ({patterns})" for name, patterns in kinds)


_TABLES, _ALL = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES), (tr("All files"), "*")
TABLES = _kinds((tr("Tables"), _TABLES), _ALL)
OPENABLE = _kinds((tr("Tables, projects and models"), f"*.discern *.dmodel {_TABLES}"), _ALL)
PROJECTS = _kinds((tr("Discern projects"), "*.discern"))
MODELS = _kinds((tr("Discern models"), "*.dmodel"))
EXPORTS = _kinds(("CSV", "*.csv"), (tr("Excel workbook"), "*.xlsx"), ("Parquet", "*.parquet"))
REPORTS = _kinds((tr("Web page"), "*.html"), ("PDF", "*.pdf"))
PICTURES = _kinds(("PNG", "*.png"), ("SVG", "*.svg"))


def ask_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(preferences.last_folder()), kinds)
    return Path(name) if name else None


def ask_to_save(parent: QWidget, title: str, stem: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, str(preferences.last_folder()), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)

    def follow(kind: str) -> None:
        # The dialog must add the suffix itself, or it could not ask before overwriting.
        dialog.setDefaultSuffix(kind.rpartition("*.")[2].rstrip(")"))

    follow(kinds.split(";;")[0])
    dialog.filterSelected.connect(follow)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', " ", f"{stem}.{dialog.defaultSuffix()}"))
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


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
