"""Making sure that the bundle holds every DLL that a clean Windows lacks."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PureWindowsPath

from build_spec.contents import Entry
from build_spec.system import BuildError

# LightGBM needs these, and its wheel does not bring them.
REQUIRED = ("msvcp140.dll", "vcomp140.dll", "vcruntime140.dll", "vcruntime140_1.dll")

_PART_OF_WINDOWS_10 = {
    *("advapi32", "authz", "bcrypt", "bcryptprimitives", "comctl32", "comdlg32", "crypt32"),
    *("d3d11", "d3d12", "d3d9", "dbghelp", "dwmapi", "dwrite", "dxgi", "gdi32", "imm32"),
    *("iphlpapi", "kernel32", "mpr", "msvcrt", "ncrypt", "netapi32", "ntdll", "ole32", "oleaut32"),
    *("rpcrt4", "secur32", "setupapi", "shell32", "shlwapi", "uiautomationcore", "user32"),
    *("userenv", "uxtheme", "version", "webservices"),
    *("winhttp", "wininet", "winmm", "ws2_32", "wtsapi32"),
}


def is_visual_cpp(name: str) -> bool:
    return bool(re.fullmatch(r"(msvcp|vcomp|vcruntime|concrt)140\w*\.dll", name.lower()))


def _name(place: str) -> str:
    return PureWindowsPath(place).name.lower()


def with_newest_runtimes(
    entries: Sequence[Entry], folders: Iterable[Path], version_of: Callable[[str], tuple[int, ...]]
) -> list[Entry]:
    """Put the newest copy of each Visual C++ DLL at the top, and in place of every other copy.

    Windows loads one DLL of a name for the whole process, and code that was built for a newer
    runtime can crash on an older one. Which wheel is imported first must not matter.
    """
    names = {*REQUIRED, *(_name(place) for place, _, _ in entries if is_visual_cpp(_name(place)))}
    copies = [source for place, source, _ in entries if _name(place) in names]
    copies += [str(path) for folder in folders for n in names if (path := folder / n).is_file()]
    newest = {_name(source): source for source in sorted(copies, key=version_of)}
    kept = [
        (place, newest.get(_name(place), source), kind)
        for place, source, kind in entries
        if place.lower() not in newest
    ]
    return [*kept, *((name, source, "BINARY") for name, source in sorted(newest.items()))]


def check_dlls(entries: Sequence[Entry], imports_of: Callable[[str], Iterable[str]]) -> None:
    """A build machine has DLLs that users lack, so that a run there proves nothing about this."""
    bundled = {_name(place) for place, _, _ in entries}
    problems = [f"{name} is missing" for name in REQUIRED if name not in bundled]
    for place, source, _ in entries:
        if not _name(place).endswith((".dll", ".pyd")):
            continue
        if _name(place).removesuffix(".dll") in _PART_OF_WINDOWS_10:
            problems.append(f"{place} would hide Windows' own")
        with Path(source).open("rb") as file:
            if re.search(b"Wine (builtin|placeholder) DLL", file.read(128)):
                problems.append(f"{place} is Wine's")
        problems += [
            f"{place} needs {name}"
            for name in sorted(map(str.lower, imports_of(source)))
            if name not in bundled
            and name.removesuffix(".dll") not in _PART_OF_WINDOWS_10
            and not name.startswith("api-ms-win-")
        ]
    if problems:
        raise BuildError(f"The app would not run on a clean Windows: {'; '.join(problems)}.")
