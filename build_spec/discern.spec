"""PyInstaller's recipe for every system: a folder with a windowed app and a console `discern`.

`python -m build_spec` draws the icons, runs this and packs the result.
"""
# ruff: noqa: F821

import os
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, str(Path(SPECPATH).parent))

from build_spec import contents, product
from build_spec.licences.notices import check_qt_modules, notices
from build_spec.licences.owners import owners
from build_spec.macos import bundle
from build_spec.windows import runtimes

analysis = Analysis(
    [str(product.ROOT / "main.py")],
    pathex=[str(product.ROOT)],
    binaries=[(str(bundle.libomp()), ".")] if sys.platform == "darwin" else [],
    datas=contents.own_data() + collect_data_files("lightgbm", includes=["VERSION.txt"]),
    # pyreadstat's modules are imported from compiled code, and sqlglot's dialects by name.
    hiddenimports=[
        *contents.own_modules(),
        *contents.scipy_modules(),
        *collect_submodules("pyreadstat"),
        *collect_submodules("sqlglot"),
    ],
    excludes=list(contents.EXCLUDED_MODULES),
)
files = list(filter(contents.is_needed, analysis.binaries + analysis.datas))
scripts = [entry for entry in analysis.scripts if entry[0] not in contents.UNUSED_RUNTIME_HOOKS]
check_qt_modules(place for place, _, _ in files)
options = {}

if sys.platform == "win32":
    from build_spec.windows import version_resource

    folders = [Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32")]
    files = runtimes.with_newest_runtimes(files, folders, version_resource.read)
    runtimes.check_dlls(files, lambda source: [name for name, _ in get_imports(source)])
    options = {"icon": str(product.ICONS / "discern.ico"), "version": version_resource.ours()}
elif sys.platform == "darwin":
    options = {"codesign_identity": bundle.signing_identity()}

sources = [
    Path(source)
    for _, source, kind in [*files, *analysis.pure, *scripts]
    # A link's source is only a name, and a namespace package has none.
    if kind != "SYMLINK" and source not in (None, "-")
]
licences = Path(workpath, product.NOTICES)
licences.write_text(notices(owners(sources)), encoding="utf-8")

modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        scripts,
        exclude_binaries=True,
        name=name,
        console=name == product.CONSOLE_PROGRAM,
        contents_directory=product.RUNTIME_FOLDER,
        upx=False,
        **options,
    )
    for name in (product.CONSOLE_PROGRAM, product.WINDOWED_PROGRAM)
]
folder = COLLECT(
    *programs, files, [(product.NOTICES, str(licences), "DATA")], name=product.NAME, upx=False
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=bundle.APP,
        icon=str(product.ICONS / "discern.icns"),
        version=product.VERSION,
        bundle_identifier=bundle.IDENTIFIER,
        info_plist=bundle.info_plist(),
    )
