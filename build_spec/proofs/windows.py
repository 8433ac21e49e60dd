"""Install, upgrade, run and remove the Windows packages under Wine."""

import filecmp
import shutil
import time
from pathlib import Path

from build_spec import product
from build_spec.icons import write_icons
from build_spec.product import NAME, RUNTIME_FOLDER, VERSION, fresh_folder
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
from build_spec.system import run
from build_spec.windows.packages import ARCHIVE, INSTALLER, make_installer
from build_spec.windows.runtimes import REQUIRED
from build_spec.windows.wine import Wine, fresh_windows

UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Discern"
CLASS_KEYS = [
    rf"HKCU\Software\Classes\{name}"
    for name in (".discern", ".dmodel", "Discern.Project", "Discern.Model")
]
CONSOLE, APP = f"{product.CONSOLE_PROGRAM}.exe", f"{product.WINDOWED_PROGRAM}.exe"
UNINSTALLER = "Uninstall Discern.exe"
OLD_LIBRARY = Path(RUNTIME_FOLDER, "dropped-since.dll")


def _files(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def _older_installer(work: Path) -> Path:
    """The real script around placeholder files, one of which the current version lacks."""
    frozen = work / "older"
    (frozen / RUNTIME_FOLDER).mkdir(parents=True)
    for name in (CONSOLE, APP, OLD_LIBRARY):
        (frozen / name).write_text("older")
    write_icons()
    make_installer(frozen, work / "older-setup.exe", "0.0.1")
    return work / "older-setup.exe"


def _chinese_user(work: Path) -> dict[str, str]:
    """Wine's shortcuts hold only what the code page can spell, so the locale is Chinese too."""
    locale = "zh_CN.UTF-8"
    run("localedef", "--inputfile=zh_CN", "--charmap=UTF-8", work / locale)
    return {"USER": AWKWARD_NAME, "LC_ALL": locale, "LOCPATH": str(work)}


class Proof:
    def __init__(self, wine: Wine, screen: Screen, work: Path) -> None:
        self.wine, self.screen, self.work = wine, screen, work
        self.home = wine.drive_c / "users" / AWKWARD_NAME
        self.installed = self.home / "AppData" / "Local" / "Programs" / NAME
        self.shortcut = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.shortcut /= f"{NAME}.lnk"
        self.project = self.installed / "我的 项目.discern"
        self.portable = self.home / "便携 版" / NAME
        self.installer = package(INSTALLER)
        shutil.unpack_archive(package(ARCHIVE), self.portable.parent)

    def status(self, *command: str | Path) -> int:
        status, said = self.wine.ask(*command, timeout=SELFTEST_SECONDS)
        if status and command[0] != "reg":
            print(said, end="")
        return status

    def is_whole(self) -> bool:
        names = _files(self.portable)
        return set(filecmp.cmpfiles(self.portable, self.installed, names, False)[0]) == names

    def close_window(self) -> None:
        self.wine.ask("taskkill", "/im", APP)
        time.sleep(5)

    def upgrade(self) -> None:
        self.wine.run(_older_installer(self.work), "/S")
        expect((self.installed / OLD_LIBRARY).exists(), "an older version installs for the user")
        write_loans(self.installed / "loans.csv")
        expect(self.status(self.installer, "/S") == 0, "a silent upgrade succeeds")
        expect(self.is_whole(), "it installs the same files as the zip holds")
        expect(not (self.installed / OLD_LIBRARY).exists(), "it removes the older version's files")
        expect((self.installed / "loans.csv").exists(), "it keeps the user's files")
        listed = self.wine.ask("reg", "query", UNINSTALL_KEY, "/v", "DisplayVersion")[1]
        expect(VERSION in listed.split(), "Windows lists the new version")
        runtimes = [self.installed / RUNTIME_FOLDER / name for name in REQUIRED]
        expect(all(map(Path.is_file, runtimes)), f"it holds {', '.join(REQUIRED)}")

    def use(self) -> None:
        program = self.installed / CONSOLE
        screenshots = ("--screenshots", self.work / "screenshots")
        expect(self.status(program, "selftest", *screenshots) == 0, "it passes its self-test")
        outputs = ("--out", self.home / "模型.dmodel", "--project", self.project)
        train = ("train", self.installed / "loans.csv", TARGET, "--seconds=2", *outputs)
        expect(self.status(program, *train) == 0, "the command line trains")

        self.wine.start("start", self.shortcut)
        self.screen.wait_for_window(f"^{NAME}$")
        self.screen.save(self.work / "start-menu.png")
        print("ok: the Start Menu entry opens the window")
        self.close_window()

        # Windows merges the user's classes into the machine's, and Wine 8 does not.
        for key in CLASS_KEYS:
            self.wine.ask("reg", "copy", key, key.replace("HKCU", "HKLM"), "/s", "/f")
        self.wine.start("start", self.project)
        self.screen.wait_for_window(TITLE_WITH_FILE)
        self.screen.save(self.work / "project.png")
        print("ok: a project opens by its association")
        refused = self.status(self.installer, "/S") == 2
        expect(refused and self.is_whole(), "an upgrade leaves a running Discern alone")
        self.close_window()

    def uninstall(self) -> None:
        self.wine.run(self.installed / UNINSTALLER, "/S")
        # It returns at once, and a copy of it does the work.
        for _ in range(60):
            if self.status("reg", "query", UNINSTALL_KEY):
                break
            time.sleep(1)
        own = {"loans.csv", self.project.name}
        expect(_files(self.installed) == own, "the uninstaller leaves just the user's files")
        keys = [key for key in (UNINSTALL_KEY, *CLASS_KEYS) if not self.status("reg", "query", key)]
        expect(not keys and not self.shortcut.exists(), "it removes its keys and its shortcut")

    def install_by_hand(self) -> None:
        setup = self.wine.start(self.installer)
        self.screen.wait_for_window(f"^{NAME} .")
        self.screen.save(self.work / "setup-first-page.png")
        self.screen.press("Return")
        for _ in range(180):
            if not self.status("reg", "query", UNINSTALL_KEY):
                break
            time.sleep(1)
        self.screen.wait_for_window(f"^{NAME} .")
        self.screen.save(self.work / "setup-last-page.png")
        self.screen.press("Return")
        self.screen.wait_for_window(f"^{NAME}$")
        expect(setup.wait(30) == 0 and self.is_whole(), "Enter, Enter installs and starts it")
        self.close_window()

    def use_portable(self) -> None:
        passed = self.status(self.portable / CONSOLE, "selftest") == 0
        expect(passed, "the portable zip passes its self-test")


def main() -> None:
    work = fresh_folder(FOLDER / "windows")
    with (
        watched_display() as screen,
        fresh_windows(work / "wine", screen.environment | _chinese_user(work)) as wine,
    ):
        proof = Proof(wine, screen, work)
        proof.upgrade()
        proof.use()
        proof.uninstall()
        proof.use_portable()
        proof.install_by_hand()
    print(f"The screenshots are in {work}.")


if __name__ == "__main__":
    prove(main)
