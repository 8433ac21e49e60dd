"""The names and places that every part of the build shares."""

import re
import shutil
from pathlib import Path

from engine import __version__

NAME = "Discern"
VERSION = __version__
SUMMARY = "Predict a column of your table, offline"
CONSOLE_PROGRAM = "discern"
WINDOWED_PROGRAM = "discern-app"
# An upgrade deletes this folder whole, so it must not have the name that every frozen app uses.
RUNTIME_FOLDER = "discern-runtime"
NOTICES = "THIRD-PARTY-LICENCES.txt"
FILE_TYPES = {"discern": "Discern project", "dmodel": "Discern model"}

ROOT = Path(__file__).absolute().parent.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICONS = BUILD / "icons"


def numeric_version(version: str) -> tuple[int, ...]:
    """Four numbers, as Windows wants them: 1.2rc1 is 1.2.0.0."""
    release = re.split(r"\.?[^\d.]", version)[0]
    return (*map(int, release.split(".")), 0, 0, 0)[:4]


def fresh_folder(path: Path) -> Path:
    if path.exists():
        shutil.rmtree(path)
    path.mkdir(parents=True)
    return path


def show_notices(frozen: Path) -> None:
    """Move the licence texts up beside the programs, where PyInstaller cannot put them."""
    (frozen / RUNTIME_FOLDER / NOTICES).rename(frozen / NOTICES)
