"""What the window remembers between starts."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

MAX_RECENT = 6


def _store() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Discern", "Discern")


def recent_files() -> list[Path]:
    names = _store().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    _store().setValue("recent", [str(known) for known in paths][:MAX_RECENT])


def last_folder() -> Path:
    return next((path.parent for path in recent_files()), Path.home())


def theme() -> str:
    return str(_store().value("theme", "system"))


def set_theme(choice: str) -> None:
    _store().setValue("theme", choice)


def geometry() -> QByteArray:
    saved = _store().value("geometry")
    return saved if isinstance(saved, QByteArray) else QByteArray()


def set_geometry(saved: QByteArray) -> None:
    _store().setValue("geometry", saved)
