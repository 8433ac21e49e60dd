"""A private X display, so that a build neither needs a desktop nor disturbs one."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from build_spec.system import Argument, BuildError

WIDTH, HEIGHT = 1440, 900
SOCKETS = Path("/tmp/.X11-unix")
# Real desktops and forwarded ones count up from :0 and :10.
_FIRST_NUMBER = 20


@contextmanager
def virtual_display(*options: Argument) -> Iterator[dict[str, str]]:
    """Yields the environment of a program that is to use it."""
    if not shutil.which("Xvfb"):
        raise BuildError("Xvfb is not installed; see docs/installing.md.")
    name = next(f":{n}" for n in count(_FIRST_NUMBER) if not (SOCKETS / f"X{n}").exists())
    screen = ("-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-nolisten", "tcp", "-noreset")
    command: list[Argument] = ["Xvfb", name, *screen, "-displayfd", "1", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            # It prints its number once it accepts clients.
            if not (server.stdout and server.stdout.readline()):
                raise BuildError(f"Xvfb could not start on {name}.")
            elsewhere = ("WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
            yield {k: v for k, v in os.environ.items() if k not in elsewhere} | {"DISPLAY": name}
        finally:
            server.terminate()
