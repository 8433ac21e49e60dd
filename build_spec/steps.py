"""The steps of a build, which are the same for every system."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from build_spec.icons import write_icons
from build_spec.linux import packages as linux
from build_spec.macos import packages as macos
from build_spec.product import BUILD, DIST, fresh_folder
from build_spec.publish import publish
from build_spec.system import System
from build_spec.windows import packages as windows

SELFTEST_SECONDS = 900


@dataclass(frozen=True)
class Target:
    name: str
    program: Path
    pack: Callable[[Path], list[Path]]


TARGETS = {
    "linux": Target("linux", linux.PROGRAM, linux.pack),
    "win32": Target("windows", windows.PROGRAM, windows.pack),
    "darwin": Target("macos", macos.PROGRAM, macos.pack),
}


def freeze(system: System, work: Path) -> None:
    write_icons()
    spec = Path(__file__).with_name("discern.spec")
    places = ("--distpath", work, "--workpath", work / "pyinstaller")
    system.run(system.python, "-m", "PyInstaller", "--log-level=WARN", *places, spec)


def build(target: Target, system: System) -> None:
    """Nothing reaches dist/ unless the frozen app has passed its self-test."""
    work = fresh_folder(BUILD / target.name)
    print("Freezing", flush=True)
    freeze(system, work)
    print("Packing", flush=True)
    packages = target.pack(work)
    print("Running the self-test", flush=True)
    screenshots = ("--screenshots", fresh_folder(work / "screenshots"))
    system.run(work / target.program, "selftest", *screenshots, timeout=SELFTEST_SECONDS)
    publish(packages, DIST)
