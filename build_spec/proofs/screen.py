"""Watching a virtual display from outside the programs on it."""

import mmap
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtGui import QImage

from build_spec.display import HEIGHT, WIDTH, virtual_display
from build_spec.system import BuildError, run

_PATIENCE = 90


class Screen:
    def __init__(self, environment: dict[str, str], memory: mmap.mmap) -> None:
        self.environment = environment
        self._memory = memory
        # An XWD file: its header, a table of 12-byte colours, then 4 bytes a pixel.
        header = struct.unpack_from(">20I", memory)
        self._pixels_at = header[0] + 12 * header[19]

    def is_blank(self) -> bool:
        """Judged at the centre, against the black of an empty display."""
        at = self._pixels_at + 4 * (WIDTH * (HEIGHT // 2) + WIDTH // 2)
        return not any(self._memory[at : at + 3])

    def save(self, path: Path) -> None:
        pixels = self._memory[self._pixels_at :]
        QImage(pixels, WIDTH, HEIGHT, QImage.Format.Format_RGB32).save(str(path))

    def wait_for_window(self, title: str) -> None:
        """`title` is a regular expression. Returns once the window has had time to paint."""
        search = ("xdotool", "search", "--onlyvisible", "--name", title)
        deadline = time.monotonic() + _PATIENCE
        while subprocess.run(search, env=self.environment, capture_output=True).returncode:
            if time.monotonic() > deadline:
                raise BuildError(f"No window called “{title}” appeared.")
            time.sleep(0.5)
        time.sleep(3)

    def press(self, keys: str) -> None:
        # With no window manager, the keyboard follows the pointer.
        centre = ("mousemove", str(WIDTH // 2), str(HEIGHT // 2))
        run("xdotool", *centre, "key", keys, env=self.environment)


@contextmanager
def watched_display() -> Iterator[Screen]:
    with (
        tempfile.TemporaryDirectory() as folder,
        virtual_display("-fbdir", folder, "-nocursor") as environment,
        Path(folder, "Xvfb_screen0").open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as memory,
    ):
        yield Screen(environment, memory)
