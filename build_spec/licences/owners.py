"""Finding whose work a bundled file is, and the texts of its licence."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path
from platform import python_version

from build_spec.contents import is_system_library
from build_spec.product import ROOT
from build_spec.system import BuildError, output_of
from build_spec.windows.runtimes import is_visual_cpp

_HERE = Path(__file__).parent
# Qt's wheels carry no licence text.
_QT_TEXTS = (_HERE / "qt.txt", _HERE / "LGPL-3.0.txt", _HERE / "GPL-3.0.txt")
_LICENCE_NAME = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    texts: tuple[Path, ...]


def owners(files: Iterable[Path]) -> set[Component]:
    """Every file that is not Discern's own must have one."""
    known = dict(_conda_files()) | dict(_wheel_files())
    return {
        known.get(path) or known.get(path.resolve()) or _outside_packages(path)
        for path in files
        if not _is_own(path)
    }


def _is_own(path: Path) -> bool:
    return path.is_relative_to(ROOT) and not path.is_relative_to(sys.prefix)


def _wheel_files() -> Iterator[tuple[Path, Component]]:
    for wheel in distributions():
        component = _wheel(wheel)
        # PyInstaller resolves the links in some paths and not in others.
        site = Path(str(wheel.locate_file("")))
        for folder in {site, site.resolve()}:
            yield from ((folder / file, component) for file in wheel.files or ())


def _wheel(wheel: Distribution) -> Component:
    texts = tuple(
        Path(file.locate())
        for file in wheel.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_NAME.search(str(file))
    )
    if wheel.name.lower().startswith(("pyside6", "shiboken6")):
        return Component("Qt and Qt for Python", wheel.version, "LGPL-3.0-only", _QT_TEXTS)
    stated = [
        *wheel.metadata.get_all("License-Expression", []),
        # Some put their whole licence in this field.
        *(name for name in wheel.metadata.get_all("License", []) if "\n" not in name),
        *(
            classifier.rpartition(" :: ")[2]
            for classifier in wheel.metadata.get_all("Classifier", [])
            if classifier.startswith("License ::")
        ),
    ]
    return Component(wheel.name, wheel.version, stated[0] if stated else "", texts)


def _conda_files() -> Iterator[tuple[Path, Component]]:
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        about = json.loads(record.read_bytes())
        licences = Path(about["extracted_package_dir"], "info", "licenses").absolute()
        texts = tuple(
            path
            for path in sorted(licences.rglob("*"))
            if path.is_file() and path.suffix.lower() not in (".rtf", ".docx")
        )
        component = Component(about["name"], about["version"], about["license"], texts)
        for file in about["files"]:
            yield Path(sys.base_prefix, file), component


def _outside_packages(path: Path) -> Component:
    if is_visual_cpp(path.name):
        return Component("Microsoft Visual C++ runtime", "", "", (_HERE / "visual-cpp.txt",))
    if is_system_library(str(path)):
        return _debian_package(path)
    if path.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
        places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
        texts = tuple(text for place in places for text in place.glob("LICENSE.txt"))
        return Component("Python", python_version(), "PSF-2.0", texts)
    if "Cellar" in path.resolve().parts:
        keg = next(
            folder for folder in path.resolve().parents if folder.parents[1].name == "Cellar"
        )
        texts = tuple(text for text in sorted(keg.iterdir()) if _LICENCE_NAME.match(text.name))
        return Component(keg.parent.name, keg.name, "", texts)
    raise BuildError(f"The licence of {path} is unknown.")


def _debian_package(library: Path) -> Component:
    # With /lib and /usr/lib merged, dpkg may know the file under either.
    pattern = f"*/{library.parent.name}/{library.name}"
    name = output_of("dpkg-query", "--search", pattern).partition(": ")[0]
    version = output_of("dpkg-query", "--show", "--showformat=${Version}", name)
    name = name.partition(":")[0]
    terms = Path("/usr/share/doc", name, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", terms.read_text("utf-8"))
    texts = (terms, *(path for path in map(Path, sorted(set(cited))) if path.is_file()))
    return Component(name, version, "", texts)
