"""Wine as a Windows 10 that can run NumPy and Qt."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from build_spec.product import fresh_folder
from build_spec.system import Argument, BuildError, run
from build_spec.windows.python import interpreter

_OVERRIDES = (
    # No prompts to download .NET or a browser, no entries in the host's menus, no crash dialog.
    "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    # NumPy calls functions that Wine's C runtime lacks.
    "ucrtbase=n,b",
    # A clean Windows has none of these, so Wine's stand-ins must not hide a missing one.
    "concrt140,msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait=n",
    "vcomp140,vcruntime140,vcruntime140_1=n",
)
_STAND_INS = {"accent.dll": "accent_colour.c", "bcryptprimitives.dll": "random_bytes.c"}
_SETTINGS_CLASS = (
    r"HKLM\Software\Microsoft\WindowsRuntime\ActivatableClassId"
    r"\Windows.UI.ViewManagement.UISettings"
)


class Wine:
    def __init__(self, prefix: Path, environment: dict[str, str]) -> None:
        self.python = interpreter()
        self.drive_c = prefix / "drive_c"
        self.environment = {
            # Wine decodes file names by the locale.
            "LC_ALL": "C.UTF-8",
            **environment,
            "WINEPREFIX": str(prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(_OVERRIDES),
        }

    def path(self, path: Path) -> str:
        is_on_c = path.is_relative_to(self.drive_c)
        spelled = f"C:/{path.relative_to(self.drive_c)}" if is_on_c else f"Z:{path}"
        return spelled.replace("/", "\\")

    def start(self, *command: Argument) -> subprocess.Popen[bytes]:
        """Its output is a pipe, because Windows Python takes a Unix file for an invalid handle."""
        words = [self.path(word) if isinstance(word, Path) else word for word in command]
        # conda's Python finds its DLLs on the path. The frozen app must do without.
        folders = (self.python.parent, self.python.parent / "Library" / "bin")
        search = ";".join(map(self.path, folders)) if command[0] == self.python else ""
        return subprocess.Popen(
            ["wine", *words],
            env=self.environment | {"WINEPATH": search},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def ask(self, *command: Argument, timeout: float | None = None) -> tuple[int, str]:
        """The exit status and the output."""
        process = self.start(*command)
        try:
            said = process.communicate(timeout=timeout)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            raise BuildError(f"{command[0]} did not finish in {timeout} s.") from None
        return process.returncode, said.decode(errors="replace").replace("\r\n", "\n")

    def run(self, *command: Argument, timeout: float | None = None) -> None:
        status, said = self.ask(*command, timeout=timeout)
        sys.stdout.write(said)
        if status:
            raise BuildError(f"{Path(command[0]).name} ended with status {status}.")

    def _host(self, *command: Argument) -> None:
        # Wine's services outlive the command, and would hold a pipe open.
        run(*command, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def boot(self) -> None:
        self._host("wineboot", "--init")
        self._host("wine", "winecfg", "-v", "win10")
        self._host("wineserver", "--wait")
        system32 = self.drive_c / "windows" / "system32"
        (system32 / "ucrtbase.dll").unlink()
        shutil.copy(self.python.with_name("ucrtbase.dll"), system32)
        for library, source in _STAND_INS.items():
            files = ("-o", system32 / library, Path(__file__).with_name(source))
            run("x86_64-w64-mingw32-gcc", "-shared", "-Wall", "-Werror", *files)
        self._host("wineserver", "--persistent")
        self._host("wineboot")
        value = ("/v", "DllPath", "/d", self.path(system32 / "accent.dll"), "/f")
        self._host("wine", "reg", "add", _SETTINGS_CLASS, *value)

    def shut_down(self) -> None:
        """Ends this prefix's programs, and no others."""
        subprocess.run(["wineserver", "--kill"], env=self.environment)


@contextmanager
def fresh_windows(prefix: Path, environment: dict[str, str]) -> Iterator[Wine]:
    """`environment` must name an X display."""
    if not shutil.which("wine"):
        raise BuildError("Wine is not installed; see docs/installing.md.")
    wine = Wine(fresh_folder(prefix), environment)
    try:
        wine.boot()
        yield wine
    finally:
        wine.shut_down()
