"""What the window remembers between starts."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

MAX_RECENT = 6
_elsewhere: Path | None = None


def keep_in(folder: Path) -> None:
    """For a test of the window, which must leave the user's own preferences alone."""
    global _elsewhere
    _elsewhere = folder
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def recovery_folder() -> Path:
    from platformdirs import user_state_path

    return (_elsewhere or user_state_path("Discern", appauthor=False)) / "recovery"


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


def language() -> str:
    return str(_store().value("language", "system"))


def set_language(choice: str) -> None:
    _store().setValue("language", choice)


def author() -> str:
    return str(_store().value("author", ""))


def set_author(name: str) -> None:
    _store().setValue("author", name)


def is_open(panel: str) -> bool:
    return bool(_store().value(f"open/{panel}", False, bool))


def set_open(panel: str, is_shown: bool) -> None:
    _store().setValue(f"open/{panel}", is_shown)


def geometry() -> QByteArray:
    saved = _store().value("geometry")
    return saved if isinstance(saved, QByteArray) else QByteArray()


def set_geometry(saved: QByteArray) -> None:
    _store().setValue("geometry", saved)
