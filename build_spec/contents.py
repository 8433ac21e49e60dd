"""What goes into the frozen app, and what is left out."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from build_spec.product import ROOT

# PyInstaller's record of a file: its place in the bundle, its source and its kind.
Entry = tuple[str, str, str]

EXCLUDED_MODULES = (
    # Under the GPL, or linked to a library that is.
    *("readline", "_dbm", "_gdbm"),
    # The optional cluster support.
    *("dask", "distributed"),
    # Reached only by optional imports in the libraries.
    *("IPython", "matplotlib", "mypy", "odf", "openpyxl", "pygments", "pytest", "rich"),
    *("setuptools", "_distutils_hack", "pkg_resources", "tkinter", "curses"),
    # Network clients.
    *("pyarrow.flight", "pyarrow._flight", "PySide6.QtNetwork"),
)

# They serve worker processes, which Discern never starts, and would slow every start.
UNUSED_RUNTIME_HOOKS = ("pyi_rth_multiprocessing", "pyi_rth_pyqtgraph_multiprocess")

_UNUSED_FILES = (
    *("*.c", "*.cc", "*.cpp", "*.h", "*.lib", "*.pxd", "*.pxi", "*.pyi", "*.pyx", "*.tp"),
    *("*/meson.build", "*/tests/*", "pyarrow/include/*", "sklearn/datasets/images/*"),
    *("*arrow*flight*", "pyarrow/_pyarrow_cpp_tests*"),
    # Copies under other names of libraries that are loaded by their soname.
    *("pyarrow/libarrow*.so", "pyarrow/libarrow*.so.*.0.0"),
    # Nothing is drawn with OpenGL, and nothing runs without a desktop.
    *("*opengl32sw.dll", "*qt6eglfs*", "*qt6waylandegl*", "*qt6network*", "*qtnetwork*"),
    # Windows 10 has its own C runtime, and ignores an app's.
    *("ucrtbase.dll", "api-ms-win-*"),
)

_QT_PLUGINS = (
    *("iconengines/*", "imageformats/*qico.*", "imageformats/*qjpeg.*", "imageformats/*qsvg.*"),
    *("platforms/*qcocoa.*", "platforms/*qoffscreen.*", "platforms/*qwayland-generic.*"),
    *("platforms/*qwindows.*", "platforms/*qxcb.*", "platformthemes/*", "styles/*"),
    *("platforminputcontexts/*compose*", "platforminputcontexts/*ibus*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/*"),
)
_QT_TRANSLATIONS = ("qtbase_zh_cn.qm",)

# Linux libraries that a desktop may lack, and that an offline user could not fetch. Every other
# system library must be the system's own, to match its drivers, fonts and settings.
_CARRIED_SYSTEM_LIBRARIES = (
    *("libpython3*", "libbz2.*", "libcrypto.*", "libexpat.*", "libffi.*", "liblzma.*", "libssl.*"),
    *("libgomp.*", "libxkbcommon*", "libxcb-cursor.*", "libxcb-icccm.*", "libxcb-image.*"),
    *("libxcb-keysyms.*", "libxcb-render-util.*", "libxcb-shape.*", "libxcb-util.*"),
    *("libxcb-xkb.*", "libsqlite3.*"),
)


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def is_system_library(source: str) -> bool:
    folder = str(PurePosixPath(source).parent).removeprefix("/usr")
    return fnmatchcase(folder, "/lib/*-linux-gnu*") or folder in ("/lib", "/lib64")


def is_needed(entry: Entry) -> bool:
    place = entry[0].replace("\\", "/").lower()
    if place.startswith(("resources/", "engine/", "gui/")):
        return True
    if is_system_library(entry[1]):
        return _matches(PurePosixPath(place).name, _CARRIED_SYSTEM_LIBRARIES)
    if place.startswith("pyside6/"):
        for folder, kept in (("/plugins/", _QT_PLUGINS), ("/translations/", _QT_TRANSLATIONS)):
            if folder in place:
                return _matches(place.partition(folder)[2], kept)
    return not _matches(place, _UNUSED_FILES)


def _own_files() -> list[Path]:
    return [
        path.relative_to(ROOT)
        for package in ("engine", "gui", "resources")
        for path in sorted((ROOT / package).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]


def own_modules() -> list[str]:
    """All of them, since some are imported by name."""
    sources = (path.with_suffix("") for path in _own_files() if path.suffix == ".py")
    return [".".join(path.parts).removesuffix(".__init__") for path in sources]


def scipy_modules() -> list[str]:
    """Those that the code names. SciPy loads one on its first use, with no import to follow."""
    texts = ((ROOT / path).read_text("utf-8") for path in _own_files() if path.suffix == ".py")
    named = r"\b(scipy(?:\.[a-z]\w*)+)\.\w+\("
    return sorted({module for text in texts for module in re.findall(named, text)})


def own_data() -> list[tuple[str, str]]:
    return [(str(ROOT / path), str(path.parent)) for path in _own_files() if path.suffix != ".py"]
