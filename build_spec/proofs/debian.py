"""Use the .deb and the portable archive on a minimal Debian 12. It needs root, for chroot."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

from build_spec.display import SOCKETS
from build_spec.linux.packages import ARCHIVE, PROGRAM
from build_spec.product import VERSION, fresh_folder
from build_spec.proofs.screen import Screen, watched_display
from build_spec.proofs.shared import (
    AWKWARD_NAME,
    FOLDER,
    TARGET,
    TITLE_WITH_FILE,
    expect,
    package,
    prove,
    write_loans,
)
from build_spec.steps import SELFTEST_SECONDS
from build_spec.system import Argument, run

HOME = f"/home/{AWKWARD_NAME}"
USER_ID = 1500
_BASICS = {"PATH": "/usr/sbin:/usr/bin", "LANG": "C.UTF-8", "DEBIAN_FRONTEND": "noninteractive"}
# In a mount namespace of its own, so that nothing stays mounted under build/.
_ENTER = f"""
mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" &&
mkdir -p "$0{SOCKETS}" && mount --bind {SOCKETS} "$0{SOCKETS}" && exec chroot "$0" "$@"
"""


class Debian:
    def __init__(self, root: Path, screen: Screen) -> None:
        self.root, self.home = root, root / HOME.lstrip("/")
        self._display = screen.environment["DISPLAY"]
        run("debootstrap", "--variant=minbase", "bookworm", root, capture_output=True)
        self.as_root("useradd", "-m", f"--uid={USER_ID}", f"--home-dir={HOME}", "analyst")

    def as_root(self, *command: str) -> None:
        entered = ("unshare", "--mount", "sh", "-c", _ENTER, str(self.root), *command)
        run(*entered, env=_BASICS, capture_output=True)

    def install(self, *names: str) -> None:
        self.as_root("apt-get", "install", "--yes", "--no-install-recommends", *names)

    def start_offline(self, line: str) -> subprocess.Popen[bytes]:
        """A shell line as the ordinary user, in a network namespace with no way out."""
        user = ("setpriv", f"--reuid={USER_ID}", f"--regid={USER_ID}", "--clear-groups")
        command: list[Argument] = ["unshare", "--mount", "--net", "sh", "-c", _ENTER, self.root]
        return subprocess.Popen(
            [*command, *user, "sh", "-c", f"cd && {line}"],
            env=_BASICS | {"HOME": HOME, "DISPLAY": self._display},
            start_new_session=True,
        )

    def succeeds(self, line: str) -> bool:
        return self.start_offline(line).wait(SELFTEST_SECONDS) == 0


def _open_by_association(debian: Debian, screen: Screen, work: Path) -> None:
    write_loans(debian.home / "loans.csv")
    train = f"discern train loans.csv {TARGET} --seconds=2 --out=模型.dmodel --project=项目.discern"
    expect(debian.succeeds(f"{train} >/dev/null 2>&1"), "the command line trains")
    debian.install("desktop-file-utils", "shared-mime-info", "libglib2.0-bin")
    entry = "/usr/share/applications/discern.desktop"
    expect(debian.succeeds(f"desktop-file-validate {entry}"), "the desktop entry is valid")
    opened = debian.start_offline("gio open 项目.discern && sleep infinity")
    try:
        screen.wait_for_window(TITLE_WITH_FILE)
        screen.save(work / "project.png")
        print("ok: the desktop opens a project in Discern")
    finally:
        os.killpg(opened.pid, signal.SIGKILL)
        opened.wait()


def main() -> None:
    deb, archive = package(f"discern_{VERSION}_*.deb"), package(ARCHIVE)
    work = fresh_folder(FOLDER / "debian")
    with watched_display() as screen:
        debian = Debian(work / "root", screen)
        shutil.copy(deb, debian.root / "tmp")
        debian.install(f"/tmp/{deb.name}")
        expect(not list(debian.root.glob("usr/bin/python*")), "the .deb installs without Python")
        expect(debian.succeeds("[ $(wc -l </proc/net/route) -le 1 ]"), "there is no network")
        expect(debian.succeeds("discern selftest --screenshots 截图"), "it passes its self-test")
        shutil.copytree(debian.home / "截图", work / "screenshots")
        _open_by_association(debian, screen, work)

        debian.as_root("dpkg", "--purge", "discern")
        left = [*debian.root.glob("opt/discern"), *debian.root.glob("usr/**/*discern*")]
        expect(not left, "removing it leaves nothing in /opt or /usr")
        expect((debian.home / "项目.discern").exists(), "removing it keeps the user's files")

        run("tar", "--extract", "--file", archive, "--directory", debian.home)
        portable = f"{shlex.quote(f'{HOME}/{PROGRAM}')} selftest"
        expect(debian.succeeds(portable), "the portable archive passes its self-test")
    print(f"The screenshots are in {work}.")


if __name__ == "__main__":
    prove(main)
