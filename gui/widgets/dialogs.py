"""Asking for a file."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from engine.settings import TABLE_SUFFIXES
from gui import preferences

TABLES = f"Tables ({' '.join(f'*{suffix}' for suffix in TABLE_SUFFIXES)});;All files (*)"
OPENABLE = TABLES.replace("Tables (", "Tables and projects (*.discern ")
PROJECTS = "Discern projects (*.discern)"
MODELS = "Discern models (*.dmodel)"
EXPORTS = "CSV (*.csv);;Excel workbook (*.xlsx);;Parquet (*.parquet)"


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
    dialog.selectFile(f"{stem}.{dialog.defaultSuffix()}")
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(preferences.last_folder()))
    return Path(name) if name else None
