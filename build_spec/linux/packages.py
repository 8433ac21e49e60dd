"""Packing the frozen folder for Linux."""

import platform
from pathlib import Path

from build_spec.linux.deb import make_deb
from build_spec.product import CONSOLE_PROGRAM, NAME, VERSION, WINDOWED_PROGRAM, show_notices
from build_spec.system import run

PROGRAM = Path(NAME, CONSOLE_PROGRAM)
ARCHIVE = f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.xz"


def pack(work: Path) -> list[Path]:
    frozen = work / NAME
    show_notices(frozen)
    # Linux has no separate windowed kind of program, and each holds a copy of every module.
    (frozen / WINDOWED_PROGRAM).unlink()
    (frozen / WINDOWED_PROGRAM).symlink_to(CONSOLE_PROGRAM)
    deb = make_deb(frozen, work)
    options = ("--owner=0", "--group=0", "--sort=name", "--use-compress-program=xz -T0")
    run("tar", "--create", *options, "--file", ARCHIVE, NAME, cwd=work)
    return [deb, work / ARCHIVE]
