"""A Windows Python with the locked packages, put together on Linux."""

import shutil
from pathlib import Path

from build_spec.product import BUILD, ROOT
from build_spec.system import run

FOLDER = BUILD / "windows-python"
_VERSION = "3.11"


def interpreter() -> Path:
    """conda-forge's, which needs no installer and brings Microsoft's runtimes."""
    python = FOLDER / "python.exe"
    if not python.exists():
        source = ("--override-channels", "--channel=conda-forge", "--platform=win-64")
        run("micromamba", "create", "-qy", *source, "--prefix", FOLDER, f"python={_VERSION}")
        # micromamba also lays out folders for Unix, and Wine would confuse lib with Lib.
        for name in ("bin", "lib"):
            shutil.rmtree(FOLDER / name, ignore_errors=True)
    return python


def install_locked_packages() -> None:
    listing = FOLDER / "locked.txt"
    selection = ("--no-dev", "--group=build", "--no-emit-project")
    run("uv", "export", "--quiet", "--locked", *selection, "--output-file", listing, cwd=ROOT)
    system = ("--python-platform=x86_64-pc-windows-msvc", f"--python-version={_VERSION}")
    target = ("--only-binary=:all:", "--target", FOLDER / "Lib" / "site-packages")
    run("uv", "--no-config", "pip", "sync", "--quiet", *system, *target, listing)
