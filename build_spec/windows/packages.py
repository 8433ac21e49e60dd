"""Packing the frozen folder for Windows, signed if the environment says how."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from build_spec import product
from build_spec.product import CONSOLE_PROGRAM, NAME, VERSION, WINDOWED_PROGRAM
from build_spec.system import BuildError, run

PROGRAM = Path(NAME, f"{CONSOLE_PROGRAM}.exe")
INSTALLER = f"{NAME}-{VERSION}-windows-x64-setup.exe"
ARCHIVE = f"{NAME}-{VERSION}-windows-x64.zip"


def _signing_command() -> str | None:
    """A command line that signs, in place, the file whose name is added to it."""
    return os.environ.get("DISCERN_SIGN_COMMAND") or None


def sign(path: Path) -> None:
    command = _signing_command()
    if command and subprocess.run(f'{command} "{path}"', shell=True).returncode:
        raise BuildError(f"{path.name} could not be signed.")


def _makensis() -> str:
    # Its own installer does not put it on the path.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    return str(usual) if usual.is_file() else "makensis"


def make_installer(frozen: Path, installer: Path, version: str = VERSION) -> None:
    values = {
        "VERSION": version,
        "NUMERIC_VERSION": ".".join(map(str, product.numeric_version(version))),
        "FROZEN": frozen,
        "RUNTIME": product.RUNTIME_FOLDER,
        "NOTICES": product.NOTICES,
        "CONSOLE": f"{CONSOLE_PROGRAM}.exe",
        "APP": f"{WINDOWED_PROGRAM}.exe",
        "ICON": product.ICONS / "discern.ico",
        "PANEL": product.ICONS / "panel.bmp",
        "OUTPUT": installer,
        # NSIS for Windows has only 32-bit stubs, and a 64-bit Wine runs only 64-bit ones.
        "TARGET": "x86-unicode" if sys.platform == "win32" else "amd64-unicode",
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    if _signing_command():
        defines.append("-DSIGNED")
    script = Path(__file__).with_name("installer.nsi")
    run(_makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, script)
    sign(installer)


def pack(work: Path) -> list[Path]:
    frozen = work / NAME
    product.show_notices(frozen)
    for program in frozen.glob("*.exe"):
        sign(program)
    make_installer(frozen, work / INSTALLER)
    shutil.make_archive(str((work / ARCHIVE).with_suffix("")), "zip", work, NAME)
    return [work / INSTALLER, work / ARCHIVE]
