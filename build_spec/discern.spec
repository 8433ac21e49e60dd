"""PyInstaller's recipe for a folder with a windowed app and a console `discern`."""
# ruff: noqa: F821

from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent

analysis = Analysis(
    [str(root / "main.py")],
    pathex=[str(root)],
    datas=[
        (str(path), "resources")
        for path in (root / "resources").iterdir()
        if path.is_file() and path.suffix != ".py"
    ]
    + [(str(root / "engine/difficulty/reference.json"), "engine/difficulty")]
    + collect_data_files("lightgbm")
    + collect_data_files("chardet"),
    # Commands are imported by name, and the last two are imported from compiled code.
    hiddenimports=[
        *(f"engine.cli.{path.stem}" for path in (root / "engine/cli").glob("[!_]*.py")),
        *collect_submodules("chardet"),
        *collect_submodules("pyreadstat"),
    ],
    # readline is under the GPL; the rest are development tools that optional imports pull in.
    excludes=["readline", "tkinter", "matplotlib", "pytest", "mypy", "openpyxl", "odf", "IPython"],
)
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False)
    for name, console in (("discern", True), ("discern-app", False))
]
COLLECT(*programs, analysis.binaries, analysis.datas, name="discern", upx=False)
