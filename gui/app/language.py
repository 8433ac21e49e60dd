"""Choosing the window's language. It is installed before the rest of the window is imported."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

import resources
from engine.base.language import marked, translate_with

CONTEXT = "Discern"
FOLDER = resources.FOLDER / "translations"
# Show each through `tr`. A language keeps its own name, so that its readers can always find it.
LANGUAGES = {"system": marked("Same as the system"), "en": "English", "zh_CN": "简体中文"}


_in_use = "en"


def in_use() -> str:
    return _in_use


def system_language() -> str:
    """The first of the user's preferred languages that Discern speaks."""
    for locale in map(QLocale, QLocale.system().uiLanguages()):
        if locale.script() is QLocale.Script.SimplifiedHanScript:
            return "zh_CN"
        if locale.language() is QLocale.Language.English:
            break
    return "en"


def install(application: QCoreApplication, choice: str) -> str:
    """Returns the language now in use: English, if the choice has no translation file."""
    global _in_use
    _in_use = "en"
    for earlier in application.findChildren(QTranslator, CONTEXT):
        application.removeTranslator(earlier)
        earlier.setParent(None)
    translate_with(str)
    language = system_language() if choice == "system" else choice
    if language == "en" or not _load(application, f"discern_{language}", str(FOLDER)):
        return "en"
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    _load(application, f"qtbase_{language}", qt_folder)
    translate_with(partial(QCoreApplication.translate, CONTEXT))
    _in_use = language
    return language


def _load(application: QCoreApplication, name: str, folder: str) -> bool:
    translator = QTranslator(application)
    translator.setObjectName(CONTEXT)
    return translator.load(name, folder) and application.installTranslator(translator)
